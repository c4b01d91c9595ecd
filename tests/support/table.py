"""A fight in memory, played in the notation. Tests of the rules read like a game."""

import random
from pathlib import Path

import pytest

from ansage.exporting.as_json import board_json
from ansage.history.entries import Begin
from ansage.history.history import History
from ansage.history.plan import plan
from ansage.importing.script import lines_of
from ansage.notation.reader import is_blank, read
from ansage.views import log
from ansage.views.board import board
from ansage.views.preview import preview
from ansage.views.summary.fight import summarise
from ansage.views.summary.totals import Summary
from ansage.wording.refusals import explain

NOON = "2026-01-01T12:00:00+00:00"

# The page's cast, with hit points. Steps 2 to 4, 5 to 7 and 8 to 10.
CAST = """add Gordok 14 hp 30 player
add Eydan 16 hp 22 player
add Gobblin 15 x3 hp 8 speaks Goblin
"""
ROLLS = "Eydan: roll 10\nGordok: roll 7\nGobblin: roll 8\n"
ATTACKS = "Gordok: attack Gobblin1\nGobblin: attack Gordok\nEydan: attack Gobblin1 ranged\n"
GOBBLINS = ["Gobblin 1", "Gobblin 2", "Gobblin 3"]


class Table:
    party = ()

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
                self.enter(*read(line, self.history, lambda: self.party))
        return self

    def refuses(self, line, refusal):
        """The refusal, once it is certain that it has a sentence and left no trace."""
        before = self.history.head
        with pytest.raises(refusal) as raised:
            self.play(line)
        assert self.history.head is before
        assert explain(raised.value)
        return raised.value

    def preview(self, line):
        return preview(self.history, self.plan(*read(line, self.history, lambda: self.party)))

    def id_of(self, name):
        return next(combatant.id for combatant in self.fight.everyone if combatant.name == name)

    def happened(self, kind):
        """The last step's events of that kind."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def current(self):
        return self.show()["current"]

    @property
    def step(self):
        return self.history.head.number

    @property
    def told(self):
        """The last step as the log tells it."""
        return log.sentence(self.history, self.history.head)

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


def announcing(lines=""):
    """Gordok (21), the gobblins (23) and Eydan (26) are about to announce. Step 7."""
    return Table(CAST + ROLLS + lines)


def acting(lines=""):
    """Eydan is first to act. He and Gordok are after Gobblin 1, the gobblins after Gordok."""
    return announcing(ATTACKS + lines)


def crowd():
    """25 combatants with long names. Gordok announces, with three skeletons on him."""
    return Table((Path(__file__).parents[1] / "fixtures" / "crowd.fight").read_text("utf-8"))


def example(name, until=None):
    """The book's round or the evening, up to and including the first line that starts so."""
    table = Table()
    for line in lines_of(name):
        table.play(line)
        if until and line.startswith(until):
            return table
    assert until is None, f"no line starts with {until!r}"
    return table


def summary(*tables, players=False):
    """Of those fights, as the first ones of a campaign."""
    fights = enumerate(tables, 1)
    return Summary([summarise(each.history, number, players=players) for number, each in fights])
