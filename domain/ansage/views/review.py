"""Going through a fight afterwards. All of it reads the fight with its corrections applied."""

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Past, Step
from ansage.language import _
from ansage.rules import order
from ansage.rules.events import ActionAnnounced, Noted
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Id, Phase, Standing
from ansage.views.secrets.state import for_players
from ansage.wording import actions, dice, terms
from ansage.wording import events as wording


class Knowledge(Struct, frozen=True):
    """What the announcers could know when they spoke."""

    announcements: list[str]
    shouts: list[str]
    unknown: list[str]
    """Who had yet to announce."""


class Portrait(Struct, frozen=True):
    """How somebody stands, or several of whom the same is said."""

    text: str
    health: float | None = None
    """The share of its hit points that is left."""
    is_out: bool = False


def hit_points(past: Past) -> dict[Id, list[tuple[int, int]]]:
    """For all who have hit points: the steps at which they changed, with the new value."""
    series: dict[Id, list[tuple[int, int]]] = {}
    for number in past.numbers:
        for combatant in past.after(number).cast:
            points = series.get(combatant.id)
            if combatant.hp is not None and not (points and points[-1][1] == combatant.hp):
                series.setdefault(combatant.id, []).append((number, combatant.hp))
    return series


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
    others.sort(key=lambda each: each.turn.announced_at)
    alike = grouped(others, lambda each: (each.slot, each.turn.announcement))
    return Knowledge(
        [actions.intent(seen, who, action) for (_slot, action), who in alike.items() if action],
        heard_by(fight, event.who),
        [terms.who(who) for (_slot, action), who in alike.items() if not action],
    )


def heard_by(fight: Fight, who: tuple[Id, ...]) -> list[str]:
    """This round's shouts that any of them understood."""
    understood = (shout for _at, shout in fight.shouts if set(shout.understood_by) & set(who))
    return [wording.shout(fight, shout) for shout in understood]


def as_left(fight: Fight, combatant: Combatant) -> Portrait:
    left, most, health = combatant.hp, combatant.profile.hp, None
    facts = [] if combatant.is_up else [terms.standing(combatant.standing)]
    if left is not None and most and combatant.standing is not Standing.DOWN:
        health = max(left, 0) / most
        facts.append(_("{left} of {most} HP").format(left=left, most=most))
    facts = facts or [_("Still standing")]
    facts += map(dice.counter, combatant.profile.counters if combatant.profile.player else ())
    for each in combatant.conditions if combatant.is_up or combatant.profile.player else ():
        if not (each.this_fight and fight.phase is Phase.ENDED):
            facts.append(terms.condition(fight, each))
    facts += [actions.holding(fight, combatant), _("hidden") if combatant.hidden else ""]
    return Portrait(" · ".join(filter(None, facts)), health, not combatant.is_up)
