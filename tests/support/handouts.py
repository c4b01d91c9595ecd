"""What can be looked at for secrets."""

import json

from ansage.exporting.as_json import log_json
from ansage.exporting.as_text import board_text, log_text
from ansage.exporting.export import FileType
from ansage.exporting.review import review_json, review_text
from ansage.views.board import board
from ansage.views.screen import screen
from ansage.views.summary.fight import summarise
from ansage.views.summary.totals import Summary
from tests.support.exports import render, render_all
from tests.support.table import Table

_EARLIER = Table("fight Earlier\nend").history


def given(table, players=True):
    """Every output, and the values that the outputs are made from."""
    return {
        "board": repr(board(table.history, players=players)),
        **printed(table, players),
        **reviewed(table, players),
        **(on_the_screen(table) if players else {}),
    }


def outputs(table):
    """All that players get, byte for byte."""
    summary = Summary([summarise(table.history, players=True)])
    return {
        **printed(table, players=True),
        "short": render_all([table.history], FileType.MARKDOWN, players=True, short=True),
        "review": "\n".join(review_text(summary)),
        "review --json": json.dumps(review_json(summary)),
        "screen": repr(screen(table.history)),
        "screen's replay": repr(screen(table.history, table.history.head)),
    }


def printed(table, players):
    """The forms that hold the whole fight. The page holds its replay's data."""
    history = table.history
    return {
        "show": "\n".join(board_text(board(history, players=players))),
        "show --json": json.dumps(table.show(players)),
        "log": "\n".join(log_text(history, players=players)),
        "log --json": json.dumps(log_json(history, players=players)),
        "html": render(history, FileType.HTML, players=players),
        "markdown": render(history, FileType.MARKDOWN, players=players),
        "evening's html": render_all([_EARLIER, history], FileType.HTML, players=players),
        "evening's markdown": "".join(
            render_all([_EARLIER, history], FileType.MARKDOWN, players=players)
        ),
    }


def on_the_screen(table):
    history = table.history
    replayed = [screen(history, step) for step in history.in_play[-12:]]
    return {"screen": repr(screen(history)), "screen's replay": repr(replayed)}


def reviewed(table, players=True):
    """The summary, which picks from the fight and so need not hold all that is public."""
    fight = summarise(table.history, players=players)
    summary = Summary([fight])
    points = [
        (line.side, line.most, [round(share * (line.most or 100)) for share in line.shares])
        for line in fight.curve.lines
    ]
    whole = review_json(summary)
    # A key such as "lapsed" is always there, and says something only with a value.
    figures = [
        (name, key, value)
        for name, each in whole["combatants"].items()
        for key, value in each.items()
        if value
    ]
    return {
        "summary": repr((fight.last, fight.contributions, fight.moments, points)),
        "summary's steps": "\n".join(map(summary.told, fight.contributions)),
        "short": render_all([table.history], FileType.MARKDOWN, players=players, short=True),
        "review": "\n".join(review_text(summary)),
        "review --json": json.dumps(whole | {"combatants": [*whole["combatants"], *figures]}),
    }
