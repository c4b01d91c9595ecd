"""From a fight's records to its history, and from that to its line in the list of fights."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from ansage.history import progress
from ansage.history.history import History
from ansage.history.past import Past
from ansage.history.records import Record
from ansage.history.validation import validate
from ansage.language import _
from ansage.rules.house_rules import BadHouseRule, UnknownHouseRule
from ansage.rules.values import Phase
from ansage.store import catalog, errors
from ansage.store.topics import Stored


def replayed(path: Path, number: int, records: Sequence[Stored]) -> History:
    history = History()
    try:
        history.replay(cast(Sequence[Record], records))
        validate(history)
    except catalog.INVALID as error:
        if _is_from_a_newer_version(error):
            raise errors.TooNew(path) from error
        cause = _("the steps of fight {number} do not fit together").format(number=number)
        raise errors.Corrupt(path, cause) from error
    return history


def _is_from_a_newer_version(error: Exception) -> bool:
    """Later versions may add house rules and choices without a new format."""
    is_new_choice = isinstance(error, BadHouseRule) and bool(error.allowed)
    return is_new_choice or isinstance(error, UnknownHouseRule)


def listing(number: int, past: Past, *, is_deleted: bool = False) -> catalog.FightListed:
    fight, first = past.last.fight, progress.first_played(past)
    return catalog.FightListed(
        number,
        fight.title,
        begun_at=past.step(1).at,
        round=fight.last_round,
        is_under_way=not fight.is_prepared,
        has_ended=fight.phase is Phase.ENDED,
        rounds=0 if fight.is_prepared else fight.rounds_played,
        played_at=first.at if first else "",
        is_deleted=is_deleted,
    )
