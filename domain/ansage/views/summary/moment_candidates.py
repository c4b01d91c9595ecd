"""Every moment of a fight that might be worth telling."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ansage.language import _, ngettext
from ansage.rules import events, order
from ansage.rules.profile import PARTY
from ansage.rules.state import Fight
from ansage.rules.values import Cause, Id, Ids, Kind, Lapse, Standing
from ansage.views.summary.hit_point_changes import (
    HitPointChange,
    hit_point_changes,
    named,
    weight_of_fall,
)
from ansage.views.summary.moments import Moment, Occasion
from ansage.views.summary.unfolded_steps import Incident, Place, UnfoldedStep
from ansage.wording import terms


def candidates(
    unfolded_steps: Sequence[UnfoldedStep], last: Fight, turning_point: Place | None
) -> Iterator[Moment]:
    tolls = _Tolls(last)
    for unfolded in unfolded_steps:
        struck = hit_point_changes(unfolded, last)
        tolls.follow(unfolded, struck)
        told = [
            Moment(unfolded.place, *found)
            for incident in unfolded.incidents
            for found in _of_incident(incident, unfolded, last)
        ]
        if unfolded.place == turning_point and struck:
            main = max(struck, key=lambda change: (len(change.felled), change.amount))
            struck.remove(main)
            yield from filter(None, [main.moment(Occasion.TURNING_POINT)])
        elif unfolded.place == turning_point:
            told[:1] = [replace(each, occasion=Occasion.TURNING_POINT) for each in told[:1]]
        yield from filter(None, (change.moment() for change in struck))
        yield from told
    yield from tolls.moments()


def _of_incident(
    incident: Incident, unfolded: UnfoldedStep, last: Fight
) -> Iterator[tuple[Occasion, str]]:
    before = incident.before
    match event := incident.event:
        case events.Surprised(who):
            text = ngettext(
                "{who} is caught by surprise.", "{who} are caught by surprise.", len(who)
            )
            yield Occasion.SURPRISE, text.format(who=named(last, who))
        case events.Delayed(who) if passed := _let_pass(who, before, incident.after):
            text = ngettext(
                "{who} delays and lets {others} go first.",
                "{who} delay and let {others} go first.",
                len(who),
            )
            yield Occasion.DELAY, text.format(who=named(last, who), others=named(last, passed))
        case events.Interrupted():
            yield from _loss(event, before, last)
        case events.Missed(_, by):
            turn = before.combatants[by].turn
            is_attack = turn.announcement and turn.announcement.kind is Kind.ATTACK
            if is_attack and turn.rounds and unfolded.after.combatants[by].turn.has_missed:
                text = _("{who} aims for {rounds}, and misses.")
                facts = {"who": named(last, [by]), "rounds": terms.rounds(turn.rounds)}
                yield Occasion.GATHERED_IN_VAIN, text.format(**facts)
        case events.ActionLapsed(who, Lapse.TARGET_DOWN):
            announced = (each.turn.announcement for each in before.each(who))
            targets = {action.target for action in announced if action and action.target}
            text = ngettext(
                "{who} comes too late: {target} is already down.",
                "{who} come too late: {target} is already down.",
                len(who),
            )
            if len(targets) == 1:
                facts = {"who": named(last, who), "target": named(last, targets)}
                yield Occasion.TOO_LATE, text.format(**facts)
        case events.StandingDeclared():
            yield from _standing(event, unfolded, before, last)


def _let_pass(who: Ids, before: Fight, after: Fight) -> list[Id]:
    was, now = (order.acting_rank(fight.combatants[who[0]]) for fight in (before, after))
    waiting = (each for each in order.yet_to_act(before) if each.id not in who)
    return [each.id for each in waiting if was < order.acting_rank(each) < now]


def _loss(event: events.Interrupted, before: Fight, last: Fight) -> Iterator[tuple[Occasion, str]]:
    action = before.combatants[event.whom].at_stake
    is_forced = event.cause in (Cause.GM, Cause.DAMAGE)
    if action is None or not (is_forced or event.rounds):
        return
    if action.kind is not Kind.AIM:
        forced = _("{who} is interrupted, and {what} comes to nothing.")
        text = forced if is_forced else _("{who} sustains {what} for {rounds} in vain.")
    elif not event.rounds:
        text = _("{who} is interrupted before taking aim.")
    else:
        forced = _("{who} is interrupted and loses {rounds} of aiming.")
        text = forced if is_forced else _("{who} aims for {rounds} in vain.")
    who, rounds = named(last, [event.whom]), terms.rounds(event.rounds)
    yield Occasion.GATHERED_IN_VAIN, text.format(who=who, what=action.what, rounds=rounds)


def _standing(
    event: events.StandingDeclared, unfolded: UnfoldedStep, before: Fight, last: Fight
) -> Iterator[tuple[Occasion, str]]:
    """What the GM declares. A fall or a rise that comes of hit points is told with their change."""
    by_hit_points = {fall.whom for fall in unfolded.falls if fall.damage}
    by_hit_points |= {
        each.event.whom for each in unfolded.incidents if isinstance(each.event, events.Healed)
    }
    who = [
        each
        for each in before.each(event.who)
        if each.is_up != (event.standing is Standing.UP) and each.id not in by_hit_points
    ]
    if not who:
        return
    count, names = len(who), named(last, (each.id for each in who))
    if event.standing is Standing.UP:
        text = ngettext("{raised} is back in the fight.", "{raised} are back in the fight.", count)
        yield Occasion.BACK_UP, text.format(raised=names)
    elif event.standing is Standing.DOWN:
        text = ngettext("{felled} goes down.", "{felled} go down.", count)
        yield max(map(weight_of_fall, who), key=lambda each: each.value), text.format(felled=names)
    elif any(each.side == PARTY for each in who):
        text = ngettext("{who} withdraws.", "{who} withdraw.", count)
        yield Occasion.GOT_AWAY, text.format(who=names)
    else:
        text = ngettext("{who} gets away.", "{who} get away.", count)
        yield Occasion.GOT_AWAY, text.format(who=names)


class _Tolls:
    """What each author's condition did in all, told where it was first marked."""

    def __init__(self, last: Fight) -> None:
        self._last = last
        self._marked: dict[tuple[Id | None, str], Place] = {}
        self._damage = Counter[tuple[Id | None, str]]()
        self._bearers: dict[tuple[Id | None, str], set[Id]] = defaultdict(set)

    def follow(self, unfolded: UnfoldedStep, struck: list[HitPointChange]) -> None:
        for incident in unfolded.incidents:
            if isinstance(event := incident.event, events.ConditionMarked) and event.damage:
                self._marked.setdefault((event.by, event.text), unfolded.place)
        for change in struck:
            if change.condition and not change.heals:
                self._marked.setdefault(cause := (change.by, change.condition), unfolded.place)
                self._damage[cause] += change.amount
                self._bearers[cause] |= change.targets

    def moments(self) -> Iterator[Moment]:
        for cause, amount in self._damage.most_common():
            by, condition = cause
            text = (
                _("{who} marks {whom} with “{condition}”: {amount} damage in all.")
                if by
                else _("“{condition}” deals {amount} in all to {whom}.")
            )
            who, whom = (
                named(self._last, [by] if by else []),
                named(self._last, self._bearers[cause]),
            )
            said = text.format(who=who, whom=whom, condition=condition, amount=amount)
            yield Moment(self._marked[cause], Occasion.CONDITION, said)
