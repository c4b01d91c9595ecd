"""A fight's line of play in the notation, which plays back to the same state."""

from collections.abc import Iterator, Sequence

from ansage.history import corrections
from ansage.history.corrected_turns import actors, part_of
from ansage.history.entries import Begin
from ansage.history.history import History
from ansage.history.past import Past
from ansage.history.records import StepInserted, StepStruck
from ansage.history.step import Step
from ansage.language import _
from ansage.notation.writer import write
from ansage.rules import house_rules
from ansage.rules.calls import Note, SetHouseRule
from ansage.rules.command import Command
from ansage.rules.effects import Apply
from ansage.rules.events import Event, Overruled, PartyCalled, Rested
from ansage.rules.evolve import unfold
from ansage.rules.recall import recall, recall_turn


def fight_lines(history: History) -> Iterator[str]:
    """Every die and house rule gets a line, so later steps have other numbers than before."""
    numbers: dict[int, range] = {}
    """The lines that each step became."""
    written, round_ = 0, 1
    for step in history.in_play:
        if history.round_of(step) != round_:
            round_ = history.round_of(step)
            yield from ("", "# " + _("Round {number}").format(number=round_))
        lines = [] if _leaves_no_line(history, step) else list(_lines(history, step, numbers))
        numbers[step.number] = range(written + bool(lines), (written := written + len(lines)) + 1)
        is_ruling = any(isinstance(event, Overruled) for event in step.events)
        yield from (f"! {line}" if is_ruling else line for line in lines)


def _lines(history: History, step: Step, numbers: dict[int, range]) -> Iterator[str]:
    before = history.before(step)
    if step.number == 1:
        yield write(Begin(step.fight.title), before)
        for name in house_rules.NAMES:
            yield write(SetHouseRule(name, step.fight.rules.value(name)), before)
    elif isinstance(step.revision, StepStruck):
        yield f"strike {numbers[step.revision.step][0]}"
    elif isinstance(step.revision, StepInserted):
        then = history.past(step.number).before(step.number)
        [command] = recall(step.revision.events, then)
        yield f"insert {numbers[step.revision.step][-1]} {write(command, then)}"
    elif step.revision:
        number, past = step.revision.step, history.past(step.number)
        index, corrected = _corrected(past, number, step.replaced)
        entered = corrections.entered(history.past(step.number - 1), number)
        was, commands = entered[0], [each for each in entered if isinstance(each, Command)]
        loses_author = isinstance(was, Apply) and was.by and not getattr(corrected, "by", None)
        nobody = "?: " if loses_author else ""
        line = write(corrected, past.before(number), commands)
        yield f"correct {numbers[number][index]} {nobody}{line}"
    elif isinstance(step.events[0], PartyCalled):
        for event, then, _after in unfold(before, corrections.entered_part(step.events[1:])):
            yield from (write(command, then) for command in recall([event], then))
    else:
        for command in recall(step.events, before):
            if isinstance(command, Note) and command.about:
                command = Note(command.text, numbers[command.about][0])
            yield write(command, before)


def _leaves_no_line(history: History, step: Step) -> bool:
    """A rest for heroes who are not in the fight, or striking one."""
    if isinstance(step.revision, StepStruck):
        step = history.line[step.revision.step - 1]
    return any(isinstance(event, Rested) and not event.present for event in step.events)


def _corrected(past: Past, number: int, replaced: Sequence[Event]) -> tuple[int, Command | Begin]:
    """What the correction said, and for which of the step's lines."""
    said, entered = past.events(number), corrections.entered(past, number)
    if who := actors(said):
        changed = tuple(
            each for each in who if part_of(said, (each,)) != part_of(replaced, (each,))
        )
        return 0, recall_turn(part_of(said, changed or who), past.before(number), in_full=True)
    if isinstance(command := entered[0], Note):
        return 0, Note(command.text)
    # Of several dice rolled in one step, a correction changes one, if only in its total.
    changes = [old != new for old, new in zip(replaced, said, strict=False)]
    index = changes.index(True) if entered[1:] else 0
    return index, entered[index]
