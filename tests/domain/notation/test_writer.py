import pytest

from ansage.history.step import Step
from ansage.notation.reader import read
from ansage.notation.verbs import write
from ansage.rules.announcing import Shout, Skip
from ansage.rules.calls import Declare, Hide, Note
from ansage.rules.effects import Apply, Mark
from ansage.rules.initiative import Roll
from ansage.rules.recall import recall
from ansage.rules.values import Standing
from tests.support.random_play import NAMES, play_randomly
from tests.support.table import CAST, Table, acting

AWKWARD = ("Mark", "Note", "Wolf", "Wolf 2", "2", "#1", "x3", "Ende", "Mark Twain", "a, b")


def reads_back(table, command):
    return read(write(command, table.fight), table.history)[0] == command


@pytest.mark.parametrize(
    "line",
    [
        "Gordok: roll 7",
        "Gordok: roll =21",
        "Eydan: shout (Goblin) Run!",
        'Gordok: attack "Gobblin 1" move distance 7 offensive free perceive note "weak spot"',
        "Gobblin 2, Gobblin 3: attack ?",
        "Eydan: sustain Fireball rounds 3",
        "Eydan: delay after Gordok",
        "Eydan: hit 0 Gordok",
        'add "Old Wolf" -1 x2 hp 3/9 hidden speaks Wolfish,Common',
        "mark Eydan Dazed rounds 2",
        "annotate 3 So: it goes",
        "rule die 2d6",
        "fight The road",
    ],
)
def test_a_line_is_written_as_it_is_read(line):
    table = acting()
    assert write(read(line, table.history)[0], table.fight) == line


@pytest.mark.parametrize(
    "command",
    [
        Declare((1, 3), Standing.DOWN),
        Roll((1, 2), die=5),
        Shout(1, "Run", "Elvish (old)"),
        Shout(1, "Run", '"Elvish"'),
        Shout(1, "(laughs) Run"),
        Note(": thus"),
        Apply((Mark((6,), "2", 3),)),
    ],
)
def test_what_only_a_dialog_would_enter_reads_back_too(command):
    assert reads_back(Table(CAST + "add Wolf 9\nadd Wolf 9"), command)


def test_a_thousand_members_fit_on_a_line():
    table = Table("add Gobblin 15 x1000\nroll")
    crowd = tuple(range(2, 1001))
    assert reads_back(table, Skip(crowd))
    assert reads_back(table, Hide(crowd))


def test_a_groups_place_in_a_tie_is_written_for_a_member_who_is_up():
    table = Table("add Ann 12\nadd Rat 10 x2\nAnn, Rat: roll =20\ndown Rat1\nRat: first")
    [command] = recall(table.events, table.history.before(table.history.head))
    assert write(command, table.fight) == "Rat 2: first"


@pytest.mark.parametrize("names", [NAMES, AWKWARD], ids=["markup", "keywords"])
@pytest.mark.parametrize("seed", range(6))
def test_every_step_of_random_play_reads_back_as_the_same_step(seed, names):
    table = Table(seed=seed)
    for _order, step in play_randomly(table, seed, names=names):
        if not isinstance(step, Step) or step.revision:
            continue
        table.play("undo")
        commands = recall(step.events, table.fight)
        orders = [read(write(each, table.fight), table.history)[0] for each in commands]
        again = [table.plan(each, overrule=True).events for each in orders]
        if len(again) == 1:
            assert again == [step.events]
        else:
            # Dice rolled together are written one a line.
            assert tuple(events[0] for events in again) == step.events[: len(again)]
        table.play("redo")
