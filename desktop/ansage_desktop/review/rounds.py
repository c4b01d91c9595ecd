"""The tab Rounds: what each combatant announced in each round, and what came of it."""

from functools import partial
from itertools import product

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from ansage.language import _, left_to_right
from ansage.rules.state import Combatant
from ansage.rules.values import Id
from ansage.views import rounds_table
from ansage.views.rounds_table import About, Mention
from ansage.wording import terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controller import Page
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.cells import Cell, Text
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.controls.table import Index, Table
from ansage_desktop.signs import outcome_sign


class RoundsPage(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.table = RoundsTable(context)
        self.setFocusProxy(self.table)
        with_layout(column(self.table), self)

    def display(self) -> None:
        self.table.show_rounds()


class RoundsTable(Table[Combatant]):
    """A click puts the slider on an entry, a double click mends it, and Enter replays it."""

    marks_focus = True

    def __init__(self, context: Context) -> None:
        super().__init__(context.look, _("Rounds"), _("Nobody has joined the fight yet."))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self._context, self._controller = context, context.controller
        self._mentions: dict[tuple[int, Id], list[Mention]] = {}
        self._read_at: object = None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        # The names stay in view while the rounds scroll.
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignTop)
        self.verticalHeader().show()

    def show_rounds(self) -> None:
        history, look = self._controller.history, self.look
        if self._read_at != (history, history.head.id):
            self._read_at = (history, history.head.id)
            self._mentions = rounds_table.mentions(history.past())
        cast, last = history.fight.cast, max((each for each, _id in self._mentions), default=1)
        wide = partial(Column[Combatant], stretch=1, least=190, most=0, wraps=True)
        rounds = range(1, last + 1)
        columns = [wide(terms.round_title(each), partial(self._cell, each)) for each in rounds]
        self.display(columns, cast)
        names = (brush.shortened(each.name, look.strong, look.px(150)) for each in cast)
        self.grid.setVerticalHeaderLabels([left_to_right(name) for name in names])
        position = self._controller.position
        if position not in self._steps(self.currentIndex()):
            indexes = (self.grid.index(*each) for each in product(range(len(cast)), range(last)))
            shown = (each for each in indexes if position in self._steps(each))
            self.setCurrentIndex(next(shown, self.currentIndex()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if step := self._step_at(event.position().toPoint()):
            self._controller.seek(step)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        combatant = self.row_at((index := self.currentIndex()).row())
        if combatant and self._controller.position in self._steps(index):
            self._controller.select(combatant.id)
            self._context.actions.trigger("correct")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With Shift, Enter goes to the outcome."""
        if keys.is_enter(event) and (steps := self._steps(self.currentIndex())):
            self._controller.seek(steps[:2][-1 if keys.modifiers(event) else 0])
            self._controller.show(Page.PLAY)
        elif not event.text():
            super().keyPressEvent(event)

    def _steps(self, index: Index) -> list[int]:
        combatant = self.row_at(index.row())
        mentions = self._mentions.get((index.column() + 1, combatant.id), []) if combatant else []
        return [each.step for each in mentions]

    def _step_at(self, point: QPoint) -> int | None:
        if not (steps := self._steps(index := self.indexAt(point))):
            return None
        placed = self.placed(index.row(), index.column())
        above = sum(place.top() <= point.y() for _part, place in placed)
        return steps[max(above - 1, 0)]

    def _cell(self, round_: int, combatant: Combatant) -> Cell:
        return [self._text(each) for each in self._mentions.get((round_, combatant.id), ())]

    def _text(self, mention: Mention) -> Text:
        look, colours, text = self.look, self.look.colours, mention.text
        inks = {About.ANNOUNCED: colours.text, About.BESIDES: colours.accent_text}
        ink = inks.get(mention.about, colours.muted)
        if mention.turn:
            sign, is_failure = outcome_sign(mention.turn)
            text = f"{sign} {text}"
            ink = colours.enemy if is_failure else colours.good if mention.turn.came_off else ink
        if self._controller.moment and mention.step == self._controller.position:
            ink = colours.replay
        return Text(text, ink, look.cell if mention.about is About.ANNOUNCED else look.small)
