"""The chronicle as one HTML page that needs nothing beside it."""

from functools import cache
from typing import TYPE_CHECKING

import ansage_resources
from ansage.chronicle.parts import Chronicle
from ansage.chronicle.timeline import timeline
from ansage.language import _, language
from ansage.wording.direction import left_to_right

if TYPE_CHECKING:
    from jinja2 import Template


def as_page(story: Chronicle) -> str:
    places = [place for chapter in story.chapters for place in chapter.places]
    key = [
        ("player", _("player character"), any(each.player for each in places)),
        ("other", _("anyone else"), not all(each.player for each in places)),
        ("unseen", _("unseen"), any(each.hidden for each in places)),
        ("out", _("fell or left"), any(each.is_out for each in places)),
        ("delay", _("delayed"), any(each.rolled != each.initiative for each in places)),
        ("shout", _("shouted"), any(each.shouted for each in places)),
    ]
    return _template().render(
        story=story,
        language=language(),
        timeline=timeline,
        caption=_("Initiative, fastest first"),
        key=[(kind, text) for kind, text, is_used in key if is_used],
        colophon=_("Chronicled with Ansage"),
    )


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
    return environment.get_template("chronicle.html")
