"""What the windows share: the open campaign, the replay cursor and the selection."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from ansage import AnsageError, Campaign
from ansage.campaign import calling_in
from ansage.campaign.play_order import PlacedFight
from ansage.history.entries import Entry
from ansage.history.history import History
from ansage.history.step import Step
from ansage.rules.party import Hero
from ansage.rules.state import Fight
from ansage.rules.values import Id, Phase
from ansage.store.errors import Corrupt, StoreError, TooNew
from ansage.views.board import Board, board, replayed


def _sparing_the_open_fight() -> suppress:
    """Another fight that cannot be read must not blank this one. The first backup reports it."""
    return suppress(Corrupt, TooNew)


class Controller(QObject):
    """Every change goes through here, and ends in `changed`: then each window displays anew."""

    changed = Signal()
    selection_changed = Signal()
    entered = Signal(object)
    """With the entry that is now saved, be it at the second attempt."""
    not_saved = Signal(object, object)
    """With the error, and a function that tries again."""
    refused = Signal(object)
    """With the error, for an entry that has no field to show it at."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.moment: Step | None = None
        """The step that replay shows; None in the live fight."""
        self.shows_summary = self.is_finished
        """In place of the fight. A finished one opens so."""
        self.selection: Id | None = None
        self.board: Board = board(campaign.history)

    @property
    def history(self) -> History:
        return self.campaign.history

    @property
    def has_fight(self) -> bool:
        return bool(self.history.line)

    @property
    def can_write(self) -> bool:
        """Replay changes nothing."""
        return self.campaign.writable and self.moment is None and self.has_fight

    @property
    def can_play(self) -> bool:
        return self.can_write and self.fight.phase is not Phase.ENDED

    @property
    def live_elsewhere(self) -> PlacedFight | None:
        """The fight at the table, while the GM prepares or looks at another."""
        campaign = self.campaign
        with _sparing_the_open_fight():
            return None if campaign.last_played == campaign.number else campaign.live_fight
        return None

    @property
    def heroes_due(self) -> list[Hero]:
        """Whom the open fight should bring in or up to date."""
        with _sparing_the_open_fight():
            return calling_in.due(self.campaign)
        return []

    @property
    def is_finished(self) -> bool:
        """Whether this is a real fight that has ended, whichever of its steps is shown."""
        return not self.campaign.variation and self.history.fight.phase is Phase.ENDED

    @property
    def step(self) -> Step:
        """The step that is shown, live or in replay."""
        return self.moment or self.history.head

    @property
    def position(self) -> int:
        return self.step.number

    @property
    def fight(self) -> Fight:
        return self.board.fight

    def enter(self, *entries: Entry, overrule: bool = False, fight: int = 0) -> None:
        """Saves each first. If that raises, the screen keeps showing what is on the disk."""
        for index, entry in enumerate(entries):
            try:
                self.campaign.enter(entry, overrule=overrule, fight=fight)
            except StoreError as error:
                retry = partial(
                    self.enter_or_report, *entries[index:], overrule=overrule, fight=fight
                )
                self.not_saved.emit(error, retry)
                raise
            self.return_to_fight()
            self.entered.emit(entry)

    def enter_or_report(self, *entries: Entry, overrule: bool = False, fight: int = 0) -> None:
        try:
            self.enter(*entries, overrule=overrule, fight=fight)
        except AnsageError as error:
            if not isinstance(error, StoreError):
                self.refused.emit(error)

    def open_fight(self, number: int) -> None:
        self.campaign.open_fight(number)
        self._arrive()

    def delete_fight(self, number: int) -> None:
        self.campaign.delete_fight(number)
        self.return_to_fight()

    def restore_fight(self, number: int) -> None:
        self.campaign.restore_fight(number)
        self.return_to_fight()

    def switch_to(self, campaign: Campaign) -> None:
        self.campaign.close()
        self.campaign = campaign
        self._arrive()

    def show_summary(self) -> None:
        self.selection = None
        self.look_at(None, summary=True)

    def return_to_fight(self) -> None:
        self.selection = None
        self.look_at(None)

    def seek(self, number: int) -> None:
        self.look_at(self.history.line[min(max(number, 1), self.history.head.number) - 1])

    def look_at(self, step: Step | None, *, summary: bool = False) -> None:
        self.moment, self.shows_summary = step, summary
        self.board = replayed(self.history, step) if step else board(self.history)
        if self.selection not in self.fight.combatants:
            self.selection = None
        self.changed.emit()

    def select(self, combatant: Id | None) -> None:
        self.selection = combatant
        self.selection_changed.emit()

    def _arrive(self) -> None:
        self.selection = None
        self.look_at(None, summary=self.is_finished)
