"""An open campaign. All changes go through `enter`: plan, save, and only then adopt."""

import os
import random
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, overload

from ansage.campaign import commands, old_formats, plans, preparing
from ansage.campaign.commands import AnyEntry, CampaignEntry, Prepare, UndoChange
from ansage.campaign.fights import FightKey, Fights
from ansage.campaign.party import Party
from ansage.campaign.roster import Roster
from ansage.campaign.state import CampaignState, InForce
from ansage.campaign.stored_fight import StoredFight
from ansage.history.campaign_changes import (
    CampaignBegan,
    CampaignChanges,
    CampaignEvent,
    Change,
    Timed,
)
from ansage.history.entries import Begin, Entry, FightIsDeleted, NothingToRedo, NothingToUndo
from ansage.history.history import HeadMove, History, branch_off, records_of
from ansage.history.plan import plan
from ansage.history.records import CampaignTaken, HeadMoved, StartKept, StepTaken, StepUpdated
from ansage.history.step import Step
from ansage.rules.calls import check_names
from ansage.rules.dice import Throw
from ansage.rules.events import HouseRuleSet
from ansage.rules.house_rules import HouseRules
from ansage.store import integrity
from ansage.store.application import Envelope
from ansage.store.store import Batch, Store
from ansage.store.streams import CAMPAIGN, INDEX, IndexEntry, Stored, fight_stream


