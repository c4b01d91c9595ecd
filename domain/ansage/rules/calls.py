"""The GM's calls, which need no turn: standing, hiding, conditions and notes."""

from ansage.rules import events as ev
from ansage.rules import limits
from ansage.rules.commands import Declare, Hide, Mark, Note, Reveal, Unmark
from ansage.rules.referee import named
from ansage.rules.refusals import (
    AlreadyHidden,
    AlreadyStanding,
    NoSuchCondition,
    NotHidden,
    TextMissing,
)
from ansage.rules.state import Fight, ids


def declare(fight: Fight, command: Declare) -> ev.StandingDeclared:
    combatants = named(fight, command.who)
    who = ids(combatant for combatant in combatants if combatant.standing is not command.standing)
    if not who:
        raise AlreadyStanding(combatants[0].name, command.standing)
    return ev.StandingDeclared(who, command.standing)


def hide(fight: Fight, command: Hide) -> ev.Hid:
    combatants = named(fight, command.who)
    if all(combatant.hidden for combatant in combatants):
        raise AlreadyHidden(combatants[0].name)
    return ev.Hid(ids(combatant for combatant in combatants if not combatant.hidden))


def reveal(fight: Fight, command: Reveal) -> ev.Revealed:
    combatants = named(fight, command.who)
    if not any(combatant.hidden for combatant in combatants):
        raise NotHidden(combatants[0].name)
    return ev.Revealed(ids(combatant for combatant in combatants if combatant.hidden))


def mark(command: Mark) -> ev.ConditionMarked:
    rounds = None if command.rounds is None else limits.number(command.rounds, least=1)
    return ev.ConditionMarked(command.whom, _required(command.text, limits.NAME), rounds)


def unmark(fight: Fight, command: Unmark) -> ev.ConditionRemoved:
    combatant, text = fight.combatants[command.whom], limits.text(command.text, limits.NAME)
    for condition in combatant.conditions:
        if limits.key(condition.text) == limits.key(text):
            return ev.ConditionRemoved(combatant.id, condition.text)
    raise NoSuchCondition(combatant.name, text, tuple(each.text for each in combatant.conditions))


def note(command: Note) -> ev.Noted:
    return ev.Noted(_required(command.text, limits.TEXT), command.about)


def _required(typed: str, longest: int) -> str:
    text = limits.text(typed, longest)
    if not text:
        raise TextMissing
    return text
