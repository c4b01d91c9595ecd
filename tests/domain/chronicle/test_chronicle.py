"""The story that a chronicle tells, read in its Markdown."""

import pytest

from ansage.exporting.as_text import log_text
from ansage.exporting.export import FileType
from ansage.history.plan import plan
from ansage.language import use_language
from ansage.notation.reader import read
from tests.support.exports import render
from tests.support.table import Table, example, summary

CAST = """
add Ada 10 hp 30 player
add Orc 12 hp 10
Ada: roll =20
Orc: roll =12
"""


def story(table, players=False):
    return render(table.history, FileType.MARKDOWN, players=players)


def section(text, heading):
    return text.split(f"\n## {heading}\n\n")[1].split("\n## ")[0].strip()


@pytest.fixture(scope="module")
def evening():
    return story(example("evening"))


def test_the_evening_has_a_cast_five_rounds_and_an_end(evening):
    headings = [line[3:] for line in evening.splitlines() if line.startswith("## ")]
    assert headings == ["The cast", *(f"Round {n}" for n in range(1, 6)), "When the dust settles"]
    assert (
        "It ends in round 5, and the party has the upper hand. The heroes take 29 damage."
        in evening
    )


def test_a_round_is_its_order_and_a_few_paragraphs(evening):
    order, *paragraphs = section(evening, "Round 1").split("\n\n")
    assert "Sila (21) · Gordok (21) · Eydan (26 → 20)" in order
    assert len(paragraphs) == 2
    assert "rolls" not in evening
    assert "means to" not in evening


@pytest.mark.parametrize(
    ("round_", "told"),
    [
        (1, "Eydan could act on 26, but waits until 20."),
        (1, "**Gordok holds nothing back and fells Gobblin 1 with 9 damage (weak spot).**"),
        (1, "Eydan had a shot ready for Gobblin 1, who is already down."),
        (1, "Sniper (unseen) aims at Gordok."),
        (2, "*Chief shouts in Goblin: “Everyone on the witch!”*"),
        (2, "Wolf joins the fight."),
        (2, "Gobblin 4–6 close in on Mira."),
        (2, "cutting short an attack on Gordok"),
        (3, "Eydan is interrupted and loses 1 round of aiming."),
        (3, "Sniper comes out of hiding. After 2 rounds of aiming, Sniper hits Gordok"),
        (3, "and it takes effect. **Gobblin 4 and 5 take 8 damage each and go down.**"),
        (4, "Mira meant to attack Chief, but thinks better of it."),
        (4, "> **Ruling:** Allowed for Chief: a shout after announcing."),
        (5, "The fight is over before Gordok, Mira, Chief and Bertram can act."),
        (5, "> **Note:** The chief surrenders."),
    ],
)
def test_the_evening_tells(evening, round_, told):
    assert told in section(evening, f"Round {round_}")


def test_corrected_values_are_told_and_mistakes_are_not(evening):
    assert "Chief hits Gordok for 4 damage" in section(evening, "Round 2")
    assert "14 damage" not in evening
    assert "33" not in evening
    assert "Gordok down" not in evening


def test_the_end_is_the_state_to_go_on_from(evening):
    end = section(evening, "When the dust settles")
    assert "- **Gordok**: 9 of 30 HP" in end
    assert "- **Chief**: 6 of 20 HP · Bleeding (1 round)" in end
    assert "- **Gobblin 1, 2 and 4–6**: Down\n- **Gobblin 3**: Left" in end


def test_players_meet_a_hidden_combatant_when_it_shows_itself():
    told = story(example("evening"), players=True)
    assert "- **Sniper**: from round 3" in told
    assert "Sniper" not in section(told, "Round 1") + section(told, "Round 2")
    assert "\n>" not in told


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("attack Ada\nattack Orc\nhit 10", "Ada is the quicker of the two and fells Orc"),
        ("pass\nattack Orc\nhit 0", "Ada hits Orc, but does no harm."),
        ("pass\nattack Orc\ndone", "Ada attacks Orc."),
        ("pass\nother Fireball\nhit 4 Orc", "Ada spends the turn on “Fireball”. Orc takes 4"),
        ('pass\nother "opens the gate"\ndone', "Ada opens the gate."),
        ('pass\nother "cross the bridge"\ndone', "Ada spends the turn on “cross the bridge”."),
        ("pass\nskip\ndone", "Ada misses the moment."),
        ("pass\nsustain Ward\ndone\ndown Ada", "**Ada falls.** Ada will not finish Ward."),
        ("damage Orc 2\ndamage Orc 2", "Orc takes 2 damage. Orc takes 2 damage."),
        ("damage Orc 2\ndamage Ada 2", "Ada and Orc take 2 damage each."),
        ("damage Ada 30", "Of the party, Ada is down."),
        ("Orc: shout", "*Orc shouts.*"),
    ],
)
def test_a_fight_tells(lines, told):
    assert told in story(Table(CAST + lines))


