"""A fight's line of play in the notation, which plays back to the same state."""

from collections.abc import Iterator

from ansage.history import corrections
from ansage.history.entries import Begin
from ansage.history.history import History
from ansage.history.records import StepStruck
from ansage.history.step import Step
from ansage.language import _
from ansage.notation.writer import write
from ansage.rules import house_rules
from ansage.rules.calls import Note, SetHouseRule
from ansage.rules.events import Overruled
from ansage.rules.recall import recall


def fight_lines(history: History) -> Iterator[str]:
    """Every die and house rule gets a line, so later steps have other numbers than before."""
    numbers: dict[int, int] = {}
    written, round_ = 0, 1
    for step in history.in_play:
        if step.round != round_:
            round_ = step.round
            yield from ("", "# " + _("Round {number}").format(number=round_))
        numbers[step.number] = written + 1
        for line in _lines(history, step, numbers):
            written += 1
            is_ruling = any(isinstance(event, Overruled) for event in step.events)
            yield f"! {line}" if is_ruling else line


def _lines(history: History, step: Step, numbers: dict[int, int]) -> Iterator[str]:
    before = history.before(step)
    if step.number == 1:
        yield write(Begin(step.fight.title), before)
        for name in house_rules.NAMES:
            yield write(SetHouseRule(name, step.fight.rules.value(name)), before)
    elif isinstance(step.revision, StepStruck):
        yield f"strike {numbers[step.revision.step]}"
    elif step.revision:
        number, past = step.revision.step, history.past(step.number)
        entered = corrections.entered(past, number)
        # Of several dice rolled in one step, a correction changes one, if only in its total.
        changes = [
            old != new for old, new in zip(step.replaced, step.revision.events, strict=False)
        ]
        index = changes.index(True) if entered[1:] else 0
        command = entered[index]
        if isinstance(command, Note):
            command = Note(command.text)
        yield f"correct {numbers[number] + index} {write(command, past.before(number))}"
    else:
        for command in recall(step.events, before):
            if isinstance(command, Note) and command.about:
                command = Note(command.text, numbers[command.about])
            yield write(command, before)
