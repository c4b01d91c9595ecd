"""The key moments of a fight: all that might be worth telling, and how a few are chosen.

Each calls the combatants as its own step does, whatever names they have in the end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ansage.language import _, ngettext
from ansage.rules import events, order
from ansage.rules.incidents import Incident
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Cause, Id, Ids, Kind, Lapse, Standing
from ansage.translatable import Plural, plural
from ansage.views.scenes import When
from ansage.wording import actions, terms

MOST = 8
_REPETITION = 0.85
_GO_DOWN = plural("{who} goes down.", "{who} go down.")
_ARE_BACK = plural("{who} is back in the fight.", "{who} are back in the fight.")


class Occasion(IntEnum):
    """Why a moment is worth telling. The value is its weight."""

    TURNING_POINT = 100
    HERO_FELL = 85
    COMPLETED = 82
    STRONG_ARRIVAL = 78
    CUT_SHORT = 75
    FELL = 70
    AIM_PAID_OFF = 65
    IN_VAIN = 62
    DELAY = 60
    BACK_UP = 56
    SURPRISE = 54
    CONDITION = 52
    GOT_AWAY = 50
    ARRIVAL = 46
    ONE_OF_MANY_FELL = 44
    TOO_LATE = 36


class KeyMoment(Struct, frozen=True):
    when: When
    occasion: Occasion
    text: str
    caption: str = ""
    """A few words for a chart, where there are fewer than the text's."""

    @property
    def is_turning_point(self) -> bool:
        return self.occasion is Occasion.TURNING_POINT

    def labelled(self, text: str) -> str:
        return _("Turning point: {what}").format(what=text) if self.is_turning_point else text


def chosen(moments: Iterable[KeyMoment]) -> list[KeyMoment]:
    """The weightiest, in the order of the story. Each counts less than the last of its kind."""
    seen, weighed = Counter[Occasion](), []
    for moment in moments:
        weighed.append((moment.occasion * _REPETITION ** seen[moment.occasion], moment))
        seen[moment.occasion] += 1
    best = [moment for _weight, moment in sorted(weighed, key=lambda pair: -pair[0])[:MOST]]
    return sorted(best, key=attrgetter("when.fight", "when.order"))


def candidates(
    steps: Mapping[When, list[Incident]], turning_point: When | None
) -> Iterator[KeyMoment]:
    for when, incidents in steps.items():
        blows = _blows(incidents)
        told = [KeyMoment(when, *found) for each in incidents for found in _of(each, incidents)]
        if when == turning_point and blows:
            blows.remove(main := max(blows, key=lambda each: (len(each.felled), each.amount)))
            yield main.moment(when, Occasion.TURNING_POINT)
        elif when == turning_point:
            told[:1] = [replace(each, occasion=Occasion.TURNING_POINT) for each in told[:1]]
        yield from (each.moment(when, max(found)) for each in blows if (found := each.occasions()))
        yield from told
    yield from _tolls(steps)


def _of(incident: Incident, step: list[Incident]) -> Iterator[tuple[Occasion, str]]:
    """All but what changes hit points."""
    before, after = incident.before, incident.after
    match event := incident.event:
        case events.Surprised(who):
            text = plural("{who} is caught by surprise.", "{who} are caught by surprise.")
            yield Occasion.SURPRISE, _about(before, who, text)
        case events.Joined(who) | events.Arrived(who) | events.Revealed(who):
            yield from _arrival([each for each in after.each(who) if not each.hidden], after)
        case events.Delayed(who) if passed := _let_pass(who, before, after):
            text = plural(
                "{who} delays and lets {others} go first.", "{who} delay and let {others} go first."
            )
            yield Occasion.DELAY, _about(before, who, text, others=_named(before, passed))
        case events.ActionCarriedOut(who, rounds=rounds, took_effect=True) if rounds > 1:
            # What strikes or heals is told by what it does.
            authors = {each.by for each in _blows(step) if each.turn}
            for actor in before.each(who):
                if actor.id not in authors and (action := actor.turn.announcement):
                    completes = _("{who} completes {what} after {rounds}.")
                    facts = {"what": actions.what(action), "rounds": terms.rounds(rounds)}
                    yield Occasion.COMPLETED, completes.format(who=actor.name, **facts)
        case events.Interrupted(whom, cause, rounds) if action := before.combatants[whom].at_stake:
            # The blow that fells them says what it cut short.
            is_told = any(whom in each.felled and each.prevented() for each in _blows(step))
            is_told = is_told and action.kind is Kind.SUSTAIN
            if not is_told and (rounds or cause in (Cause.GM, Cause.DAMAGE)):
                yield Occasion.IN_VAIN, actions.in_vain(_named(before, [whom]), action, event)
        case events.Missed(by=by) if incident.striker:
            turn = step[-1].after.combatants[by].turn
            if turn.has_missed and turn.rounds:
                misses = _("{who} aims for {rounds}, and misses.")
                facts = {"who": _named(before, [by]), "rounds": terms.rounds(turn.rounds)}
                yield Occasion.IN_VAIN, misses.format(**facts)
        case events.ActionLapsed(who, Lapse.TARGET_DOWN):
            announced = (each.turn.announcement for each in before.each(who))
            targets = {action.target for action in announced if action and action.target}
            text = plural(
                "{who} comes too late: {target} is already down.",
                "{who} come too late: {target} is already down.",
            )
            if len(targets) == 1:
                yield Occasion.TOO_LATE, _about(before, who, text, target=_named(before, targets))
        case events.StandingDeclared() if incident.risen:
            yield Occasion.BACK_UP, _about(before, incident.risen, _ARE_BACK)
        case events.StandingDeclared() if fallen := incident.fallen:
            yield max(map(_fall, before.each(fallen))), _about(before, fallen, _GO_DOWN)
        case events.StandingDeclared(who, Standing.GONE) if not before.is_prepared:
            leaving = [each for each in before.each(who) if each.is_up]
            text = plural("{who} gets away.", "{who} get away.")
            if any(each.side == PARTY for each in leaving):
                text = plural("{who} withdraws.", "{who} withdraw.")
            if leaving:
                yield Occasion.GOT_AWAY, _about(before, ids(leaving), text)


