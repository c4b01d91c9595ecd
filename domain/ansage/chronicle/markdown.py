"""The chronicle as Markdown. It has no tables or pictures, which chats do not show."""

import re
from collections.abc import Iterator

from ansage.chronicle.parts import Chapter, Chronicle, Listing, Sentence, Tone
from ansage.language import _

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])")
_EMPHASIS = {Tone.PLAIN: "", Tone.SHOUT: "*", Tone.FALL: "**"}


def as_markdown(story: Chronicle) -> str:
    blocks = [f"# {_escaped(story.title)}", f"*{_escaped(story.byline)}*", _escaped(story.lead)]
    blocks += _listing(story.cast)
    for chapter in story.chapters:
        blocks += _chapter(chapter)
    blocks += _listing(story.ending)
    return "\n\n".join(blocks) + "\n"


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {_escaped(chapter.heading)}"
    if chapter.places:
        order = " · ".join(f"{place.name} ({place.numbers})" for place in chapter.places)
        line = _("Initiative: {order}").format(order=order)
        yield f"*{_escaped(line)}*"
    for paragraph in chapter.paragraphs:
        if paragraph.sentences:
            yield _LIST_MARKER.sub(r"\1\\\2", " ".join(map(_sentence, paragraph.sentences)))
        for aside in paragraph.asides:
            yield f"> **{_escaped(aside.label)}:** {_escaped(aside.text)}"


def _listing(listing: Listing) -> Iterator[str]:
    if listing.sides:
        yield f"## {_escaped(listing.heading)}"
    for side in listing.sides:
        yield f"### {_escaped(side.heading)}"
        yield "\n".join(
            f"- **{_escaped(entry.name)}**" + (f": {_escaped(entry.text)}" if entry.text else "")
            for entry in side.entries
        )


def _sentence(sentence: Sentence) -> str:
    mark = _EMPHASIS[sentence.tone]
    return f"{mark}{_escaped(sentence.text)}{mark}"


def _escaped(text: str) -> str:
    """Escapes no more than it must, since some chats show the backslashes."""
    return _MARKUP.sub(r"\\\g<0>", text)