def test_only_the_gm_reads_the_notes_that_a_combatant_came_with():
    assert "**Orc 1–4**: 14 HP · armour 2 · Axe. Flees at 4." in story(example("ford"))
    assert "Flees" not in story(example("ford"), players=True)


def test_a_chronicle_is_dated_by_the_day_of_play():
    table = Table("add Ada 10 player")
    entry, _overrule = read("roll", table.history)
    table.history.adopt(plan(table.history, entry, lambda sides: 1, "2026-03-04T12:00:00"))
    assert "edition · 2026-03-04*" in story(table)


def test_a_note_added_afterwards_stands_at_its_step():
    table = example("evening").play("annotate 20 Too early")
    assert "> **Note:** Too early" in section(story(table), "Round 1")


def test_a_fight_that_goes_on_says_so():
    told = story(Table(CAST + "pass\npass\ndone\ndone"))
    assert "The fight has reached round 1 and is not over." in told
    assert "## As things stand" in told
    assert "## Round 2" not in told


def test_a_fight_with_nobody_in_it_is_only_its_title():
    assert story(Table()).split("\n\n")[::2] == ["# Test", "Nobody has rolled for initiative.\n"]


def test_kept_rolls_of_the_fallen_leave_the_order():
    table = Table("rule reroll once" + CAST + "add Rat 1\nRat: roll =2\ndown Rat")
    told = story(table.play("pass\npass\ndone\ndone\npass"))
    assert "Rat (2)" in section(told, "Round 1")
    assert section(told, "Round 2") == "*Initiative: Ada (20) · Orc (12)*"


def test_a_ruling_is_struck_with_the_entry_that_it_allowed():
    table = Table(CAST + "! Ada: shout one two three four five six")
    assert "Allowed" in story(table)
    assert "Allowed" not in story(table.play("strike 6"))


def test_an_attack_that_was_played_is_not_told_as_cut_short():
    table = Table().play(f"add Bob 9 player\n{CAST}Bob: roll =9")
    table.play("Bob: pass\nOrc: attack Bob\nAda: attack Orc\nAda: hit 10")
    hit = table.history.head.number
    assert "cutting short an attack on Bob" in story(table)
    table.play(f"undo\nAda: hit 1\nOrc: done\ncorrect {hit} Ada: hit 10")
    assert "Ada brings Orc down" in story(table)


@pytest.mark.parametrize("players", [False, True])
def test_a_reserve_is_told_from_its_arrival_and_a_cue_never(players):
    table = example("moor")
    told, page = story(table, players), render(table.history, FileType.HTML, players=players)
    assert "Hound" not in section(told, "Round 1")
    assert "from round 2" in section(told, "The cast")
    assert "Fog" not in section(told, "The cast")
    assert "Hound 1 and 2 join the fight." in section(told, "Round 2")
    for planned in ("Worm", "bargain", "rolls in", "in reserve"):
        assert planned not in told + page


def test_the_story_names_weapons_guards_and_what_is_left_of_a_counter():
    told = story(example("moor"))
    assert "Cultist 2 and 3 miss Gordok (Dagger)." in told
    assert "Cultist 4 steps in front of Yrsa. Throwing caution aside, Gordok hits Cultist 4" in told
    assert "- **Mira**: 12 of 16 HP · Mana 7/12" in told


def test_a_secret_ritual_is_a_key_moment_without_its_name():
    gm, players = (summary(example("moor"), players=each).moments for each in (False, True))
    assert "Yrsa completes Call the worm after 3 rounds." in [each.text for each in gm]
    assert "Veiled woman completes something after 3 rounds." in [each.text for each in players]


@pytest.mark.parametrize("players", [False, True])
def test_a_condition_for_all_is_told_once_and_ends_with_the_fight(players):
    told = story(example("moor"), players)
    assert "Everyone is now affected by “Fog”." in told and told.count("Fog") == 1
    assert "Mira is now “Pinned”." in told


def test_german_quotes_the_name_of_a_spell_but_not_the_lack_of_one():
    table = example("moor")
    use_language("de")
    told = story(table, players=True) + "\n".join(log_text(table.history, players=True))
    assert "Mira beginnt mit „Fireball“." in told and "Veiled woman beginnt mit etwas." in told
    assert "„etwas“" not in told and "„„" not in told


@pytest.mark.parametrize("players", [False, True])
def test_a_change_of_place_is_a_move(players):
    assert "Ada moves to “Roof”." in story(Table(CAST + "set Ada place Roof"), players)
