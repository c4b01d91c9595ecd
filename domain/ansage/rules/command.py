"""What the GM can ask for. Dialogs and lines of notation produce the same commands."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec import Struct

from ansage.rules.events import Event
from ansage.rules.referee import Referee
from ansage.rules.state import Fight
from ansage.rules.values import Ids


class Command(Struct, frozen=True):
    """Each subclass stands in the file of its rule."""

    recorded_as: ClassVar[type[Event] | None] = None
    """The event that its step opens with."""
    works_after_the_end: ClassVar[bool] = False

    @property
    def actors(self) -> Ids:
        """Who does it. The GM's own calls have nobody."""
        return ()

    def decide(self, fight: Fight, referee: Referee) -> Sequence[Event]:
        """Its events, or a refusal."""
        raise NotImplementedError

    @classmethod
    def recall(cls, event: Any) -> Self:
        """The command that led to its event. Most events repeat their command's fields."""
        return cls(*(getattr(event, name) for name in cls.__struct_fields__))


class Move(Command, frozen=True):
    """What combatants do themselves."""

    who: Ids

    @property
    def actors(self) -> Ids:
        return self.who
