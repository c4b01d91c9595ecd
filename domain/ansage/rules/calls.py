"""The GM's calls, which need no turn: standing, hiding, conditions and notes."""

from ansage.rules import commands as do
from ansage.rules import events as ev
from ansage.rules import limits
from ansage.rules import refusals as no
from ansage.rules.referee import named
from ansage.rules.state import Fight, ids


def declare(fight: Fight, command: do.Declare) -> ev.StandingDeclared:
    combatants = named(fight, command.who)
    who = ids(one for one in combatants if one.standing is not command.standing)
    if not who:
        raise no.AlreadyStanding(combatants[0].name, command.standing)
    return ev.StandingDeclared(who, command.standing)


def hide(fight: Fight, command: do.Hide) -> ev.Hid:
    combatants = named(fight, command.who)
    if all(one.hidden for one in combatants):
        raise no.AlreadyHidden(combatants[0].name)
    return ev.Hid(ids(one for one in combatants if not one.hidden))


def reveal(fight: Fight, command: do.Reveal) -> ev.Revealed:
    combatants = named(fight, command.who)
    if not any(one.hidden for one in combatants):
        raise no.NotHidden(combatants[0].name)
    return ev.Revealed(ids(one for one in combatants if one.hidden))


def mark(command: do.Mark) -> ev.ConditionMarked:
    rounds = None if command.rounds is None else limits.number(command.rounds, least=1)
    return ev.ConditionMarked(command.whom, _required(command.text, limits.NAME), rounds)


def unmark(fight: Fight, command: do.Unmark) -> ev.ConditionRemoved:
    one, text = fight.combatants[command.whom], limits.text(command.text, limits.NAME)
    for condition in one.conditions:
        if limits.key(condition.text) == limits.key(text):
            return ev.ConditionRemoved(one.id, condition.text)
    raise no.NoSuchCondition(one.name, text, tuple(each.text for each in one.conditions))


def note(command: do.Note) -> ev.Noted:
    return ev.Noted(_required(command.text, limits.TEXT), command.about)


def _required(typed: str, longest: int) -> str:
    text = limits.text(typed, longest)
    if not text:
        raise no.TextMissing
    return text
