"""What the parts of the GM's window get from it."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtGui import QAction

from ansage_desktop.controller import Controller
from ansage_desktop.theme import Look


class Context(Struct, frozen=True):
    look: Look
    controller: Controller
    trigger: Callable[[str], None]
    """Runs an action of the table. This and the following take the action's id."""
    key_of: Callable[[str], str]
    is_enabled: Callable[[str], bool]
    action: Callable[[str], QAction]
