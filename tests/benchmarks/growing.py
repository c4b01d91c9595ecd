"""What grows with the length of a fight, with its corrections, and with its combatants."""

import gc
import time
import tracemalloc
from functools import partial
from itertools import count
from statistics import median

from ansage import Campaign
from ansage.exporting.export import FileType
from ansage.views.preview import preview
from tests.benchmarks import fights
from tests.support.exports import render

RUNS = 15


def measure(folder):
    yield from _length(folder)
    yield from _corrections(folder)
    yield from _crowd()


def _length(folder):
    paths = [
        fights.write(folder / f"{n}.ansage", [fights.brawl(12, n * fights.EVENING, corrects=True)])
        for n in (1, 10)
    ]
    with Campaign(paths[0]) as short, Campaign(paths[1]) as long:
        for name, work in (("Opening", _open), ("Correcting", _correct), ("Exporting", _export)):
            one, ten = _in_turns(partial(work, short), partial(work, long))
            yield f"{name} ten evenings", ten, "one", one, "ms", 10
            yield "Its added memory", _peak(work, long), "one", _peak(work, short), "MiB", 10


def _corrections(folder):
    """20 combatants and 50 rounds. Corrected steps are spread from the first round to the last."""
    history = fights.brawl(20, fights.steps_of(20, rounds=50))
    paths = [fights.write(folder / f"{name}.ansage", [history]) for name in ("plain", "corrected")]
    with Campaign(paths[0]) as plain, Campaign(paths[1]) as corrected:
        for after in range(0, 3_000, 100):
            corrected.enter(fights.correction(corrected.history, after))
        none, thirty = _in_turns(partial(_open, plain), partial(_open, corrected))
    yield "Opening 50 rounds with 30 corrections", thirty, "none", none, "ms", 1.5
    yield "The memory that it keeps", _kept(paths[1]), "none", _kept(paths[0]), "MiB", 1.5


def _crowd():
    history = fights.brawl(150, fights.steps_of(150, rounds=3))
    gm, players = _in_turns(
        *(partial(render, history, FileType.HTML, players=each) for each in (False, True))
    )
    yield "The players' export, 150 combatants", players, "the GM's", gm, "ms", 2


def _open(campaign):
    Campaign(campaign.path, writable=False).close()


def _correct(campaign, amounts=count(3)):  # noqa: B008
    """The first hit, so that all of the fight is folded anew. With its preview, and saved."""
    change = campaign.enter(fights.correction(campaign.history, 0, next(amounts)))
    preview(campaign.history, change)


def _export(campaign):
    render(campaign.history, FileType.HTML, players=False)


def _in_turns(*works):
    runs = [[_timed(work) for work in works] for _run in range(RUNS)]
    return [median(times) for times in zip(*runs, strict=True)]


def _timed(work):
    gc.collect()
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def _kept(path):
    tracemalloc.start()
    with Campaign(path, writable=False):
        gc.collect()
        kept, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / 2**20


def _peak(work, campaign):
    tracemalloc.start()
    work(campaign)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20
