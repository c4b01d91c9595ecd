"""Opening, correcting and exporting a fight of ten evenings, beside a fight of one."""

import gc
import time
import tracemalloc
from itertools import count
from statistics import median

from ansage import Campaign
from ansage.exporting.export import Form, render
from ansage.views.preview import preview
from tests.benchmarks import fights

RUNS = 15


def measure(folder):
    paths = [
        fights.write(folder / f"{n}.ansage", [fights.brawl(12, n * fights.EVENING, corrects=True)])
        for n in (1, 10)
    ]
    with Campaign(paths[0]) as short, Campaign(paths[1]) as long:
        for name, work in (("Opening", _open), ("Correcting", _correct), ("Exporting", _export)):
            runs = [[_timed(work, each) for each in (short, long)] for _run in range(RUNS)]
            one, ten = (median(times) for times in zip(*runs, strict=True))
            yield f"{name} ten evenings", ten, "one", one, "ms", 10
            yield "Its added memory", _peak(work, long), "one", _peak(work, short), "MiB", 10


def _open(campaign):
    Campaign(campaign.path, writable=False).close()


def _correct(campaign, amounts=count(3)):  # noqa: B008
    """The first hit, so that all of the fight is folded anew. With its preview, and saved."""
    change = campaign.enter(fights.correction(campaign.history, 0, next(amounts)))
    preview(campaign.history, change)


def _export(campaign):
    render(campaign.history, Form.HTML, players=False)


def _timed(work, campaign):
    gc.collect()
    began = time.perf_counter()
    work(campaign)
    return (time.perf_counter() - began) * 1000


def _peak(work, campaign):
    tracemalloc.start()
    work(campaign)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20
