"""Finding, listing and loading a campaign's fights."""

from typing import cast

from ansage.history.history import History, Jump
from ansage.history.records import Record
from ansage.history.step import Step
from ansage.language import _
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight
from ansage.rules.values import Phase
from ansage.store import catalog, errors
from ansage.store.catalog import FightListed, FightOpened
from ansage.store.journal import Journal


def bookmark(journal: Journal) -> FightOpened:
    last = journal.last(catalog.BOOKMARKS)
    return last if isinstance(last, FightOpened) else FightOpened(0, 0)


def load(journal: Journal, number: int) -> History:
    history, records = History(), journal.read(catalog.fight_stream(number))
    try:
        history.replay(cast(list[Record], records))
        history.account()
    except (ValueError, LookupError, Refusal) as error:
        cause = _("the steps of fight {number} do not fit together").format(number=number)
        raise errors.Damaged(journal.path, cause) from error
    return history


def listed(journal: Journal) -> list[FightListed]:
    records = journal.read(catalog.CONTENTS)
    return list({each.number: each for each in records if isinstance(each, FightListed)}.values())


def new_listing(number: int, history: History, change: Step | Jump) -> FightListed | None:
    """The fight's line in the list of fights, if the change alters it."""
    step = change if isinstance(change, Step) else change.to
    if not history.line:
        return _listing(number, step.at, step.fight)
    old, new = (_listing(number, history.line[0].at, each) for each in (history.fight, step.fight))
    return None if new == old else new


def _listing(number: int, begun_at: str, fight: Fight) -> FightListed:
    is_under_way = fight.round > 1 or fight.phase is not Phase.INITIATIVE
    ended = fight.phase is Phase.ENDED
    return FightListed(number, fight.title, begun_at, fight.round, is_under_way, ended)
