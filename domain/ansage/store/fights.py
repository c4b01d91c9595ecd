"""From a fight's records to its history, and from that to its line in the list of fights."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from ansage.history.history import History
from ansage.history.records import Record
from ansage.history.validation import validate
from ansage.language import _
from ansage.rules.house_rules import BadHouseRule, UnknownHouseRule
from ansage.rules.state import Fight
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
        raise errors.Damaged(path, cause) from error
    return history


def _is_from_a_newer_version(error: Exception) -> bool:
    """Later versions may add house rules and choices without a new format."""
    is_new_choice = isinstance(error, BadHouseRule) and bool(error.allowed)
    return is_new_choice or isinstance(error, UnknownHouseRule)


def listing(number: int, begun_at: str, fight: Fight) -> catalog.FightListed:
    is_under_way = fight.round > 1 or fight.phase is not Phase.INITIATIVE
    has_ended = fight.phase is Phase.ENDED
    return catalog.FightListed(number, fight.title, begun_at, fight.round, is_under_way, has_ended)
