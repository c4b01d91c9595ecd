"""The sign for each kind of step that stands out."""

from ansage.views.log import Highlight

SIGNS = {
    Highlight.SHOUT: "●",
    Highlight.DELAY: "←",
    Highlight.REVOKE: "✗",
    Highlight.FALL: "▼",
    Highlight.RULING: "§",
    Highlight.NOTE: "■",
    Highlight.CORRECTION: "◆",
}
