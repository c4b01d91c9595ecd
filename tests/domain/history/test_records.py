"""A history, read back from what is stored of it."""

import pytest

from ansage.history import step
from ansage.history.entries import Begin
from ansage.history.history import History, records_of
from ansage.history.records import StepTaken
from ansage.notation.reader import read
from ansage.rules.events import Noted
from ansage.rules.evolve import fold
from tests.support.random_play import play_randomly
from tests.support.table import NOON, Table


def reloaded(changes):
    history = History()
    history.replay([record for change in changes for record in records_of(change)])
    return history


@pytest.mark.parametrize("seed", range(12))
def test_replaying_the_records_gives_the_live_history(seed):
    table = Table(seed=seed)
    changes = [table.history.head, *(change for _order, change in play_randomly(table, seed))]
    history = reloaded(changes)
    assert (history.line, history.head) == (table.history.line, table.history.head)


def test_group_members_keep_their_numbers_after_a_reload():
    table = Table()
    lines = ("add Rat 10 x3", "leave Rat1", "down Rat2", "add Rat 10 x2", "undo", "add Rat 10 x1")
    changes = [table.history.head, *(table.enter(*read(line, table.history)) for line in lines)]
    standings = {combatant.name: combatant.standing for combatant in reloaded(changes).fight.cast}
    assert standings == {"Rat 1": "gone", "Rat 2": "down", "Rat 3": "up", "Rat 4": "up"}


@pytest.mark.parametrize(
    "tail",
    [[StepTaken(NOON, 2), Noted("torn")], [Noted("astray")], [StepTaken(NOON, 0)]],
)
def test_records_that_form_no_whole_step_are_refused(tail):
    with pytest.raises(ValueError, match="step"):
        History().replay([*records_of(Table().enter(Begin())), *tail])


def test_opening_folds_each_step_once_however_many_corrections_there_are(monkeypatch):
    table = Table("add Ada 10 hp 900\n" + "damage Ada 1\n" * 40)
    for number in range(3, 33):
        table.play(f"correct {number} damage Ada 2")
    folded = []
    monkeypatch.setattr(step, "fold", lambda *both: folded.append(both) or fold(*both))
    assert reloaded(table.history.line).fight.combatants[1].hp == 900 - 70
    assert len(folded) == table.step
