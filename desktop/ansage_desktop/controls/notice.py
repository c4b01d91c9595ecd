"""A message or a question in place, where other programs would put up a message box."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from msgspec import Struct
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ansage.errors import printable
from ansage.language import _
from ansage_desktop.controls.basics import Button, Label, icon_button, restyle
from ansage_desktop.controls.layouts import discard, row, with_layout
from ansage_desktop.theme import Look

_BUBBLE_MS = 4000


class Offer(Struct, frozen=True):
    """What a button says and does for now."""

    label: str
    run: Callable[[], object]
    key: str = ""
    why_not: str = ""
    role: str = ""


Offers: TypeAlias = Callable[[], Iterable[Offer]]
"""A function, so that they can be worded again in another language."""


class Notice(QFrame):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.label = Label("", wrap=True)
        self.buttons: list[Button] = []
        self._button_row = row()
        self.message = ""
        self.offers: Offers = tuple
        close_button = icon_button(look, "close", _("Dismiss"), self.hide)
        with_layout(
            row((self.label, 1), self._button_row, close_button), self, (look.px(12), look.px(4))
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self.label.text()

    def warn(self, text: str, offers: Offers = tuple) -> None:
        self.show_message(f"⚠  {text}", offers, grave=True)

    def repeat(self, other: "Notice") -> None:
        if other.text:
            self.show_message(other.message, other.offers, grave=bool(other.property("grave")))

    def show_message(self, text: str, offers: Offers = tuple, *, grave: bool = False) -> None:
        for button in self.buttons:
            discard(button)
        self.message, self.offers = text, offers
        self.buttons = [Button(each.label, self._closing(each), each.key) for each in offers()]
        for button in self.buttons:
            self._button_row.addWidget(button)
        restyle(self, "grave", grave)
        self.label.set_text(printable(text))
        self.show()

    def _closing(self, offer: Offer) -> Callable[[], None]:
        def run() -> None:
            self.hide()
            offer.run()

        return run


class HintBubble(Label):
    """A passing remark over the window, which moves nothing and takes no focus."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(wrap=True)
        self.setParent(over)
        self.setObjectName("bubble")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over, self._timer = over, QTimer(self, singleShot=True, interval=_BUBBLE_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        self.set_text(text)
        self.ensurePolished()
        room, metrics = self._over.size(), self.fontMetrics()
        width = min(metrics.size(0, text).width() + 3 * metrics.height(), room.width() * 2 // 3)
        height = self.heightForWidth(width)
        self.setGeometry(
            (room.width() - width) // 2, room.height() * 5 // 6 - height, width, height
        )
        self.show()
        self.raise_()
        self._timer.start()
