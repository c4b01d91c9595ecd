"""Holds the one dialog that is up: the one that is due, or one that the GM has opened."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from ansage.rules.values import Id, Ids
from ansage_desktop.action import Guard
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import restyle
from ansage_desktop.controls.layouts import column, scrolling, with_layout
from ansage_desktop.forms.entry_dialog import EntryDialog

D = TypeVar("D", bound=EntryDialog)

_INSET = 3


class Dock(QFrame):
    """As tall as its dialog. In a window too low for that, it scrolls."""

    def __init__(self, context: Context, due: Callable[[], type[EntryDialog]]) -> None:
        super().__init__()
        self.setObjectName("dock")
        self._context, self._controller = context, context.controller
        self._due, self._presented_for = due, tuple[Id, ...]()
        self._dialogs: dict[type[EntryDialog], EntryDialog] = {}
        self.dialog: EntryDialog | None = None
        self.is_opened_by_hand = False
        self._height = self._least = 0
        self._stack = column()
        self._scroll = scroll = scrolling(content := with_layout(self._stack), on_card=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content.installEventFilter(self)
        # Set in from the round corners, the content is opaque and the frame is seldom painted.
        with_layout(column(scroll), self, (_INSET, _INSET))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def who(self) -> Ids:
        """Whom the dialog that is up is for."""
        return self.dialog.who if self.dialog else ()

    def subject(self) -> Ids:
        """Whom an entry is most likely about."""
        selection = self._controller.selection
        return (selection,) if selection else self.who() or self._controller.board.current

    def opener(
        self, kind: type[EntryDialog], who: Callable[[], Ids] | None = None
    ) -> Callable[[], None]:
        """For an action that opens a dialog, by default for the subject."""
        return lambda: self.open(kind, (who or self.subject)())

    def showing(self, kind: type[EntryDialog], otherwise: str) -> Guard:
        return self._context.can_play.also(lambda: isinstance(self.dialog, kind), otherwise)

    def handler(self, kind: type[D], method: Callable[[D], None]) -> Callable[[], None]:
        """For an action that is given the dialog, while that is `showing`."""
        return lambda: method(self.dialog) if isinstance(self.dialog, kind) else None

    def display(self) -> None:
        dialog = self.dialog
        if self.is_opened_by_hand and dialog and self._controller.can_play and dialog.stays_open:
            self._show(type(dialog), ())
        else:
            self.close_opened()

    def open(self, kind: type[EntryDialog], who: Ids = ()) -> None:
        self.is_opened_by_hand = True
        if who or type(self.dialog) is not kind:
            self._show(kind, who)
        self.focus()
        self._context.actions.refresh()

    def open_like(self, other: "Dock") -> None:
        if other.dialog and other.is_opened_by_hand:
            self.is_opened_by_hand = True
            self._show(type(other.dialog), other._presented_for)

    def close_opened(self) -> None:
        self.is_opened_by_hand = False
        self._show(self._due(), self._controller.board.current)

    def focus(self) -> None:
        if self.dialog:
            self.dialog.first_field.setFocus()

    def sizeHint(self) -> QSize:
        return QSize(self._context.look.px(400), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._context.look.px(390), min(self._height, self._context.look.px(120)))

    def eventFilter(self, _content: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._least = 0
            self._fit()
        self._offer_scrolling()

    def _show(self, kind: type[EntryDialog], who: Ids) -> None:
        if kind not in self._dialogs:
            self._dialogs[kind] = kind(self._context)
            self._dialogs[kind].hide()
            self._dialogs[kind].leads_to.connect(self.open)
            self._stack.addWidget(self._dialogs[kind])
        earlier, self.dialog = self.dialog, self._dialogs[kind]
        self.dialog.clear_refusal()
        self.dialog.present(who)
        self._presented_for = who
        is_held = earlier is self.dialog and earlier.holds_height
        self._least = self._height if is_held else 0
        if earlier is not self.dialog:
            if earlier:
                earlier.hide()
            self.dialog.show()
            self._take_back_focus()
        self._scroll.verticalScrollBar().setValue(0)
        restyle(self, "replay", self._controller.moment is not None)
        self._context.actions.refresh()

    def _take_back_focus(self) -> None:
        """Shown in an inactive window, a QDialog tells a field that it has the focus, for good."""
        if (field := self.window().focusWidget()) and not field.hasFocus():
            reason = Qt.FocusReason.ActiveWindowFocusReason
            QApplication.sendEvent(field, QFocusEvent(QEvent.Type.FocusOut, reason))

    def _fit(self) -> None:
        frame = 2 * (self.frameWidth() + _INSET)
        # Without a text that wraps, the layout answers -1.
        wrapped = self._stack.heightForWidth(self.width() - frame)
        inner = wrapped if wrapped >= 0 else self._stack.sizeHint().height()
        if (height := max(inner + frame, self._least)) != self._height:
            self._height = height
            self.updateGeometry()
            self._offer_scrolling()

    def _offer_scrolling(self) -> None:
        """Otherwise a bar that shows for a moment wraps the text anew, and then has to stay."""
        policy = Qt.ScrollBarPolicy
        is_short = self.height() < self._height
        self._scroll.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if is_short else policy.ScrollBarAlwaysOff
        )
