"""A fight's line of play in the notation, which plays back to the same state."""

from collections.abc import Iterator

from ansage.history import corrections
from ansage.history.entries import Begin
from ansage.history.history import History
from ansage.history.records import StepStruck
from ansage.history.step import Past, Step
from ansage.language import _
from ansage.notation.writer import write
from ansage.rules import events as ev
from ansage.rules import house_rules
from ansage.rules.calls import Note, SetHouseRule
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
            is_ruling = any(isinstance(event, ev.Overruled) for event in step.events)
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
        number, past = step.revision.step, Past(history.line, step)
        old = corrections.entered(history.past(step.number - 1), number)
        new = corrections.entered(past, number)
        # Of several dice rolled in one step, a correction changes one.
        index = next(
            (i for i, pair in enumerate(zip(old, new, strict=True)) if pair[0] != pair[1]), 0
        )
        command = new[index]
        if isinstance(command, Note):
            command = Note(command.text)
        yield f"correct {numbers[number] + index} {write(command, past.before(number))}"
    else:
        for command in recall(step.events, before):
            if isinstance(command, Note) and command.about:
                command = Note(command.text, numbers[command.about])
            yield write(command, before)
