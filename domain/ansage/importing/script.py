"""Playing lines of notation into a campaign, and the examples that ship with Ansage."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import ansage_resources
from ansage.campaign import Campaign
from ansage.errors import AnsageError
from ansage.history.entries import Undo
from ansage.history.step import Step
from ansage.language import _, language
from ansage.notation.reader import LONGEST_LINE, is_blank, read
from ansage.rules.calls import End
from ansage.rules.values import Refusal
from ansage.views import log
from ansage.views.board import shaken_by
from ansage.views.preview import preview
from ansage.wording.refusals import explain

EXAMPLES = ("book", "evening", "ford", "moor")


class LineRefused(AnsageError):
    def __init__(self, source: str, number: int, error: AnsageError) -> None:
        reason = explain(error)
        if isinstance(error, Refusal) and error.ruling:
            reason += " " + _("A ! at the start of the line overrules this.")
        super().__init__(f"{source}:{number}: {reason}")


def play(campaign: Campaign, line: str) -> str:
    """Saves one line of notation and answers it in one line."""
    entry, overrule = read(line, campaign.history, campaign.party.heroes)
    change = campaign.enter(entry, overrule=overrule)
    history = campaign.history
    parts = [log.told(history, change)]
    if isinstance(change, Step):
        parts.insert(0, f"{change.number}.")
        if change.revision:
            parts += preview(history, change).misfits
        if (shaken := shaken_by(history, change)) is not None:
            name = history.fight.combatants[shaken].name
            parts.append(_("Did the damage interrupt {name}?").format(name=name))
    return " ".join(filter(None, [*parts, log.up_next(history.fight)]))


def play_all(campaign: Campaign, lines: Iterable[str], source: str) -> Iterator[str]:
    """The answers, each given before the next line is read. Stops at the first refusal."""
    number = 1
    try:
        for saved in lines:
            # Files that were joined together have a byte-order mark in the middle.
            line = saved.removeprefix("\ufeff").rstrip("\r\n\x1a")
            # Only the start of an overlong comment may have been read, so it is refused too.
            if len(line) > LONGEST_LINE or not is_blank(line):
                yield play(campaign, line)
            number += 1
    except AnsageError as error:
        raise LineRefused(source, number, error) from error


def lines_of(example: str, code: str = "en") -> list[str]:
    text = ansage_resources.path("examples", code, f"{example}.fight").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not is_blank(line)]


def create_example(path: Path) -> Campaign:
    """A new campaign with all examples, open in the middle of the book's acting phase.

    The book gives its heroes no hit points. Its fight is ended once, which fixes its place before
    the others, so the party stands as the last of those left it.
    """
    campaign = Campaign(path, create=True)
    for example in EXAMPLES:
        for line in lines_of(example, language()):
            entry, overrule = read(line, campaign.history)
            campaign.enter(entry, overrule=overrule)
        if example == "book":
            campaign.enter(End())
    campaign.open_fight(1)
    # The end and the last two turns.
    for _step in range(3):
        campaign.enter(Undo())
    return campaign
