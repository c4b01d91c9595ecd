"""The chronicle as one HTML page that needs nothing beside it."""

import hashlib
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from itertools import starmap

import jinja2
import msgspec

import ansage_resources
from ansage.chronicle.edition import Edition, set_aside
from ansage.chronicle.replay import Replay
from ansage.chronicle.story import story
from ansage.language import _, language, left_to_right
from ansage.views.emblems import Emblem, Shape, side_emblem
from ansage.views.scenes import KnownFight, When
from ansage.views.summary.fight import FightSummary
from ansage.views.summary.figures import heading
from ansage.views.summary.totals import SCORED, Summary
from ansage.wording import terms


class _Trace(msgspec.Struct, frozen=True):
    """A side's curve, in per cent of its box."""

    label: str
    emblem: Emblem
    path: str
    end: float
    """How far from the top it ends."""


def as_page(edition: Edition) -> Iterator[str]:
    frames: dict[When, int] = {}
    """Where in its replay each key moment is."""
    shared = {"edition": edition, "frames": frames}

    def article(known: KnownFight, fight: FightSummary) -> str:
        replay, summary = Replay(known), Summary([fight])
        frames.update({each.when: replay.frame_of[each.when.order] for each in fight.moments})
        parts = {"story": story(known), "replay": replay, "traces": list(_traces(fight))}
        template = _templates().get_template("fight.html")
        return template.render(fight=fight, summary=summary, **parts, **shared)

    script = ansage_resources.path("templates", "replay.js").read_text("utf-8")
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    with set_aside(starmap(article, edition.read())) as articles:
        page = _templates().get_template("chronicle.html")
        parts = {"articles": articles, "script": script, "script_hash": digest}
        yield from page.generate(language=language(), **parts, **shared)


def _traces(fight: FightSummary) -> Iterator[_Trace]:
    """None while nobody has been hurt."""
    positions = fight.curve.positions(len(fight.rounds))
    for line in fight.curve.lines if positions[1:] else ():
        heights = [round(100 * (1 - min(share, 1)), 1) for share in line.shares]
        steps = zip(positions[1:], heights, heights[1:], strict=False)
        path = "".join(f"H{100 * x:.1f}V{height}" for x, was, height in steps if height != was)
        side = terms.side(line.side)
        label = side if line.most else _("{side} (estimated)").format(side=side)
        emblem = side_emblem(fight.last, line.side)
        yield _Trace(label, emblem, f"M0 {heights[0]}{path}H100", heights[-1])


def _outline(shape: Shape) -> str:
    """An SVG path of radius 10 around the origin."""
    if not (corners := shape.value):
        return "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0z"
    return "M" + "L".join(f"{10 * x:.1f} {10 * y:.1f}" for x, y in corners) + "z"


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ansage_resources.path("templates")),
        autoescape=True,
        finalize=lambda value: left_to_right(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    # The filter `tojson` goes on to escape whatever could end the data's element.
    environment.policies["json.dumps_function"] = lambda data: msgspec.json.encode(data).decode()
    environment.policies["json.dumps_kwargs"] = {}
    outlines = {shape.name: _outline(shape) for shape in Shape}
    environment.globals.update(_=_, scored=SCORED, heading=heading, outlines=outlines)
    return environment
