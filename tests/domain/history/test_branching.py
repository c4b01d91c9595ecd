"""What a variation begins with."""

import pytest

from ansage.history.history import History, branch_off
from ansage.rules.values import Phase
from tests.support.random_play import play_randomly
from tests.support.table import NOON, Table, acting


def branched(history, step):
    variation = History()
    variation.replay(branch_off(history, step, NOON))
    return variation


def hit_points(fight):
    return {each.name: each.hp for each in fight.cast}


@pytest.mark.parametrize(
    ("later", "left"),
    [
        ("correct 11 damage Gordok 4", 26),
        ("end\ncorrect 11 damage Gordok 4", 26),
        ("strike 11", 30),
        ("insert 10 damage Gordok 1\ncorrect 13 damage Gordok 2", 14),
        ("correct 12 damage Gordok 2", 16),
        ("correct 11 damage Gordok 4\nundo", 16),
    ],
)
def test_a_variation_takes_over_later_corrections_of_the_steps_that_it_shares(later, left):
    history = acting(f"damage Gordok 14\ndamage Gordok 1\n{later}").history
    variation = branched(history, history.line[10])
    assert (hit_points(variation.fight)["Gordok"], variation.shared_steps) == (left, 11)


def test_a_variation_from_an_undone_step_plays_on_from_that_step():
    history = acting("damage Gordok 14\nundo\ndamage Gordok 1\ncorrect 11 damage Gordok 2").history
    assert hit_points(branched(history, history.by_id(11)).fight)["Gordok"] == 16


@pytest.mark.parametrize("seed", range(6))
def test_a_variation_of_any_fight_begins_with_its_cast_as_corrected_and_can_be_played(seed):
    table = Table(seed=seed)
    list(play_randomly(table, seed))
    real = table.history
    for step in real.in_play[::9]:
        if step.fight.phase is not Phase.ENDED:
            table.history, known = branched(real, step), real.past().after(step.number)
            begun = table.history.past().after(step.number)
            assert hit_points(begun) == hit_points(known)
            assert len(list(play_randomly(table, seed, entries=5))) == 5
