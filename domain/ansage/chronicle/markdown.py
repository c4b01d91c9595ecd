"""The chronicle as Markdown, in full or as one message. Chats show no tables or pictures."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, starmap

from msgspec import Struct

from ansage.chronicle.edition import Edition, set_aside
from ansage.chronicle.narrator import Emphasis
from ansage.chronicle.story import Chapter, Listing, story
from ansage.language import _
from ansage.rules.events import Narrated
from ansage.views.scenes import KnownFight
from ansage.views.summary.fight import FightSummary
from ansage.wording.events import tell

LONGEST_MESSAGE = 2000
_LONGEST_TITLE = 150
# Weighed against the occasions of the moments.
_OUTCOME, _LAST_WORD, _HERO, _OTHERS = 90, 80, 68, 0

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])")
_MARKS = {Emphasis.PLAIN: "", Emphasis.SHOUT: "*", Emphasis.FALL: "**", Emphasis.NARRATION: "*"}
_ZERO_WIDTH_SPACE = "\u200b"


class _Item(Struct, frozen=True):
    """A line of the opening."""

    heading: str
    text: str
    weight: float


def as_markdown(edition: Edition) -> Iterator[str]:
    def fight(known: KnownFight, summary: FightSummary) -> str:
        told, level = story(known), "###" if edition.is_evening else "##"
        title = [f"## {_escaped(summary.title)}", _escaped(summary.outcome)]
        chapters = (block for each in told.chapters for block in _chapter(each, level))
        blocks = (*_listing(told.cast, level), *chapters, *_listing(told.ending, level))
        return "".join(f"\n{each}\n" for each in (*(title if edition.is_evening else ()), *blocks))

    with set_aside(starmap(fight, edition.read())) as fights:
        yield _opening(edition, edition.title, _items(edition) if edition.is_evening else ())
        yield from fights


def as_message(edition: Edition) -> Iterator[str]:
    """The weightiest lines that fit, each of them whole."""
    last_word: list[_Item] = []
    for known, _summary in edition.read():
        ending = (each for each in known.scenes if each.round >= known.last.last_round)
        words = [each for scene in ending for each in scene.events if isinstance(each, Narrated)]
        narration = _escaped(tell(words[-1:], known.last))
        last_word = [_Item(_("The last word"), f"*{narration}*", _LAST_WORD)] if words else []
    title = edition.title
    title = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"
    items, kept = [*(each for each in _items(edition) if each.weight), *last_word], list[int]()
    for index in sorted(range(len(items)), key=lambda index: -items[index].weight):
        longer = _opening(edition, title, (items[each] for each in sorted([*kept, index])))
        # Some chats count an emoji as two characters.
        kept += [index] if len(longer.encode("utf-16-le")) <= 2 * LONGEST_MESSAGE else []
    yield _opening(edition, title, (items[each] for each in sorted(kept)))


def _opening(edition: Edition, title: str, items: Iterable[_Item]) -> str:
    sections = (
        f"\n## {heading}\n\n" + "".join(f"{each.text}\n" for each in lines)
        for heading, lines in groupby(items, lambda item: item.heading)
    )
    head = f"# {_escaped(title)}\n\n*{_escaped(edition.byline)}*\n\n{_escaped(edition.lead)}\n"
    return head + "".join(sections)


def _items(edition: Edition) -> Iterator[_Item]:
    summary = edition.summary
    for fight in summary.fights if edition.is_evening else ():
        yield _Item(_("Fights"), _bullet(fight.title, fight.outcome), _OUTCOME)
    for moment in summary.moments:
        text = _bullet(summary.where(moment.when), moment.labelled(moment.text))
        yield _Item(_("Key moments"), text, moment.occasion)
    for row in summary.scores():
        weight = _HERO if row.tallies[0].combatant.profile.player else _OTHERS
        yield _Item(_("Who did what"), _bullet(row.title, summary.in_words(row)), weight)


def _bullet(label: str, text: str) -> str:
    return f"- **{_escaped(label)}**" + (f": {_escaped(text)}" if text else "")


def _chapter(chapter: Chapter, level: str) -> Iterator[str]:
    yield f"{level} {_escaped(chapter.heading)}"
    if chapter.tokens:
        order = " · ".join(f"{each.name} ({each.numbers})" for each in chapter.tokens)
        line = _("Initiative: {order}").format(order=order)
        yield f"*{_escaped(line)}*"
    for paragraph in chapter.paragraphs:
        marked = ((_MARKS[each.emphasis], _escaped(each.text)) for each in paragraph.sentences)
        if text := " ".join(f"{mark}{sentence}{mark}" for mark, sentence in marked):
            yield _LIST_MARKER.sub(r"\1\\\2", text)
        for aside in paragraph.asides:
            yield f"> **{_escaped(aside.label)}:** {_escaped(aside.text)}"


def _listing(listing: Listing, level: str) -> Iterator[str]:
    if listing.sides:
        yield f"{level} {_escaped(listing.heading)}"
    for side in listing.sides:
        yield f"{level}# {_escaped(side.heading)}"
        yield "\n".join(_bullet(name, each.text) for name, each in side.portraits)


def _escaped(text: str) -> str:
    """Escapes no more than it must, since some chats show the backslashes."""
    # A backslash does not keep a chat from calling @everyone.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", f"@{_ZERO_WIDTH_SPACE}")
