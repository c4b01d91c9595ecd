"""The players' window. It paints the `Screen` that it is given, and knows nothing else."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPaintEvent, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from ansage.language import _
from ansage.views.screen import Screen
from ansage_desktop.controls import brush, keys
from ansage_desktop.players import picture
from ansage_desktop.players.canvas import HEIGHT, Canvas, Written, square
from ansage_desktop.theme import Look


class PlayersScreen(QWidget):
    closed = Signal()
    curtain_wanted = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.content: Screen | None = None
        """None shows the curtain, which is also what is seen before the first fight."""
        self.written: list[Written] = []
        """Every text of the last painting."""
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        brush.opaque(self)
        self.setMinimumSize(640, 400)
        self.resize(1024, 576)

    def present(self, gms_screen: QScreen) -> None:
        """Full screen on another display, if there is one."""
        if others := [each for each in QApplication.screens() if each is not gms_screen]:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.show()

    def display(self, content: Screen | None, look: Look) -> None:
        if look is not self._look or not self.windowTitle():
            title = _("Ansage for the players ({key}: full screen)")
            self.setWindowTitle(title.format(key=keys.shown("F11")))
            self.setWindowIcon(look.icon("ansage"))
        elif content == self.content:
            return
        self.content, self._look = content, look
        self.setAccessibleName(content.headline if content else self.windowTitle())
        self.update()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with brush.painting(self, self._look.colours.ground) as painter:
            # On its way out of full screen, a window can have no size at all.
            canvas = Canvas(painter, self._look, self.size().expandedTo(self.minimumSize()))
            if self.content:
                picture.paint(canvas, self.content)
            else:
                middle = canvas.pixels(square(canvas.width / 2, HEIGHT / 2, 140))
                self._look.icon("ansage").paint(painter, middle.toRect())
        self.written = canvas.written

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.hide()
        self.closed.emit()

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaves = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaves or keys.matches(event, "F11"):
            self.toggle_full_screen()
        elif keys.matches(event, "F4"):
            self.curtain_wanted.emit()
        elif keys.matches(event, "Ctrl+P"):
            self.close()
