"""The small signs that stand for a kind of step, a stance or an outcome."""

from ansage.rules.turn import Turn
from ansage.rules.values import Outcome, Stance
from ansage.views.log import Highlight

STEP_SIGNS = {
    Highlight.SHOUT: "●",
    Highlight.DELAY: "←",
    Highlight.REVOKE: "↺",
    Highlight.FALL: "▼",
    Highlight.RULING: "§",
    Highlight.NOTE: "■",
    Highlight.CORRECTION: "◆",
}
STANCE_SIGNS = {Stance.NORMAL: "●", Stance.OFFENSIVE: "▲", Stance.DEFENSIVE: "▼"}


def outcome_sign(turn: Turn) -> tuple[str, bool]:
    """With whether the turn failed. One that was revoked did not: that is a choice."""
    if turn.came_off:
        return "✓", False
    if turn.outcome is Outcome.REVOKED:
        return STEP_SIGNS[Highlight.REVOKE], False
    return "∅" if turn.outcome is Outcome.LAPSED or turn.interrupted else "✗", True
