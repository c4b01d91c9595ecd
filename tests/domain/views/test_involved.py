"""Who acted in a step, and on whom."""

import pytest

from ansage.rules.state import names
from ansage.views.board import replayed
from tests.support.table import GOBBLINS, acting, announcing, example


def marked(table):
    seen = replayed(table.history, table.history.head)
    return tuple(list(names(seen.fight.each(each))) for each in (seen.lit, seen.targets))


@pytest.mark.parametrize(
    ("lines", "actors", "targets"),
    [
        ("hit 5", ["Eydan"], ["Gobblin 1"]),
        ("miss", ["Eydan"], ["Gobblin 1"]),
        ("done", ["Eydan"], ["Gobblin 1"]),
        ("delay 20", ["Eydan"], []),
        ("damage Gordok 3", [], ["Gordok"]),
        ("note Rain", [], []),
        ("hit 5\ndamage Gordok 3\ncorrect 11 Eydan: hit 4", ["Eydan"], ["Gobblin 1"]),
        ("damage Gordok 3\nstrike 11", [], ["Gordok"]),
        ("add Wolf 9\nstrike 11", [], []),
    ],
)
def test_a_step_marks_its_own_actors_and_not_whoever_is_next(lines, actors, targets):
    assert marked(acting(lines)) == (actors, targets)


def test_an_announcement_marks_its_target():
    assert marked(announcing("pass\nGobblin: attack Gordok")) == (GOBBLINS, ["Gordok"])


def test_whoever_fell_in_the_step_keeps_a_slot_for_that_step_alone():
    table = acting("hit 9")
    slots = lambda: [each.name for each in replayed(table.history, table.history.head).slots]  # noqa: E731
    assert slots() == ["Eydan", "Gobblin", "Gobblin 1", "Gordok"]
    table.play("note Rain")
    assert slots() == ["Eydan", "Gobblin", "Gordok"]


@pytest.mark.parametrize("name", ["book", "evening", "ford"])
def test_nobody_gets_two_slots(name):
    history = example(name).history
    for step in history.steps:
        seen = replayed(history, step)
        placed = [each.id for slot in (*seen.slots, *seen.bench) for each in slot.members]
        assert len(placed) == len(set(placed))
