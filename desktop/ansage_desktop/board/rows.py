"""How a combatant stands among the others: what its cells and its highlight are made from."""

from ansage.language import _
from ansage.rules import acting
from ansage.rules.state import Combatant
from ansage.rules.values import Id, Lapse, Outcome, Phase, Stance
from ansage.views.board import Board, target_of, threats
from ansage.wording import actions, terms
from ansage_desktop.theme import Colours

STANCE_SIGNS = {Stance.NORMAL: "●", Stance.OFFENSIVE: "▲", Stance.DEFENSIVE: "▼"}


class Row:
    def __init__(self, board: Board, index: int, selection: Id | None, colours: Colours) -> None:
        self.board, self.combatant = board, board.rows[index]
        combatant, turn, current = self.combatant, self.combatant.turn, on_turn(board)
        above = board.rows[index - 1] if index else None
        below = board.rows[index + 1] if index + 1 < len(board.rows) else None
        self.is_current = combatant.id in current
        self.joins = tuple(
            self.is_current and each is not None and each.id in current for each in (above, below)
        )
        """Whether its highlight is one with that of the row above, and with that below."""
        self.repeats_initiative = (
            above is not None
            and combatant.takes_part
            and (above.slot, above.turn.initiative) == (combatant.slot, turn.initiative)
        )
        self.is_selected = combatant.id == selection
        self.is_forfeited = turn.outcome in (Outcome.REVOKED, Outcome.LAPSED) or turn.interrupted
        is_faded = not combatant.is_up or (turn.outcome and not board.is_between_rounds)
        self.ink = colours.muted if is_faded else colours.text
        self.status = _status(board, combatant, self.is_current)
        self.is_warned = self.status.startswith(("✗", "⚠"))
        self.relation = _relation(board, combatant, selection)


def on_turn(board: Board) -> tuple[Id, ...]:
    is_playing = board.shown is board.fight and board.fight.phase is not Phase.INITIATIVE
    return board.current if is_playing else ()


def _status(board: Board, combatant: Combatant, is_current: bool) -> str:
    turn, fight = combatant.turn, board.shown
    if not combatant.is_up:
        return terms.standing(combatant.standing)
    if turn.outcome:
        return f"{'✓' if turn.came_off else '✗'} {actions.outcome(turn)}"
    if fight.phase is Phase.ENDED or turn.acted_at:
        return ""
    match acting.looming_lapse(fight, combatant):
        case Lapse.TARGET_DOWN:
            return "⚠ " + _("Target down")
        case Lapse.TARGET_GONE:
            return "⚠ " + _("Target gone")
        case Lapse.INTERRUPTED:
            return "⚠ " + _("Interrupted")
    if is_current:
        return _("Now")
    if turn.rolled is None:
        return _("Next round") if fight.phase is Phase.ACTING else _("Has to roll")
    if turn.delayed_to is not None:
        return _("Delayed from {number}").format(number=turn.rolled)
    tie = next((each.tie for each in board.slots if each.lead is combatant), None)
    return _("Tie: {why}").format(why=terms.tie_break(tie)) if tie else ""


def _relation(board: Board, combatant: Combatant, selection: Id | None) -> str:
    """To the selected combatant."""
    if selection is None or selection not in board.shown.combatants:
        return ""
    is_target = target_of(board.shown.combatants[selection]) == combatant.id
    threatens = combatant.id in threats(board.shown, selection)
    if is_target and threatens:
        return _("target and threat")
    return _("target") if is_target else _("threat") if threatens else ""
