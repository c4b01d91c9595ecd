"""A fight's line of play in the notation, which plays back to the same state."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest

from msgspec.structs import replace

from ansage.history import corrections
from ansage.history.corrected_turns import actors, part_of
from ansage.history.entries import Begin
from ansage.history.history import History
from ansage.history.records import StepDeleted, StepInserted
from ansage.history.step import Past, Step
from ansage.notation.verbs import write
from ansage.rules import house_rules
from ansage.rules.calls import Declare, Note, SetHouseRule, SetTraits, Spend
from ansage.rules.command import Command, Referee
from ansage.rules.effects import Apply, Unmark
from ansage.rules.events import Event, Joined, Overruled, PartyCalled, Rested
from ansage.rules.evolve import unfold
from ansage.rules.joining import Join, Rest
from ansage.rules.limits import key
from ansage.rules.profile import HeroId
from ansage.rules.recall import recall, recall_turn
from ansage.rules.state import Fight, ids
from ansage.rules.values import Refusal
from ansage.wording import terms


def fight_file(fights: Iterable[History], rests: Sequence[Sequence[Rested]] = ()) -> Iterator[str]:
    """`rests` are those between the fights. Each follows a fight, for whoever missed that.

    Those after the last of several are for all, since no later joining tells of them.
    """
    known = dict[HeroId, str]()
    for index, history in enumerate(fights):
        lines, fight = list(fight_lines(history, known)), history.fight
        present = {each.hero: each.name for each in fight.everyone if each.hero}
        absent = {hero: name for hero, name in known.items() if hero not in present}
        due = [Rest.recall(each) for each in (rests[index] if rests else ())]
        for rested in rests[-1] if index and index + 2 == len(rests) else ():
            here = ids(each for each in fight.everyone if each.hero in rested.heroes)
            due.append(replace(Rest.recall(rested), present=here))
        for rest in (_among(absent, each) for each in due):
            lines += [write(rest, fight)] if rest.absent or rest.present else []
        yield ("\n" if index else "") + "\n".join(lines) + "\n"
        known |= present


def fight_lines(history: History, known: Mapping[HeroId, str] | None = None) -> Iterator[str]:
    """Every die and house rule gets a line, so later steps have other numbers than before.

    `known` has the heroes of the file's earlier fights, by the names that they had there.
    """
    known = known or {}
    numbers: dict[int, range] = {}
    """The lines that each step became. `stop - 1` is the last one up to it, even if it has none."""
    written, round_ = 0, 1
    for step in history.in_play:
        if history.round_of(step) != round_:
            round_ = history.round_of(step)
            yield from ("", "# " + terms.round_title(round_))
        lines = list(_lines(history, step, numbers, known))
        numbers[step.number] = range(written + 1, (written := written + len(lines)) + 1)
        is_ruling = any(isinstance(event, Overruled) for event in step.events)
        yield from (f"! {line.removeprefix('! ')}" if is_ruling else line for line in lines)


def _lines(
    history: History, step: Step, numbers: dict[int, range], known: Mapping[HeroId, str]
) -> Iterator[str]:
    before = history.before(step)
    if step.number == 1:
        yield write(Begin(step.fight.title), before)
        for name in house_rules.NAMES:
            yield write(SetHouseRule(name, step.fight.rules.value(name)), before)
    elif isinstance(step.revision, StepDeleted):
        yield from (f"delete {line}" for line in numbers[step.revision.step])
    elif isinstance(step.revision, StepInserted):
        then = history.past(step.number).before(step.number)
        [command] = recall(step.revision.events, then)
        yield f"insert {numbers[step.revision.step].stop - 1} {write(command, then)}"
    elif step.revision:
        number, past = step.revision.step, history.past(step.number)
        commands = corrections.with_dropped_marks(history.past(step.number - 1), number)
        was = next(iter(commands), None)
        for index, new in _corrected(past, number, step.replaced).items():
            loses_author = isinstance(was, Apply) and was.by and not getattr(new, "by", None)
            line = ("?: " if loses_author else "") + write(new, past.before(number), commands)
            own = numbers[number]
            yield f"correct {own[index]} {line}" if own else f"insert {own.stop - 1} {line}"
    elif isinstance(step.events[0], PartyCalled | Joined):
        for event, then, after in unfold(before, corrections.entered_part(step.events)):
            if isinstance(event, Joined):
                yield from _joining(event, then, after, known)
            else:
                yield from (write(command, then) for command in recall([event], then))
    elif isinstance(rest := step.events[0], Rested):
        if rest.present or known.keys() & set(rest.heroes):
            yield write(_among(known, Rest.recall(rest)), before)
    else:
        for command in recall(step.events, before):
            if isinstance(command, Note) and command.about:
                about = numbers[command.about]
                command = Note(command.text, min(about.start, about.stop - 1))
            if before.is_prepared and isinstance(command, Spend | Unmark | Declare):
                yield from _as_it_fits(command, before)
            else:
                yield write(command, before)


def _joining(
    event: Joined, before: Fight, after: Fight, known: Mapping[HeroId, str]
) -> Iterator[str]:
    """A hero who was renamed between two fights joins by the old name, to stay the same hero."""
    join, new = Join.recall(event), event.profile.name
    old = known.get(event.heroes[0], new) if len(event.heroes) == 1 else new
    if key(old) in (key(each.name) for each in after.everyone):
        yield write(join, before)
    else:
        yield write(replace(join, profile=replace(join.profile, name=old)), before)
        if key(old) != key(new):
            as_added = after.having([replace(after.combatants[event.who[0]], name=old)])
            yield write(SetTraits(event.who, {"name": new}), as_added)


def _among(known: Mapping[HeroId, str], rest: Rest) -> Rest:
    """The lines must play in any campaign, so they name no hero whom the file has not shown."""
    return replace(rest, absent=tuple(known[each] for each in rest.heroes if each in known))


def _as_it_fits(command: Command, before: Fight) -> Iterator[str]:
    """A prepared fight followed the party, so what was entered for a hero may no longer fit."""
    referee = Referee(overrule=True)
    with suppress(Refusal):
        command.decide(before, referee)
        yield ("! " if referee.rulings else "") + write(command, before)


def _corrected(past: Past, number: int, replaced: Sequence[Event]) -> dict[int, Command | Begin]:
    """What the correction said, for each of the step's lines that it changed or put back."""
    said, entered = past.events(number), corrections.entered(past, number)
    if who := actors(said):
        changed = tuple(
            each for each in who if part_of(said, (each,)) != part_of(replaced, (each,))
        )
        return {0: recall_turn(part_of(said, changed or who), past.before(number), in_full=True)}
    if isinstance(command := entered[0], Note):
        return {0: Note(command.text)}
    # A step with the dice of several has an event and a line for each.
    changes = [old != new for old, new in zip_longest(replaced, said)]
    return {index: each for index, each in enumerate(entered) if changes[index] or not entered[1:]}
