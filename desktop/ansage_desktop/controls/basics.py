"""Labels, buttons and tooltips in which text stays text, where Qt would guess at markup."""

import html
from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QToolTip,
    QWidget,
)

from ansage.language import left_to_right
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.theme import Look


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        font: QFont | None = None,
        colour: QColor | None = None,
        *,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setForegroundRole(QPalette.ColorRole.WindowText)
        if wrap:
            # One long word must not widen the window.
            self.setMinimumWidth(1)
        if font:
            self.setFont(font)
        self._colour: QColor | None = None
        self.set_text(text, colour)

    def set_text(self, text: str, colour: QColor | None = None) -> None:
        self.setText(left_to_right(text))
        if colour is not None and colour is not self._colour:
            self._colour, palette = colour, self.palette()
            palette.setColor(self.foregroundRole(), colour)
            self.setPalette(palette)

    def set_text_or_hide(self, text: str, colour: QColor | None = None) -> None:
        self.set_text(text, colour)
        self.setVisible(bool(text))

    def warn_or_hide(self, text: str, colour: QColor | None = None) -> None:
        self.set_text_or_hide(text and f"⚠ {text}", colour)


class ElidedLabel(QWidget):
    """One line that takes the room it is given and shortens with "…". Its tooltip has it all.

    Unlike a label it never asks for a new layout, which keeps an entry fast.
    """

    def __init__(self, text: str, font: QFont, colour: QColor, *, right: bool = False) -> None:
        super().__init__()
        self.setFont(font)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._text, self._colour = "", colour
        self.brief = ""
        """Stands in for a text that finds no room."""
        self.alignment = brush.RIGHT if right else brush.LEFT
        self.set_text(text)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str, colour: QColor | None = None) -> None:
        if text != self._text or colour not in (None, self._colour):
            self._text, self._colour = text, colour or self._colour
            self.setAccessibleName(text)
            self.setToolTip(tooltip(text))
            self.update()

    def fit_to_text(self) -> None:
        """It takes no more room than that needs, which does ask for a new layout."""
        self.setMaximumWidth(brush.width_of(self._text, self.font()))

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        whole, font = QRectF(self.rect()), self.font()
        is_long = self.brief and brush.width_of(self._text, font) > whole.width()
        with QPainter(self) as painter:
            brush.write(
                painter,
                whole,
                self.brief if is_long else self._text,
                font,
                self._colour,
                self.alignment,
            )


