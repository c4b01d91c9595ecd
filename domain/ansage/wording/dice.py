"""Abilities, counters, the two numbers and throws in words."""

from collections.abc import Iterator, Sequence

from ansage.language import _, ngettext
from ansage.rules.abilities import Ability, Counter, ListChange, Removed
from ansage.rules.dice import Dice
from ansage.rules.events import DiceThrown, TurnThrown
from ansage.rules.numbers import Number, judged
from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import ThrownBlow, successes
from ansage.rules.values import Id, Stance
from ansage.wording import terms


def counter(kept: Counter) -> str:
    return f"{kept.name} {kept.left}/{kept.most}"


def options(ability: Ability) -> Iterator[str]:
    """Such as "ranged", "6 dice", "2d4" and "3 Mana"."""
    if ability.ranged:
        yield _("ranged")
    if ability.rounds:
        yield terms.rounds(ability.rounds)
    if ability.strikes > 1:
        yield _("{count} blows").format(count=ability.strikes)
    if ability.dice:
        yield ngettext("{count} die", "{count} dice", ability.dice).format(count=ability.dice)
    if ability.damage or ability.heal:
        text = _("heals {amount}") if ability.heal else "{amount}"
        yield text.format(amount=terms.die(ability.damage or ability.heal))
    if ability.piercing:
        yield _("piercing")
    yield from terms.changes(ability.attacks_on, ability.dodges_on)
    if ability.stance is not Stance.NORMAL:
        yield terms.stance(ability.stance).lower()
    yield from (_("free: {action}").format(action=each) for each in ability.free)
    if ability.costs:
        yield f"{ability.costs} {ability.counter}"
    if ability.secret:
        yield _("secret")


def kept(change: ListChange) -> str:
    if isinstance(change, Removed):
        return _("without {name}").format(name=change.name)
    if isinstance(change, Counter):
        return counter(change)
    told = " · ".join(options(change))
    return f"{change.name} ({told})" if told else change.name


def how_it_comes_about(number: Number) -> str:
    """Such as "7 + 1 fog − 2 aim". Empty for the plain 7."""
    stance = "" if number.stance is Stance.NORMAL else f" {terms.stance(number.stance).lower()}"
    changes = (*number.changes, *([(_("aim"), -number.aim)] if number.aim else []))
    told = "".join(f" {'−' if by < 0 else '+'} {abs(by)} {cause}" for cause, by in changes)
    return f"{number.of_stance}{stance}{told}" if stance or told else ""


def count_of_successes(count: int) -> str:
    text = ngettext("{count} success", "{count} successes", count) if count else _("no success")
    return text.format(count=count)


def turn_thrown(after: Fight, thrower: Combatant) -> str:
    heals = bool(thrower.ability and thrower.ability.heal)
    announced = action.target if (action := thrower.turn.announcement) else None
    told = (_blow(after, each, heals, announced) for each in thrower.turn.throws)
    blows = "; ".join(map(", ".join, told))
    return _("{who} throws: {blows}.").format(who=thrower.name, blows=blows)


def crowd_thrown(before: Fight, thrown: Sequence[TurnThrown]) -> str:
    """Without their dice, which would fill the log."""
    hits = [judged(before, each.by, blow).hits for each in thrown for blow in each.blows]
    text = _("{who} throw: {hits} of {blows} blows hit.") if None not in hits else _("{who} throw.")
    who = terms.who(before.each(tuple(each.by for each in thrown)))
    return text.format(who=who, hits=hits.count(True), blows=len(hits))


def _blow(fight: Fight, thrown: ThrownBlow, heals: bool, announced: Id | None) -> Iterator[str]:
    blow, target = thrown.blow, fight.find(thrown.blow.target)
    if target and target.id != announced and thrown.dodge_successes is None:
        yield _("on {who}").format(who=target.name)
    if thrown.successes is not None:
        yield _pool(blow.dice, thrown.attacks_on)
    if target and thrown.dodge_successes is not None:
        text = _("{who} dodges with {pool}")
        yield text.format(who=target.name, pool=_pool(blow.dodge, thrown.dodges_on))
    if blow.amount:
        text = _("{amount} healed") if heals else _("{amount} damage")
        told = text.format(amount=thrown.amount)
        yield told if blow.amount.isdigit() else f"{told} ({terms.die(blow.amount)})"


def _pool(faces: tuple[int, ...], number: int) -> str:
    counted = count_of_successes(successes(faces, number))
    text = _("{successes} ({faces} against {number})")
    return text.format(successes=counted, faces=" ".join(map(str, faces)), number=number)


def dice_thrown(fight: Fight, event: DiceThrown) -> str:
    dice, thrower = Dice.read(event.dice), fight.find(event.by)
    if event.against is None:
        result = f"{dice.total} ({' '.join(map(str, dice.faces))})"
    else:
        result = _pool(dice.faces, event.against)
    text = _("{who} throws {dice}: {result}.") if thrower else _("A throw of {dice}: {result}.")
    who = thrower.name if thrower else ""
    return text.format(who=who, dice=terms.die(str(dice.unthrown)), result=result)
