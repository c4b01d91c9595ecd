"""The moments in which somebody is hurt, felled or healed, as sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ansage.language import _, ngettext
from ansage.rules.events import Damaged, Healed
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Kind
from ansage.views.summary.moments import Moment, Occasion
from ansage.views.summary.unfolded_steps import Incident, UnfoldedStep
from ansage.wording import terms


def named(last: Fight, who: Iterable[Id]) -> str:
    """By the names that they have in the end, as everywhere in a summary."""
    return terms.who(last.each(tuple(sorted(set(who)))))


def hit_point_changes(unfolded: UnfoldedStep, last: Fight) -> list["HitPointChange"]:
    by_cause: dict[object, list[Incident]] = defaultdict(list)
    for incident in unfolded.incidents:
        if isinstance(event := incident.event, Damaged | Healed):
            by_cause[type(event), event.by, event.condition].append(incident)
    return [HitPointChange(unfolded, incidents, last) for incidents in by_cause.values()]


class HitPointChange:
    """All the damage, or all the healing, that one author or one condition does in a step."""

    def __init__(self, unfolded: UnfoldedStep, incidents: list[Incident], last: Fight) -> None:
        self._place, self._last, self._before = unfolded.place, last, incidents[0].before
        events = [each.event for each in incidents if isinstance(each.event, Damaged | Healed)]
        first = events[0]
        self.heals, self.by, self.condition = isinstance(first, Healed), first.by, first.condition
        self.targets = {each.whom for each in events}
        self.amount = sum(
            self._before.combatants[each.whom].loss(each)
            if isinstance(each, Damaged)
            else each.amount
            for each in events
        )
        self.felled = {fall.whom for fall in unfolded.falls if fall.damage in events}
        self._raised = {
            each
            for each in self.targets
            if unfolded.after.combatants[each].is_up and not self._before.combatants[each].is_up
        }
        self._turn = self._before.combatants[first.by].turn if first.by and first.in_turn else None

    def moment(self, occasion: Occasion | None = None) -> Moment | None:
        """Without an `occasion`, only if it has one of its own."""
        occasion = occasion or max(self._occasions(), key=lambda each: each.value, default=None)
        if occasion is None:
            return None
        text = self._healing() if self.heals else self._harm()
        if aimed := self._aimed():
            paid_off = ngettext(
                "{count} round of aiming pays off: {what}",
                "{count} rounds of aiming pay off: {what}",
                aimed,
            )
            text = paid_off.format(count=aimed, what=text)
        is_attack = self.by and not (self.heals or self.condition)
        duel = _("{who} against {whom}").format(**self._facts()) if is_attack else ""
        return Moment(self._place, occasion, text, self._spell() or duel)

    def _occasions(self) -> Iterator[Occasion]:
        for victim in self._last.each(tuple(self.felled)):
            yield weight_of_fall(victim)
            if not is_one_of_many(victim) and self._prevented():
                yield Occasion.CUT_SHORT
        if self._aimed():
            yield Occasion.AIM_PAID_OFF
        if self.heals and self._raised:
            yield Occasion.BACK_UP

    def _aimed(self) -> int:
        action = self._turn and self._turn.announcement
        is_shot = action and action.kind is Kind.ATTACK and self.amount and not self.heals
        return self._turn.rounds if self._turn and is_shot else 0

    def _spell(self) -> str:
        action = self._turn and self._turn.announcement
        if not (self.by and action and action.kind is Kind.SUSTAIN):
            return ""
        return _("{who}’s {what}").format(who=named(self._last, [self.by]), what=action.what)

    def _facts(self) -> dict[str, object]:
        return {
            "who": self._spell() or named(self._last, [self.by] if self.by else []),
            "whom": named(self._last, self.targets),
            "felled": named(self._last, self.felled),
            "raised": named(self._last, self._raised),
            "amount": self.amount,
            "condition": self.condition,
        }

    def _healing(self) -> str:
        if self._raised and self.by:
            text = _("{who} brings {raised} back into the fight.")
        elif self._raised:
            text = ngettext(
                "{raised} is back in the fight.",
                "{raised} are back in the fight.",
                len(self._raised),
            )
        elif self.by:
            text = _("{who} heals {whom} by {amount}.")
        else:
            text = ngettext(
                "{whom} regains {amount} hit points.",
                "{whom} regain {amount} hit points.",
                len(self.targets),
            )
        return text.format(**self._facts())

    def _harm(self) -> str:
        facts, count = self._facts(), len(self.felled or self.targets)
        if self.condition and self.felled and self.by:
            text = _("{who} fells {felled} with “{condition}”.")
        elif self.condition and self.felled:
            text = ngettext(
                "{felled} succumbs to “{condition}”.", "{felled} succumb to “{condition}”.", count
            )
        elif self.condition:
            text = _("“{condition}” deals {amount} to {whom}.")
        elif not self.by and self.felled:
            text = ngettext("{felled} goes down.", "{felled} go down.", count)
        elif not self.by:
            text = ngettext("{whom} takes {amount} damage.", "{whom} take {amount} damage.", count)
        elif not self.felled:
            text = _("{who} deals {amount} to {whom}.")
        elif self.felled != self.targets:
            text = _("{who} deals {amount} to {whom} and fells {felled}.")
        else:
            return self._prevented() or _("{who} fells {felled}.").format(**facts)
        return text.format(**facts)

    def _prevented(self) -> str:
        """The sentence for a turn that fells one who was still to do harm this round."""
        if len(self.felled) != 1 or self._turn is None:
            return ""
        (victim,) = self._before.each(tuple(self.felled))
        action = victim.turn.announcement
        if action is None or victim.turn.outcome or victim.turn.interrupted:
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
        target = named(self._last, [action.target] if action.target else [])
        return text.format(**self._facts(), what=action.what, target=target)


def weight_of_fall(victim: Combatant) -> Occasion:
    if victim.profile.player:
        return Occasion.HERO_FELL
    return Occasion.ONE_OF_MANY_FELL if is_one_of_many(victim) else Occasion.FELL


def is_one_of_many(combatant: Combatant) -> bool:
    """A member whose mates are unseen has no number for the players."""
    return bool(combatant.group and combatant.number)
