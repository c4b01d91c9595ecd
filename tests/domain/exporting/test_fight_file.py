"""An exported .fight plays back to the same state."""

import pytest

from ansage.errors import AnsageError
from ansage.exporting.export import FileType
from tests.support.exports import render
from tests.support.random_play import play_randomly
from tests.support.table import Table, example


def written(table):
    return render(table.history, FileType.FIGHT, players=False)


def played_back(table):
    """With other dice and other house rules to inherit, so the file must hold its own."""
    return Table("rule die 3d6\nrule reroll once\nrule reach 9", seed=99).play(written(table))


@pytest.mark.parametrize("name", ["book", "evening"])
def test_the_examples_play_back(name):
    table = example(name)
    assert played_back(table).fight == table.fight


@pytest.mark.parametrize("seed", range(16))
def test_random_fights_play_back(seed):
    table = Table(seed=seed)
    list(play_randomly(table, seed, entries=150))
    again = played_back(table)
    assert again.fight == table.fight
    for players in (False, True):
        assert render(again.history, FileType.MARKDOWN, players=players) == render(
            table.history, FileType.MARKDOWN, players=players
        )


def test_dice_that_ansage_rolled_are_written_out():
    table = Table("add Ada 10\nadd Rat 5 x2\nroll")
    ada, rat, _mate = (combatant.turn.die for combatant in table.fight.cast)
    assert written(table).endswith(f"Ada: roll {ada}\nRat 1: roll {rat}\n")


def test_a_correction_follows_its_step_to_the_new_number():
    table = Table("add Ada 10 hp 9\nadd Bo 5\nroll\ndamage Ada 8\ncorrect 5 damage Ada 2")
    *lines, correction = written(table).splitlines()
    assert correction == f"correct {lines.index('damage Ada 8') + 1} damage Ada 2"


def test_undone_steps_are_not_written():
    assert written(Table("add Ada 10\nadd Bo 5\nundo")).endswith("\nadd Ada 10\n")


@pytest.mark.parametrize("text", ["<b>Oger</b>", "<script>", "R&D", "a|b", "*x*"])
def test_names_and_shouts_are_written_as_typed(text):
    assert written(Table(f"add {text} 5\n{text}: shout {text}")).endswith(
        f"add {text} 5\n{text}: shout (Common) {text}\n"
    )


def test_there_is_no_edition_for_players():
    with pytest.raises(AnsageError, match="every secret"):
        render(Table().history, FileType.FIGHT, players=True)


@pytest.mark.parametrize("name", ["Ada", "Bo"])
def test_a_die_corrected_to_what_it_showed_under_a_new_base_plays_back(name):
    table = Table(f"add Ada 10\nadd Bo 5\nroll\ncorrect {2 + (name == 'Bo')} add {name} 7")
    die = table.fight.combatants[table.id_of(name)].turn.die
    table.play(f"correct 4 {name}: roll {die}")
    assert written(table).endswith(f" {name}: roll {die}\n")
    assert played_back(table).fight == table.fight
