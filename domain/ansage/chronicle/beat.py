"""One thing that happened, not yet put into words, so that those who did the same can share it."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from ansage.chronicle.parts import Sentence, Tone
from ansage.language import _
from ansage.rules.state import Combatant
from ansage.wording import terms


class Role(Enum):
    INCIDENT = auto()
    WOUND = auto()
    """Damage that nobody is named for."""
    TURN = auto()
    CLIMAX = auto()
    """The turn on which a sustained action takes effect."""


class Beat(Struct, frozen=True):
    actors: tuple[Combatant, ...]
    wording: Callable[[int], str]
    """The sentence for that many actors, with `{who}` and the facts still to be filled in."""
    facts: dict[str, object]
    tone: Tone = Tone.PLAIN
    role: Role = Role.INCIDENT
    how: str = ""
    is_shared: bool = True
    """Whether the wording has a plural."""

    def sentence(self) -> Sentence:
        text = self.wording(len(self.actors)).format(who=named(self.actors), **self.facts)
        if self.how:
            text = _("{sentence} ({how}).").format(sentence=text.removesuffix("."), how=self.how)
        return Sentence(text, self.tone)

    def joined(self, other: "Beat") -> "Beat | None":
        """Both as one, if others did the very same."""
        if not (self.is_shared and other.is_shared) or self._gist() != other._gist():
            return None
        if {each.id for each in self.actors} & {each.id for each in other.actors}:
            return None
        return replace(self, actors=(*self.actors, *other.actors))

    def _gist(self) -> tuple[object, ...]:
        return (self.wording(2), self.facts, self.how, self.actors[0].hidden)


def single(
    combatant: Combatant | None, text: str, tone: Tone = Tone.PLAIN, /, **facts: object
) -> Beat:
    """A beat that is never shared."""
    return Beat(
        (combatant,) if combatant else (), lambda _count: text, facts, tone, is_shared=False
    )


def named(actors: Iterable[Combatant]) -> str:
    """Only the GM's edition has anyone hidden in it."""
    ordered = sorted(actors, key=lambda combatant: (combatant.slot, combatant.number))
    who = terms.who(ordered)
    return _("{who} (unseen)").format(who=who) if all(each.hidden for each in ordered) else who