def _named(fight: Fight, who: Iterable[Id]) -> str:
    wanted = set(who)
    return terms.who(each for each in fight.cast if each.id in wanted)


def _about(fight: Fight, who: Ids, text: Plural, **facts: object) -> str:
    return ngettext(*text, len(who)).format(who=_named(fight, who), **facts)


def _fall(victim: Combatant) -> Occasion:
    if victim.profile.player:
        return Occasion.HERO_FELL
    # A member whose mates are unseen has no number for the players.
    return Occasion.ONE_OF_MANY_FELL if victim.group and victim.number else Occasion.FELL


def _arrival(newcomers: list[Combatant], fight: Fight) -> Iterator[tuple[Occasion, str]]:
    """Strong is who matches the toughest of its side. Players go by whether it comes alone."""
    if newcomers and (fight.round > 1 or any(each.turn.announced_at for each in fight.cast)):
        toughest = max(
            each.profile.hp or 0 for each in fight.cast if each.side == newcomers[0].side
        )
        points = sum(each.profile.hp or 0 for each in newcomers)
        is_strong = points >= toughest if points else not newcomers[0].number
        text = plural("{who} joins the fight.", "{who} join the fight.")
        occasion = Occasion.STRONG_ARRIVAL if is_strong else Occasion.ARRIVAL
        yield occasion, _about(fight, ids(newcomers), text)


def _let_pass(who: Ids, before: Fight, after: Fight) -> list[Id]:
    was, now = (order.acting_rank(fight.combatants[who[0]]) for fight in (before, after))
    waiting = (each for each in order.yet_to_act(before) if each.id not in who)
    return [each.id for each in waiting if was < order.acting_rank(each) < now]


def _tolls(steps: Mapping[When, list[Incident]]) -> Iterator[KeyMoment]:
    """What each author's condition did in all, told where it was first marked."""
    marked: dict[tuple[Id | None, str], tuple[When, Fight]] = {}
    bearers: dict[tuple[Id | None, str], dict[Id, Combatant]] = defaultdict(dict)
    damage = Counter[tuple[Id | None, str]]()
    for when, incidents in steps.items():
        for each in incidents:
            if isinstance(event := each.event, events.ConditionMarked) and event.damage:
                marked.setdefault((event.by, event.text), (when, each.before))
            elif isinstance(event, events.Damaged) and event.condition:
                marked.setdefault(cause := (event.by, event.condition), (when, each.before))
                damage[cause] += each.amount
                bearer = marked[cause][1].find(event.whom) or each.before.combatants[event.whom]
                bearers[cause][event.whom] = bearer
    for (by, condition), amount in damage.most_common():
        when, fight = marked[by, condition]
        text = _("“{condition}” deals {amount} in all to {whom}.")
        if by:
            text = _("{who} marks {whom} with “{condition}”: {amount} damage in all.")
        whom = terms.who(sorted(bearers[by, condition].values(), key=attrgetter("slot")))
        who = _named(fight, [by] if by else [])
        text = text.format(who=who, whom=whom, condition=condition, amount=amount)
        yield KeyMoment(when, Occasion.CONDITION, text)


