"""The one filter between the GM's fight and anything that players get.

It returns ordinary states and events with the secrets left out, so the same board, sentences and
exports serve both audiences and none of them has to know what is secret.
"""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.past import Past
from ansage.rules import events as ev
from ansage.rules.actions import Announcement
from ansage.rules.evolve import evolve, fold
from ansage.rules.profile import Profile
from ansage.rules.settle import next_phase
from ansage.rules.state import Combatant, Fight, Turn, ids
from ansage.rules.values import Cause, Id, Ids, Lapse, Outcome, Phase

_NEVER = float("inf")


class Scene(Struct, frozen=True):
    """A step as some audience may know it, with all corrections applied."""

    step: int | None
    round: int
    events: tuple[ev.Event, ...]
    before: Fight


def scenes(past: Past, *, players: bool) -> Iterator[Scene]:
    """The line of play. Players get no step numbers, whose gaps would give something away."""
    hidden_now = _hidden(past.last.fight)
    for number in past.numbers:
        before, after = past.before(number), past.after(number)
        if not players:
            yield Scene(number, before.round, past.events(number), before)
            continue
        veil = _Veil(hidden_now | _hidden(after))
        # A round's end is told apart from its last turn, which may have been a hidden one.
        for _is_new_round, run in groupby(past.events(number), key=_begins_round):
            events = tuple(run)
            if seen := tuple(veil.events(events, before)):
                yield Scene(None, before.round, seen, veil.fight(before))
            before = fold(before, events)


def for_players(fight: Fight) -> Fight:
    """The fight as if the hidden were not there, without running on into the next round."""
    # The clock ticks for hidden deeds too. Without it, they leave the players' board unchanged.
    seen = replace(_Veil(_hidden(fight)).fight(fight), clock=0)
    in_round = (
        combatant.takes_part or combatant.turn.announced_at or combatant.turn.acted_at
        for combatant in seen.cast
    )
    if seen.phase is not Phase.ENDED and not any(in_round):
        return replace(seen, phase=Phase.INITIATIVE)
    while isinstance(change := next_phase(seen), ev.AnnouncingBegan | ev.ActingBegan):
        seen = evolve(seen, change)
    return seen


def _hidden(fight: Fight) -> frozenset[Id]:
    return frozenset(combatant.id for combatant in fight.cast if combatant.hidden)


def _begins_round(event: ev.Event) -> bool:
    return isinstance(event, ev.RoundBegan)


def _ending_conditions(before: Fight) -> Iterator[ev.Event]:
    for combatant in before.cast:
        for condition in combatant.conditions:
            if condition.last_round == before.round:
                yield ev.ConditionRemoved(combatant.id, condition.text)


def _seen_since(combatant: Combatant) -> float:
    return _NEVER if combatant.hidden else combatant.revealed_at


