"""From a command to its events, and what then follows by itself: losses, a new phase or round."""

from collections.abc import Sequence

from ansage.rules import initiative, order, sustaining
from ansage.rules.command import Command, FightIsOver, Referee
from ansage.rules.dice import Throw
from ansage.rules.events import ActingBegan, AnnouncingBegan, Event, RoundBegan
from ansage.rules.evolve import fold, recurring
from ansage.rules.joining import check_reserve
from ansage.rules.state import Fight
from ansage.rules.values import Cause, Phase


def decide(
    fight: Fight, command: Command, throw: Throw, *, overrule: bool = False, headcount: int
) -> tuple[Event, ...]:
    """All events of one step: what was asked for, any rulings, and what follows by itself."""
    if fight.phase is Phase.ENDED and not command.works_after_the_end:
        raise FightIsOver
    referee = Referee(overrule=overrule, throw=throw, headcount=headcount)
    events = (*command.decide(fight, referee), *referee.rulings)
    check_reserve(fight, events)
    return (*events, *settle(fold(fight, events)))


def settle(fight: Fight) -> list[Event]:
    events: list[Event] = []
    while due := _due(fight):
        events += due
        fight = fold(fight, due)
    return events


def next_phase(fight: Fight) -> AnnouncingBegan | ActingBegan | RoundBegan | None:
    match fight.phase:
        case Phase.INITIATIVE if not order.yet_to_roll(fight) and order.yet_to_act(fight):
            return AnnouncingBegan()
        case Phase.ANNOUNCING if not order.yet_to_announce(fight):
            return ActingBegan()
        case Phase.ACTING | Phase.INITIATIVE if _is_round_over(fight):
            return RoundBegan(fight.round + 1, keeps_initiative=fight.rules.reroll == "once")
    return None


def _due(fight: Fight) -> Sequence[Event]:
    if fight.phase is Phase.ENDED:
        return []
    fallen = (each for each in fight.cast if not each.is_up)
    if due := sustaining.losses(fallen, Cause.FELL) or initiative.reinforcements(fight):
        return due
    change = next_phase(fight)
    if isinstance(change, RoundBegan):
        return [change, *sustaining.lost_to_damage(fight, recurring(fight))]
    return [change] if change else []


def _is_round_over(fight: Fight) -> bool:
    """Also where only the surprised are left to play it."""
    if fight.phase is Phase.ACTING:
        return not order.yet_to_act(fight)
    return not order.yet_to_roll(fight) and any(each.is_up for each in fight.cast)
