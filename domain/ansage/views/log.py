"""The log: a sentence a step as it was entered, with corrections as steps, and searches in it."""

from enum import Enum, auto

from msgspec import Struct

from ansage.history import corrections
from ansage.history.history import HeadMove, History
from ansage.history.records import StepDeleted, StepInserted
from ansage.history.step import Step
from ansage.language import _
from ansage.rules import events, order
from ansage.rules.state import Fight
from ansage.rules.values import Announcement, Id, Phase, mentioned
from ansage.translatable import plural
from ansage.wording import terms
from ansage.wording.effects import fall
from ansage.wording.events import sentences, tell


class Highlight(Enum):
    """What makes a step worth finding again."""

    SHOUT = auto()
    DELAY = auto()
    REVOKE = auto()
    FALL = auto()
    RULING = auto()
    NOTE = auto()
    CORRECTION = auto()


_HIGHLIGHTS: dict[type, Highlight] = {
    events.Overruled: Highlight.RULING,
    events.Shouted: Highlight.SHOUT,
    events.Delayed: Highlight.DELAY,
    events.Revoked: Highlight.REVOKE,
    events.Noted: Highlight.NOTE,
}
_FELLING = (events.Damaged, events.StandingDeclared, events.RoundBegan, events.TraitsSet)


class FoundStep(Struct, frozen=True):
    """A step, as a search lists it."""

    step_id: int
    number: int
    round: int
    sentence: str
    is_undone: bool


def sentence(history: History, step: Step) -> str:
    before = history.before(step)
    if step.revision is None:
        return tell(step.events, before)
    revision, past = step.revision, history.past_until(step)
    corrected = past.after(step.number - 1)
    text, then = _("Step {number} is corrected: {sentence}"), revision.step
    if isinstance(revision, StepDeleted):
        text = _("Step {number} is deleted.")
    elif isinstance(revision, StepInserted):
        text, then = _("Inserted after step {number}: {sentence}"), step.number
    said = tell(corrections.entered_part(revision.events), past.before(then))
    change = text.format(number=revision.step, sentence=said)
    present = (each for each in corrected.cast if each.id in before.combatants)
    changed = (each for each in present if each.is_up != before.combatants[each.id].is_up)
    falls = (fall((each,), each.standing) for each in changed)
    untold = (each for each in falls if f" {each}" not in change)
    return " ".join(filter(None, (change, *untold, tell(step.events, corrected))))


def is_preparation(step: Step) -> bool:
    """What is changed before the start is stored as a correction, but mends no slip."""
    return step.revision is not None and step.fight.is_prepared


def as_prepared(history: History, step: Step) -> str:
    """The sentence of a step in play, with what was changed in it before the start."""
    past = history.past()
    return tell(corrections.entered_part(past.events(step.number)), past.before(step.number))


def headline(history: History, step: Step) -> str:
    """The step's first sentence, short enough for a button."""
    if isinstance(step.revision, StepDeleted):
        return _("deleting step {number}").format(number=step.revision.step)
    if isinstance(step.revision, StepInserted):
        return _("insertion after step {number}").format(number=step.revision.step)
    if step.revision and isinstance(joined := step.revision.events[0], events.Joined):
        return _("new values for {name}").format(name=joined.profile.name)
    if step.revision and isinstance(named := step.revision.events[0], events.FightStarted):
        return _("the title “{title}”").format(title=terms.title(named.title))
    if step.revision:
        return _("correction of step {number}").format(number=step.revision.step)
    if (rolls := sum(isinstance(each, events.InitiativeRolled) for each in step.events)) > 1:
        return _("{count} rolls for initiative").format(count=rolls)
    said = sentences(step.events, history.before(step))
    return said[0][1].rstrip(".") if said else ""


def told(history: History, change: Step | HeadMove) -> str:
    """What an entry did, be it a step or a move of the head."""
    if isinstance(change, Step):
        return sentence(history, change)
    origin, to = change.origin, change.to
    if origin.parent == to.id:
        return _("Undone: {sentence}").format(sentence=sentence(history, origin))
    if to.parent == origin.id:
        return _("Redone: {sentence}").format(sentence=sentence(history, to))
    text = _("Now at step {number}, in round {round}.")
    return text.format(number=to.number, round=to.fight.last_round)


def up_next(fight: Fight) -> str:
    if not (current := order.current(fight)):
        return ""
    told = {
        Phase.INITIATIVE: plural("{who} has yet to roll.", "{who} have yet to roll."),
        Phase.ANNOUNCING: plural("{who} announces next.", "{who} announce next."),
        Phase.ACTING: plural("{who} acts next.", "{who} act next."),
    }
    return terms.said_of(current, told[fight.phase])


def highlight(history: History, step: Step) -> Highlight | None:
    if step.revision:
        return None if is_preparation(step) else Highlight.CORRECTION
    kinds = {type(event) for event in step.events}
    if found := next((mark for kind, mark in _HIGHLIGHTS.items() if kind in kinds), None):
        return found
    if kinds.isdisjoint(_FELLING):
        return None
    was_up = (each.id for each in history.before(step).cast if each.is_up)
    now = (step.fight.combatants[each] for each in was_up)
    return None if all(each.is_up or each.profile.reserve for each in now) else Highlight.FALL


def involves(step: Step, combatant: Id) -> bool:
    revised = (*step.replaced, *step.revision.events) if step.revision else ()
    return any(combatant in mentioned(event, witnesses=False) for event in (*step.events, *revised))


def fits(sentence: str, search: str) -> bool:
    """Every word must occur, in any order and any case."""
    folded = sentence.casefold()
    return all(word in folded for word in search.casefold().split())


def every_step(history: History) -> list[FoundStep]:
    """In the order entered, with those that were undone."""
    return [
        FoundStep(
            step.id,
            step.number,
            history.round_of(step),
            sentence(history, step),
            not history.is_in_play(step),
        )
        for step in history.steps
    ]


def announcements(history: History) -> list[Announcement]:
    """As they stand after corrections, the latest first."""
    past = history.past()
    happened = (event for number in reversed(past.numbers) for event in past.events(number))
    return [each.announcement for each in happened if isinstance(each, events.ActionAnnounced)]
