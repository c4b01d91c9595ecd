"""An open campaign. All changes go through `enter`: plan, save, and only then adopt."""

import os
import random
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from ansage.campaign import fights, variations
from ansage.campaign.attendance import Attendance
from ansage.campaign.party import Party
from ansage.campaign.play_order import PlacedFight, PlayOrder
from ansage.campaign.roster import Roster
from ansage.history import progress
from ansage.history.entries import Begin, Entry
from ansage.history.history import HeadMove, History, records_of
from ansage.history.plan import plan
from ansage.history.records import FightDeleted, FightRestored
from ansage.history.refusals import FightIsDeleted, NoFight, NoSuchFight
from ansage.history.step import Step
from ansage.rules.dice import Throw
from ansage.rules.values import Phase
from ansage.store import catalog
from ansage.store.catalog import FightListed, FightOpened
from ansage.store.fights import listing
from ansage.store.integrity import checking
from ansage.store.store import Store
from ansage.store.topics import Stored


def _throw(sides: int) -> int:
    return random.randint(1, sides)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Campaign:
    """An open campaign file with one of its fights loaded: at first, where the GM left off."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        writable: bool = True,
        create: bool = False,
        verify: bool = True,
        throw: Throw = _throw,
        clock: Callable[[], str] = _now,
    ) -> None:
        """A writer verifies the whole file: at once, or without `verify` before it first writes."""
        self._store = Store(Path(path), writable=writable, create=create, follow=not writable)
        self._throw, self._clock = throw, clock
        self.roster = Roster(self._store)
        self._fights = fights.FightList(self._store)
        self._attendance = Attendance(self._store)
        self._play_order = PlayOrder(self._store, self._history_of)
        self.party = Party(self.roster, self._attendance, self._play_order, lambda: self.newest)
        self._last_played: int | None = None
        """None until it is worked out anew."""
        self.number, self.history = 0, History()
        """The open fight. Its number is 0 while there is none."""
        self.variation = 0
        """Which variation of the open fight is being played; 0 for the real fight."""
        self._set_aside = self.history
        """The real fight, while a variation is played."""
        self._untouched: tuple[History, int] | None = None
        """The variation last begun, with the number of steps that it began with."""
        try:
            if writable and verify:
                checking.verify(self._store)
            elif writable:
                self._store.before_first_write = checking.verify
            bookmark = fights.bookmark(self._store)
            self.newest = bookmark.newest
            """The highest number of a fight, deleted or not."""
            self._turn_to(bookmark.number)
        except BaseException:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def writable(self) -> bool:
        return self._store.writable

    @property
    def real_history(self) -> History:
        """The open fight as it really went, also while a variation of it is played."""
        return self._set_aside if self.variation else self.history

    @property
    def last_played(self) -> int:
        """The number of the fight that is or was last at the table, or 0."""
        if self._last_played is None or not self.writable:
            played = self._play_order.back_to_last_played(range(1, self.newest + 1))
            self._last_played = played[-1].number if played and played[-1].played_until else 0
        return self._last_played

    @property
    def live_fight(self) -> PlacedFight | None:
        """The one last played, unless it has ended."""
        last = self._play_order.fight(number) if (number := self.last_played) else None
        return last if last and last.history.fight.phase is not Phase.ENDED else None

    def read_last_played(self) -> History:
        """The real fight, never a variation. It is loaded once, and empty if there is none."""
        if not (number := self.last_played):
            return History()
        if number == self.number and not self.variation:
            return self.history
        return self._play_order.fight(number).history

    def plan(self, order: Entry, *, overrule: bool = False, fight: int = 0) -> Step | HeadMove:
        """What `enter` would do, though with dice of its own. Changes nothing."""
        return self._plan(self._target(order, fight), order, overrule)

    def enter(self, order: Entry, *, overrule: bool = False, fight: int = 0) -> Step | HeadMove:
        """Into the open fight, or into that one. If this raises, nothing has changed anywhere."""
        history = self._target(order, fight)
        change = self._plan(history, order, overrule)
        if isinstance(order, Begin):
            number, history = self.newest + 1, History()
            self._save(number, history, change, {catalog.BOOKMARKS: [FightOpened(number, number)]})
            self.newest = number
            self._set_open(number, history)
        elif self.variation and not fight:
            stream = catalog.fight_stream(self.number, self.variation)
            self._store.append({stream: records_of(change)})
            history.adopt(change)
        else:
            self._save(fight or self.number, history, change, {})
        return change

    def fights(self, *, deleted: bool = False) -> list[FightListed]:
        return [each for each in self._fights.entries() if each.is_deleted == deleted]

    def read_fight(self, number: int) -> History:
        history = self._load(number)
        if history.is_deleted:
            raise FightIsDeleted(number)
        return history

    def open_fight(self, number: int) -> None:
        """Pauses the open fight and resumes that one."""
        if number and number == self.number:
            self._set_open(number, self.real_history)
            return
        history = self.read_fight(number)
        if self.writable:
            self._store.append({catalog.BOOKMARKS: [FightOpened(number, self.newest)]})
        self._set_open(number, history)

    def delete_fight(self, number: int) -> None:
        """It counts for nothing from now on. No number changes, and it can be restored."""
        self._save_status(number, FightDeleted(self._clock()))
        if number == self.number:
            self._set_open(0, History())
            self._turn_to(self.last_played or number)

    def restore_fight(self, number: int) -> None:
        self._save_status(number, FightRestored(self._clock()))
        if not self.number:
            self._turn_to(number)

    def newest_kept(self) -> int:
        """The highest number of a fight that is not deleted, or 0."""
        numbers = range(self.newest, 0, -1)
        return next((each for each in numbers if not self._history_of(each).is_deleted), 0)

    def variations(self) -> dict[int, History]:
        """Those of the open fight that were not thrown away, by their number."""
        return variations.kept(self._store, self.number)

    def count_variations(self) -> int:
        """Without reading them."""
        return len(variations.numbers_kept(self._store, self.number))

    def begin_variation(self, step: Step) -> None:
        """Entries go into a copy of the open fight up to that step, until a fight is opened."""
        begun = variations.begin(self._store, self.number, self.history, step, self._clock())
        self.open_variation(begun)
        self._untouched = self.history, len(self.history.steps)

    def open_variation(self, variation: int) -> None:
        history = variations.load(self._store, self.number, variation)
        self._set_aside = self.real_history
        self.history, self.variation = history, variation

    def leave_variation(self) -> None:
        """Returns to the real fight. The variation is kept, unless it is new and empty."""
        variation, history = self.variation, self.history
        self.open_fight(self.number)
        if variation and self.writable and self._untouched == (history, len(history.steps)):
            self.discard_variation(variation)

    def discard_variation(self, variation: int) -> None:
        variations.discard(self._store, self.number, variation, self._clock())
        if variation == self.variation:
            self.open_fight(self.number)

    def restore_variation(self, variation: int) -> None:
        """Takes back that it was thrown away, and opens it."""
        variations.restore(self._store, self.number, variation, self._clock())
        self.open_variation(variation)

    def has_changed(self) -> bool:
        """Whether another program has written to the file, or replaced or removed it."""
        return self._store.has_changed()

    def save_copy(self, target: str | os.PathLike[str]) -> None:
        """Holds all that this campaign has answered, whatever has become of its file."""
        self._store.copy_to(Path(target))

    def verify(self) -> None:
        """Raises for an altered or missing record anywhere in the file. Folds no fight."""
        if self.has_changed():
            with closing(Store(self.path, recover=False)) as changed:
                checking.verify(changed)
        else:
            checking.verify(self._store)

    def trust(self) -> None:
        """The file has been verified in another way, so the first write need not wait for that."""
        self._store.before_first_write = None

    def discard_if_unused(self) -> None:
        """Removes the file, if opening created it and nothing has been saved to it since."""
        self._store.discard_if_unused()

    def give_up_writing(self) -> None:
        """Read-only from here on, which frees the file for another writer."""
        self._store.give_up_writing()

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _target(self, order: Entry, fight: int) -> History:
        """A new fight is planned on the newest, whose house rules it inherits."""
        if isinstance(order, Begin):
            return self._history_of(self.newest) if self.newest else History()
        if not fight:
            return self.history
        return self.real_history if fight == self.number else self.read_fight(fight)

    def _plan(self, history: History, order: Entry, overrule: bool) -> Step | HeadMove:
        return plan(history, order, self._throw, self._clock(), overrule=overrule)

    def _save(
        self,
        number: int,
        history: History,
        change: Step | HeadMove,
        more: Mapping[str, list[Stored]],
    ) -> None:
        """With what the change means for the campaign as a whole, in one transaction."""
        streams: dict[str, list[Stored]] = {catalog.fight_stream(number): [*records_of(change)]}
        if listed := fights.new_listing(number, history, change):
            streams[catalog.CONTENTS] = [listed]
        if isinstance(change, Step) and (
            taken := self._attendance.news(change, number, self.newest)
        ):
            streams[catalog.ATTENDANCE] = [taken]
        self._store.append({**streams, **more})
        history.adopt(change)
        is_play = isinstance(change, Step) and progress.is_play(history.past(), change)
        self._last_played = number if is_play else None

    def _save_status(self, number: int, status: FightDeleted | FightRestored) -> None:
        is_deleted = isinstance(status, FightDeleted)
        listed = listing(number, self._load(number).past(), is_deleted=is_deleted)
        self._store.append({catalog.fight_stream(number): [status], catalog.CONTENTS: [listed]})
        self._last_played = None

    def _turn_to(self, number: int) -> None:
        """Or to the newest, if that one is deleted."""
        if number and (history := self._load(number)).is_deleted:
            self._turn_to(self.newest_kept())
        elif number:
            self._set_open(number, history)

    def _set_open(self, number: int, history: History) -> None:
        self.number, self.history, self.variation = number, history, 0

    def _history_of(self, number: int) -> History:
        """A reader's open fight may be behind the file."""
        is_open = number == self.number and self.writable
        return self.real_history if is_open else self._load(number)

    def _load(self, number: int) -> History:
        if not 1 <= number <= self.newest:
            raise NoSuchFight(number, self.newest) if self.newest else NoFight
        return self._store.load_fight(number)
