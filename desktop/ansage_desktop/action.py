"""An action as a record."""

from collections.abc import Callable

from msgspec import Struct


class Action(Struct, frozen=True):
    id: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """In Qt's portable spelling, several with a space between. None may need AltGr in German."""
    when: Callable[[], object] = lambda: True
    is_checked: Callable[[], bool] | None = None


class Menu(Struct, frozen=True):
    title: str
    entries: "list[Action | Menu | None]"
    """None is a separator."""
    refill: "Callable[[], list[Action]] | None" = None
    """For entries that change, asked whenever the menu opens."""
