"""A moment of the fight as the players know it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import cast

from msgspec.structs import replace

from ansage.history.step import Past, Step
from ansage.rules.decide import next_phase
from ansage.rules.events import ActingBegan, AnnouncingBegan, Shouted
from ansage.rules.evolve import evolve
from ansage.rules.profile import ENEMIES, NO_LANGUAGE, PARTY
from ansage.rules.state import Combatant, Condition, Fight
from ansage.rules.turn import Turn, TurnEffect
from ansage.rules.values import Announcement, Id, Ids, Lapse, Outcome, Phase
from ansage.views.secrets.names import known_cast
from ansage.views.secrets.public import Injury, PublicFight, only_listed

PREPARED = ("base", "side", "place")
"""What players know of anybody, and so must not know from before the fight opened."""

_NEVER = float("inf")
_IDENTITY = ("name", "player", "alias", "reserve")


def at_step(past: Past, step: Step) -> PublicFight:
    """What the table saw after that step, but with the secrets as they were corrected since."""
    corrected = past.after(step.number)
    differing = (each for each in step.fight.everyone if each is not corrected.find(each.id))
    seen = step.fight.having(_as_secret_as(each, corrected.find(each.id)) for each in differing)
    return for_players(replace(seen, sightings=corrected.sightings), past.last.fight)


def for_players(fight: Fight, now: Fight | None = None) -> PublicFight:
    """The fight as if the hidden were not there, without running on into the next round."""
    seen = PlayersView(fight, now or fight).fight(fight)
    if fight.rules.enemy_wounds == (now or fight).rules.enemy_wounds == "words":
        described = {
            each.id: replace(each, injury=_injury(fight.combatants[each.id])) for each in seen.cast
        }
        seen = replace(seen, combatants=described)
    return without_waiting(seen)


def without_waiting(seen: PublicFight) -> PublicFight:
    """In the phase that those in view have reached."""
    # The clock ticks for hidden deeds too. Without it, they leave the players' board unchanged.
    seen = replace(seen, clock=0)
    in_round = (
        each.takes_part or each.turn.announced_at or each.turn.acted_at for each in seen.cast
    )
    if seen.phase is not Phase.ENDED and not any(in_round):
        return replace(seen, phase=Phase.INITIATIVE)
    while isinstance(change := next_phase(seen), AnnouncingBegan | ActingBegan):
        seen = cast(PublicFight, evolve(seen, change))
    return seen


class PlayersView:
    """Leaves out who is hidden, and whatever anybody did in hiding."""

    def __init__(self, then: Fight, now: Fight) -> None:
        self.cast = known_cast(then, now)
        self.unseen = frozenset(then.combatants.keys() - self.cast.keys())
        self._now = now
        self._filtered: Mapping[Id, Combatant] = {}
        self._public: Mapping[Id, Combatant] = {}

    def at(self, then: Fight) -> "PlayersView":
        view = PlayersView(then, self._now)
        return self if (view.unseen, view.cast) == (self.unseen, self.cast) else view

    def fight(self, fight: Fight) -> PublicFight:
        """Only those who differ from the moment asked for last are filtered again."""
        if len(fight.combatants) < len(self._filtered):
            self._filtered = self._public = {}
        pairs = zip_longest(fight.everyone, self._filtered.values())
        changed = self.among(new.id for new, old in pairs if new is not old)
        filtered = {each.id: self.combatant(each, fight) for each in fight.each(changed)}
        self._filtered, self._public = fight.combatants, {**self._public, **filtered}
        heard = ((at, shout) for at, shout in fight.shouts if self.was_seen(shout.by, fight, at))
        shouts = tuple((at, self.shout(shout, fight, at)) for at, shout in heard)
        public = only_listed(replace(fight, shouts=shouts))
        return cast(PublicFight, replace(public, combatants=self._public))

    def among(self, who: Iterable[Id]) -> Ids:
        """Those of them who are seen, in the order in which they came to be."""
        seen = (each for each in who if each in self.cast)
        return tuple(sorted(seen, key=lambda each: self.cast[each].seen_at))

    def combatant(self, combatant: Combatant, fight: Fight) -> Combatant:
        since, held = _seen_since(combatant), combatant.sustained
        if held:
            held = replace(held, action=self.action(held.action)) if held.begun_at > since else None
        # Whoever appears between two rounds was not in the one just over, which is still on show.
        is_new = since and all(since > other.last_turn.acted_at for other in fight.cast)
        known = replace(
            self.named(combatant, fight),
            declared=combatant.declared if combatant.profile.player else combatant.standing,
            conditions=tuple(self._conditions(combatant, fight)),
            sustained=held,
            turn=self.turn(combatant, combatant.turn, fight),
            last_turn=Turn() if is_new else self.turn(combatant, combatant.last_turn, fight),
        )
        public = only_listed(known)
        # Without the ability that a hero has announced, their two numbers would be wrong.
        if known.profile.player and (ability := known.ability):
            return public.with_profile(abilities=(only_listed(ability),))
        return public

    def first_seen(self, combatant: Combatant, fight: Fight) -> Combatant:
        """Until the fight opens, as it will stand then. How it was prepared is the GM's affair."""
        opening = self._now.combatants if self._now.sightings is None else self._now.opening
        return opening.get(combatant.id, combatant) if fight.sightings is None else combatant

    def named(self, combatant: Combatant, fight: Fight) -> Combatant:
        known, first = self.cast[combatant.id], self.first_seen(combatant, fight).profile
        profile = replace(combatant.profile, **{each: getattr(first, each) for each in PREPARED})
        # A side of its own says as much as a name.
        side = "" if known.is_disguised and profile.side not in (PARTY, ENEMIES) else profile.side
        profile = replace(profile, name=known.kind, side=side)
        return replace(combatant, name=known.name, number=known.number, profile=profile)

    def action(self, action: Announcement) -> Announcement:
        if action.secret:
            action = replace(action, what="", ability="", rounds=None, free=(), note="")
        if action.target not in self.unseen:
            return action
        return replace(action, target=None, distance=None, note="")

    def shout(self, shout: Shouted, fight: Fight, at: int) -> Shouted:
        heard = self.among(each for each in shout.understood_by if self.was_seen(each, fight, at))
        may_react = tuple(each for each in heard if each in shout.may_react)
        shout = replace(shout, understood_by=heard, may_react=may_react)
        if any(combatant.profile.player for combatant in fight.each((shout.by, *heard))):
            return shout
        heroes = (each for each in fight.cast if each.profile.player)
        listening = (each.profile for each in heroes if self.was_seen(each.id, fight, at))
        if shout.language == NO_LANGUAGE or any(e.understands(shout.language) for e in listening):
            return replace(shout, text="", words=0)
        # Who else knows a foreign tongue is as secret as its name.
        return Shouted(shout.by, "", "", 0, (), ())

    def turn(self, combatant: Combatant, turn: Turn, fight: Fight) -> Turn:
        since, action = _seen_since(combatant), turn.announcement
        if turn.delayed_at and turn.delayed_at < since:
            turn = replace(turn, rolled=turn.initiative, die=None, delayed_to=None)
        if turn.sustained_since < since:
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
            turn = replace(turn, target=None)
        if 0 < turn.acted_at < since:
            return replace(
                turn, outcome=None, lapse=None, target=None, effects=(), took_effect=False
            )
        return replace(turn, effects=tuple(self._effects(turn, fight))) if turn.effects else turn

    def was_seen(self, combatant: Id, fight: Fight, at: int) -> bool:
        return combatant in self.cast and at > _seen_since(fight.combatants[combatant])

    def _conditions(self, bearer: Combatant, fight: Fight) -> Iterator[Condition]:
        kept = self.first_seen(bearer, fight).conditions
        for condition in (each for each in bearer.conditions if each in kept and not each.secret):
            yield replace(condition, until=None) if condition.until in self.unseen else condition

    def _effects(self, turn: Turn, fight: Fight) -> Iterator[TurnEffect]:
        """Against anyone but a player character, they know the blow and not what armour took."""
        for effect in turn.effects:
            if effect.secret or effect.target in self.unseen:
                continue
            if (target := fight.find(effect.target)) and not target.profile.player:
                effect = replace(effect, amount=effect.amount + effect.absorbed, absorbed=0)
            yield effect


