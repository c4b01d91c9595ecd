"""An event as the players know it: itself, less of it, another in its place, or nothing."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ansage.rules import events
from ansage.rules.events import Event
from ansage.rules.mentions import mentioned
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Cause, Ids
from ansage.views.secrets.public import OF_EVERYONE, only_listed
from ansage.views.secrets.state import PlayersView


def known(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    """Whatever still names a hidden combatant, or is of a type that is not listed, is left out."""
    if who := getattr(event, "who", ()):
        if not (who := tuple(each for each in who if each not in view.unseen)):
            return
        event = replace(event, who=who)
    for each in _as_seen(view, event, before, after):
        if type(each) in OF_EVERYONE and view.unseen.isdisjoint(mentioned(each, witnesses=False)):
            yield only_listed(each)


def _as_seen(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    match event:
        case events.Joined(who):
            # The state's profile, because a reinforcement is on the side of its group.
            numbers = tuple(member.number for member in after.each(who))
            yield replace(event, profile=after.combatants[who[0]].profile, numbers=numbers)
        case events.InitiativeRolled(who):
            yield replace(event, total=after.combatants[who[0]].turn.rolled or 0)
        case events.GroupRollTaken(who):
            yield from _group_rolls(view, who, before, after)
        case events.ActionAnnounced(_, action):
            yield replace(event, announcement=view.action(action))
        case events.ActionCarriedOut(who) | events.ActionLapsed(who):
            yield from _turns([view.combatant(actor, after) for actor in after.each(who)])
        case events.Shouted():
            yield view.shout(event, after, after.clock)
        case events.Interrupted(whom):
            yield from _loss(event, view.combatant(before.combatants[whom], before))
        case events.RoundBegan():
            for bearer in before.cast:
                ending = (each for each in bearer.conditions if each.last_round == before.round)
                yield from (events.ConditionRemoved(bearer.id, each.text) for each in ending)
        case events.Damaged(whom) | events.Healed(whom):
            is_unseen = isinstance(event, events.Damaged) and event.by in view.unseen
            yield replace(event, by=None) if is_unseen else event
            # Without its hit points, an enemy's fall has to be said.
            victim = after.combatants[whom]
            if not victim.profile.player and victim.standing != before.combatants[whom].standing:
                yield events.StandingDeclared((whom,), victim.standing)
        case _:
            yield event


def _group_rolls(view: PlayersView, who: Ids, before: Fight, after: Fight) -> Iterator[Event]:
    """Taking the roll of a group that is not to be seen would tell that there is one."""
    seen = (each for each in before.cast if each.id not in view.unseen)
    rolled = {each.slot for each in seen if each.turn.rolled is not None}
    for slot, run in groupby(after.each(who), key=lambda member: member.slot):
        members = list(run)
        turn = members[0].turn
        if slot in rolled:
            yield events.GroupRollTaken(ids(members))
        else:
            yield events.InitiativeRolled(ids(members), turn.die, turn.rolled or 0)


def _turns(actors: list[Combatant]) -> Iterator[Event]:
    alike: dict[events.ActionCarriedOut | events.ActionLapsed, Ids] = {}
    for actor in actors:
        turn = actor.turn
        result = (
            events.ActionLapsed((), turn.lapse)
            if turn.lapse
            else events.ActionCarriedOut((), turn.target, turn.rounds, turn.took_effect)
        )
        alike[result] = (*alike.get(result, ()), actor.id)
    return (replace(result, who=who) for result, who in alike.items())


def _loss(event: events.Interrupted, seen: Combatant) -> Iterator[Event]:
    if seen.sustained if event.cause is Cause.OTHER_ACTION else seen.at_stake:
        # A lapse that players were not shown means that a hidden target fell.
        is_unexplained = event.cause is Cause.LAPSED and not seen.turn.lapse
        yield events.Interrupted(
            seen.id, Cause.GM if is_unexplained else event.cause, seen.rounds_sustained
        )