class Button(QPushButton):
    """Shows its key as a key cap. A click leaves the focus alone, so the keys go on working."""

    repeats = False
    """Whether a double click presses it twice, as for undo and for stepping."""

    def __init__(
        self,
        text: str,
        run: Callable[[], object],
        key: str = "",
        role: str = "",
        font: QFont | None = None,
    ) -> None:
        super().__init__()
        if font:
            self.setFont(font)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: run())
        self.key, self._is_tabbed_to = key, False
        self.why_not: Callable[[], str] = str
        """The reason that it gives while it is greyed."""
        self.set_text(text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabbing = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self._is_tabbed_to = event.reason() in tabbing
        super().focusInEvent(event)

    def enable_if(self, possible: object, otherwise: str) -> None:
        self.why_not = lambda: otherwise
        self.setEnabled(bool(possible))

    def setEnabled(self, enabled: bool) -> None:
        super().setEnabled(enabled)
        # Only a filter hears of a click on a disabled widget.
        (self.removeEventFilter if enabled else self.installEventFilter)(self)

    def eventFilter(self, _itself: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ToolTip, QEvent.Type.MouseButtonRelease):
            QToolTip.showText(self.mapToGlobal(self.rect().center()), tooltip(self.why_not()), self)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space presses it only straight after Tab. Any other is part of what is being typed."""
        is_meant, self._is_tabbed_to = self._is_tabbed_to or self.isCheckable(), False
        if event.key() == Qt.Key.Key_Space and not is_meant:
            event.ignore()
        elif keys.is_enter(event) and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)

    def set_text(self, text: str, key: str | None = None) -> None:
        if key is not None and key != self.key:
            self.key = key
            self.update()
        self.setText(no_mnemonic(text))
        self.setAccessibleName(text)
        self.setAccessibleDescription(self.key)

    @property
    def natural_width(self) -> int:
        """Of its words and its cap, with the least room around them. It needs no style."""
        return (
            brush.width_of(self.text(), self.font())
            + self._cap()[1]
            + self.fontMetrics().height() // 3
        )

    def sizeHint(self) -> QSize:
        styled = super().sizeHint() + QSize(self._cap()[1], 0)
        return styled.expandedTo(QSize(self.natural_width, 0))

    def paintEvent(self, _event: QPaintEvent) -> None:
        """Where the room is short, first the cap gives way and then the end of the text."""
        option, metrics, element = QStyleOptionButton(), self.fontMetrics(), QStyle.ControlElement
        self.initStyleOption(option)
        words, room = (
            self.text().replace("&&", "&"),
            self.contentsRect().width() - metrics.height() // 3,
        )
        width, (cap_font, cap_room) = brush.width_of(words, self.font()), self._cap()
        if width > room:
            shorter = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)
            option.text = no_mnemonic(shorter)
        if not option.icon.isNull():
            width += self.iconSize().width() + metrics.height() // 4
        cap_room = cap_room if width + cap_room <= room else 0
        with QPainter(self) as painter:
            style = self.style()
            style.drawControl(element.CE_PushButtonBevel, option, painter, self)
            option.rect = self.contentsRect().adjusted(0, 0, -cap_room, 0)
            style.drawControl(element.CE_PushButtonLabel, option, painter, self)
            if cap_room:
                self._paint_cap(painter, cap_font, (self.width() + width - cap_room) / 2, cap_room)

    def _cap(self) -> tuple[QFont, int]:
        """Its font, and its width with the gap before it."""
        font = self.font()
        if not self.key:
            return font, 0
        font.setPixelSize(round(self.fontInfo().pixelSize() * 0.78))
        return font, brush.width_of(self.key, font) + self.fontMetrics().height() * 3 // 4

    def _paint_cap(self, painter: QPainter, font: QFont, left: float, room: int) -> None:
        height, ink = self.fontMetrics().height() - 2, self.palette().buttonText().color()
        gap, top = height // 3, (self.height() - height) // 2
        cap = QRectF(int(left) + gap + 0.5, top - 0.5, room - gap, height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        brush.box(painter, cap, height / 4, None, brush.faded(ink, 0.4))
        brush.write(painter, cap, self.key, font, brush.faded(ink, 0.85), brush.CENTRE)


def icon_button(look: Look, icon: str, name: str, run: Callable[[], object]) -> Button:
    button = Button("", run, role="flat")
    button.setIcon(look.icon(icon, look.colours.muted))
    button.setIconSize(QSize(look.px(18), look.px(18)))
    button.setAccessibleName(name)
    button.setToolTip(tooltip(name))
    return button


def hint(look: Look, text: str = "", colour: QColor | None = None) -> Label:
    return Label(text, look.cell, colour or look.colours.muted, wrap=True)


def captioned(look: Look, text: str, field: QWidget) -> QWidget:
    caption = ElidedLabel(text, look.small, look.colours.muted)
    return with_layout(column(caption, field, spacing=look.tall(2)))


def pop_up(menu: QMenu, at: QWidget | QPoint) -> None:
    """Beneath that widget, or at that point of the screen. It is deleted as it closes."""
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at if isinstance(at, QPoint) else at.mapToGlobal(at.rect().bottomLeft()))


def restyle(widget: QWidget, name: str, value: bool | str) -> None:
    """Sets a property that the style sheet selects by."""
    if (widget.property(name) or False) != (value or False):
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        # An item view of PySide6 6.9 hides this method behind one of its own.
        QWidget.update(widget)


@lru_cache(maxsize=256)
def tooltip(text: str) -> str:
    return text and f'<p style="white-space: pre-wrap">{html.escape(left_to_right(text))}</p>'


def no_mnemonic(text: str) -> str:
    return left_to_right(text).replace("&", "&&")