class _Blow:
    """All the damage, or all the healing, that one author or one condition does in a step."""

    def __init__(self, first: events.Damaged | events.Healed, incidents: list[Incident]) -> None:
        self.by, self.amount = first.by, sum(each.amount for each in incidents)
        self.felled = tuple(who for each in incidents for who in each.fallen)
        self._risen = tuple(who for each in incidents for who in each.risen)
        self._targets = tuple({who: None for each in incidents for who in each.affected})
        self._fight, self._condition = incidents[0].before, first.condition
        self._heals = isinstance(first, events.Healed)
        self.turn = self._fight.combatants[first.by].turn if first.by and first.in_turn else None
        action = self.turn and self.turn.announcement
        self._aimed, self._spell = 0, ""
        self._who = _named(self._fight, [first.by] if first.by else [])
        if self.turn and action and action.kind is Kind.ATTACK and self.amount and not self._heals:
            self._aimed = self.turn.rounds
        elif action and action.kind is Kind.SUSTAIN and action.what:
            self._who = self._spell = _("{who}’s {what}").format(who=self._who, what=action.what)

    def occasions(self) -> list[Occasion]:
        found = [_fall(each) for each in self._fight.each(self.felled)]
        others = {
            Occasion.CUT_SHORT: Occasion.ONE_OF_MANY_FELL not in found and self.prevented(),
            Occasion.AIM_PAID_OFF: self._aimed,
            Occasion.BACK_UP: self._risen,
            Occasion.COMPLETED: self.turn and self.turn.took_effect and self.turn.rounds > 1,
        }
        return found + [occasion for occasion, applies in others.items() if applies]

    def moment(self, when: When, occasion: Occasion) -> KeyMoment:
        text = self._healing() if self._heals else self._harm()
        if self._aimed:
            paid_off = ngettext(
                "{count} round of aiming pays off: {what}",
                "{count} rounds of aiming pay off: {what}",
                self._aimed,
            )
            text = paid_off.format(count=self._aimed, what=text)
        is_attack = self.by and not (self._heals or self._condition)
        duel = self._filled(_("{who} against {whom}")) if is_attack else ""
        return KeyMoment(when, occasion, text, self._spell or duel)

    def _filled(self, text: str | Plural, **facts: str) -> str:
        if not isinstance(text, str):
            text = ngettext(*text, len(self.felled or self._targets))
        groups = {"whom": self._targets, "felled": self.felled, "raised": self._risen}
        facts |= {name: _named(self._fight, who) for name, who in groups.items()}
        return text.format(who=self._who, amount=self.amount, condition=self._condition, **facts)

    def _healing(self) -> str:
        if self._risen and not self.by:
            return _about(self._fight, self._risen, _ARE_BACK)
        if self._risen:
            return self._filled(_("{who} brings {raised} back into the fight."))
        if self.by:
            return self._filled(_("{who} heals {whom} by {amount}."))
        return self._filled(
            plural("{whom} regains {amount} hit points.", "{whom} regain {amount} hit points.")
        )

    def _harm(self) -> str:
        text: str | Plural
        if self._condition and self.felled and self.by:
            text = _("{who} fells {felled} with “{condition}”.")
        elif self._condition and self.felled:
            text = plural(
                "{felled} succumbs to “{condition}”.", "{felled} succumb to “{condition}”."
            )
        elif self._condition:
            text = _("“{condition}” deals {amount} to {whom}.")
        elif not self.by and self.felled:
            return _about(self._fight, self.felled, _GO_DOWN)
        elif not self.by:
            text = plural("{whom} takes {amount} damage.", "{whom} take {amount} damage in all.")
        elif not self.felled:
            text = _("{who} deals {amount} to {whom}.")
        elif set(self.felled) != set(self._targets):
            text = _("{who} deals {amount} to {whom} and fells {felled}.")
        else:
            return self.prevented() or self._filled(_("{who} fells {felled}."))
        return self._filled(text)

    def prevented(self) -> str:
        """The sentence for a turn that fells one who was still to do harm this round."""
        if len(self.felled) != 1 or self.turn is None:
            return ""
        turn = self._fight.combatants[self.felled[0]].turn
        if (action := turn.announcement) is None or turn.outcome or turn.interrupted:
            return ""
        if action.kind is Kind.SUSTAIN:
            text = _("{who} fells {felled} in the middle of {what}.")
        elif action.kind is not Kind.ATTACK or action.target is None:
            return ""
        elif action.target == self.by:
            text = _("{who} and {felled} go for each other. {who} is faster, and {felled} falls.")
        elif action.ranged:
            text = _("{who} fells {felled}, who was about to shoot at {target}.")
        else:
            text = _("{who} fells {felled}, who was about to attack {target}.")
        target = _named(self._fight, [action.target] if action.target else [])
        return self._filled(text, what=actions.what(action), target=target)


def _blows(step: list[Incident]) -> list[_Blow]:
    by_cause: dict[object, tuple[events.Damaged | events.Healed, list[Incident]]] = {}
    for incident in step:
        if isinstance(event := incident.event, events.Damaged | events.Healed):
            cause = type(event), event.by, event.condition
            by_cause.setdefault(cause, (event, []))[1].append(incident)
    return [_Blow(*each) for each in by_cause.values()]
