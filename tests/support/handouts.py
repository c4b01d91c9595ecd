"""What can be looked at for secrets."""

import json

from ansage.exporting.as_json import log_json
from ansage.exporting.as_text import board_text, log_text
from ansage.exporting.export import Form, render
from ansage.views.board import board


def given(table, players=True):
    """Every form in which the fight leaves the GM's hands."""
    history = table.history
    seen = board(history, players=players)
    return {
        "board": repr(seen),
        "show": "\n".join(board_text(seen)),
        "show --json": json.dumps(table.show(players)),
        "log": "\n".join(log_text(history, players=players)),
        "log --json": json.dumps(log_json(history, players=players)),
        "html": render(history, Form.HTML, players=players),
        "markdown": render(history, Form.MARKDOWN, players=players),
    }
