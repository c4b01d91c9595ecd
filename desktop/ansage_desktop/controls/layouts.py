"""Putting widgets in rows, columns and frames, and taking them out again."""

from itertools import pairwise
from typing import TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

Piece: TypeAlias = QWidget | QLayout | tuple[QWidget, int] | None
"""In a layout. A pair gives a widget its stretch, and None is stretch alone."""


def row(*parts: Piece, spacing: int = 6) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.LeftToRight), parts, spacing)


def column(*parts: Piece, spacing: int = 6) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.TopToBottom), parts, spacing)


def with_layout(
    layout: QLayout, widget: QWidget | None = None, margins: tuple[int, int] = (0, 0)
) -> QWidget:
    """Gives the layout to the widget, or to a new one."""
    widget = widget or QWidget()
    layout.setContentsMargins(*margins, *margins)
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget, *, on_card: bool = False) -> QScrollArea:
    """On a card the content is opaque, which spares Qt painting all that lies beneath."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if on_card:
        content.setBackgroundRole(QPalette.ColorRole.Base)
    else:
        content.setObjectName("scrolled")
    area.setWidget(content)
    return area


def scroll_to(widget: QWidget) -> None:
    """Qt does that by itself only for Tab."""
    for area in widget.window().findChildren(QScrollArea):
        if area.isAncestorOf(widget):
            area.ensureWidgetVisible(widget)


def card() -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    return frame


def tab_through(*stops: QWidget) -> None:
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def discard(widget: QWidget) -> None:
    """Gone at once for the GM, and deleted when Qt has finished with the present event."""
    widget.hide()
    widget.deleteLater()


def _filled(layout: QBoxLayout, parts: tuple[Piece, ...], spacing: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif isinstance(part, tuple):
            layout.addWidget(*part)
        else:
            layout.addWidget(part)
    return layout
