"""An open campaign. All changes go through `enter`: plan, save, and only then adopt."""

import os
import random
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from ansage.campaign import fights
from ansage.campaign.roster import Roster
from ansage.history.entries import Begin, Entry
from ansage.history.history import HeadMove, History, records_of
from ansage.history.plan import plan
from ansage.history.refusals import NoFight, NoSuchFight
from ansage.history.step import Step
from ansage.rules.dice import Throw
from ansage.store import catalog
from ansage.store.catalog import FightListed, FightOpened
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
        self.roster, self._fights = Roster(self._store), fights.FightList(self._store)
        try:
            if writable and verify:
                checking.verify(self._store)
            elif writable:
                self._store.before_first_write = checking.verify
            bookmark = fights.bookmark(self._store)
            self.number, self.newest = bookmark.number, bookmark.newest
            self.history = self.read_fight(self.number) if self.number else History()
        except BaseException:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def writable(self) -> bool:
        return self._store.writable

    def plan(self, order: Entry, *, overrule: bool = False) -> Step | HeadMove:
        """What `enter` would do, though with dice of its own. Changes nothing."""
        history = self.history
        if isinstance(order, Begin) and self.number != self.newest:
            history = self.read_fight(self.newest)
        return plan(history, order, self._throw, self._clock(), overrule=overrule)

    def enter(self, order: Entry, *, overrule: bool = False) -> Step | HeadMove:
        """If this raises, the file and the campaign in memory are as they were."""
        change = self.plan(order, overrule=overrule)
        begins = isinstance(order, Begin)
        number, history = (self.newest + 1, History()) if begins else (self.number, self.history)
        streams: dict[str, list[Stored]] = {catalog.fight_stream(number): [*records_of(change)]}
        if listing := fights.new_listing(number, history, change):
            streams[catalog.CONTENTS] = [listing]
        if begins:
            streams[catalog.BOOKMARKS] = [FightOpened(number, number)]
        self._store.append(streams)
        history.adopt(change)
        self.number, self.newest, self.history = number, max(number, self.newest), history
        return change

    def fights(self) -> list[FightListed]:
        return self._fights.entries()

    def read_fight(self, number: int) -> History:
        if not 1 <= number <= self.newest:
            raise NoSuchFight(number, self.newest) if self.newest else NoFight
        return self._store.load_fight(number)

    def open_fight(self, number: int) -> None:
        """Pauses the open fight and resumes that one."""
        if number and number == self.number:
            return
        history = self.read_fight(number)
        if self.writable:
            self._store.append({catalog.BOOKMARKS: [FightOpened(number, self.newest)]})
        self.number, self.history = number, history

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
