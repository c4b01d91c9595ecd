"""Takes what is half typed from a widget to its twin, made anew for another language or look."""

from collections import Counter

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget


def carry_over(old: QWidget, new: QWidget, focused: QWidget | None) -> None:
    """A widget that holds more than its children do has a method `take_over(old)`."""
    seen = Counter[type]()
    for child in old.children():
        # Looked up only now, since a choice that was just carried over may have made new fields.
        twins = [each for each in new.children() if type(each) is type(child)]
        index = seen[type(child)]
        seen[type(child)] += 1
        for twin in twins[index : index + 1]:
            if isinstance(child, QWidget) and isinstance(twin, QWidget):
                carry_over(child, twin, focused)
    if isinstance(old, QLineEdit) and isinstance(new, QLineEdit) and old.isEnabled():
        _retype(old, new)
    elif isinstance(old, QCheckBox) and isinstance(new, QCheckBox):
        new.setChecked(old.isChecked())
    if old is focused:
        new.setFocus()
    if hasattr(new, "take_over"):
        new.take_over(old)


def _retype(old: QLineEdit, new: QLineEdit) -> None:
    if new.text() != old.text():
        # Unlike `setText`, this leaves Ctrl+Z something to undo in the field, and not in the fight.
        new.selectAll()
        new.insert(old.text())
    new.setModified(old.isModified())
    new.setCursorPosition(old.cursorPosition())
    if old.hasSelectedText():
        new.setSelection(old.selectionStart(), old.selectionLength())
