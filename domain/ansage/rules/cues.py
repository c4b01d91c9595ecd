"""Reminders for the GM alone. Whether one is due follows from the state, so undo reaches it."""

from msgspec.structs import replace

from ansage.rules import limits
from ansage.rules.command import Command, Referee, named
from ansage.rules.events import CueDismissed, CueSet, Event
from ansage.rules.state import Cue, Fight, ids
from ansage.rules.values import Ids, Moment, Standing, refusal


class SetCue(Command, frozen=True):
    """Of several, one has to be hurt or complete, but all to fall."""

    recorded_as = CueSet
    text: str
    moment: Moment
    about: Ids = ()
    number: int = 0

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        if len(fight.cues) >= limits.CUES:
            raise TooManyCues(most=limits.CUES)
        about = () if self.moment is Moment.ROUND else ids(named(fight, self.about))
        least = {Moment.ROUND: 1, Moment.HP: -limits.NUMBER}.get(self.moment)
        number = 0 if least is None else limits.number(self.number, least)
        others = {each.slot for each in fight.everyone if each.id not in about}
        slots = tuple(sorted({each.slot for each in fight.each(about)} - others))
        return [CueSet(limits.required_text(self.text), self.moment, about, number, slots)]


class Dismiss(Command, frozen=True):
    """The due cue with this text, or without one all that are due."""

    recorded_as = CueDismissed
    works_after_the_end = True
    text: str = ""

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        event = CueDismissed(limits.text(self.text))
        if dismissed(fight, event.text) == fight.cues:
            raise NoCueDue
        return [event]


def added(fight: Fight, given: CueSet) -> tuple[Cue, ...]:
    # Those whom it was about may have been taken out of the fight.
    return (*fight.cues, Cue(given)) if given.about or given.moment is Moment.ROUND else fight.cues


def cued(fight: Fight) -> Fight:
    """A cue whose moment has come stays due."""
    cues = tuple(
        replace(cue, is_due=True) if not cue.is_due and _has_come(fight, cue.given) else cue
        for cue in fight.cues
    )
    return fight if cues == fight.cues else replace(fight, cues=cues)


def _has_come(fight: Fight, cue: CueSet) -> bool:
    present = [each for each in fight.watched(cue) if not each.profile.reserve]
    match cue.moment:
        case Moment.ROUND:
            has_come = fight.round >= cue.number
        case Moment.HP:
            has_come = any(each.hp is not None and each.hp <= cue.number for each in present)
        case Moment.DOWN:
            has_come = {each.standing for each in present} - {Standing.GONE} == {Standing.DOWN}
        case Moment.COMPLETES:
            has_come = any(each.turn.took_effect for each in present)
    return has_come and not fight.is_prepared


def dismissed(fight: Fight, text: str) -> tuple[Cue, ...]:
    return tuple(
        replace(cue, is_dismissed=True)
        if cue.is_due and limits.key(text) in ("", limits.key(cue.given.text))
        else cue
        for cue in fight.cues
    )


TooManyCues = refusal("A fight can hold {most} cues at most.")
NoCueDue = refusal("No such cue is due.")
