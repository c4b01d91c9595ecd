"""The players' window. It paints the `Screen` that it is given, and knows nothing else."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from ansage.language import _
from ansage.views.screen import Screen
from ansage_desktop.controls import brush, keys
from ansage_desktop.players.picture import HEIGHT, Picture
from ansage_desktop.theme import Look


class PlayersScreen(QWidget):
    closed = Signal()
    curtain_wanted = Signal()

    def __init__(self, look: Look, gms_window: QWidget) -> None:
        super().__init__()
        self._look, self._gms_window = look, gms_window
        self.content: Screen | None = None
        """None shows the curtain, which is also what is seen before the first fight."""
        self.is_open = False
        """It stays so, though out of sight, while its display is unplugged."""
        self._display: QScreen | None = None
        brush.opaque(self)
        self.setMinimumSize(640, 400)
        keys.bind(
            self,
            {"F11": self.toggle_full_screen, "F4": self.curtain_wanted.emit, "Ctrl+P": self.close},
        )
        keys.bind(self, {"Esc": self.toggle_full_screen}, self.isFullScreen)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._follow_the_displays, Qt.ConnectionType.QueuedConnection)

    def present(self) -> None:
        """Full screen on another display, if there is one. There it never takes the keyboard.

        On the only display it comes to the front, as any window does.
        """
        self.is_open, self._display = True, next(iter(self.other_displays()), None)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, self._display is not None)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, self._display is not None)
        self.setWindowState(Qt.WindowState.WindowNoState)
        if self._display:
            self.setScreen(self._display)
            self.setGeometry(self._display.geometry())
            self.toggle_full_screen()
        else:
            self.resize(1024, 576)
        typing_in = QApplication.activeWindow()
        self.show()
        if self._display and typing_in:
            # Not every system heeds the wish to be shown without the keyboard.
            typing_in.activateWindow()

    def other_displays(self) -> list[QScreen]:
        return [each for each in QApplication.screens() if each is not self._gms_window.screen()]

    def display(self, content: Screen | None, look: Look) -> None:
        if (content, look) != (self.content, self._look):
            self.content, self._look = content, look
            self.update()
        title = _("Ansage for the players ({key}: full screen)")
        self.setWindowTitle(title.format(key=keys.shown("F11")))
        self.setAccessibleName(content.headline if content else self.windowTitle())

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, _event: QPaintEvent) -> None:
        # On its way out of full screen, a window can have no size at all.
        size = self.size().expandedTo(self.minimumSize())
        scale, colours = size.height() / HEIGHT, self._look.colours
        with brush.painting(self, colours.ground) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            if self.content:
                Picture(painter, colours, self.content).paint(size.width() / scale)
            else:
                middle = QRect(0, HEIGHT // 2 - 70, round(size.width() / scale), 140)
                self._look.icon("ansage").paint(painter, middle)

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.is_open = False
        self.closed.emit()

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def _follow_the_displays(self) -> None:
        """Without its display it waits out of sight. Qt would put it over the GM's window."""
        others = self.other_displays()
        if not self.is_open or (self.isVisible() and self._display in others):
            return
        if self._display or others:
            self.hide()
        if others:
            self.present()
