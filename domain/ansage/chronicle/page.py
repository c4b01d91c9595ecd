"""The chronicle as one HTML page that needs nothing beside it."""

import hashlib
from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING

import msgspec

import ansage_resources
from ansage.chronicle.chart import chart
from ansage.chronicle.edition import Edition
from ansage.chronicle.parts import Chronicle
from ansage.chronicle.replay import Replay
from ansage.chronicle.scores import scores
from ansage.chronicle.timeline import timeline
from ansage.language import _, language, left_to_right
from ansage.views.emblems import Shape
from ansage.views.scenes import KnownFight
from ansage.views.summary.contributions import heading
from ansage.views.summary.fight import FightSummary
from ansage.views.summary.totals import Summary

if TYPE_CHECKING:
    from jinja2 import Template


def as_page(edition: Edition) -> str:
    script = ansage_resources.path("templates", "replay.js").read_text("utf-8")
    return _template().render(
        edition=edition,
        fights=list(map(_fight, edition.known_fights, edition.stories, edition.summary.fights)),
        language=language(),
        words=_words(),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _fight(known_fight: KnownFight, story: Chronicle, summary: FightSummary) -> dict[str, object]:
    replay = Replay(known_fight.scenes)
    slots = [slot for chapter in story.chapters for slot in chapter.slots]
    key = [
        ("hollow", _("ally"), any(each.emblem.is_hollow for each in slots)),
        ("unseen", _("unseen"), any(each.hidden for each in slots)),
        ("out", _("fell or left"), any(each.is_out for each in slots)),
        ("delay", _("delayed"), any(each.rolled != each.initiative for each in slots)),
        ("shout", _("shouted"), any(each.shouted for each in slots)),
    ]
    return {
        "number": summary.number,
        "story": story,
        "summary": Summary([summary]),
        "chart": chart(summary, replay),
        "replay": replay,
        "key": [(kind, text) for kind, text, is_used in key if is_used],
    }


def _words() -> dict[str, str]:
    return {
        "summary": _("Summary"),
        "replay": _("Replay"),
        "story": _("Story"),
        "chart": _("Hit points left, by side"),
        "round": _("Round"),
        "moments": _("Key moments"),
        "scores": _("Who did what"),
        "watch": _("Watch it"),
        "back": _("Back"),
        "on": _("Next"),
        "step": _("Step"),
        "arrows": _("An arrow shows who is coming for whom."),
        "caption": _("Initiative, fastest first"),
        "colophon": _("Chronicled with Ansage"),
    }


def _outline(shape: Shape) -> str:
    """An SVG path of radius 10 around the origin."""
    if not shape.corners:
        return "M-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0z"
    return "M" + "L".join(f"{10 * x:.1f} {10 * y:.1f}" for x, y in shape.corners) + "z"


@cache
def _template() -> "Template":
    import jinja2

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
    environment.globals.update(
        timeline=timeline,
        scores=scores,
        heading=heading,
        outlines={shape.value: _outline(shape) for shape in Shape},
    )
    return environment.get_template("chronicle.html")
