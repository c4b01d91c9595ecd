"""Who is coming for whom: as arrows between the slots of a board, and in words."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from ansage.language import _
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Id, Ids, Kind, Phase
from ansage.translatable import plural
from ansage.views.board import Board
from ansage.wording import terms


class Arrow(Struct, frozen=True):
    """All attacks and aims that are still to come from one slot at another, or all its guards."""

    start: Id
    end: Id
    """Each the lead of a slot, on the timeline or the bench. Within one group, they are equal."""
    attackers: Ids
    targets: Ids
    """One for each attacker."""
    side: str
    """The attackers'."""
    is_guard: bool = False

    @property
    def count(self) -> int:
        return len(self.attackers)

    def concerns(self, who: Collection[Id | None]) -> bool:
        return any(each in who for each in (*self.attackers, *self.targets))


def arrows(board: Board) -> tuple[Arrow, ...]:
    """The fastest attackers' first. Whoever is down has no slot, and so no arrow."""
    slots = (*board.slots, *board.bench)
    leads = {member.id: slot.lead.id for slot in slots for member in slot.members if member.is_up}
    merged: dict[tuple[Id, Id, str, bool], dict[Id, Id]] = defaultdict(dict)
    for slot in board.slots:
        for member in slot.members:
            ward = guarded(board.shown, member)
            target = ward or threatened(board.shown, member)
            if target is not None and target in leads:
                merged[slot.lead.id, leads[target], member.side, bool(ward)][member.id] = target
    return tuple(
        Arrow(start, end, tuple(aims), tuple(aims.values()), side, is_guard)
        for (start, end, side, is_guard), aims in merged.items()
    )


def attackers(fight: Fight) -> dict[Id, list[Combatant]]:
    """For each who is threatened: those who are up, and whose attack or aim is still to come."""
    found = grouped(fight.cast, lambda each: threatened(fight, each))
    return {target: foes for target, foes in found.items() if target}


def threatened(fight: Fight, combatant: Combatant) -> Id | None:
    turn, action = combatant.turn, combatant.turn.announcement
    is_to_come = combatant.is_up and not (
        turn.outcome or turn.interrupted or fight.phase is Phase.ENDED
    )
    return action.target if action and action.kind.threatens and is_to_come else None


def target_of(combatant: Combatant) -> Id | None:
    action = combatant.turn.announcement or (combatant.sustained and combatant.sustained.action)
    return combatant.turn.target or (action.target if action else None)


def guarded(fight: Fight, combatant: Combatant) -> Id | None:
    """Whom it guards. That holds for the whole round, also after its turn."""
    action = combatant.turn.announcement
    if action and action.kind is Kind.GUARD and fight.phase is not Phase.ENDED:
        return action.target if combatant in fight.guards(action.target) else None
    return None


def warning(fight: Fight, targets: Sequence[Combatant]) -> str:
    """Such as "Threatened by Skeleton 1–3". Of several targets, each is named."""
    found = attackers(fight)
    if len(targets) == 1 and (foes := found.get(targets[0].id)):
        return _("Threatened by {who}").format(who=terms.who(foes))
    text = plural("{who} threatens {whom}", "{who} threaten {whom}")
    parts = (terms.said_of(found[e.id], text, whom=e.name) for e in targets if e.id in found)
    return "; ".join(parts)