class _Veil:
    def __init__(self, unseen: frozenset[Id]) -> None:
        self._unseen = unseen

    def fight(self, fight: Fight) -> Fight:
        seen = (combatant for combatant in fight.cast if combatant.id not in self._unseen)
        round_began = max((combatant.last_turn.acted_at for combatant in fight.cast), default=0)
        # Whoever appears between two rounds was not in the one just over, which is still on show.
        cast = (
            self._combatant(
                replace(combatant, last_turn=Turn())
                if _seen_since(combatant) > round_began
                else combatant
            )
            for combatant in seen
        )
        shouts = tuple(
            (at, self._shout(shout, fight, at))
            for at, shout in fight.shouts
            if self._was_seen(shout.by, fight, at)
        )
        return replace(
            fight, combatants={combatant.id: combatant for combatant in cast}, shouts=shouts
        )

    def events(self, events: tuple[ev.Event, ...], fight: Fight) -> Iterator[ev.Event]:
        for event in events:
            after = evolve(fight, event)
            yield from self._event(event, fight, after)
            fight = after

    def _event(self, event: ev.Event, before: Fight, after: Fight) -> Iterator[ev.Event]:
        """Lists what may be seen, so a new kind of event is secret until it is added here."""
        if getattr(event, "whom", None) in self._unseen:
            return
        who = self._among(getattr(event, "who", ()))
        match event:
            case ev.Joined() if who:
                # The state's profile, because a reinforcement is on the side of its group.
                profile = _profile(after.combatants[who[0]].profile)
                numbers = tuple(combatant.number for combatant in after.each(who))
                yield replace(event, who=who, profile=profile, numbers=numbers)
            case ev.GroupRollTaken() if who:
                yield from self._group_rolls(who, before, after)
            case ev.ActionAnnounced(_, action) if who:
                yield ev.ActionAnnounced(who, self._action(action))
            case ev.ActionCarriedOut() | ev.ActionLapsed():
                yield from self._turns(who, after)
            case ev.Shouted(by) if by not in self._unseen:
                yield self._shout(event, after, after.clock)
            case ev.Interrupted(whom):
                yield from self._loss(event, self._combatant(before.combatants[whom]))
            case ev.RoundBegan():
                yield from _ending_conditions(self.fight(before))
            case ev.Damaged(whom) | ev.Healed(whom):
                is_unseen = isinstance(event, ev.Damaged) and event.by in self._unseen
                yield ev.Damaged(whom, event.amount) if is_unseen else event
                combatant = after.combatants[whom]
                if (
                    not combatant.profile.player
                    and combatant.standing != before.combatants[whom].standing
                ):
                    yield ev.StandingDeclared((whom,), combatant.standing)
            case ev.InitiativeRolled(_, die) if who:
                yield ev.InitiativeRolled(who, die, after.combatants[who[0]].turn.rolled or 0)
            case (
                ev.Skipped() | ev.Delayed() | ev.Revoked() | ev.StandingDeclared() | ev.Revealed()
            ) if who:
                yield replace(event, who=who)
            case (
                ev.FightStarted()
                | ev.HouseRuleSet()
                | ev.ConditionMarked()
                | ev.ConditionRemoved()
                | ev.FightEnded()
            ):
                yield event

    def _group_rolls(self, who: Ids, before: Fight, after: Fight) -> Iterator[ev.Event]:
        """Taking the roll of a group that is not to be seen would tell that there is one."""
        rolled = {
            combatant.slot
            for combatant in self.fight(before).cast
            if combatant.turn.rolled is not None
        }
        for slot, run in groupby(after.each(who), key=lambda combatant: combatant.slot):
            members = list(run)
            turn = members[0].turn
            if slot in rolled:
                yield ev.GroupRollTaken(ids(members))
            else:
                yield ev.InitiativeRolled(ids(members), turn.die, turn.rolled or 0)

    def _loss(self, event: ev.Interrupted, seen: Combatant) -> Iterator[ev.Event]:
        if not (seen.sustained if event.cause is Cause.OTHER_ACTION else seen.at_stake):
            return
        # A lapse that players were not shown means that a hidden target fell.
        is_veiled = event.cause is Cause.LAPSED and not seen.turn.lapse
        cause = Cause.GM if is_veiled else event.cause
        yield ev.Interrupted(seen.id, cause, seen.rounds_sustained)

    def _turns(self, who: Ids, after: Fight) -> Iterator[ev.Event]:
        alike: dict[ev.ActionCarriedOut | ev.ActionLapsed, Ids] = {}
        for combatant in after.each(who):
            turn = self._combatant(combatant).turn
            result = (
                ev.ActionLapsed((), turn.lapse)
                if turn.lapse
                else ev.ActionCarriedOut((), turn.target, turn.rounds, turn.took_effect)
            )
            alike[result] = (*alike.get(result, ()), combatant.id)
        return (replace(result, who=actors) for result, actors in alike.items())

    def _combatant(self, combatant: Combatant) -> Combatant:
        since, held = _seen_since(combatant), combatant.sustained
        if held:
            held = (
                replace(held, action=self._action(held.action)) if held.begun_at > since else None
            )
        return replace(
            combatant,
            profile=_profile(combatant.profile),
            hp=combatant.hp if combatant.profile.player else None,
            declared=combatant.declared if combatant.profile.player else combatant.standing,
            hidden=False,
            sustained=held,
            turn=self._turn(combatant.turn, since),
            last_turn=self._turn(combatant.last_turn, since),
            last_announcement=None,
        )

    def _turn(self, turn: Turn, since: float) -> Turn:
        action = turn.announcement
        if turn.delayed_at and turn.delayed_at < since:
            turn = replace(turn, rolled=turn.initiative, die=None, delayed_to=None)
        if turn.gathered_at < since:
            turn = replace(turn, rounds=0)
        is_secret = 0 < turn.announced_at < since
        if is_secret:
            turn = replace(turn, announcement=None, skipped=False, interrupted=False)
        elif action:
            turn = replace(turn, announcement=self._action(action))
        lost_target = turn.lapse in (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)
        if (turn.lapse and is_secret) or (lost_target and action and action.target in self._unseen):
            turn = replace(turn, outcome=Outcome.DONE, lapse=None)
        if turn.target in self._unseen:
            turn = replace(turn, target=None, damage=None)
        if 0 < turn.acted_at < since:
            return replace(
                turn, outcome=None, lapse=None, target=None, damage=None, took_effect=False
            )
        return turn

    def _action(self, action: Announcement) -> Announcement:
        if action.target not in self._unseen:
            return action
        return replace(action, target=None, distance=None, note="")

    def _shout(self, shout: ev.Shouted, fight: Fight, at: int) -> ev.Shouted:
        heard = tuple(
            combatant for combatant in shout.understood_by if self._was_seen(combatant, fight, at)
        )
        may_react = tuple(combatant for combatant in shout.may_react if combatant in heard)
        shout = replace(shout, understood_by=heard, may_react=may_react)
        if any(combatant.profile.player for combatant in fight.each((shout.by, *heard))):
            return shout
        return replace(shout, text="", words=0)

    def _was_seen(self, combatant: Id, fight: Fight, at: int) -> bool:
        return combatant not in self._unseen and at > _seen_since(fight.combatants[combatant])

    def _among(self, who: Ids) -> Ids:
        return tuple(combatant for combatant in who if combatant not in self._unseen)


def _profile(profile: Profile) -> Profile:
    if profile.player:
        return replace(profile, hidden=False)
    return Profile(profile.name, profile.base)
