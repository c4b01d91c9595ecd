"""From any entry to the change that it would make, without making it."""

from msgspec.structs import replace

from ansage.history import corrections, entries
from ansage.history.entries import Begin, Entry, Mending, Redo, Undo, UndoOrRedo
from ansage.history.history import HeadMove, History
from ansage.history.step import Step, round_start_after, round_start_before
from ansage.rules import limits
from ansage.rules.calls import Note, check_names
from ansage.rules.decide import decide, settle
from ansage.rules.dice import Throw
from ansage.rules.events import FightStarted
from ansage.rules.house_rules import HouseRules
from ansage.rules.joining import check_reserve


def plan(
    history: History,
    entry: Entry,
    throw: Throw,
    at: str,
    *,
    overrule: bool = False,
    rules: HouseRules | None = None,
) -> Step | HeadMove:
    """`Begin` gives the first step of a new history, with those house rules or else this one's."""
    if isinstance(entry, Begin):
        title = limits.text(entry.title, limits.TITLE)
        return History().draft(at, (FightStarted(title, (rules or history.fight.rules).values),))
    past = history.past()
    if isinstance(entry, UndoOrRedo):
        return HeadMove(at, history.head, _destination(history, entry))
    if isinstance(entry, Mending):
        revision, rulings = corrections.revise(past, entry, throw, overrule=overrule)
        draft = history.draft(at, (), revision)
        check_names(draft.fight)
        mended, place = history.past_until(draft), past.place_of(revision.step)
        if past.after(place).reserve or mended.after(place).reserve:
            for played in mended.played(since=place):
                check_reserve(played.before, played.events)
        return replace(draft, events=(*rulings, *settle(draft.fight)))
    if isinstance(entry, Note) and entry.about is not None:
        # Refuses a step that does not exist.
        past.step(entry.about)
    headcount = history.head.headcount
    events = decide(history.fight, entry, throw, overrule=overrule, headcount=headcount)
    return history.draft(at, events)


def _destination(history: History, entry: UndoOrRedo) -> Step:
    line, head = history.line, history.head.number
    match entry:
        case Undo(whole_round):
            number = round_start_before(line, head) if whole_round else head - 1
            if not number:
                raise entries.NoRoundToUndo if whole_round else entries.NothingToUndo
        case Redo(whole_round):
            if head == len(line):
                raise entries.NothingToRedo
            number = (round_start_after(line, head) or len(line)) if whole_round else head + 1
        case entries.ContinueFrom(step):
            number = history.past().step(step).number
            if number == head:
                raise entries.NothingToUndo
        case entries.BringBack(step_id):
            if step_id == history.head.id:
                raise entries.NothingToRedo
            return history.by_id(step_id)
    return line[number - 1]


def leaves_to_chance(history: History, entry: Entry) -> bool:
    """Whether it throws dice. A preview would then show other faces than the entry gets."""
    thrown: list[int] = []

    def throw(sides: int) -> int:
        thrown.append(sides)
        return 1

    plan(history, entry, throw, "", overrule=True)
    return bool(thrown)
