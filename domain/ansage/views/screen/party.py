"""The heroes with their hit points, and then their allies."""

from msgspec import Struct

from ansage.language import _
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Ids
from ansage.views.board import attackers
from ansage.views.emblems import Emblem, emblem
from ansage.views.screen.lines import burdens, is_of_the_party
from ansage.wording import terms


class Member(Struct, frozen=True):
    """A hero, or those of a group of allies who fare alike."""

    name: str
    emblem: Emblem
    points: str
    share: float | None
    """Of its hit points, from 0 to 1."""
    state: str
    threats: str
    is_up: bool
    is_on_turn: bool


def party(fight: Fight, on_turn: Ids) -> tuple[Member, ...]:
    """In the order of joining, so that each player's row stays where it is."""
    foes, alike = attackers(fight), dict[object, list[Combatant]]()
    for each in sorted(fight.cast, key=lambda each: not each.profile.player):
        if is_of_the_party(each):
            sort = (each.profile.player and each.id, each.slot, _state(fight, each))
            alike.setdefault(sort, []).append(each)
    return tuple(
        Member(
            terms.who(run),
            emblem(fight, lead := run[0]),
            terms.hit_points(lead),
            None if lead.hp is None else min(max(lead.hp / (lead.profile.hp or 1), 0), 1),
            _state(fight, lead),
            terms.who(foe for each in run if each.is_up for foe in foes.get(each.id, ())),
            lead.is_up,
            any(each.id in on_turn for each in run),
        )
        for run in alike.values()
    )


def _state(fight: Fight, combatant: Combatant) -> str:
    standing = [] if combatant.is_up else [terms.standing(combatant.standing)]
    surprise = [_("Surprised")] if combatant.turn.surprised else []
    return ", ".join([*standing, *surprise, *burdens(fight, combatant)])
