"""What players may know, field by field. A type or a field that is not listed here is secret."""

from typing import Any, TypeVar

from msgspec import Struct

from ansage.rules import events
from ansage.rules.actions import Announcement
from ansage.rules.house_rules import HouseRules
from ansage.rules.profile import Profile
from ansage.rules.state import Combatant, Condition, Fight, Sustained, Turn

S = TypeVar("S", bound=Struct)


class PublicProfile(Profile, frozen=True): ...


class PublicCombatant(Combatant, frozen=True): ...


class PublicFight(Fight, frozen=True):
    """Made of listed fields alone. All others hold their defaults."""


OF_EVERYONE: dict[type[Struct], str] = {
    Fight: "title rules round phase shouts clock",
    Combatant: "id name profile number group declared conditions sustained turn last_turn",
    Profile: "name base player",
    Condition: "text last_round",
    Sustained: "action rounds begun_at",
    Announcement: "kind target what rounds ranged distance move stance free note",
    Turn: "rolled die roll_kept first_at delayed_to delayed_at announcement announced_at "
    "despite_fall skipped interrupted outcome acted_at lapse target damage rounds gathered_at "
    "took_effect first_after_delay_at",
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
    events.Damaged: "whom amount by",
    events.Healed: "whom amount",
    events.StandingDeclared: "who standing",
    events.Revealed: "who",
    events.ConditionMarked: "whom text rounds",
    events.ConditionRemoved: "whom text",
    events.FightEnded: "",
}
OF_PLAYER_CHARACTERS: dict[type[Struct], str] = {Combatant: "hp", Profile: "hp wounds languages"}
_OWN_TYPES = {Fight: PublicFight, Combatant: PublicCombatant, Profile: PublicProfile}


def only_listed(record: S) -> S:
    """A new value that is built from the listed fields, and so on all the way down."""
    kind = type(record)
    names = OF_EVERYONE[kind].split()
    if getattr(getattr(record, "profile", record), "player", False):
        names += OF_PLAYER_CHARACTERS.get(kind, "").split()
    listed = {name: _listed_within(getattr(record, name)) for name in names}
    public: S = _OWN_TYPES.get(kind, kind)(**listed)
    return public


def _listed_within(value: Any) -> Any:
    if isinstance(value, Struct):
        return only_listed(value)
    return tuple(map(_listed_within, value)) if isinstance(value, tuple) else value
