"""Going through a fight afterwards. All of it reads the fight with its corrections applied."""

from msgspec import Struct

from ansage.history.history import History
from ansage.history.records import StepInserted
from ansage.history.step import Past, Step
from ansage.language import _
from ansage.rules import order
from ansage.rules.events import ActionAnnounced, Noted
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Standing
from ansage.views import log
from ansage.views.secrets.state import for_players
from ansage.wording import actions, terms
from ansage.wording import events as wording

_MOST_TOLD = 4


class Remark(Struct, frozen=True):
    """A ruling, a correction, a note, or a run of undone steps."""

    kind: log.Highlight | None
    """None for undone steps."""
    step: int
    text: str
    original: str = ""
    undone: tuple[Step, ...] = ()
    """They once followed `step`."""


class Knowledge(Struct, frozen=True):
    """What the announcers could know when they spoke."""

    announcements: list[str]
    shouts: list[str]
    unknown: list[str]
    """Who had yet to announce."""


def hit_points(past: Past) -> dict[Id, list[tuple[int, int]]]:
    """For all who have hit points: the steps at which they changed, with the new value."""
    series: dict[Id, list[tuple[int, int]]] = {}
    for number in past.numbers:
        for combatant in past.after(number).cast:
            points = series.get(combatant.id)
            if combatant.hp is not None and not (points and points[-1][1] == combatant.hp):
                series.setdefault(combatant.id, []).append((number, combatant.hp))
    return series


def remarks(history: History) -> list[Remark]:
    past, found = history.past(), []
    for step in history.in_play:
        kind = log.highlight(history, step)
        if kind is log.Highlight.CORRECTION and step.revision:
            is_new = isinstance(step.revision, StepInserted)
            original = "" if is_new else log.sentence(history, past.step(step.revision.step))
            found.append(Remark(kind, step.number, log.sentence(history, step), original))
        elif kind is log.Highlight.RULING:
            found.append(Remark(kind, step.number, log.sentence(history, step)))
        elif kind is log.Highlight.NOTE and not past.is_deleted(step.number):
            note = past.events(step.number)[0]
            assert isinstance(note, Noted)
            found.append(Remark(kind, note.about or step.number, note.text))
        for run in _runs(history.all_undone_after(step)):
            told = "\n".join(log.sentence(history, each) for each in run[:_MOST_TOLD])
            told += "\n…" if run[_MOST_TOLD:] else ""
            found.append(Remark(None, step.number, told, undone=tuple(run)))
    return found


def _runs(steps: list[Step]) -> list[list[Step]]:
    """Steps that were entered one upon the other."""
    runs: list[list[Step]] = []
    for step in steps:
        if runs and runs[-1][-1].id == step.parent:
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def notes_on(history: History, number: int) -> list[str]:
    past = history.past()
    later = (past.events(each) for each in past.numbers[number:])
    first = (events[0] for events in later if events)
    return [event.text for event in first if isinstance(event, Noted) and event.about == number]


def knowledge(history: History, step: Step) -> Knowledge | None:
    """For an announcement, from what the table saw then. Players know nothing of the hidden."""
    event = next((each for each in step.events if isinstance(each, ActionAnnounced)), None)
    if event is None:
        return None
    fight = history.before(step)
    seen = for_players(fight) if fight.combatants[event.who[0]].profile.player else fight
    # What somebody announced before falling was heard all the same.
    present = (each for each in seen.cast if each.takes_part or each.turn.announcement)
    others = [each for each in order.slowest_first(present) if each.id not in event.who]
    alike: dict[tuple[int, object], list[Combatant]] = {}
    for combatant in sorted(others, key=lambda combatant: combatant.turn.announced_at):
        alike.setdefault((combatant.slot, combatant.turn.announcement), []).append(combatant)
    return Knowledge(
        [
            actions.intent(seen, actors, action)
            for actors in alike.values()
            if (action := actors[0].turn.announcement)
        ],
        heard_by(fight, event.who),
        [terms.who(actors) for actors in alike.values() if not actors[0].turn.announcement],
    )


def heard_by(fight: Fight, who: tuple[Id, ...]) -> list[str]:
    """This round's shouts that any of them understood."""
    understood = (shout for _at, shout in fight.shouts if set(shout.understood_by) & set(who))
    return [wording.shout(fight, shout) for shout in understood]


def carry_on(fight: Fight) -> list[tuple[Combatant, str]]:
    """The state to go on from: wounds, conditions, running spells, and who fell or fled."""
    standings = list(Standing)
    cast = sorted(
        fight.cast,
        key=lambda combatant: (not combatant.profile.player, standings.index(combatant.standing)),
    )
    return [(each, state_of(fight, each)) for each in cast]


def state_of(fight: Fight, combatant: Combatant) -> str:
    parts = [] if combatant.is_up else [terms.standing(combatant.standing)]
    if combatant.hp is not None:
        text = (
            _("unhurt, {most} HP")
            if combatant.hp == combatant.profile.hp
            else _("{left} of {most} HP")
        )
        parts.append(text.format(left=combatant.hp, most=combatant.profile.hp))
    parts += [terms.condition(fight, each) for each in combatant.conditions]
    if combatant.sustained:
        parts.append(actions.holding(fight, combatant))
    return " · ".join(parts) or terms.standing(combatant.standing)
