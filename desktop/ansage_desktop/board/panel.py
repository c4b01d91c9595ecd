"""The GM's board, with the notes on whoever is selected or on turn beneath it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from ansage.language import _
from ansage.rules.state import Combatant
from ansage.rules.values import Id
from ansage.views.board import Board
from ansage.wording import terms
from ansage_desktop.board.view import BoardView
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import Label, restyle
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.theme import Look


class BoardPanel(QFrame):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.view = BoardView(look)
        self.setFocusProxy(self.view)
        self._strips = (_Notes(look), _Notes(look))
        with_layout(column((self.view, 1), *self._strips, spacing=0), self)

    def display(self, board: Board, selection: Id | None) -> None:
        self.view.display(board, selection)
        on_turn = [each for each in board.fight.each(board.lit) if each.profile.notes]
        due = [each for each in on_turn if each.profile.notes == on_turn[0].profile.notes]
        selected = board.fight.find(selection)
        is_news = selected and selected.profile.notes not in ("", *(d.profile.notes for d in due))
        self._strips[0].display([selected] if selected and is_news else [])
        self._strips[1].display(due)
        # Without notes the board is its own card, and nothing is painted twice.
        restyle(self, "card", bool(due or is_news))


class _Notes(QFrame):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.setObjectName("notes")
        self._look = look
        self._whose = Label("", look.caption, look.colours.muted)
        self._whose.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._whose.setContentsMargins(0, look.px(2), 0, 0)
        self._text = Label("", look.cell, look.colours.text, wrap=True)
        parts = row(self._whose, (self._text, 1), spacing=look.px(12))
        with_layout(parts, self, (look.px(4), look.px(6)))
        self.hide()

    def display(self, combatants: list[Combatant]) -> None:
        if combatants:
            look, who = self._look, terms.who(combatants).upper()
            who = brush.shortened(who, look.caption, look.px(130))
            who = self._whose.fontMetrics().elidedText(
                who, Qt.TextElideMode.ElideRight, look.px(130)
            )
            self._whose.set_text(f"{who} · " + _("Your notes").upper())
            self._text.set_text(combatants[0].profile.notes)
        self.setVisible(bool(combatants))
