"""Trying what may be refused, and saying why it was."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.language import _
from ansage.rules.values import Refusal
from ansage_desktop.controls.basics import Label
from ansage_desktop.controls.fields import TextField
from ansage_desktop.theme import Look

T = TypeVar("T")


class Incomplete(AnsageError):
    """A field that the entry needs is empty."""

    def __init__(self, message: str, field: QWidget | None = None) -> None:
        super().__init__(message)
        self.field = field


class Complaint(Label):
    """Out of sight until something is refused."""

    def __init__(self, look: Look) -> None:
        super().__init__("", look.cell, look.colours.enemy, wrap=True)
        self._red = look.colours.enemy
        self.hide()

    def attempt(self, work: Callable[[], object]) -> bool:
        self.hide()
        return attempt(work, self.refuse)

    def refuse(self, error: AnsageError) -> None:
        self.warn_or_hide(explain(error), self._red)


def attempt(work: Callable[[], object], refuse: Callable[[AnsageError], object]) -> bool:
    """Whether it went through."""
    try:
        work()
    except AnsageError as error:
        refuse(error)
        return False
    return True


def await_answer(form: QWidget, error: AnsageError | None) -> None:
    """What is typed next goes to the field at fault, and replaces a name or a number there."""
    if isinstance(error, Incomplete) and error.field:
        error.field.setFocus()
        return
    fields = [each for each in form.findChildren(TextField) if each.isVisible() and each.is_terse]
    suspects = [*(e for e in fields if e.property("stray")), *(e for e in fields if e.hasFocus())]
    for field in suspects[:1]:
        field.focus_to_replace()


def can_be_overruled(error: AnsageError | None) -> bool:
    return isinstance(error, Refusal) and error.ruling is not None


def required(value: T | None, what: str, field: QWidget | None = None) -> T:
    if value is None:
        raise Incomplete(_("Missing here: {what}.").format(what=what), field)
    return value
