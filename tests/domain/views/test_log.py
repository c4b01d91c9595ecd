import pytest

from ansage.history.step import Step
from ansage.notation.reader import read
from ansage.views import log, review, rounds_table
from ansage.views.board import board
from ansage.views.log import Highlight
from ansage.views.preview import preview
from tests.support.random_play import play_randomly
from tests.support.table import CAST, Table, acting, announcing


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("add Rat 9 x4 hp 2 hidden", "Rat 1–4 join (base 9, 2 HP, hidden)."),
        ("rule delay-floor base", "House rule “Longest delay”: down to half the base."),
        ("delay 20", "Eydan delays from 26 to 20."),
        ("note oops", "Note: “oops”."),
        ('annotate 2 "Really?"', "Note on step 2: “Really?”"),
        ("hit 8", "Eydan hits Gobblin 1 for 8 (8 → 0). Gobblin 1 goes down."),
        ("revoke", "Eydan revokes and forfeits the action."),
        ("down gob1\ndone", "The action of Eydan lapses: the target is down."),
        ("done\ngob1, 3: done", "Gobblin 1 and 3 attack Gordok."),
        ("! Gordok: done", "Gordok attacks Gobblin 1. The GM allows it: out of turn."),
        ("hit 8\nstrike 11", "Step 11 is deleted. Gobblin 1 is back on their feet."),
        (
            "hit 3\ncorrect 11 hit 9",
            "Step 11 is corrected: Eydan hits Gobblin 1 for 9 (8 → -1). Gobblin 1 goes down.",
        ),
    ],
)
def test_a_step_is_told_in_a_sentence(lines, sentence):
    assert acting(lines).told == sentence


def test_quotes_typed_around_a_shout_are_not_doubled():
    assert announcing("Eydan: shout „ Duck“").told == "Eydan shouts “Duck”. Gordok may react."


def test_a_corrected_step_is_still_told_as_entered():
    history = acting("hit 3\ncorrect 11 hit 1").history
    assert log.sentence(history, history.line[10]) == "Eydan hits Gobblin 1 for 3 (8 → 5)."


def test_undo_and_redo_say_which_step():
    table = acting("delay 20")
    lines = ("undo", "redo", "undo round")
    assert [log.told(table.history, table.enter(*read(each, table.history))) for each in lines] == [
        "Undone: Eydan delays from 26 to 20.",
        "Redone: Eydan delays from 26 to 20.",
        "Now at step 4, in round 1.",
    ]


def test_a_headline_is_the_first_sentence():
    history = acting("! Gordok: done").history
    assert log.headline(history, history.head) == "Gordok attacks Gobblin 1"


def test_who_is_up_next():
    assert log.up_next(Table(CAST).fight) == "Gordok, Eydan and Gobblin 1–3 have yet to roll."
    assert log.up_next(announcing().fight) == "Gordok announces next."
    assert log.up_next(acting("done").fight) == "Gobblin 1–3 act next."
    assert log.up_next(acting("end").fight) == ""


@pytest.mark.parametrize(
    ("lines", "highlight"),
    [
        ("hit 7", None),
        ("hit 8", Highlight.FALL),
        ("leave Eydan", Highlight.FALL),
        ("delay 20", Highlight.DELAY),
        ("revoke", Highlight.REVOKE),
        ("add Wolf 9\nWolf: shout Awoo", Highlight.SHOUT),
        ("! delay 2", Highlight.RULING),
        ("note Rain", Highlight.NOTE),
        ("correct 5 roll 9", Highlight.CORRECTION),
    ],
)
def test_what_is_highlighted(lines, highlight):
    history = acting(lines).history
    assert log.highlight(history, history.head) is highlight


@pytest.mark.parametrize(
    ("lines", "involved"),
    [
        ("", [2, 3]),
        ("hit 3", [2, 3]),
        ("note Rain", []),
        ("damage Gordok 3\nstrike 11", [1]),
        ("damage Gordok 3\ncorrect 11 damage Eydan 3", [1, 2]),
    ],
)
def test_whose_history_a_step_belongs_to(lines, involved):
    step = acting(lines).history.head
    assert [combatant for combatant in range(1, 6) if log.involves(step, combatant)] == involved


@pytest.mark.parametrize("seed", range(8))
def test_every_moment_of_random_play_can_be_told_and_shown(seed):
    table = Table(seed=seed)
    history = table.history
    for _order, change in play_randomly(table, seed):
        assert len(log.told(history, change).splitlines()) == 1
        if isinstance(change, Step) and change.revision:
            assert all(line.startswith("Step ") for line in preview(history, change).misfits)
    for step in history.line:
        assert log.headline(history, step)
        assert sorted(combatant.id for combatant in board(history, step).rows) == sorted(
            each.id for each in step.fight.cast
        )
        is_announcement = "ActionAnnounced" in repr(step.events)
        assert (review.knowledge(history, step) is not None) == is_announcement
    assert all(
        each.text and 1 <= each.step <= history.head.number
        for cell in rounds_table.mentions(history.past()).values()
        for each in cell
    )
