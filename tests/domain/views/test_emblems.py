import random

import pytest

from ansage.views.board import board_of
from ansage.views.emblems import letters
from tests.support.table import Table


def tokens(lines):
    fight = Table(f"{lines}\nroll").fight
    found = letters(board_of(fight))
    return {each.name: found[each.id] for each in fight.cast if each.id in found}


def test_who_joined_first_keeps_the_first_two_letters():
    told = tokens('add Moorwurm 9\nadd "Moorpriesterin Yrsa" 30\nadd Mogul 50')
    assert told == {"Moorwurm": "Mo", "Moorpriesterin Yrsa": "MY", "Mogul": "Mg"}


def test_members_of_two_groups_are_told_apart():
    told = tokens("add Gobblin 9 x2\nadd Ghoul 30 x2\ndown Gobblin2\ndown Ghoul2")
    assert told == {"Gobblin 1": "G1", "Ghoul 1": "Gh1"}


@pytest.mark.parametrize("seed", range(5))
def test_no_two_tokens_have_the_same_letters(seed):
    dice = random.Random(seed)
    names = sorted({"M" + "".join(dice.choices("oa", k=6)) for _each in range(60)})
    told = tokens("\n".join(f"add {name} {number}" for number, name in enumerate(names)))
    assert len({each.casefold() for each in told.values()}) == len(names) > 30
