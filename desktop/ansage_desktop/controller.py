"""What the windows share: the open campaign, the page, the replay cursor and the selection."""

from collections.abc import Callable
from datetime import date
from enum import Enum
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QDate, QLocale, QObject, Signal

from ansage import AnsageError, Campaign
from ansage.campaign.commands import AnyEntry, Prepare
from ansage.campaign.fights import evenings
from ansage.history.entries import Begin
from ansage.history.history import History
from ansage.history.step import Step
from ansage.language import _, language
from ansage.rules.state import Fight
from ansage.rules.values import Id, Phase
from ansage.store.errors import StoreError
from ansage.translatable import N_
from ansage.views.board import Board, board, replayed


class Page(Enum):
    """What the main area shows."""

    PLAY = N_("Play")
    ROUNDS = N_("Rounds")
    SUMMARY = N_("Summary")
    PARTY = N_("Party")
    ROSTER = N_("Roster")
    HOUSE_RULES = N_("House rules")
    SEARCH = N_("Search")

    @property
    def label(self) -> str:
        return _(self.value)

    @property
    def action_id(self) -> str:
        """Of the action that shows it."""
        return self.name.lower().replace("_", "-")


TABS = (Page.PLAY, Page.ROUNDS, Page.SUMMARY)


class Overview(Struct, frozen=True):
    """The played fights of one evening, or without one those of the whole campaign."""

    evening: date | None = None

    @property
    def title(self) -> str:
        if (day := self.evening) is None:
            return _("The campaign")
        pattern = _("ddd d MMMM") if day.year == date.today().year else _("d MMMM yyyy")
        return QLocale(language()).toString(QDate(day.year, day.month, day.day), pattern)

    def numbers(self, campaign: Campaign) -> list[int]:
        """In the order played."""
        covered = (
            each for each in evenings(campaign.fights()) if self.evening in (None, each.date)
        )
        return [fight.number for evening in covered for fight in evening.fights]


class Controller(QObject):
    """Every change goes through here, and ends in `changed`: then each window displays anew."""

    changed = Signal()
    selection_changed = Signal()
    entered = Signal(object)
    """With the entry that is now saved."""
    not_saved = Signal(object, object)
    """With the error, and a function that tries again."""
    refused = Signal(object)
    """With the error, for an entry that has no field to show it at."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.moment: Step | None = None
        """The step that replay shows; None in the live fight."""
        self.page = self._first_tab
        self.overview: Overview | None = None
        """The fights that the summary covers, if not the open one alone."""
        self.sought = ""
        """The words that the page Search looks for."""
        self.may_leave: Callable[[], bool] = lambda: True
        """Saves what is half typed on the page. If that is refused, the page stays."""
        self.entries_made = 0
        """Tells whoever keeps what was read from the campaign when to read anew."""
        self.selection: Id | None = None
        self.board: Board = board(campaign.history)

    @property
    def history(self) -> History:
        return self.campaign.history

    @property
    def has_fight(self) -> bool:
        return bool(self.history.line)

    @property
    def shows_fight(self) -> bool:
        """Whether one of the open fight's tabs is shown, and no page of the whole campaign."""
        return self.page in TABS and self.has_fight and self.overview is None

    @property
    def is_prepared(self) -> bool:
        return self.has_fight and self.history.fight.is_prepared

    @property
    def can_write(self) -> bool:
        """Replay changes nothing."""
        return self.campaign.writable and self.moment is None and self.has_fight

    @property
    def can_play(self) -> bool:
        return self.can_write and self.fight.phase is not Phase.ENDED

    @property
    def has_ended(self) -> bool:
        return self.history.fight.phase is Phase.ENDED

    @property
    def is_finished(self) -> bool:
        """Whether this is a real fight that has ended, whichever of its steps is shown."""
        return not self.campaign.variation and self.has_ended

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

    def enter(
        self,
        *entries: AnyEntry,
        overrule: bool = False,
        fight: int = 0,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Saves each first. If that raises, the screen keeps showing what is on the disk.

        `then` runs once all are saved, be it at the second attempt.
        """
        for index, entry in enumerate(entries):
            was_open = self.campaign.number, self.campaign.variation
            try:
                self.campaign.enter(entry, overrule=overrule, fight=fight)
            except StoreError as error:
                retry = partial(
                    self.enter, *entries[index:], overrule=overrule, fight=fight, then=then
                )
                self.not_saved.emit(error, partial(self._reporting, retry))
                raise
            self.entries_made += 1
            self.selection = None
            is_another = was_open != (self.campaign.number, self.campaign.variation)
            if isinstance(entry, Begin | Prepare) or (is_another and self.shows_fight):
                self._arrive()
            else:
                self._turn_to(self.page, None, self.overview)
            self.entered.emit(entry)
        then()

    def enter_or_report(self, *entries: AnyEntry, fight: int = 0) -> bool:
        """Whether all were saved."""
        return self._reporting(partial(self.enter, *entries, fight=fight))

    def open_fight(self, number: int, variation: int = 0) -> bool:
        """Whether it could be opened. If not, the GM is told why."""
        if not self.may_leave():
            return False
        try:
            self.campaign.open_fight(number, variation)
        except AnsageError as error:
            self.refused.emit(error)
            return False
        self._arrive()
        return True

    def begin_variation(self) -> None:
        """From the step that is shown. It is saved with its first entry."""
        if self.may_leave():
            self.campaign.begin_variation(self.step)
            self._arrive()

    def switch_to(self, campaign: Campaign) -> None:
        self.campaign.close()
        self.campaign = campaign
        self._arrive()

    def show(self, page: Page) -> None:
        """Replay lasts from Play to Rounds and back, which share the slider."""
        if self.may_leave():
            self._turn_to(page, self.moment if page in (Page.PLAY, Page.ROUNDS) else None)

    def sum_up(self, overview: Overview) -> None:
        if self.may_leave():
            self._turn_to(Page.SUMMARY, None, overview)

    def search(self, words: str) -> None:
        self.sought = words
        self.show(Page.SEARCH)

    def return_to_fight(self) -> None:
        self.selection = None
        self.look_at(None)

    def seek(self, number: int) -> None:
        step = self.history.line[min(max(number, 1), self.history.head.number) - 1]
        self._turn_to(Page.ROUNDS if self.page is Page.ROUNDS else Page.PLAY, step)

    def look_at(self, step: Step | None) -> None:
        self._turn_to(Page.PLAY, step)

    def select(self, combatant: Id | None) -> None:
        self.selection = combatant
        self.selection_changed.emit()

    @property
    def _first_tab(self) -> Page:
        return Page.SUMMARY if self.is_finished else Page.PLAY

    def _reporting(self, entering: Callable[[], None]) -> bool:
        try:
            entering()
        except AnsageError as error:
            if not isinstance(error, StoreError):
                self.refused.emit(error)
            return False
        return True

    def _arrive(self) -> None:
        self.selection = None
        self._turn_to(self._first_tab, None)

    def _turn_to(self, page: Page, step: Step | None, overview: Overview | None = None) -> None:
        self.page, self.moment = page, step
        self.overview = overview if page is Page.SUMMARY else None
        self.board = replayed(self.history, step) if step else board(self.history)
        if self.selection not in self.fight.combatants:
            self.selection = None
        self.changed.emit()
