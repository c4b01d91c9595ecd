"""The chronicle as Markdown. It has no tables or pictures, which chats do not show."""

import re
from collections.abc import Iterator

from ansage.chronicle.edition import Edition
from ansage.chronicle.parts import Chapter, Chronicle, Listing, Sentence, Tone
from ansage.chronicle.scores import scores
from ansage.language import _
from ansage.views.summary.moments import Moment
from ansage.views.summary.totals import Summary

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])")
_EMPHASIS = {Tone.PLAIN: "", Tone.SHOUT: "*", Tone.FALL: "**", Tone.NARRATION: "*"}
_ZERO_WIDTH_SPACE = "\u200b"


def as_markdown(edition: Edition) -> str:
    blocks = [f"# {escaped(edition.title)}", f"*{escaped(edition.byline)}*", escaped(edition.lead)]
    if edition.is_evening:
        summary = edition.summary
        for heading, items in (
            (_("Key moments"), [moment_item(summary, each) for each in summary.moments]),
            (_("Who did what"), [item(each.name, each.in_words) for each in scores(summary)]),
        ):
            blocks += [f"## {heading}", "\n".join(items)] if items else []
    for story in edition.stories:
        if edition.is_evening:
            blocks += [f"## {escaped(story.title)}", escaped(story.lead)]
        blocks += _story(story, "###" if edition.is_evening else "##")
    return "\n\n".join(blocks) + "\n"


def item(label: str, text: str) -> str:
    return f"- **{escaped(label)}**" + (f": {escaped(text)}" if text else "")


def moment_item(summary: Summary, moment: Moment) -> str:
    return item(summary.where(moment.place), moment.labelled(moment.text))


def _story(story: Chronicle, level: str) -> Iterator[str]:
    yield from _listing(story.cast, level)
    for chapter in story.chapters:
        yield from _chapter(chapter, level)
    yield from _listing(story.ending, level)


def _chapter(chapter: Chapter, level: str) -> Iterator[str]:
    yield f"{level} {escaped(chapter.heading)}"
    if chapter.slots:
        order = " · ".join(f"{slot.name} ({slot.numbers})" for slot in chapter.slots)
        line = _("Initiative: {order}").format(order=order)
        yield f"*{escaped(line)}*"
    for paragraph in chapter.paragraphs:
        if paragraph.sentences:
            yield _LIST_MARKER.sub(r"\1\\\2", " ".join(map(_sentence, paragraph.sentences)))
        for aside in paragraph.asides:
            yield f"> **{escaped(aside.label)}:** {escaped(aside.text)}"


def _listing(listing: Listing, level: str) -> Iterator[str]:
    if listing.sides:
        yield f"{level} {escaped(listing.heading)}"
    for side in listing.sides:
        yield f"{level}# {escaped(side.heading)}"
        yield "\n".join(item(entry.name, entry.text) for entry in side.entries)


def _sentence(sentence: Sentence) -> str:
    mark = _EMPHASIS[sentence.tone]
    return f"{mark}{escaped(sentence.text)}{mark}"


def escaped(text: str) -> str:
    """Escapes no more than it must, since some chats show the backslashes."""
    # A backslash does not keep a chat from calling @everyone.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", f"@{_ZERO_WIDTH_SPACE}")