def _as_secret_as(then: Combatant, known: Combatant | None) -> Combatant:
    if known is None:
        return replace(then, hidden=True)
    identity = {field: getattr(known.profile, field) for field in _IDENTITY}
    then = replace(
        then, hidden=known.hidden, name=known.name, profile=replace(then.profile, **identity)
    )
    announced = (known.turn.announcement, known.last_turn.announcement, known.at_stake)
    if any(each and each.secret for each in announced):
        then = replace(then, turn=known.turn, last_turn=known.last_turn, sustained=known.sustained)
    effects = (*known.turn.effects, *known.last_turn.effects)
    if any(each.secret for each in known.conditions) or any(each.secret for each in effects):
        turn = replace(then.turn, effects=known.turn.effects)
        last_turn = replace(then.last_turn, effects=known.last_turn.effects)
        return replace(then, conditions=known.conditions, turn=turn, last_turn=last_turn)
    return then


def _injury(combatant: Combatant) -> Injury | None:
    left, most = combatant.hp, combatant.profile.hp
    if left is None or most is None or left >= most:
        return None
    if combatant.profile.player or not combatant.is_up:
        return None
    if left * 4 <= most:
        return Injury.BARELY_STANDING
    return Injury.BADLY_WOUNDED if left * 2 <= most else Injury.WOUNDED


def _seen_since(combatant: Combatant) -> float:
    return _NEVER if combatant.hidden else combatant.revealed_at
