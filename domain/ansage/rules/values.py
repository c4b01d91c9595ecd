"""The game's small nouns. Most appear in events, so their fields and values are stored."""

from collections.abc import Iterator, Mapping
from enum import Enum, Flag, StrEnum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, NewType, Self, TypeAlias, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from ansage.errors import AnsageError

Id = NewType("Id", int)
"""A combatant, counted from 1 in the order of joining."""
Ids: TypeAlias = tuple[Id, ...]
WITNESS = "named by an event without taking part in it"
Witnesses: TypeAlias = Annotated[Ids, WITNESS]
S = TypeVar("S", bound=Struct)


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value that goes into the campaign file, where its fields are the format.

    A field at its default is left out. So an optional field can be added, and an older Ansage
    asks to be updated only for a file that makes use of it.
    """


class Phase(StrEnum):
    INITIATIVE = "initiative"
    ANNOUNCING = "announcing"
    ACTING = "acting"
    ENDED = "ended"


class Standing(StrEnum):
    UP = "up"
    DOWN = "down"
    GONE = "gone"
    RESERVE = "reserve"


class Stance(StrEnum):
    NORMAL = "normal"
    OFFENSIVE = "offensive"
    DEFENSIVE = "defensive"


class Outcome(StrEnum):
    DONE = "done"
    REVOKED = "revoked"
    LAPSED = "lapsed"


class EffectKind(StrEnum):
    HIT = "hit"
    MISS = "miss"
    DAMAGE = "damage"
    HEAL = "heal"
    MARK = "mark"


class Lapse(StrEnum):
    """Why a turn came to nothing."""

    NOTHING_ANNOUNCED = "nothing-announced"
    TARGET_DOWN = "target-down"
    TARGET_GONE = "target-gone"
    INTERRUPTED = "interrupted"


class Cause(StrEnum):
    """What interrupted a sustained action."""

    GM = "gm"
    OTHER_ACTION = "other-action"
    REVOKED = "revoked"
    LAPSED = "lapsed"
    FELL = "fell"
    DAMAGE = "damage"


class Ruling(StrEnum):
    """The rules that the GM may overrule."""

    DIE_RANGE = "die-range"
    OUT_OF_TURN = "out-of-turn"
    CHANGED_ANNOUNCEMENT = "changed-announcement"
    REACH = "reach"
    FALLEN_TARGET = "fallen-target"
    NEW_TARGET = "new-target"
    SECOND_TARGET = "second-target"
    NO_ATTACK = "no-attack"
    SHOUT_LENGTH = "shout-length"
    LATE_SHOUT = "late-shout"
    SECOND_SHOUT = "second-shout"
    DELAY_FLOOR = "delay-floor"
    TOO_LITTLE = "too-little"
    TOO_SOON = "too-soon"


class Moment(StrEnum):
    """What a cue waits for."""

    ROUND = "round"
    HP = "hp"
    DOWN = "down"
    COMPLETES = "completes"


class Nature(Flag):
    PLAIN = 0
    HARMS = auto()
    """It can hit without a ruling."""
    SUSTAINED = auto()
    THREATENS = auto()
    """Its target is told who is coming."""


class Kind(StrEnum):
    """Each with the word that is stored, the fields of `Announcement` it uses, and its nature."""

    ATTACK = "attack", ("target", "ranged", "move", "distance"), Nature.HARMS | Nature.THREATENS
    APPROACH = "approach", ("target", "distance")
    AIM = "aim", ("target",), Nature.SUSTAINED | Nature.THREATENS
    SUSTAIN = "sustain", ("what", "rounds"), Nature.HARMS | Nature.SUSTAINED
    OTHER = "other", ("what",), Nature.HARMS
    GUARD = "guard", ("target",)
    PASS = "pass"

    details: tuple[str, ...]
    can_harm: bool
    is_sustained: bool
    threatens: bool

    def __new__(
        cls, word: str, details: tuple[str, ...] = (), nature: Nature = Nature.PLAIN
    ) -> Self:
        kind = str.__new__(cls, word)
        kind._value_, kind.details = word, details
        kind.can_harm, kind.is_sustained = Nature.HARMS in nature, Nature.SUSTAINED in nature
        kind.threatens = Nature.THREATENS in nature
        return kind

    @property
    def has_target(self) -> bool:
        return "target" in self.details

    @property
    def is_described(self) -> bool:
        return "what" in self.details


class Announcement(Fact, frozen=True):
    kind: Kind
    target: Id | None = None
    what: str = ""
    rounds: int | None = None
    ranged: bool = False
    distance: int | None = None
    move: bool = False
    stance: Stance = Stance.NORMAL
    free: tuple[str, ...] = ()
    note: str = ""
    ability: str = ""
    """The name of the one that is used."""
    secret: bool = False
    """The players learn neither its name nor its length."""


class Blow(Fact, frozen=True):
    """The faces that were thrown for it. What has no dice stays empty."""

    target: Id | None = None
    dice: tuple[int, ...] = ()
    dodge: tuple[int, ...] = ()
    amount: str = ""
    """Its damage or healing, as a number or as thrown dice."""


def recast(value: Struct, kind: type[S], **others: object) -> S:
    """As another kind of value, with the fields that both have."""
    shared = {name: held for name, held in asdict(value).items() if name in kind.__struct_fields__}
    return kind(**shared | others)


def mentioned(value: Struct, *, witnesses: bool = True) -> Iterator[Id]:
    for name, hint in _leading_to_combatants(type(value)).items():
        if witnesses or WITNESS not in get_args(hint):
            held = getattr(value, name)
            for part in held if isinstance(held, tuple) else (held,):
                if isinstance(part, Struct):
                    yield from mentioned(part, witnesses=witnesses)
                elif part is not None:
                    yield part


def without(value: S, gone: frozenset[Id]) -> S:
    """With these taken out of its lists of combatants."""
    held = {name: getattr(value, name) for name in _leading_to_combatants(type(value))}
    lists = {
        name: ids
        for name, ids in held.items()
        if isinstance(ids, tuple) and not gone.isdisjoint(ids)
    }
    return replace(
        value,
        **{name: tuple(each for each in ids if each not in gone) for name, ids in lists.items()},
    )


def names_combatants(kind: type[Struct], field: str) -> bool:
    """Whether the field holds ids, or values that do."""
    return field in _leading_to_combatants(kind)


@cache
def _leading_to_combatants(kind: type[Struct]) -> dict[str, object]:
    return {field.name: field.type for field in fields(kind) if _holds_an_id(field.type)}


def _holds_an_id(hint: object) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return bool(_leading_to_combatants(hint))
    return hint is Id or any(map(_holds_an_id, get_args(hint)))


class Refusal(AnsageError):
    """The rules' no. Its attributes are the facts that its sentence mentions."""

    sentences: ClassVar[Mapping[Enum | None, str]]
    ruling: ClassVar[Ruling | None] = None

    def __init__(self, case: Enum | None = None, **facts: object) -> None:
        self.sentence = self.sentences[case]
        vars(self).update(facts)
        super().__init__(self.sentence.format(**facts))


def refusal(sentence: str | Mapping[Any, str], ruling: Ruling | None = None) -> type[Refusal]:
    """A kind of refusal, with a sentence or one for each case. A `ruling` lets the GM insist.

    A sentence names the rule and the way out. `ansage.explain` translates it and fills it in.
    """
    sentences = {None: sentence} if isinstance(sentence, str) else sentence
    return type("Refusal", (Refusal,), {"sentences": sentences, "ruling": ruling})
