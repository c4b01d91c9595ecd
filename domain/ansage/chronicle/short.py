"""The chronicle as one message for a chat: the outcome, the key moments and the heroes' figures."""

from collections.abc import Iterator

from msgspec import Struct

from ansage.chronicle.edition import Edition
from ansage.chronicle.markdown import escaped, item, moment_item
from ansage.chronicle.scores import scores
from ansage.language import _

LONGEST = 2000
_LONGEST_TITLE = 150
# Weighed against the occasions of the moments.
_LEAD, _OUTCOME, _LAST_WORD, _HERO = 200, 90, 80, 68


class _Line(Struct, frozen=True):
    heading: str
    text: str
    weight: float


def as_short(edition: Edition) -> str:
    """The weightiest lines that fit, each of them whole."""
    title = edition.title
    title = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"
    head = f"# {escaped(title)}\n\n*{escaped(edition.byline)}*\n"
    lines, kept = list(_lines(edition)), set[int]()

    def written(chosen: set[int]) -> str:
        sections: dict[str, str] = {}
        for line in (lines[index] for index in sorted(chosen)):
            opening = f"\n## {line.heading}\n\n" if line.heading else "\n"
            sections[line.heading] = f"{sections.get(line.heading, opening)}{line.text}\n"
        return head + "".join(sections.values())

    for index in sorted(range(len(lines)), key=lambda index: -lines[index].weight):
        # Some chats count an emoji as two characters.
        if len(written(kept | {index}).encode("utf-16-le")) <= 2 * LONGEST:
            kept.add(index)
    return written(kept)


def _lines(edition: Edition) -> Iterator[_Line]:
    summary, stories = edition.summary, edition.stories
    yield _Line("", escaped(edition.lead), _LEAD)
    if edition.is_evening:
        yield from (_Line(_("Fights"), item(each.title, each.lead), _OUTCOME) for each in stories)
    for moment in summary.moments:
        yield _Line(_("Key moments"), moment_item(summary, moment), moment.occasion.value)
    for score in scores(summary):
        if score.is_hero:
            yield _Line(_("Who did what"), item(score.name, score.in_words), _HERO)
    last_round = (each for chapter in stories[-1].chapters[-1:] for each in chapter.paragraphs)
    for narration in [each for each in last_round if each.is_narration][-1:]:
        said = " ".join(each.text for each in narration.sentences)
        yield _Line(_("The last word"), f"*{escaped(said)}*", _LAST_WORD)
