"""Playing lines of notation into a campaign."""

from collections.abc import Iterable, Iterator

from ansage.campaign import Campaign
from ansage.errors import AnsageError
from ansage.history.step import Step
from ansage.language import _
from ansage.notation.reader import LONGEST_LINE, is_blank, read
from ansage.rules.refusals import Refusal
from ansage.views import log
from ansage.views.board import shaken_by
from ansage.views.preview import preview
from ansage.wording.refusals import explain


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
