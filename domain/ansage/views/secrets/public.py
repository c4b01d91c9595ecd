"""What players may know, field by field. A type or a field that is not listed here is secret."""

from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import Struct, StructMeta
from msgspec.structs import asdict

from ansage.rules import events
from ansage.rules.abilities import Ability, Counter
from ansage.rules.house_rules import HouseRules
from ansage.rules.profile import Profile
from ansage.rules.state import Combatant, Condition, Fight, Sustained
from ansage.rules.turn import Turn, TurnEffect
from ansage.rules.values import Announcement

S = TypeVar("S", bound=Struct)


class PublicProfile(Profile, frozen=True): ...


class Injury(Enum):
    WOUNDED = auto()
    BADLY_WOUNDED = auto()
    BARELY_STANDING = auto()


class PublicCombatant(Combatant, frozen=True):
    injury: Injury | None = None
    """All that is known of its hit points, and only under the house rule `enemy-wounds`."""


class PublicFight(Fight, frozen=True):
    """Made of listed fields alone. All others hold their defaults."""


OF_EVERYONE: dict[type[Struct], str] = {
    Fight: "title rules round phase shouts clock has_begun",
    Combatant: "id name profile number group declared conditions sustained turn last_turn",
    Profile: "name base player side place",
    Condition: "text last_round until damage heal attacks_on dodges_on this_fight",
    TurnEffect: "kind target amount absorbed text",
    Sustained: "action rounds begun_at",
    Announcement: "kind target what rounds ranged distance move stance free note ability",
    Turn: "rolled die roll_kept first_at delayed_to delayed_at announcement announced_at "
    "despite_fall skipped interrupted outcome acted_at lapse target effects rounds sustained_since "
    "took_effect first_after_delay_at surprised",
    Counter: "name left most",
    # No list of abilities is known, only the one that a hero has announced.
    Ability: "name attacks_on dodges_on costs counter",
    # The table agreed on these, so they are known in full.
    HouseRules: " ".join(HouseRules.__struct_fields__),
    events.FightStarted: "title rules",
    events.HouseRuleSet: "name value",
    events.Joined: "who profile numbers group",
    events.InitiativeRolled: "who die total",
    events.GroupRollTaken: "who",
    events.Shouted: "by text language words understood_by may_react",
    events.ActionAnnounced: "who announcement",
    events.Skipped: "who",
    events.Delayed: "who to",
    events.ActionCarriedOut: "who target rounds took_effect",
    events.ActionLapsed: "who reason",
    events.Revoked: "who",
    events.Interrupted: "whom cause rounds",
    events.Damaged: "whom amount by in_turn is_hit condition piercing",
    events.Missed: "whom by",
    events.Healed: "whom amount by in_turn condition",
    events.Spent: "whom counter amount",
    events.Surprised: "who",
    events.TraitsSet: "who values",
    events.StandingDeclared: "who standing",
    events.Revealed: "who",
    events.ConditionMarked: "whom text rounds until damage heal by in_turn attacks_on dodges_on "
    "this_fight",
    events.ConditionRemoved: "whom text",
    events.Rested: "present amount",
    events.Narrated: "text",
    events.PlayBegan: "",
    events.FightEnded: "",
}
OF_PLAYER_CHARACTERS: dict[type[Struct], str] = {
    Combatant: "hp extra_hp",
    Profile: "hp wounds languages armour extra_hp counters",
}
_OWN_TYPES = {Fight: PublicFight, Combatant: PublicCombatant, Profile: PublicProfile}


def known_traits(*, is_player: bool) -> set[str]:
    return {
        *OF_EVERYONE[Profile].split(),
        *(OF_PLAYER_CHARACTERS[Profile].split() if is_player else ()),
    }


def only_listed(record: S) -> S:
    """A new value that is built from the listed fields, and so on all the way down."""
    kind = type(record)
    listed = OF_EVERYONE[kind]
    if kind in OF_PLAYER_CHARACTERS and getattr(record, "profile", record).player:  # type: ignore[union-attr]
        listed += " " + OF_PLAYER_CHARACTERS[kind]
    values, (unlisted, nesting) = asdict(record), _sorted_out(kind, listed)
    for name in unlisted:
        del values[name]
    for name in nesting:
        if held := values[name]:
            values[name] = _listed_within(held)
    public: S = _OWN_TYPES.get(kind, kind)(**values)
    return public


@cache
def _sorted_out(kind: type[Struct], listed: str) -> tuple[list[str], list[str]]:
    """The fields that are not listed, and the listed ones that hold further records."""
    hints, names = get_type_hints(kind), listed.split()
    unlisted = [name for name in kind.__struct_fields__ if name not in names]
    return unlisted, [name for name in names if _holds_records(hints[name])]


def _holds_records(hint: object) -> bool:
    return isinstance(hint, StructMeta) or any(map(_holds_records, get_args(hint)))


def _listed_within(value: Any) -> Any:
    if isinstance(value, Struct):
        return only_listed(value)
    return tuple(map(_listed_within, value)) if isinstance(value, tuple) else value
