"""Tells the GM which fields the players will read."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit

from ansage.language import _
from ansage_desktop.theme import Look


def show_eye(field: QLineEdit, look: Look, meaning: str = "") -> QAction:
    """An eye at the field's end. Hide the action while the field holds a secret."""
    meaning = meaning or _("Players see this.")
    eye = QAction(look.icon("eye", look.colours.muted), meaning, field)
    field.addAction(eye, QLineEdit.ActionPosition.TrailingPosition)
    field.setAccessibleDescription(meaning)
    eye.visibleChanged.connect(
        lambda: field.setAccessibleDescription(meaning if eye.isVisible() else "")
    )
    return eye
