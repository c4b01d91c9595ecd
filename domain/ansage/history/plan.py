"""From any order to the change that it would make, without making it."""

from ansage.history import corrections, rounds
from ansage.history import refusals as no
from ansage.history.entries import (
    Begin,
    BringBack,
    ContinueFrom,
    Correct,
    Order,
    Redo,
    Strike,
    Travel,
    Undo,
)
from ansage.history.history import History, Jump
from ansage.history.step import Step
from ansage.rules import limits
from ansage.rules.commands import Note
from ansage.rules.decide import decide
from ansage.rules.dice import Throw
from ansage.rules.events import FightStarted
from ansage.rules.settle import settle


def plan(
    history: History, order: Order, throw: Throw, at: str, *, overrule: bool = False
) -> Step | Jump:
    """`Begin` gives the first step of a new history, which inherits this one's house rules."""
    if isinstance(order, Begin):
        title = limits.text(order.title, limits.TITLE)
        return History().draft(at, (FightStarted(title, history.fight.rules),))
    account = history.account()
    if isinstance(order, Travel):
        return Jump(at, history.head, destination(history, order))
    if isinstance(order, Correct | Strike):
        rewrite, rulings = corrections.revise(account, order, overrule=overrule)
        return history.draft(at, (*rulings, *settle(rewrite.fights[-1])), rewrite)
    if isinstance(order, Note) and order.about is not None:
        account.step(order.about)
    return history.draft(at, decide(history.fight, order, throw, overrule=overrule))


def destination(history: History, order: Travel) -> Step:
    line, head = history.line, history.head.number
    match order:
        case Undo(whole_round):
            number = rounds.start_before(line, head) if whole_round else head - 1
            if not number:
                raise no.NoRoundToUndo if whole_round else no.NothingToUndo
        case Redo(whole_round):
            if head == len(line):
                raise no.NothingToRedo
            number = (rounds.start_after(line, head) or len(line)) if whole_round else head + 1
        case ContinueFrom(step):
            number = history.account().step(step).number
            if number == head:
                raise no.NothingToUndo
        case BringBack(step_id):
            if step_id == history.head.id:
                raise no.NothingToRedo
            return history.by_id(step_id)
    return line[number - 1]
