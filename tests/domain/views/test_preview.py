"""What a correction changes now, and what no longer fits."""

import pytest

from tests.support.table import ROLLS, Table, acting, announcing, example

CAST_A_ROUND = "pass\npass\nsustain Fire rounds 3\ndone\n"
"""Eydan has sustained a spell for a round. The next step is 12."""


def test_the_evenings_correction():
    table = example("evening", until="Chief: hit 6")
    head = table.history.head
    preview = table.preview("correct 54 Chief: hit 4")
    changes, misfits = preview.changes, preview.misfits
    assert changes == ["Gordok: hit points -1/30 → 9/30, Down → Up", "Gordok acts next."]
    assert (misfits, table.history.head) == ([], head)


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("correct 1 fight Ambush", "Test → Ambush"),
        ("correct 2 add Gordok 14 hp 30", "Gordok: player → –"),
        ("correct 2 add Gordok 14 hp 30 player hidden", "Gordok: – → hidden"),
        ("correct 2 add Gordok 14 hp 30 player speaks Orc", "Gordok: Common → Orc"),
        ("correct 5 roll 9", "Eydan: initiative 26 → 25"),
        ("strike 8", "Eydan: Eydan shouts “Duck”. → –"),
    ],
)
def test_whatever_is_corrected_shows_as_a_change(line, change):
    assert announcing("Eydan: shout Duck").preview(line).changes == [change]


@pytest.mark.parametrize(
    ("history", "line", "misfit"),
    [
        ("hit 3\nGobblin 1: done", "correct 11 hit 8", "Step 12: Gobblin 1 played while down."),
        ("hit 3\ngob1: delay 15", "correct 11 hit 8", "Step 12: Gobblin 1 played while down."),
        ("hit 3\n! gob1: shout Ow", "correct 11 hit 8", "Step 12: Gobblin 1 played while down."),
        ("damage gob1 1\ndone", "correct 11 damage gob1 8", "Step 12: Gobblin 1 was a target"),
        ("damage gob1 8\ndone", "strike 11", "Step 12: Eydan’s action lapsed though"),
        ("done\ndone\ndamage Gordok 30", "strike 13", "Step 13: Gordok was up and got no turn."),
        ("delay 25", "correct 5 roll 8", "Step 11: Eydan delayed to a number that was out of"),
    ],
)
def test_what_no_longer_fits_is_listed(history, line, misfit):
    [listed] = acting(history).preview(line).misfits
    assert listed.startswith(misfit)


@pytest.mark.parametrize(
    ("history", "line", "misfit"),
    [
        ("damage Eydan 22", "correct 12 damage Eydan 2", "without being down"),
        ("rule damage-interrupts always\ndamage Eydan 2", "strike 13", "without being hurt"),
        (
            f"done\ndone\n{ROLLS}pass\npass\nsustain Fier\ndone",
            "correct 19 sustain Fire",
            "while keeping it up",
        ),
    ],
)
def test_a_spell_lost_by_mistake_is_listed_and_stays_lost(history, line, misfit):
    table = announcing(CAST_A_ROUND + history)
    gathered = table["Eydan"]["sustained"]
    [listed] = table.preview(line).misfits
    assert f"Eydan lost a sustained action {misfit}" in listed
    assert table.play(line)["Eydan"]["sustained"] == gathered


def test_a_spell_kept_through_a_fall_is_listed():
    table = announcing(CAST_A_ROUND + "damage Eydan 2\nheal Eydan 9")
    misfits = table.preview("correct 12 damage Eydan 22").misfits
    assert misfits == ["Step 13: Eydan kept a sustained action while down."]


def test_what_did_not_fit_before_is_not_blamed_on_the_correction():
    table = acting("hit 3\nGobblin 1: done\ncorrect 11 hit 8")
    assert table.preview("correct 11 hit 9").misfits == []


def test_a_spell_that_the_gm_broke_for_struck_damage_is_listed():
    table = announcing(CAST_A_ROUND + "damage Eydan 2\ninterrupt Eydan")
    misfits = table.preview("strike 12").misfits
    assert misfits == ["Step 13: Eydan lost a sustained action without being hurt."]
    assert table.preview("correct 12 damage Eydan 3").misfits == []


def test_the_end_of_a_condition_that_was_renamed_is_listed():
    table = announcing("mark Eydan Posioned\nunmark Eydan Posioned")
    misfits = table.preview("correct 8 mark Eydan Poisoned").misfits
    assert misfits == ["Step 9: A condition ended that Eydan did not have."]


def test_a_corrected_length_that_a_later_round_contradicts_is_listed():
    table = Table("add Ann 1\nroll\nsustain Fire rounds 2\ndone\nroll\nsustain Fire rounds 2")
    misfits = table.preview("correct 4 sustain Fire rounds 4").misfits
    assert misfits == ["Step 7: Ann kept up a sustained action with another length."]


def test_a_renamed_group_is_one_change():
    table = Table("add Rat 1 x3\nadd Ann 20\nroll\nRat1: shout Eek\nRat: pass\nattack Rat2")
    assert table.preview("correct 2 add Mouse 1 x3").changes == ["Rat 1–3: Rat → Mouse"]
