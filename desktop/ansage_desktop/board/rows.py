"""What each row of the board says."""

from enum import Enum, auto

from msgspec import Struct

from ansage.language import _
from ansage.rules import acting
from ansage.rules.state import Combatant
from ansage.rules.values import Id, Lapse, Outcome, Phase, Stance
from ansage.views.board import Board, target_of, threats
from ansage.wording import actions, terms

STANCE_SIGNS = {Stance.NORMAL: "●", Stance.OFFENSIVE: "▲", Stance.DEFENSIVE: "▼"}


class Tone(Enum):
    PLAIN = auto()
    NOW = auto()
    WARNING = auto()


class Row(Struct, frozen=True):
    initiative: str
    name: str
    player: bool
    hidden: bool
    tags: tuple[str, ...]
    hit_points: tuple[int, int] | None
    stance: str
    announced: str
    is_forfeited: bool
    status: str
    tone: Tone
    is_current: bool
    joins: tuple[bool, bool]
    """Whether its highlight is one with that of the row above, and with that below."""
    is_faded: bool
    is_selected: bool
    relation: str
    """To the selected combatant."""
    is_corrected: bool

    def spoken(self) -> str:
        """The row in one line, for tooltips and screen readers."""
        points = self.hit_points and _("{left} of {most} HP").format(
            left=self.hit_points[0], most=self.hit_points[1]
        )
        parts = (self.name, self.initiative, *self.tags, points, self.stance[2:], self.announced)
        return " · ".join(part for part in (*parts, self.status) if part)


def row_at(board: Board, index: int, selection: Id | None) -> Row:
    combatant, fight = board.rows[index], board.shown
    turn, stance = combatant.turn, combatant.turn.stance
    is_current = (
        combatant.id in board.current
        and fight is board.fight
        and fight.phase is not Phase.INITIATIVE
    )
    above = board.rows[index - 1] if index else None
    below = board.rows[index + 1] if index + 1 < len(board.rows) else None
    up, down = (is_current and bool(each and each.id in board.current) for each in (above, below))
    number = str(turn.initiative) if combatant.takes_part else "–"
    shares = above and above.slot == combatant.slot and above.turn.initiative == turn.initiative
    status, tone = _status(board, combatant, is_current)
    return Row(
        initiative="" if shares and combatant.takes_part else number,
        name=combatant.name,
        player=combatant.profile.player,
        hidden=combatant.hidden,
        tags=terms.tags(board.fight, combatant),
        hit_points=None
        if combatant.hp is None or not combatant.profile.hp
        else (combatant.hp, combatant.profile.hp),
        stance=f"{STANCE_SIGNS[stance]} {terms.stance(stance)}  {stance.attack} / {stance.dodge}"
        if combatant.is_up
        else "",
        announced=actions.announced(fight, combatant),
        is_forfeited=turn.outcome in (Outcome.REVOKED, Outcome.LAPSED) or turn.interrupted,
        status=status,
        tone=tone,
        is_current=is_current,
        joins=(up, down),
        is_faded=not combatant.is_up or (bool(turn.outcome) and not board.is_between_rounds),
        is_selected=combatant.id == selection,
        relation=_relation(board, combatant, selection),
        is_corrected=combatant.id in board.corrected,
    )


def _status(board: Board, combatant: Combatant, is_current: bool) -> tuple[str, Tone]:
    turn, fight = combatant.turn, board.shown
    if not combatant.is_up:
        return terms.standing(combatant.standing), Tone.PLAIN
    if turn.came_off:
        return f"✓ {actions.outcome(turn)}", Tone.PLAIN
    if turn.outcome:
        return f"✗ {actions.outcome(turn)}", Tone.WARNING
    if fight.phase is Phase.ENDED or turn.acted_at:
        return "", Tone.PLAIN
    warnings = {
        Lapse.TARGET_DOWN: _("Target down"),
        Lapse.TARGET_GONE: _("Target gone"),
        Lapse.INTERRUPTED: _("Interrupted"),
    }
    if (lapse := acting.looming_lapse(fight, combatant)) in warnings:
        return f"⚠ {warnings[lapse]}", Tone.WARNING
    if is_current:
        return _("Now"), Tone.NOW
    if turn.rolled is None:
        return _("Next round") if fight.phase is Phase.ACTING else _("Has to roll"), Tone.PLAIN
    if turn.delayed_to is not None:
        return _("Delayed from {number}").format(number=turn.rolled), Tone.PLAIN
    tie = next((each.tie for each in board.slots if each.lead is combatant), None)
    return _("Tie: {why}").format(why=terms.tie_break(tie)) if tie else "", Tone.PLAIN


def _relation(board: Board, combatant: Combatant, selection: Id | None) -> str:
    if selection is None or selection not in board.shown.combatants:
        return ""
    is_target = target_of(board.shown.combatants[selection]) == combatant.id
    threatens = combatant.id in threats(board.shown, selection)
    if is_target and threatens:
        return _("target and threat")
    return _("target") if is_target else _("threat") if threatens else ""