def _throw(sides: int) -> int:
    return random.randint(1, sides)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Campaign:
    """An open campaign file with one of its fights open: at first, the one last worked on."""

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
        self.number, self.variation, self.history = 0, 0, History()
        """The open fight, or one of its variations. The number is 0 while there is none."""
        self._open: StoredFight | None = None
        self._unsaved_variation: list[Stored] = []
        """A variation is saved with its first entry, so one that is only looked at is not kept."""
        try:
            if writable and verify:
                integrity.verify(self._store)
            elif writable:
                self._store.before_first_write = integrity.verify
            self._fights = Fights(self._store)
            self._state: CampaignState | None = None
            self._state_at = self._version = 0
            self._load_changes()
            self._turn_to(old_formats.left_open(self._store))
            self._is_chosen = False
            """Whether the open fight was asked for or entered into, and not just found open."""
        except BaseException:
            self.close()
            raise

    # Reading

    @property
    def state(self) -> CampaignState:
        if self._state is None or self._state_at != self._store.size():
            if not self.writable:
                self._load_changes()
            self._state = CampaignState(self._in_force, self._fights)
            self._state_at = self._store.size()
        return self._state

    @property
    def party(self) -> Party:
        return self.state.party

    @property
    def roster(self) -> Roster:
        return self.state.roster

    @property
    def rules(self) -> HouseRules:
        return self.state.rules()

    @property
    def newest(self) -> int:
        """The highest number of a fight, deleted or not."""
        return max(self.state.entries, default=(0, 0))[0]

    @property
    def last_played(self) -> int:
        """The number of the fight that is or was last at the table, or 0."""
        return last.number if (last := self.state.last_played) else 0

    def fights(self, *, deleted: bool = False) -> list[IndexEntry]:
        entries = sorted(self.state.entries.items())
        return [each for _key, each in entries if not each.variation and each.is_deleted == deleted]

    def variations(self, number: int) -> list[IndexEntry]:
        """Those of that fight that are kept."""
        kept = (each for each in self.state.entries.values() if not each.is_deleted)
        return [each for each in kept if each.variation and each.number == number]

    def read_fight(self, number: int, variation: int = 0) -> History:
        return self._stored(number, variation).history

    def for_players(self) -> History:
        """The open fight, but in place of a prepared one that nobody chose, the last played."""
        if self._is_chosen or not self.history.fight.is_prepared:
            return self.history
        if not self.last_played:
            raise commands.NoneStarted
        return self.read_fight(self.last_played)

    # Looking, which writes nothing

    def open_fight(self, number: int, variation: int = 0) -> None:
        self._open, self._is_chosen = self._stored(number, variation), True
        self.history = self._open.history
        self.number, self.variation, self._unsaved_variation = number, variation, []

    def begin_variation(self, step: Step) -> None:
        """Entries go into a copy of the open fight up to that step, until a fight is opened."""
        records = branch_off(self.history, step, self._clock())
        self.history, self._unsaved_variation = History(), [*records]
        self.history.replay(records)
        self.variation = 1 + max(v for number, v in self.state.entries if number == self.number)

    # Changing

    def plan(self, entry: Entry, *, overrule: bool = False, fight: int = 0) -> Step | HeadMove:
        """What `enter` would do, though with dice of its own. Changes nothing."""
        history = self.read_fight(fight) if fight else self.history
        return self._plan(history, fight or self.number, entry, overrule)

    def decide(self, command: commands.CampaignCommand) -> list[CampaignEvent]:
        """The same for a change of the campaign itself."""
        return list(command.decide(self.state, self._throw))

    @overload
    def enter(
        self, entry: Entry | Prepare, *, overrule: bool = ..., fight: int = ...
    ) -> Step | HeadMove: ...
    @overload
    def enter(self, entry: CampaignEntry) -> Change | None: ...
    @overload
    def enter(self, entry: AnyEntry, *, overrule: bool = ..., fight: int = ...) -> object: ...
    def enter(
        self, entry: AnyEntry, *, overrule: bool = False, fight: int = 0
    ) -> Step | HeadMove | Change | None:
        """One transaction, into the open fight or that one. If it raises, nothing has changed."""
        change: Step | HeadMove | Change | None
        was_prepared, self._is_chosen = self.history.fight.is_prepared, True
        if isinstance(entry, CampaignEntry):
            change = self._change_campaign(entry)
        elif isinstance(entry, Begin | Prepare):
            change = self._begin(entry if isinstance(entry, Prepare) else Prepare(entry.title))
        else:
            change = self._play(entry, overrule, fight)
        # The open fight may be deleted now. If it is prepared, it takes the campaign anew.
        if was_prepared or self.history.fight.is_prepared or isinstance(entry, CampaignEntry):
            self._turn_to(self.number, self.variation)
        return self.history.head if isinstance(change, Step) and not fight else change

    def _plan(self, history: History, number: int, entry: Entry, overrule: bool) -> Step | HeadMove:
        if history.line:
            entry = preparing.with_hero(entry, history, self.state, number)
        rules = self.rules if isinstance(entry, Begin) else None
        return plan(history, entry, self._throw, self._clock(), overrule=overrule, rules=rules)

    def _begin(self, wanted: Prepare) -> Step:
        history, number, records = History(), self.newest + 1, list[Stored]()

        def entries() -> Iterator[Entry]:
            yield Begin(wanted.title)
            yield from wanted.commands
            if wanted.opponents_of:
                yield from plans.again(self.read_fight(wanted.opponents_of), history)

        for entry in entries():
            history.adopt(change := self._plan(history, number, entry, overrule=False))
            records += records_of(change)
        self._save((number, 0), 0, records)
        self.open_fight(number)
        return history.head

    def _play(self, entry: Entry, overrule: bool, number: int) -> Step | HeadMove:
        key = (number, 0) if number else (self.number, self.variation)
        if key[1] and self._unsaved_variation:
            change = self.plan(entry, overrule=overrule)
            self._save(key, 0, [*self._unsaved_variation, *records_of(change)])
            self.open_fight(*key)
            return change
        is_open = key == (self.number, self.variation)
        fight = self._open if is_open and self._open else self._stored(*key)
        loaded, change = fight.version, self._plan(fight.history, key[0], entry, overrule)
        saved = self._save(key, loaded, [*self._start(fight, change), *records_of(change)])
        fight.adopt(change, saved)
        self._fights.keep(fight)
        return change

    def _start(self, fight: StoredFight, change: Step | HeadMove) -> list[Stored]:
        """What is recorded when a change starts the fight, or takes its start back."""
        after = (change if isinstance(change, Step) else change.to).fight
        if fight.variation or after.is_prepared == fight.history.fight.is_prepared:
            return []
        if not fight.has_started:
            check_names(after)
            updates = fight.history.updates.items()
            return [CampaignTaken(), *(StepUpdated(step, said) for step, said in updates)]
        span = fight.span()
        is_settled = span and span.end and self.state.has_gone_on_since(span.end, fight.number)
        return [StartKept()] if is_settled and after.is_prepared else []

    def _change_campaign(self, entry: CampaignEntry) -> Change | None:
        changes, at = self.changes, self._clock()
        records: list[Stored]
        if isinstance(entry, commands.CampaignCommand):
            if not (events := self.decide(entry)):
                return None
            records = [StepTaken(at, len(events)), *events]
        elif isinstance(entry, UndoChange):
            if not changes.to_undo:
                raise NothingToUndo
            records = [HeadMoved(at, changes.head - 1)]
        elif changes.to_redo:
            records = [HeadMoved(at, changes.head + 1)]
        else:
            raise NothingToRedo
        saved = self._save(None, self._version, records)
        changes.replay([(each.position, each.record) for each in saved])
        self._version = saved[-1].originator_version
        self._in_force = InForce([*self._beginning, *changes.events()])
        return changes.to_redo if isinstance(entry, UndoChange) else changes.to_undo

    def _save(self, fight: FightKey | None, version: int, records: list[Stored]) -> list[Envelope]:
        """The one place that writes. `version` is the stream's as it was loaded."""
        stream = fight_stream(*fight) if fight else CAMPAIGN
        batches: list[Batch] = []
        if index := self._fights.index_update(fight):
            batches.append((INDEX, self._fights.index_version, [index]))
        return self._store.append([*batches, (stream, version, records)])[-len(records) :]

    # Loading

    def _load_changes(self) -> None:
        self._store.stage({})
        if not self._store.read(CAMPAIGN):
            self._store.stage(old_formats.first_records(self._store, self._fights))
            self._fights.forget()
        first, *others = self._store.read_checked(CAMPAIGN)
        began = first.record
        assert isinstance(began, CampaignBegan)
        self.changes = CampaignChanges()
        """Those of the campaign itself, for their undo and redo."""
        self.changes.replay([(each.position, each.record) for each in others])
        self._version = 1 + len(others)
        rules = ((first.position, HouseRuleSet(*rule)) for rule in began.rules.items())
        self._beginning: list[Timed] = [*old_formats.roster_events(self._store, began), *rules]
        self._in_force = InForce([*self._beginning, *self.changes.events()])

    def _stored(self, number: int, variation: int = 0) -> StoredFight:
        """Until it starts, with its heroes and house rules as they stand now."""
        if commands.entry_of(self.state, number, variation).is_deleted:
            raise FightIsDeleted(number=number)
        fight = self._fights.load(number, variation)
        if variation or fight.has_started:
            return fight
        rules = self.state.rules(apart_from=number)
        return self._fights.load(number, 0, preparing.updates(fight.history, self.party, rules))

    def _turn_to(self, number: int, variation: int = 0) -> None:
        """Or, if that one is deleted, to its real fight or to the one last worked on."""
        kept = {key for key, each in self.state.entries.items() if not each.is_deleted}
        if (number, 0) not in kept:
            latest = max(self.state.fights, key=lambda each: each.worked_on, default=None)
            number, variation, self._unsaved_variation = latest.number if latest else 0, 0, []
        if not number:
            self.number, self.variation, self.history, self._open = 0, 0, History(), None
        elif not self._unsaved_variation:
            self.open_fight(number, variation if (number, variation) in kept else 0)

    # The file

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def writable(self) -> bool:
        return self._store.writable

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
                integrity.verify(changed)
        else:
            integrity.verify(self._store)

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
