"""A step analysed: who struck, who fell and who got up. Log, story and summary all start here."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import events
from ansage.rules.evolve import unfold
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids, Kind, Standing

_ROUNDS = attrgetter("rounds")


class Incident(Struct, frozen=True):
    event: events.Event
    before: Fight
    after: Fight

    @property
    def affected(self) -> Ids:
        """Those whose hit points or standing it can change."""
        if isinstance(event := self.event, events.Damaged | events.Healed):
            return (event.whom,)
        return event.who if isinstance(event, events.StandingDeclared | events.TraitsSet) else ()

    @property
    def fallen(self) -> Ids:
        down = (each for each in self.after.each(self.affected) if each.standing is Standing.DOWN)
        return tuple(each.id for each in down if self.before.combatants[each.id].is_up)

    @property
    def risen(self) -> Ids:
        up = (each for each in self.after.each(self.affected) if each.is_up)
        return tuple(each.id for each in up if not self.before.combatants[each.id].is_up)

    @property
    def amount(self) -> int:
        """The damage that got through the armour, or the healing."""
        if isinstance(event := self.event, events.Damaged):
            return self.before.combatants[event.whom].loss(event)
        return event.amount if isinstance(event, events.Healed) else 0

    @property
    def striker(self) -> Id | None:
        """Whose attack this is the hit or the miss of. Players may not know what was announced."""
        match self.event:
            case events.Missed(by=by) | events.Damaged(by=by, is_hit=True) if by:
                action = self.before.combatants[by].turn.announcement
                return by if action is None or action.kind is Kind.ATTACK else None
        return None


def incidents(before: Fight, step_events: Sequence[events.Event]) -> list[Incident]:
    """An attack counts once, as its hit or its miss, and a fall belongs to its blow."""
    found: list[Incident] = []
    for incident in (Incident(*each) for each in unfold(before, step_events)):
        if found and _is_result(incident.event, found[-1].event):
            found[-1] = replace(found[-1], after=incident.after)
        else:
            found.append(incident)
    strikers = {each.striker for each in found}
    for index, incident in enumerate(found):
        if isinstance(turn := incident.event, events.ActionCarriedOut):
            turn = max((each.counted(turn) for each in incident.before.each(turn.who)), key=_ROUNDS)
            others = tuple(each for each in turn.who if each not in strikers)
            found[index] = replace(incident, event=replace(turn, who=others))
    return found


def _is_result(event: events.Event, previous: events.Event) -> bool:
    """Players know no enemy's hit points, so they learn of its fall by an event of its own."""
    return (
        isinstance(event, events.StandingDeclared)
        and isinstance(previous, events.Damaged | events.Healed)
        and event.who == (previous.whom,)
    )
