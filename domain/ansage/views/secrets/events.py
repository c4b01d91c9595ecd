"""An event as the players know it: itself, less of it, another in its place, or nothing."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ansage.rules import events
from ansage.rules.events import Event
from ansage.rules.evolve import expired
from ansage.rules.state import Combatant, Fight, grouped, ids
from ansage.rules.values import Cause, Ids, Standing, mentioned
from ansage.views.secrets.public import OF_EVERYONE, known_traits, only_listed
from ansage.views.secrets.state import PREPARED, PlayersView


def known(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    """Whatever still names a hidden combatant, or is of a type that is not listed, is left out."""
    for each in (*_as_seen(view, event, before, after), *_ended(view, event, before, after)):
        is_hidden = view.unseen and not view.unseen.isdisjoint(mentioned(each, witnesses=False))
        if type(each) in OF_EVERYONE and not is_hidden:
            yield only_listed(each)


def _as_seen(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    if who := getattr(event, "who", ()):
        if not (who := view.among(who)):
            return
        event = replace(event, who=who)
    match event:
        case events.Joined(who) | events.Arrived(who):
            yield from _arrivals(view, who, after)
        case events.StandingDeclared(who, standing) if before.sightings is not None:
            # Whoever left before the start joins only now.
            were_seen = {each.who for each in before.sightings}
            yield from _arrivals(view, tuple(each for each in who if each not in were_seen), after)
            who = tuple(each for each in who if each in were_seen or standing is Standing.DOWN)
            yield from [replace(event, who=who)] if who else []
        case events.InitiativeRolled(who):
            yield replace(event, total=after.combatants[who[0]].turn.rolled or 0)
        case events.GroupRollTaken(who):
            yield from _group_rolls(view, who, before, after)
        case events.ActionAnnounced(_, action):
            yield replace(event, announcement=view.action(action))
        case events.ActionCarriedOut(who) | events.ActionLapsed(who):
            yield from _turns(view, who, after)
        case events.Shouted(by) if by in view.cast:
            yield view.shout(event, after, after.clock)
        case events.Interrupted(whom) if whom in view.cast:
            yield from _loss(event, view.combatant(before.combatants[whom], before), before)
        case events.Damaged() | events.Healed():
            yield from _wound(view, event, before, after)
        case events.ConditionMarked() if not event.secret and _is_kept(view, event, after):
            until = None if event.until in view.unseen else event.until
            event = replace(event, until=until)
            yield replace(event, by=None, in_turn=False) if event.by in view.unseen else event
        case events.ConditionMarked():
            return
        case events.ConditionRemoved() if before.sightings is None:
            return
        case events.ConditionRemoved(whom, text):
            # After a correction there may be none left to tell whether it was secret.
            if (condition := before.combatants[whom].condition(text)) and not condition.secret:
                yield event
        case events.Spent(whom) if not after.combatants[whom].profile.player:
            return
        case events.Rested():
            if seen := view.among(event.present):
                yield replace(event, present=seen)
                yield from _falls(list(after.each(seen)), before)
        case events.TraitsSet():
            yield from _changes(view, event, before, after)
        case _:
            yield event


def _is_kept(view: PlayersView, marked: events.ConditionMarked, after: Fight) -> bool:
    bearer = after.combatants[marked.whom]
    return bearer.condition(marked.text) in view.first_seen(bearer, after).conditions


def _arrivals(view: PlayersView, who: Ids, after: Fight) -> Iterator[Event]:
    # The state's profile, because a reinforcement is on the side of its group.
    arrivals = (view.named(each, after) for each in after.each(who))
    for (_slot, profile), run in groupby(arrivals, lambda each: (each.slot, each.profile)):
        members = list(run)
        numbers = tuple(each.number for each in members)
        yield events.Joined(ids(members), profile, numbers, members[0].group and members[0].id)


def _ended(view: PlayersView, event: Event, before: Fight, after: Fight) -> Iterator[Event]:
    """Conditions that end with what players do not get: a round, a holder or a hidden turn."""
    for bearer, condition in expired(event, before, after):
        is_told = isinstance(event, events.TurnEvent) and condition.until not in view.unseen
        if not (is_told or condition.secret):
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
    yield from _falls([victim], before)


def _falls(changed: list[Combatant], before: Fight) -> Iterator[Event]:
    """Without its hit points, an enemy's fall or recovery has to be said."""
    for each in changed:
        if not each.profile.player and each.standing != before.combatants[each.id].standing:
            yield events.StandingDeclared((each.id,), each.standing)


def _changes(
    view: PlayersView, event: events.TraitsSet, before: Fight, after: Fight
) -> Iterator[Event]:
    later = view.at(after)

    def sort(combatant: Combatant) -> tuple[bool, bool]:
        return combatant.profile.player, view.cast[combatant.id].is_disguised

    for (is_player, is_disguised), run in groupby(after.each(event.who), sort):
        changed = list(run)
        shown = known_traits(is_player=is_player) - {"name", "side" if is_disguised else ""}
        shown -= set(PREPARED if after.sightings is None else ())
        if values := {field: value for field, value in event.values.items() if field in shown}:
            yield events.TraitsSet(ids(changed), values)
        yield from _falls(changed, before)
    for each in after.each(event.who):
        was, known = view.named(before.combatants[each.id], before), later.named(each, after)
        values = {"name": known.name} if known.name != was.name else {}
        if view.cast[each.id].is_disguised and known.side != was.side:
            values["side"] = known.profile.side
        if values:
            yield events.TraitsSet((each.id,), values)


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
    def result(actor: Combatant) -> events.ActionCarriedOut | events.ActionLapsed:
        if (turn := view.turn(actor, actor.turn, after)).lapse:
            return events.ActionLapsed((), turn.lapse)
        return events.ActionCarriedOut((), turn.target, turn.rounds, turn.took_effect)

    alike = grouped(after.each(who), result)
    return (replace(each, who=ids(actors)) for each, actors in alike.items())


def _loss(event: events.Interrupted, seen: Combatant, fight: Fight) -> Iterator[Event]:
    if seen.sustained if event.cause is Cause.OTHER_ACTION else seen.at_stake:
        # A lapse that players were not shown means that a hidden target fell.
        is_unexplained = event.cause is Cause.LAPSED and not seen.turn.lapse
        # What harms an enemy between two rounds may be a secret condition.
        if event.cause is Cause.DAMAGE and not (seen.profile.player or fight.has_round_begun):
            is_unexplained = not any(each.damage for each in seen.conditions)
        cause = Cause.GM if is_unexplained else event.cause
        yield events.Interrupted(seen.id, cause, seen.rounds_sustained)
