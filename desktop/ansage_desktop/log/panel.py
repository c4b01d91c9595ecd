"""The log, with its filter by combatant and its search."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from ansage.language import _
from ansage.rules.values import Id
from ansage_desktop.controller import Controller
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, icon_button
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.log.view import LogList
from ansage_desktop.theme import Look


class Log(QFrame):
    all_fights_wanted = Signal()

    def __init__(self, look: Look, controller: Controller) -> None:
        super().__init__()
        self._look, self._controller = look, controller
        self.setProperty("card", True)
        # It takes what the dialog above it leaves.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(1)
        self.list = LogList(look)
        self.list.picked.connect(controller.look_at)
        self.who = CombatantPicker(_("Whose history"), vertical_keys=False)
        self.who.offer_cast([], _("Everyone"))
        self.search = TextField(_("Search the log"), _("Search"))
        self.who.currentIndexChanged.connect(self._refill)
        self.search.textChanged.connect(self._refill)
        self._title = ElidedLabel("", look.caption, look.colours.muted)
        opener = icon_button(look, "search", _("Search the log"), self.find_text)
        close_button = icon_button(look, "close", _("Show the whole log"), self.show_all)
        self._heading = with_layout(row((self._title, 1), opener))
        self._heading.setContentsMargins(look.px(14), 0, look.px(4), 0)
        wider = Button(_("All fights…"), self.all_fights_wanted.emit, role="flat")
        wider.setFont(look.small)
        self._filters = with_layout(
            row((self.who, 2), (self.search, 3), wider, close_button, spacing=4),
            margins=(look.px(6), 2),
        )
        self._filters.hide()
        with_layout(
            column(self._heading, self._filters, (self.list, 1), spacing=0), self, (0, look.px(4))
        )

    @property
    def is_filtering(self) -> bool:
        return not self._filters.isHidden()

    def display(self) -> None:
        controller = self._controller
        if self.is_filtering and self._filtered != (controller.history, controller.history.head.id):
            self.show_all()
        self._refill()

    def find_text(self) -> None:
        self._open_filters()
        self.search.setFocus()
        self.search.selectAll()

    def show_history(self, combatant: Id | None) -> None:
        self._open_filters()
        self.who.value = (combatant,) if combatant else ()
        self.who.setFocus()

    def show_all(self) -> None:
        self._filters.hide()
        self._offer_heading()
        self.who.value = ()
        self.search.setText("")

    def move_by(self, by: int) -> None:
        if step := self.list.neighbour(by):
            self._controller.look_at(step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From the filters, ↑ and Enter go to the latest match."""
        if by := keys.vertical(event) or -keys.is_enter(event):
            self.list.setFocus()
            self.move_by(by)
        else:
            event.ignore()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._offer_heading()

    def _offer_heading(self) -> None:
        """Under a tall dialog, the last lines matter more, and half a line is only litter."""
        self.list.setVisible(self.height() >= self._look.px(30))
        self._heading.setVisible(not self.is_filtering and self.height() >= self._look.px(90))

    def _open_filters(self) -> None:
        history = self._controller.history
        self._filtered = (history, history.head.id)
        self.who.offer_cast(list(history.fight.cast), _("Everyone"))
        self._heading.hide()
        self._filters.show()

    def _refill(self) -> None:
        controller = self._controller
        self.list.content.follow(controller.history, self.who.combatant, self.search.text().strip())
        self.list.display(controller.moment)
        round_ = controller.history.round_of(controller.step)
        self._title.set_text(_("Log · round {number}").format(number=round_).upper())
