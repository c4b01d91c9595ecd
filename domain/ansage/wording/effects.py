"""Effects in words. Those that are alike but for their target or author share a sentence."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.language import _, ngettext, pgettext
from ansage.rules.dice import Dice
from ansage.rules.effects import Effect, events_of
from ansage.rules.events import ConditionMarked, Damaged, EffectEvent, Healed, Missed
from ansage.rules.evolve import evolve
from ansage.rules.state import Combatant, Condition, Fight, ids
from ansage.rules.turn import TurnEffect
from ansage.rules.values import EffectKind, Id, Kind, Standing
from ansage.translatable import Plural, plural
from ansage.wording import terms


class Clause(Struct, frozen=True):
    wording: Plural
    """Agrees with `who` where it names them, and else with `whom`."""
    who: tuple[Combatant, ...]
    whom: tuple[Combatant, ...]
    facts: dict[str, object]
    brackets: tuple[str, ...] = ()
    standing: Standing | None = None
    """The targets', if the effect changed it."""

    def joined(self, other: "Clause") -> "Clause | None":
        if replace(other, who=self.who, whom=self.whom) != self:
            return None
        is_miss = self.wording in _MISSES
        if ids(self.who) == ids(other.who) and not _overlap(self.whom, other.whom):
            return replace(self, whom=self.whom + other.whom) if self.whom and other.whom else None
        if ids(self.whom) == ids(other.whom) and is_miss and not _overlap(self.who, other.who):
            return replace(self, who=self.who + other.who)
        return None

    def sentence(self) -> str:
        subjects = self.who if self.wording[0].startswith("{who}") else self.whom
        text = ngettext(*self.wording, len(subjects))
        facts = {"who": terms.who(self.who), "whom": terms.who(self.whom), **self.facts}
        if len(self.whom) > 1 and "amount" in facts:
            facts["amount"] = pgettext("for each of several", "{amount}").format(**facts)
        said = text.format(**facts)
        said = f"{said} ({', '.join(self.brackets)})." if self.brackets else f"{said}."
        return f"{said} {fall(self.whom, self.standing)}" if self.standing else said


_MISSES = (plural("{who} misses", "{who} miss"), plural("{who} misses {whom}", "{who} miss {whom}"))


def clause(event: EffectEvent, before: Fight, after: Fight) -> Clause:
    author, was, target = before.find(event.by), before.find(event.whom), after.find(event.whom)
    who, whom = (author,) if author else (), (target,) if target else ()
    aim = list(_aim(author)) if isinstance(event, Missed) or getattr(event, "is_hit", False) else []
    if isinstance(event, Missed) or not (was and target):
        return Clause(_MISSES[bool(whom)], who, whom, {}, tuple(aim))
    if isinstance(event, ConditionMarked):
        marked = target.condition(event.text) or Condition(event.text)
        thrown = (terms.die(event.dice),) if event.dice else ()
        wording = plural("{whom} is marked: {condition}", "{whom} are marked: {condition}")
        if author:
            wording = plural("{who} marks {whom}: {condition}", "{who} mark {whom}: {condition}")
        return Clause(wording, who, whom, {"condition": terms.condition(after, marked)}, thrown)
    amount = was.loss(event) if isinstance(event, Damaged) else event.amount
    brackets = [*aim, *_sources(event, author), *_sum(event.amount, amount), *_points(was, target)]
    standing = None if was.standing is target.standing else target.standing
    facts: dict[str, object] = {"amount": amount, "condition": event.condition}
    return Clause(_wound(event, author), who, whom, facts, tuple(brackets), standing)


def fall(who: tuple[Combatant, ...], standing: Standing) -> str:
    rises = plural("{who} is back on their feet.", "{who} are back on their feet.")
    falls = plural("{who} goes down.", "{who} go down.")
    return terms.said_of(who, rises if standing is Standing.UP else falls)


def summary(effects: tuple[TurnEffect, ...]) -> str:
    """What a turn did, short enough for a cell: "30 damage, Stunned"."""

    def total(*kinds: EffectKind) -> list[int]:
        amounts = [effect.amount for effect in effects if effect.kind in kinds]
        return [sum(amounts)] if amounts else []

    damage = total(EffectKind.HIT, EffectKind.DAMAGE)
    dealt = [_("{amount} damage").format(amount=each) for each in damage]
    missed = [_("Missed")] if total(EffectKind.MISS) and not total(EffectKind.HIT) else []
    healed = [_("{amount} healed").format(amount=each) for each in total(EffectKind.HEAL)]
    marked = dict.fromkeys(effect.text for effect in effects if effect.text)
    return ", ".join([*missed, *dealt, *healed, *marked])


