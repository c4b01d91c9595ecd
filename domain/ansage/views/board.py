"""One moment of a fight, ready for display: live, in replay or on the players' screen."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise, takewhile
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.history import History
from ansage.history.step import Step
from ansage.rules import order
from ansage.rules.events import Damaged, RoundBegan
from ansage.rules.evolve import unfold
from ansage.rules.order import TieBreak
from ansage.rules.state import Combatant, Fight, grouped, ids
from ansage.rules.sustaining import hurt_by
from ansage.rules.values import Id, Ids, Phase
from ansage.views.involved import Involved, involved
from ansage.views.secrets.names import other_names
from ansage.views.secrets.state import at_step


class Slot(Struct, frozen=True):
    """Those who go together: a token on the timeline."""

    members: tuple[Combatant, ...]
    is_current: bool = False
    has_gone: bool = False
    tie: TieBreak | None = None
    """What put it before the next slot, if they are on the same number."""

    @property
    def lead(self) -> Combatant:
        return self.members[0]

    @property
    def name(self) -> str:
        """Of several members, their group's."""
        return self.lead.profile.name if self.members[1:] else self.lead.name


class Board(Struct, frozen=True):
    fight: Fight
    shown: Fight
    """The fight, or else the round just over: the GM is still narrating its outcomes."""
    step: int | None = None
    current: Ids = ()
    slots: tuple[Slot, ...] = ()
    """Fastest first."""
    bench: tuple[Slot, ...] = ()
    """Those who are up and have no number this round, such as the surprised."""
    rows: tuple[Combatant, ...] = ()
    shaken: Id | None = None
    """Just hurt while sustaining an action, where the house rules ask whether that broke it."""
    corrected: frozenset[Id] = frozenset()
    """In replay: those whose values a later correction changed."""
    involved: Involved | None = None
    """In replay: who acted in the step, and on whom."""
    players_names: Mapping[Id, str] = {}
    """For the GM: what the players call those whom they know by another name or number."""

    @property
    def on_turn(self) -> Ids:
        """Who announces or acts now. Rolling is nobody's turn."""
        is_playing = self.shown is self.fight and self.fight.phase is not Phase.INITIATIVE
        return self.current if is_playing else ()

    @property
    def lit(self) -> Ids:
        """Whoever is on turn, but in replay whoever acted."""
        return self.involved.actors if self.involved else self.on_turn

    @property
    def targets(self) -> Ids:
        return self.involved.targets if self.involved else ()

    @property
    def is_between_rounds(self) -> bool:
        return self.shown.phase is Phase.ACTING and not any(each.is_current for each in self.slots)


def board(history: History, step: Step | None = None, *, players: bool = False) -> Board:
    """What the table saw after that step, by default the head."""
    if not history.line:
        return Board(Fight(), Fight())
    step = step or history.head
    if players:
        public = board_of(at_step(history.past(), step))
        # A tie may have been decided by a delay made in hiding.
        return replace(public, slots=tuple(replace(each, tie=None) for each in public.slots))
    seen = replace(
        board_of(step.fight),
        step=step.number,
        shaken=shaken_by(history, step),
        players_names=other_names(step.fight),
    )
    if history.head.revisions.by_step and step is not history.head and history.is_in_play(step):
        known = history.past().after(step.number)
        known = known if seen.shown is seen.fight else round_just_over(known)
        return replace(seen, corrected=_differing(seen.shown, known))
    return seen


def replayed(history: History, step: Step) -> Board:
    """With who acted on whom. Those whom the step took out keep their slots, to be pointed at."""
    seen, before = board(history, step), history.before(step)
    marks = involved(step, before)
    struck = (each for each in seen.shown.each(marks.targets) if each.turn.rolled is not None)
    felled = grouped((each for each in struck if not each.is_up), attrgetter("slot"))
    kept = (Slot(tuple(members), has_gone=True) for members in felled.values())
    slots = sorted((*seen.slots, *kept), key=lambda slot: order.acting_rank(slot.lead))
    return replace(seen, involved=marks, slots=tuple(slots) if felled else seen.slots)


