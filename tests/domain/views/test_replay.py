from ansage.views.board import board
from tests.support.table import acting, announcing


def at(table, number):
    return board(table.history, table.history.line[number - 1])


def test_step_n_has_only_the_corrections_among_the_first_n():
    table = acting("hit 3\nnote a\ncorrect 11 hit 1\nnote b\ncorrect 11 hit 2")
    hit_points = [at(table, number).fight.combatants[3].hp for number in range(10, 16)]
    assert hit_points == [8, 5, 5, 7, 7, 6]


def test_values_corrected_later_are_marked():
    table = acting("hit 3\nnote a\ncorrect 11 hit 1\nnote b")
    marked = [at(table, number).corrected for number in range(10, 15)]
    assert marked == [set(), {2, 3}, {2, 3}, set(), set()]


def test_a_shout_corrected_later_marks_the_shouter():
    assert at(announcing("Eydan: shout Duck\ncorrect 8 shout Run"), 8).corrected == {2}


def test_the_round_just_over_is_marked_as_it_is_shown():
    assert at(acting("done\ndone\ndone\ncorrect 5 roll 9"), 13).corrected == {2}


def test_an_undone_correction_marks_nothing():
    assert at(acting("hit 3\nnote a\ncorrect 11 hit 1\nundo"), 11).corrected == set()


def test_an_undone_step_is_shown_as_it_was_and_unmarked():
    table = acting("hit 3\nundo\nadd Wolf 9\ncorrect 5 roll 9")
    seen = board(table.history, table.history.by_id(11))
    assert (seen.fight.combatants[3].hp, seen.corrected) == (5, set())


def test_replay_does_not_sort_anew():
    table = acting("correct 5 roll 1")
    assert (at(table, 10).rows[0].name, at(table, 11).rows[-1].name) == ("Eydan", "Eydan")