class Forecast(Struct, frozen=True):
    """A line of a preview: "Orc 1 and 2", "11 − 2 armour", "14 → 5"."""

    whom: str
    cause: str
    result: str
    is_fall: bool


def forecast(fight: Fight, effects: Iterable[Effect], by: Id | None) -> list[list[Forecast]]:
    """What each effect would do, after those before it. Targets who fare alike share a line."""
    told = []
    for effect in effects:
        if isinstance(dice := getattr(effect, "amount", 0), Dice) and not dice.is_thrown:
            whom, text = terms.who(fight.each(effect.targets)), _("thrown when you confirm")
            told.append([Forecast(whom, terms.die(str(dice)), text, is_fall=False)])
            continue
        alike: dict[Forecast, list[Combatant]] = {}
        for event in events_of(fight, [effect], by):
            was, fight = fight.find(event.whom), evolve(fight, event)
            alike.setdefault(_forecast(event, was, fight), []).extend([was] if was else [])
        told.append([replace(line, whom=terms.who(whom)) for line, whom in alike.items()])
    return told


def _forecast(event: EffectEvent, was: Combatant | None, after: Fight) -> Forecast:
    if isinstance(event, Missed) or was is None:
        return Forecast("", _("Missed"), "", is_fall=False)
    target = after.combatants[was.id]
    if isinstance(event, ConditionMarked):
        marked = target.condition(event.text) or Condition(event.text)
        return Forecast("", terms.condition(after, marked), "", is_fall=False)
    if isinstance(event, Healed):
        cause = _("{amount} healed").format(amount=event.amount)
    else:
        plain = _("{amount} damage").format(amount=event.amount)
        cause = next(_sum(event.amount, was.loss(event)), plain)
    standing = [] if was.standing is target.standing else [terms.standing(target.standing)]
    result = ", ".join([*_points(was, target), *(each[0].lower() + each[1:] for each in standing)])
    return Forecast("", cause, result, was.is_up and not target.is_up)


def _wound(event: Damaged | Healed, author: Combatant | None) -> Plural:
    if isinstance(event, Healed):
        if event.condition:
            return plural(
                "{whom} regains {amount} from “{condition}”",
                "{whom} regain {amount} from “{condition}”",
            )
        if author:
            return plural("{who} heals {whom} by {amount}", "{who} heal {whom} by {amount}")
        return plural("{whom} is healed by {amount}", "{whom} are healed by {amount}")
    if event.condition:
        return plural(
            "{whom} takes {amount} damage from “{condition}”",
            "{whom} take {amount} damage from “{condition}”",
        )
    if not author:
        return plural("{whom} takes {amount} damage", "{whom} take {amount} damage")
    if event.is_hit:
        return plural("{who} hits {whom} for {amount}", "{who} hit {whom} for {amount}")
    return plural("{who} deals {amount} damage to {whom}", "{who} deal {amount} damage to {whom}")


def _aim(author: Combatant | None) -> Iterator[str]:
    action = author and author.turn.announcement
    if author and action and action.kind is Kind.ATTACK and author.turn.rounds:
        yield _("aimed {rounds}").format(rounds=terms.rounds(author.turn.rounds))


def _sources(event: Damaged | Healed, author: Combatant | None) -> Iterator[str]:
    if event.condition and author:
        yield _("caused by {who}").format(who=author.name)
    yield from filter(None, [terms.die(event.dice)])
    if isinstance(event, Damaged) and event.piercing:
        yield _("piercing")


def _sum(entered: int, amount: int) -> Iterator[str]:
    if entered and not amount:
        yield _("armour takes all {amount}").format(amount=entered)
    elif amount != entered:
        yield _("{amount} − {armour} armour").format(amount=entered, armour=entered - amount)


def _points(was: Combatant, target: Combatant) -> Iterator[str]:
    if was.extra_hp != target.extra_hp:
        yield _("extra {old} → {new}").format(old=was.extra_hp, new=target.extra_hp)
    if target.hp is not None and (was.hp != target.hp or was.extra_hp == target.extra_hp):
        yield f"{was.hp} → {target.hp}"


def _overlap(some: tuple[Combatant, ...], others: tuple[Combatant, ...]) -> bool:
    return not set(ids(some)).isdisjoint(ids(others))
