"""An action as a record."""

from collections.abc import Callable
from typing import NamedTuple


class Action(NamedTuple):
    id: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """In Qt's portable spelling, several with a space between. None may need AltGr in German."""
    when: Callable[[], object] = lambda: True
    is_checked: Callable[[], bool] | None = None


class Menu(NamedTuple):
    title: str
    entries: "list[Action | Menu | None]"
    """None is a separator."""
    refill: "Callable[[], list[Action]] | None" = None
    """For entries that change, asked whenever the menu opens."""
