"""Finding, listing and loading a campaign's fights."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

from ansage.campaign import sense
from ansage.history.history import HeadMove, History
from ansage.history.records import Record, StepTaken
from ansage.history.step import Step
from ansage.language import _
from ansage.rules.state import Fight
from ansage.rules.values import Phase
from ansage.store import catalog, errors, failures
from ansage.store.catalog import FightListed, FightOpened
from ansage.store.journal import Journal
from ansage.store.topics import Stored


def bookmark(journal: Journal) -> FightOpened:
    size = journal.size()
    last = journal.last(catalog.BOOKMARKS)
    # A broken index finds nothing, and would pass a full campaign off as a new one.
    if last is None and size > len(journal.read(catalog.ROSTER)):
        raise failures.gap(journal.path, catalog.BOOKMARKS, 1)
    sense.checked(journal.path, catalog.BOOKMARKS, [last] if last else [])
    found = last if isinstance(last, FightOpened) else FightOpened(0, 0)
    # If bookmarks were lost, the next fight would be written onto the end of an old one.
    if journal.writable and journal.last(catalog.fight_stream(found.newest + 1)):
        raise failures.senseless(journal.path, catalog.BOOKMARKS)
    return found


def load(journal: Journal, number: int) -> History:
    return folded(journal.path, number, journal.read(catalog.fight_stream(number)))


def folded(path: Path, number: int, records: Sequence[Stored]) -> History:
    history = History()
    try:
        _replay(history, records, known=0)
        history.past()
    except sense.SENSELESS as error:
        cause = _("the steps of fight {number} do not fit together").format(number=number)
        raise errors.Damaged(path, cause) from error
    return history


def sound_part(records: Sequence[Stored]) -> Sequence[Stored]:
    """Up to the last whole step that makes sense."""
    history, end, steps = History(), 0, 0
    with suppress(*sense.SENSELESS):
        while end < len(records):
            first = records[end]
            size = 1 + (max(first.size, 0) if isinstance(first, StepTaken) else 0)
            steps = _replay(history, records[end : end + size], known=steps)
            end += size
    return records[:end]


def _replay(history: History, records: Sequence[Stored], *, known: int) -> int:
    """Adds to a history of `known` steps, and returns how many it has then."""
    history.replay(cast(Sequence[Record], records))
    for record in records:
        if isinstance(record, StepTaken):
            known += 1
            sense.check_step(history, history.by_id(known))
    return known


def listed(journal: Journal) -> list[FightListed]:
    records = sense.checked(journal.path, catalog.CONTENTS, journal.read(catalog.CONTENTS))
    return list({each.number: each for each in records if isinstance(each, FightListed)}.values())


def listing(number: int, history: History) -> FightListed:
    return _listing(number, history.line[0].at, history.fight)


def new_listing(number: int, history: History, change: Step | HeadMove) -> FightListed | None:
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
