"""The list of a campaign's fights, for the command line."""

from collections.abc import Iterator, Sequence
from typing import Any

from ansage.campaign.fights import day_of
from ansage.exporting.as_text import table
from ansage.language import _
from ansage.store.streams import IndexEntry
from ansage.wording import terms


def fights_json(fights: Sequence[IndexEntry]) -> list[dict[str, Any]]:
    return [
        {
            "number": each.number,
            "title": each.title,
            "state": each.state,
            "rounds": each.rounds,
            "date": day_of(each).isoformat(),
        }
        for each in fights
    ]


def fights_text(fights: Sequence[IndexEntry]) -> Iterator[str]:
    if not fights:
        yield _("The campaign has no fights.")
        return
    states = {"prepared": _("Prepared"), "running": _("Running"), "ended": _("Ended")}
    rows = (
        [
            str(each.number),
            terms.title(each.title),
            states[each.state],
            str(each.rounds),
            day_of(each).isoformat(),
        ]
        for each in fights
    )
    yield from table([[_("No."), _("Title"), _("State"), _("Rounds"), _("Date")], *rows])
