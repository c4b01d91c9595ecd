"""Beneath the board: the cues that are due, the reserve, and the GM's notes."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from ansage.campaign import plans
from ansage.language import _
from ansage.rules.cues import Dismiss
from ansage.rules.events import Noted
from ansage.rules.state import Fight, grouped
from ansage.rules.values import Phase
from ansage.views.board import Board
from ansage.views.log import up_next
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls import brush
from ansage_desktop.controls.cells import Cell, Cross, Handle, Text
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.table import Ground, Table
from ansage_desktop.theme import Look

_LONG_AGO = timedelta(hours=3)
_OTHER_PARTS = 408
"""About the height of all in the window that is neither the board nor this list."""


class Reminder(Struct, frozen=True):
    label: str
    text: str
    is_cue: bool = False
    is_reserve: bool = False
    is_open: bool | None = None
    """For the fight's notes and the cues that are yet to come, which a click unfolds."""


class Reminders(Table[Reminder]):
    """Out of sight while there are none. A click never takes the keyboard from the card."""

    row_height, lowest_row, is_ruled = 26, 26, False
    marks_focus = opens_on_click = True

    def __init__(self, context: Context, look: Look) -> None:
        super().__init__(look, _("Cues and notes"))
        self._controller = controller = context.controller
        self._actions, self._shows_notes = context.actions, False
        self._notes: tuple[object, dict[int, str]] = (None, {})
        """Beside what they were read from, since that takes a look at every step."""
        self._columns: tuple[Column[Reminder], ...] = (
            Column("", self._label, most=190, open=self._open),
            Column("", self._text, stretch=1, most=0, wraps=True, open=self._open),
            Column("", lambda each: Cross() if each.is_cue and controller.can_write else None),
        )
        self.remove = self._dismiss
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hide()

    def show_board(self, board: Board) -> None:
        fight = board.fight
        due = (each.given for each in fight.cues if each.is_due and not each.is_dismissed)
        listed = [
            *self._on_combatants(board),
            *self._on_the_fight(),
            *_reserve(fight),
            *(Reminder(terms.moment(fight, each), each.text, is_cue=True) for each in due),
        ]
        if listed != list(self.rows):
            self.setVisible(bool(listed))
            self.display(self._columns, listed)
            self._fit_height()

    def ground(self, number: int) -> Ground | None:
        is_cue = (shown := self.row_at(number)) and shown.is_cue
        return Ground(self.look.colours.current) if is_cue else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_board(self._controller.board)
        self._fit_height()

    def _fit_height(self) -> None:
        """The board comes first. Of what finds no room here, the cues stay in view."""
        if self.rows:
            px = self.look.px
            third = (self.window().height() - px(_OTHER_PARTS)) // 3
            most = max(2 * third if self._shows_notes else third, px(self.row_height + 11))
            self.setFixedHeight(min(self.height_of_rows() + px(3), most))
            self.reveal(0 if self._shows_notes else len(self.rows) - 1)

    def _on_combatants(self, board: Board) -> Iterator[Reminder]:
        """The notes on whoever is selected, and on whoever is on turn."""
        on_turn = [each for each in board.fight.each(board.lit) if each.profile.notes]
        due = [each for each in on_turn if each.profile.notes == on_turn[0].profile.notes]
        selected = board.fight.find(self._controller.selection)
        if selected and selected.profile.notes not in ("", *(each.profile.notes for each in due)):
            yield Reminder(selected.name, selected.profile.notes)
        if due:
            yield Reminder(terms.who(due), due[0].profile.notes)

    def _on_the_fight(self) -> Iterator[Reminder]:
        """A fight that is taken up after hours says where it stood, with its notes unfolded."""
        controller, history = self._controller, self._controller.history
        if not history.line:
            return
        head = history.head
        is_stale = datetime.now(UTC) - datetime.fromisoformat(head.at) > _LONG_AGO
        if is_taken_up := is_stale and controller.can_play and not history.fight.is_prepared:
            round_ = terms.round_title(history.fight.round)
            yield Reminder(_("Where it stood"), f"{round_} · {up_next(history.fight)}")
        is_note = any(isinstance(each, Noted) for each in head.events)
        source = (history, head.revisions, is_note and head.id, is_taken_up)
        if source != self._notes[0]:
            self._notes, self._shows_notes = (source, plans.notes(history)), is_taken_up
        written = [text for at, text in self._notes[1].items() if at <= head.number]
        waiting = (each.given for each in history.fight.cues if not each.is_due)
        cues = [f"{terms.moment(history.fight, each)}: {each.text}" for each in waiting]
        if notes := "\n".join([*written, *(cues if controller.can_play else ())]):
            room = max(self.width() - self.look.px(240), self.look.px(200))
            brief = brush.elided(notes.replace("\n", " · "), self.look.cell, room)
            text = notes if self._shows_notes else brief
            yield Reminder(_("Notes") if written else _("Later"), text, is_open=self._shows_notes)

    def _label(self, shown: Reminder) -> Cell:
        colours = self.look.colours
        handle = None if shown.is_open is None else Handle(shown.is_open)
        ink = colours.accent_text if shown.is_cue else colours.muted
        return [Text(shown.label, ink, self.look.small_strong), handle]

    def _text(self, shown: Reminder) -> Cell:
        return [Text(line, font=self.look.cell) for line in shown.text.splitlines() if line]

    def _open(self, shown: Reminder) -> None:
        if shown.is_reserve:
            self._actions.trigger("arrive")
        elif shown.is_open is not None:
            self._shows_notes = not shown.is_open
            self.show_board(self._controller.board)

    def _dismiss(self, chosen: list[Reminder]) -> None:
        if self._controller.can_write:
            self._controller.enter_or_report(
                *(Dismiss(each.text) for each in chosen if each.is_cue)
            )


def _reserve(fight: Fight) -> Iterator[Reminder]:
    """The soonest first, and last those who wait to be called."""
    waiting = grouped(fight.reserve, lambda each: each.profile.reserve)
    rounds = sorted(waiting, key=lambda round_: (round_ < 0, round_))
    parts = [f"{terms.who(waiting[each])}: {_when(fight, each)}" for each in rounds]
    if parts and fight.phase is not Phase.ENDED:
        yield Reminder(_("Reserve"), "  ·  ".join(parts), is_reserve=True)


def _when(fight: Fight, round_: int) -> str:
    if 0 < round_ <= fight.round:
        return _("now")
    return _("next round") if round_ == fight.round + 1 else terms.arrival(round_)
