"""A moment of the fight as the players know it."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import cast

from msgspec.structs import replace

from ansage.history.past import Past
from ansage.history.step import Step
from ansage.rules.actions import Announcement
from ansage.rules.events import ActingBegan, AnnouncingBegan, Shouted
from ansage.rules.evolve import evolve
from ansage.rules.settle import next_phase
from ansage.rules.state import Combatant, Fight, Turn
from ansage.rules.values import Id, Lapse, Outcome, Phase
from ansage.views.secrets.public import PublicFight, only_listed

_NEVER = float("inf")


def unseen(then: Fight, now: Fight) -> frozenset[Id]:
    """The one rule for who is hidden: whoever was then, as corrected since, or is now."""
    return frozenset({each.id for fight in (then, now) for each in fight.cast if each.hidden})


def at_step(past: Past, step: Step) -> PublicFight:
    """What the table saw after that step, with everyone as hidden, named and sided as corrected."""
    corrected = past.after(step.number)
    seen = step.fight.having(
        replace(
            then,
            hidden=known.hidden,
            name=known.name,
            profile=replace(then.profile, name=known.profile.name, player=known.profile.player),
        )
        for then in step.fight.cast
        if (known := corrected.combatants[then.id]) is not then
    )
    return for_players(seen, past.last.fight)


def for_players(fight: Fight, now: Fight | None = None) -> PublicFight:
    """The fight as if the hidden were not there, without running on into the next round."""
    # The clock ticks for hidden deeds too. Without it, they leave the players' board unchanged.
    seen = replace(PlayersView(unseen(fight, now or fight)).fight(fight), clock=0)
    in_round = (
        each.takes_part or each.turn.announced_at or each.turn.acted_at for each in seen.cast
    )
    if seen.phase is not Phase.ENDED and not any(in_round):
        return replace(seen, phase=Phase.INITIATIVE)
    while isinstance(change := next_phase(seen), AnnouncingBegan | ActingBegan):
        seen = cast(PublicFight, evolve(seen, change))
    return seen


class PlayersView:
    """Leaves out these combatants, and whatever anybody did while hidden."""

    def __init__(self, unseen: frozenset[Id]) -> None:
        self.unseen = unseen
        self._filtered: Mapping[Id, Combatant] = {}
        self._public: Mapping[Id, Combatant] = {}

    def hiding(self, unseen: frozenset[Id]) -> "PlayersView":
        return self if unseen == self.unseen else PlayersView(unseen)

    def fight(self, fight: Fight) -> PublicFight:
        """Only those who differ from the moment asked for last are filtered again."""
        if len(fight.combatants) < len(self._filtered):
            self._filtered = self._public = {}
        pairs = zip_longest(fight.cast, self._filtered.values())
        changed = [new for new, old in pairs if new is not old and new.id not in self.unseen]
        filtered = {each.id: self.combatant(each, fight) for each in changed}
        self._filtered, self._public = fight.combatants, {**self._public, **filtered}
        shouts = tuple(
            (at, self.shout(shout, fight, at))
            for at, shout in fight.shouts
            if self._was_seen(shout.by, fight, at)
        )
        public = only_listed(replace(fight, shouts=shouts))
        return cast(PublicFight, replace(public, combatants=self._public))

    def combatant(self, combatant: Combatant, fight: Fight) -> Combatant:
        since, held = _seen_since(combatant), combatant.sustained
        if held:
            held = replace(held, action=self.action(held.action)) if held.begun_at > since else None
        # Whoever appears between two rounds was not in the one just over, which is still on show.
        is_new = since and all(since > other.last_turn.acted_at for other in fight.cast)
        known = replace(
            combatant,
            declared=combatant.declared if combatant.profile.player else combatant.standing,
            sustained=held,
            turn=self._turn(combatant.turn, since),
            last_turn=Turn() if is_new else self._turn(combatant.last_turn, since),
        )
        return only_listed(known)

    def action(self, action: Announcement) -> Announcement:
        if action.target not in self.unseen:
            return action
        return replace(action, target=None, distance=None, note="")

    def shout(self, shout: Shouted, fight: Fight, at: int) -> Shouted:
        heard = tuple(each for each in shout.understood_by if self._was_seen(each, fight, at))
        may_react = tuple(each for each in shout.may_react if each in heard)
        shout = replace(shout, understood_by=heard, may_react=may_react)
        if any(each.profile.player for each in fight.each((shout.by, *heard))):
            return shout
        return replace(shout, text="", words=0)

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
            turn = replace(turn, announcement=self.action(action))
        lost_target = turn.lapse in (Lapse.TARGET_DOWN, Lapse.TARGET_GONE)
        if (turn.lapse and is_secret) or (lost_target and action and action.target in self.unseen):
            turn = replace(turn, outcome=Outcome.DONE, lapse=None)
        if turn.target in self.unseen:
            turn = replace(turn, target=None, damage=None)
        if 0 < turn.acted_at < since:
            return replace(
                turn, outcome=None, lapse=None, target=None, damage=None, took_effect=False
            )
        return turn

    def _was_seen(self, combatant: Id, fight: Fight, at: int) -> bool:
        return combatant not in self.unseen and at > _seen_since(fight.combatants[combatant])


def _seen_since(combatant: Combatant) -> float:
    return _NEVER if combatant.hidden else combatant.revealed_at
