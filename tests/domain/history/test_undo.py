import pytest

from ansage.history import entries
from ansage.history.entries import NoFight, NoRoundToUndo, NoSuchStep, NothingToRedo, NothingToUndo
from ansage.history.history import History
from ansage.notation.reader import read
from tests.support.table import CAST, ROLLS, Table, acting, announcing

ROUND = "roll\npass\ndone\n"


def three_rounds():
    """Rounds begin at steps 2, 5 and 8; the head is step 10."""
    return Table("add Ann 10\n" + 2 * ROUND + "roll\npass")


def test_undo_takes_back_one_entry_with_all_that_followed_from_it():
    table = acting("done\ndone")
    before = table.show()
    assert table.play("hit 8").fight.round == 2
    assert table.play("undo").show() == before


def test_redo_brings_back_the_same_dice():
    table = Table(CAST + "roll")
    rolled = table.show()
    assert table.play("undo\nredo").show() == rolled


def test_the_first_step_cannot_be_undone():
    Table().refuses("undo", NothingToUndo)


@pytest.mark.parametrize("line", ["redo", "redo round"])
def test_a_new_step_ends_redo(line):
    announcing("pass\nundo\nskip").refuses(line, NothingToRedo)


def test_the_end_can_be_undone():
    assert acting("end\nundo").current == ["Eydan"]


def test_undo_round_goes_to_this_rounds_start_and_then_to_the_one_before():
    table = three_rounds()
    assert [table.play("undo round").step for _ in range(3)] == [8, 5, 2]
    table.refuses("undo round", NoRoundToUndo)


def test_round_one_starts_just_before_its_first_roll():
    assert Table(CAST + "mark Eydan Tired\n" + ROLLS + "add Wolf 9\nundo round").step == 5
    Table(CAST).refuses("undo round", NoRoundToUndo)


def test_redo_round_goes_to_the_next_start_or_to_the_end():
    table = three_rounds().play("undo\n" * 9)
    assert [table.play("redo round").step for _ in range(4)] == [2, 5, 8, 10]


def test_durations_are_right_after_going_back_a_round():
    table = Table("add Ann 10\nroll\nmark Ann Dazed rounds 2\npass\ndone\n" + ROUND)
    assert table["Ann"]["conditions"] == []
    assert table.play("undo round")["Ann"]["conditions"] == ["Dazed"]
    assert table.play("roll\npass")["Ann"]["conditions"] == ["Dazed"]
    assert table.play("done")["Ann"]["conditions"] == []


def test_a_lost_aim_is_back_after_going_back_a_round():
    table = Table("add Ann 30\nadd Bo 1\nroll\npass\naim Bo\ndone\ndone\nroll\npass\npass")
    assert table["Ann"]["sustained"] == 0
    assert table.play("undo round")["Ann"]["sustained"] == 1


def test_undone_steps_can_be_brought_back_after_new_entries():
    table = acting("hit 3\ndone")
    first_try, fork = table.show(), table.history.line[9]
    table.play("undo\nundo\nrevoke")
    [run] = table.history.undone_after(fork)
    table.enter(entries.BringBack(run[-1].id))
    assert table.show() == first_try


def test_the_entries_that_make_way_can_be_brought_back_in_their_turn():
    table = acting("hit 3\nundo\nrevoke")
    revoked = table.history.head
    table.enter(entries.BringBack(11))
    assert table.history.undone_after(table.history.line[9]) == [[revoked]]


@pytest.mark.parametrize(("step_id", "refusal"), [(10, NothingToRedo), (11, NoSuchStep)])
def test_only_another_step_can_be_brought_back(step_id, refusal):
    with pytest.raises(refusal):
        acting().enter(entries.BringBack(step_id))


def test_continuing_from_a_step_is_an_undo_that_can_be_redone():
    table = three_rounds()
    table.enter(entries.ContinueFrom(6))
    assert table.step == 6
    assert table.play("redo round\nredo round").step == 10


def test_nothing_is_entered_before_there_is_a_fight():
    with pytest.raises(NoFight):
        read("add Ann 10", History())
