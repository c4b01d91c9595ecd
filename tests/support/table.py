"""A fight in memory, played in the notation. Tests of the rules read like a game."""

import random

import pytest

from ansage.exchange.as_json import board_json
from ansage.exchange.examples import lines_of
from ansage.history.history import History
from ansage.history.orders import Begin
from ansage.history.plan import plan
from ansage.notation.reader import is_blank, read
from ansage.views.board import board

NOON = "2026-01-01T12:00:00+00:00"


class Table:
    def __init__(self, lines="", seed=0):
        self.history = History()
        self._dice = random.Random(seed)
        self.play("fight Test")
        self.play(lines)

    def plan(self, order, overrule=False):
        throw = lambda sides: self._dice.randint(1, sides)  # noqa: E731
        return plan(self.history, order, throw, NOON, overrule=overrule)

    def enter(self, order, overrule=False):
        change = self.plan(order, overrule)
        if isinstance(order, Begin):
            self.history = History()
        self.history.adopt(change)
        return change

    def play(self, lines):
        for line in lines.split("\n"):
            if not is_blank(line):
                self.enter(*read(line, self.history))
        return self

    def refuses(self, line, refusal):
        with pytest.raises(refusal) as raised:
            self.play(line)
        return raised.value

    @property
    def fight(self):
        return self.history.fight

    @property
    def events(self):
        """Those of the last step."""
        return self.history.head.events

    def show(self, players=False):
        return board_json(board(self.history, players=players))

    def __getitem__(self, name):
        return self.show()["combatants"][name]


def example(name, until=None):
    """The book's round or the evening, up to and including the first line that starts so."""
    table = Table()
    for line in lines_of(name):
        table.play(line)
        if until and line.startswith(until):
            return table
    assert until is None, f"no line starts with {until!r}"
    return table