def board_of(fight: Fight, *, lingers: bool = True) -> Board:
    """It `lingers` on the round just over until the next has its first entry."""
    shown = on_show(fight) if lingers else fight
    current, rows = ids(order.current(fight)), rows_of(shown)
    playing = takewhile(lambda each: each.takes_part, rows)
    runs = [tuple(run) for _rank, run in groupby(playing, key=order.acting_rank)]
    ties = [_tie(ahead[0], behind[0]) for ahead, behind in pairwise(runs)]
    due = set(current if shown is fight else ())
    slots = tuple(
        Slot(run, any(each.id in due for each in run), _has_gone(shown.phase, run), tie)
        for run, tie in zip(runs, [*ties, None], strict=False)
    )
    idle = (each for each in rows if _sits_out(shown.phase, each))
    bench = tuple(Slot(tuple(run)) for _slot, run in groupby(idle, attrgetter("slot")))
    return Board(fight, shown, current=current, slots=slots, bench=bench, rows=rows)


def on_show(fight: Fight) -> Fight:
    is_under_way = fight.round == 1 or fight.phase is Phase.ACTING or fight.has_round_begun
    return fight if is_under_way else round_just_over(fight)


def rows_of(shown: Fight) -> tuple[Combatant, ...]:
    """Those who take part in the order of acting, then the others, with the fallen last."""
    others = (each for each in shown.cast if not each.takes_part)
    return (*order.act_order(shown), *sorted(others, key=lambda each: not each.is_up))


def round_just_over(fight: Fight) -> Fight:
    finished = fight.having(replace(each, turn=each.last_turn) for each in fight.cast)
    phase = Phase.ENDED if fight.phase is Phase.ENDED else Phase.ACTING
    return replace(finished, round=fight.round - 1, phase=phase)


def alike(rows: Iterable[Combatant]) -> list[tuple[Combatant, ...]]:
    """With the members of a group who do the same put together."""

    def sort(each: Combatant) -> object:
        turn, profile = each.turn, each.profile
        doing = (turn.initiative, turn.announcement, turn.skipped, turn.surprised, each.sustained)
        kind = (each.slot, each.is_numbered or each.id, each.side, profile.armour, profile.place)
        return kind, each.standing, each.is_up and doing

    return list(map(tuple, grouped(rows, sort).values()))


def _tie(ahead: Combatant, behind: Combatant) -> TieBreak | None:
    """A turn taken out of order is listed where it was played, and no tie decided that."""
    is_tie = ahead.turn.initiative == behind.turn.initiative
    is_in_order = is_tie and order.acting_rank(ahead) < order.acting_rank(behind)
    return order.tie_break(ahead, behind) if is_in_order else None


def _sits_out(phase: Phase, combatant: Combatant) -> bool:
    has_no_number = combatant.turn.rolled is None and combatant.is_up
    return has_no_number and (combatant.turn.surprised or phase in (Phase.ANNOUNCING, Phase.ACTING))


def _has_gone(phase: Phase, slot: tuple[Combatant, ...]) -> bool:
    if phase is Phase.ANNOUNCING:
        return all(each.turn.announced_at for each in slot)
    return all(each.turn.acted_at for each in slot)


def shaken_by(history: History, step: Step) -> Id | None:
    can_hurt = any(isinstance(event, Damaged | RoundBegan) for event in step.events)
    if step.revision or not can_hurt or step.fight.rules.damage_interrupts != "ask":
        return None
    hurt = (
        whom
        for event, before, _after in unfold(history.before(step), step.events)
        for whom in hurt_by(before, [event])
    )
    return next((whom for whom in hurt if step.fight.combatants[whom].at_stake), None)


def _differing(seen: Fight, known: Fight) -> frozenset[Id]:
    changed = (each for each in seen.cast if _values(each) != _values(known.find(each.id)))
    shouts = {shout for _at, shout in seen.shouts} ^ {shout for _at, shout in known.shouts}
    return frozenset((*ids(changed), *(shout.by for shout in shouts)))


def _values(combatant: Combatant | None) -> tuple[object, ...]:
    if combatant is None:
        return ()
    turn = combatant.turn
    played = turn.initiative, turn.announcement, turn.effects, turn.outcome
    return combatant.profile, combatant.hp, combatant.extra_hp, combatant.conditions, played
