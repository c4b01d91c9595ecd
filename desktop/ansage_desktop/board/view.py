"""The board: a row for each combatant, or for members of a group who do the same."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QResizeEvent

from ansage.language import _
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.views.board import Board
from ansage.views.rounds_table import About, mentions
from ansage_desktop.board.columns import MemberBars, columns, glow
from ansage_desktop.board.rows import Fold, Row, Rows
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.cells import Handle
from ansage_desktop.controls.table import Ground, Index, Table
from ansage_desktop.theme import Look

_NAMES, _NARROW = 1, 760


class BoardView(Table[Row]):
    picked = Signal(object)
    """With the combatant's id, or None."""
    menu_wanted = Signal(int, QPoint)
    mend_wanted = Signal(int)
    """With the step's number."""

    lowest_row = 22
    rows: Rows

    def __init__(self, context: Context, look: Look) -> None:
        super().__init__(look, _("Combatants"), _("Nobody has joined the fight yet."))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self._context, self.board = context, Board(Fight(), Fight())
        self._selection: Id | None = None
        self._opened: set[Id] = set()
        self._pressed: tuple[Index, Id] | None = None
        self.rows = Rows(self.board, None, self._opened)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_board(self, board: Board, selection: Id | None) -> None:
        self.board, self._selection = board, selection
        is_narrow = self.width() < self.look.px(_NARROW)
        in_use = columns(self.look, board, self._open, is_narrow=is_narrow)
        self.display(in_use, Rows(board, selection, self._opened))
        wanted = (selection,) if selection else (*board.lit, *board.targets)
        for combatant in wanted[-1:] + wanted[:1]:
            self.reveal(self.rows.numbers.get(combatant, 0))

    def toggle(self, combatant: Id) -> None:
        """Gives each member of its group a row of its own, or lets them share again."""
        self._opened ^= {self.board.shown.combatants[combatant].slot}
        self.show_board(self.board, self._selection)

    def toggle_all(self) -> None:
        shared = {members[0].slot for members, fold in self.rows.folded if fold is Fold.SHARED}
        self._opened = self._opened | shared if shared else set()
        self.show_board(self.board, self._selection)

    def ground(self, number: int) -> Ground | None:
        colours, shown = self.look.colours, self.rows[number]
        if shown.joins is not None:
            fill = colours.replay_ground if self.board.involved else colours.current
            if shown.selected:
                return Ground(fill, colours.text)
            return Ground(fill, glow(self.look, self.board), joins=shown.joins)
        if shown.selected:
            return Ground(colours.raised, colours.edge)
        return Ground(None, glow(self.look, self.board), is_dashed=True) if shown.targets else None

    def description(self, number: int, _at: int) -> str:
        initiative, name, *others = (self.spoken(number, at) for at in range(len(self.columns)))
        titled = zip(self.columns[2:], others, strict=True)
        told = (f"{each.title} {text}" if text.isdecimal() else text for each, text in titled)
        return " · ".join(filter(None, (name, initiative, *told)))

    def is_unchanged(self, old: Row, new: Row) -> bool:
        return old.looks_like(new)

    def wants_key(self, event: QKeyEvent) -> bool:
        """As in a tree, → opens the selected row and ← closes it."""
        if self._selection not in self.rows.numbers:
            return False
        fold = self.rows[self.rows.numbers[self._selection]].fold
        key = "Right" if fold is Fold.SHARED else "Left"
        return fold is not Fold.ALONE and keys.matches(event, key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters are the window's keys, so there is no type-ahead here."""
        numbers, selection, by = self.rows.numbers, self._selection, keys.vertical(event)
        if by and (everyone := list(numbers)):
            at = everyone.index(selection) + by if selection in numbers else min(by, 0)
            self.picked.emit(combatant := everyone[at % len(everyone)])
            self.setCurrentIndex(self.grid.index(numbers[combatant], _NAMES))
        elif selection and self.wants_key(event):
            self.toggle(selection)
            self.setCurrentIndex(self.grid.index(self.rows.numbers[selection], _NAMES))
        elif selection and keys.is_enter(event):
            name = self.visualRect(self.grid.index(numbers[selection], _NAMES))
            self.menu_wanted.emit(selection, self.viewport().mapToGlobal(name.bottomRight()))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        point, self._pressed = event.position().toPoint(), None
        combatant, hit = self._combatant_at(point), self.part_at(point)
        if combatant and hit and isinstance(hit[0], Handle) and hit[0].is_open is not None:
            self.toggle(combatant)
        else:
            self._pressed = (self.indexAt(point), combatant) if combatant else None
            self.picked.emit(None if combatant == self._selection else combatant)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It means what its first click hit, after which notes may have moved the rows."""
        if self._pressed and event.button() is Qt.MouseButton.LeftButton:
            index, combatant = self._pressed
            self._context.controller.select(combatant)
            self.open(index)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if combatant := self._combatant_at(event.pos()) if by_mouse else self._selection:
            self.menu_wanted.emit(combatant, event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_board(self.board, self._selection)

    def _combatant_at(self, point: QPoint) -> Id | None:
        if (shown := self.row_at(self.rowAt(point.y()))) is None:
            return None
        if (hit := self.part_at(point)) and isinstance(hit[0], MemberBars):
            at = int((point.x() - hit[1].left()) / hit[1].width() * len(shown.members))
            return shown.members[min(max(at, 0), len(shown.members) - 1)].id
        return shown.subject.id

    def _open(self, what: str | About, shown: Row) -> None:
        if isinstance(what, str):
            self._context.actions.trigger(what)
            return
        controller, place = self._context.controller, (self.board.shown.round, shown.subject.id)
        for mention in mentions(controller.history.past()).get(place, ()):
            if mention.about is what:
                self.mend_wanted.emit(mention.step)
