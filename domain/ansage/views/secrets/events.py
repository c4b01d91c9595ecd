"""An event as the players know it: itself, less of it, another in its place, or nothing."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ansage.rules import events
from ansage.rules.events import Event
from ansage.rules.mentions import mentioned
from ansage.rules.recurring import expired
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Cause, Ids
from ansage.views.secrets.public import OF_EVERYONE, known_traits, only_listed
from ansage.views.secrets.state import PlayersView


def known(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    """Whatever still names a hidden combatant, or is of a type that is not listed, is left out."""
    for each in (*_as_seen(view, event, before, after), *_ended(view, event, before, after)):
        is_hidden = view.unseen and not view.unseen.isdisjoint(mentioned(each, witnesses=False))
        if type(each) in OF_EVERYONE and not is_hidden:
            yield only_listed(each)


def _as_seen(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    if view.unseen and (who := getattr(event, "who", ())):
        if not (who := tuple(each for each in who if each not in view.unseen)):
            return
        event = replace(event, who=who)
    match event:
        case events.Joined(who, _, _, group):
            # The state's profile, because a reinforcement is on the side of its group.
            arrivals = [view.named(member) for member in after.each(who)]
            for profile, run in groupby(arrivals, key=lambda member: member.profile):
                members, leader = list(run), after.find(group)
                is_alike = leader and view.named(leader).profile.name == profile.name
                numbers = tuple(member.number for member in members)
                yield events.Joined(ids(members), profile, numbers, group if is_alike else None)
        case events.InitiativeRolled(who):
            yield replace(event, total=after.combatants[who[0]].turn.rolled or 0)
        case events.GroupRollTaken(who):
            yield from _group_rolls(view, who, before, after)
        case events.ActionAnnounced(_, action):
            yield replace(event, announcement=view.action(action))
        case events.ActionCarriedOut(who) | events.ActionLapsed(who):
            yield from _turns(view, who, after)
        case events.Shouted():
            yield view.shout(event, after, after.clock)
        case events.Interrupted(whom):
            yield from _loss(event, view.combatant(before.combatants[whom], before))
        case events.Damaged() | events.Healed():
            yield from _wound(view, event, before, after)
        case events.ConditionMarked() if not event.secret:
            until = None if event.until in view.unseen else event.until
            event = replace(event, until=until)
            yield replace(event, by=None, in_turn=False) if event.by in view.unseen else event
        case events.ConditionMarked():
            return
        case events.ConditionRemoved(whom, text):
            # After a correction there may be none left to tell whether it was secret.
            if (condition := before.combatants[whom].condition(text)) and not condition.secret:
                yield event
        case events.Rested():
            yield from _rest(view, event, before, after)
        case events.TraitsSet():
            yield from _changes(view, event, before, after)
        case _:
            yield event


def _ended(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    """Conditions that run out with what players do not get: a round's end, or a hidden turn."""
    if view.unseen or isinstance(event, events.RoundBegan):
        for bearer, condition in expired(event, before, after):
            is_untold = isinstance(event, events.RoundBegan) or condition.until in view.unseen
            if is_untold and not condition.secret:
                yield events.ConditionRemoved(bearer.id, condition.text)


def _wound(
    view: PlayersView, event: events.Damaged | events.Healed, before: Fight, after: Fight
) -> Iterator[Event]:
    was, victim = before.combatants[event.whom], after.combatants[event.whom]
    cause = was.condition(event.condition) if event.condition else None
    is_secret = cause is not None and cause.secret
    done_at = cause.marked_at if cause else after.clock
    if is_secret or not (event.by and view.was_seen(event.by, after, done_at)):
        event = replace(
            event, by=None, in_turn=False, condition="" if is_secret else event.condition
        )
    # A hero's points are in plain view, so they change for a secret cause too.
    if victim.profile.player or not is_secret:
        yield event
    # Without its hit points, an enemy's fall has to be said.
    if not victim.profile.player and victim.standing != was.standing:
        yield events.StandingDeclared((victim.id,), victim.standing)


def _rest(view: PlayersView, event: events.Rested, before: Fight, after: Fight) -> Iterator[Event]:
    seen = [each for each in after.each(event.present) if each.id not in view.unseen]
    if seen:
        yield replace(event, present=ids(seen))
    for each in seen:
        if not each.profile.player and each.standing != before.combatants[each.id].standing:
            yield events.StandingDeclared((each.id,), each.standing)


def _changes(
    view: PlayersView, event: events.TraitsSet, before: Fight, after: Fight
) -> Iterator[Event]:
    later = view.at(after)
    for is_player, run in groupby(after.each(event.who), key=lambda each: each.profile.player):
        changed = list(run)
        shown = known_traits(is_player=is_player) - {"name"}
        if values := {field: value for field, value in event.values.items() if field in shown}:
            yield events.TraitsSet(ids(changed), values)
        for each in changed:
            if not is_player and each.standing != before.combatants[each.id].standing:
                yield events.StandingDeclared((each.id,), each.standing)
    for each in after.each(event.who):
        if (name := later.named(each).name) != view.named(before.combatants[each.id]).name:
            yield events.TraitsSet((each.id,), {"name": name})


def _group_rolls(view: PlayersView, who: Ids, before: Fight, after: Fight) -> Iterator[Event]:
    """Taking the roll of a group that is not to be seen would tell that there is one."""
    seen = (combatant for combatant in before.cast if combatant.id not in view.unseen)
    rolled = {combatant.slot for combatant in seen if combatant.turn.rolled is not None}
    for slot, run in groupby(after.each(who), key=lambda member: member.slot):
        members = list(run)
        turn = members[0].turn
        if slot in rolled:
            yield events.GroupRollTaken(ids(members))
        else:
            yield events.InitiativeRolled(ids(members), turn.die, turn.rolled or 0)


def _turns(view: PlayersView, who: Ids, after: Fight) -> Iterator[Event]:
    alike: dict[events.ActionCarriedOut | events.ActionLapsed, Ids] = {}
    for actor in after.each(who):
        turn = view.turn(actor, actor.turn, after)
        result = (
            events.ActionLapsed((), turn.lapse)
            if turn.lapse
            else events.ActionCarriedOut((), turn.target, turn.rounds, turn.took_effect)
        )
        alike[result] = (*alike.get(result, ()), actor.id)
    return (replace(result, who=actors) for result, actors in alike.items())


def _loss(event: events.Interrupted, seen: Combatant) -> Iterator[Event]:
    if seen.sustained if event.cause is Cause.OTHER_ACTION else seen.at_stake:
        # A lapse that players were not shown means that a hidden target fell.
        is_unexplained = event.cause is Cause.LAPSED and not seen.turn.lapse
        yield events.Interrupted(
            seen.id, Cause.GM if is_unexplained else event.cause, seen.rounds_sustained
        )
