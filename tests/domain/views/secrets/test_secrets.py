"""What players must not learn, case by case."""

import pytest

from ansage.exporting.as_json import log_json
from ansage.views.board import board
from tests.support.handouts import given, reviewed
from tests.support.table import Table, example

CAST = """
add Ada 10 hp 30 player
add Orc 12 hp 4711 speaks Orcish
add Lurker 14 hp 9 hidden speaks Orcish,Common
"""
ROLLS = """
Ada: roll =11
Orc: roll =13
Lurker: roll =15
"""


def holding(table, text, players=True):
    return [form for form, content in given(table, players).items() if text in content]


def assert_secret(table, text):
    assert holding(table, text, players=False), "the GM does not get it either"
    assert holding(table, text) == []


def log(table):
    return given(table)["log"]


def test_a_hidden_combatant_is_absent_while_it_rolls_announces_and_acts():
    table = Table(CAST)
    lines = ROLLS + "pass\npass\nattack Ada\ndelay 14\nhit 3\nmark Lurker Wet\ndown Lurker"
    for line in lines.split("\n"):
        assert_secret(table.play(line), "Lurker")
    assert "Ada takes 3 damage" in log(table)


def test_a_hidden_target_is_an_open_one():
    table = Table(CAST + ROLLS + 'attack Lurker distance 4 note "behind the curtain"')
    assert table.show(players=True)["combatants"]["Ada"]["action"]["target"] is None
    assert_secret(table, "curtain")
    table.play("pass\npass\ndone\ndone\nAda: hit 777")
    assert_secret(table, "Lurker")
    assert_secret(table, "777")


def test_the_fall_of_a_hidden_target_does_not_show_as_a_lapse():
    table = Table(CAST + ROLLS + "aim Lurker\npass\npass\ndone\ndone\ndone")
    table.play(ROLLS + "aim Lurker\npass\npass\ndown Lurker\ndone\ndone")
    assert_secret(table, "lapsed")
    assert_secret(table, "target-down")


def test_an_interrupted_aim_at_a_hidden_target_is_not_shown_as_taken():
    table = Table(CAST + ROLLS + "aim Lurker\npass\npass\ninterrupt Ada\ndone\ndone\ndone")
    assert "The action of Ada lapses" in log(table)


def test_a_hidden_shouter_stays_unheard_after_the_reveal():
    table = Table(CAST + ROLLS + "Lurker: shout (Common) Boo")
    assert_secret(table, "Boo")
    assert_secret(table.play("reveal Lurker"), "Boo")


def test_a_hidden_listener_is_not_among_those_who_may_react():
    table = Table(CAST + ROLLS + "Ada: shout Careful\nreveal Lurker")
    assert table.show()["shouts"][0]["may_react"] == ["Lurker"]
    assert table.show(players=True)["shouts"][0]["may_react"] == []


def test_a_shout_that_no_player_character_understands_has_no_text():
    table = Table(CAST + ROLLS + "Orc: shout Grishnak")
    assert_secret(table, "Grishnak")
    assert_secret(table, "Orcish")
    assert log(table).endswith("Orc shouts something in a foreign tongue.")


def test_one_player_character_who_understands_is_enough():
    table = Table(CAST + "add Bo 9 player speaks Orcish\nstart\nOrc: shout Grishnak")
    assert set(holding(table, "Grishnak")) >= set(given(table)) - set(reviewed(table))


def test_a_player_character_who_is_down_understands_nothing():
    table = Table(CAST + "add Bo 9 player speaks Orcish\ndown Bo\nOrc: shout Grishnak")
    assert_secret(table, "Grishnak")
    assert "Orc shouts something in Orcish." in log(table)


def test_a_secret_condition_is_not_given_as_the_cause_of_an_interruption():
    table = Table(CAST + "rule damage-interrupts always\nmark Orc Rot damage 1 secret" + ROLLS)
    table.play("pass\nsustain Hex rounds 3\npass\ndone\ndone\ndone")
    assert_secret(table, '"cause": "damage"')


def test_deeds_before_the_reveal_stay_hidden():
    table = Table(CAST + ROLLS + "pass\npass\nsustain Hex rounds 3\ndone\nreveal Lurker")
    assert_secret(table, "Hex")
    assert "Lurker" in table.show(players=True)["combatants"]


def test_aim_gathered_in_hiding_is_not_told_with_the_shot():
    table = example("evening", until="Sniper: hit 8")
    assert "2 rounds" in given(table, players=False)["markdown"]
    assert holding(table, "2 rounds of aiming") == holding(table, "aimed 2") == []
    assert "Sniper hits Gordok for 8" in log(table)


def test_giving_up_what_was_begun_in_hiding_is_not_told():
    table = Table(CAST + ROLLS + "pass\npass\nsustain Hex rounds 3\ndone\ndone\ndone")
    table.play(ROLLS + "reveal Lurker\npass\npass\naim Ada")
    assert_secret(table, "Interrupted")


def test_rolls_made_in_hiding_are_not_in_the_log():
    table = Table(CAST + "Lurker: roll =815\nreveal Lurker")
    assert "815" in given(table, players=False)["log"]
    assert not {"log", "log --json"} & set(holding(table, "815"))


def test_whoever_appears_between_rounds_has_no_place_in_the_round_just_over():
    table = Table(CAST + ROLLS.replace("=15", "=815") + "pass\n" * 3 + "done\n" * 3)
    assert_secret(table.play("reveal Lurker"), "815")


def test_a_reinforcement_does_not_give_its_hidden_group_away():
    table = Table("add Ada 10 player\nadd Rat 5 x2 hidden\nRat: roll 3\nadd Rat 5 x1")
    assert_secret(table, "GroupRollTaken")
    assert "Rat rolls 3: initiative 8." in log(table)


def test_enemy_hit_points_are_left_out_and_the_party_s_are_not():
    table = Table(CAST + "damage Orc 11\nheal Orc 5\ndamage Ada 3")
    for points in ("4711", "4700", "4705"):
        assert_secret(table, points)
    assert table.show(players=True)["combatants"]["Ada"]["hp"] == 27


def test_an_enemy_is_seen_to_fall_and_to_rise():
    table = Table(CAST + "damage Orc 5000")
    assert table.show(players=True)["combatants"]["Orc"]["state"] == "down"
    assert "Orc is healed by 400 and gets back up." in given(table.play("heal Orc 400"))["markdown"]


def test_the_gm_s_notes_and_rulings_are_left_out():
    table = Table(CAST + "note Trapdoor\nannotate 2 Traitor\n! Ada: roll 99")
    for text in ("Trapdoor", "Traitor", "cannot show"):
        assert_secret(table, text)


def test_undone_steps_are_left_out():
    table = Table(CAST + "add Dragon 20")
    assert holding(table, "Dragon")
    assert holding(table.play("undo"), "Dragon") == []
    assert holding(table.play("damage Ada 1"), "Dragon") == []


def test_corrected_and_struck_values_are_left_out():
    table = Table(CAST + "damage Ada 919\ncorrect 5 damage Ada 2\nAda: shout Oops\nstrike 7")
    assert_secret(table, "919")
    assert_secret(table, "Oops")
    assert "Ada takes 2 damage" in log(table)


def test_a_combatant_corrected_to_hidden_was_never_there():
    assert_secret(Table(CAST + "add Spy 3\nSpy: roll 1\ncorrect 5 add Spy 3 hidden"), "Spy")


@pytest.mark.parametrize("total", [9, 12, 15], ids=["slowest", "between", "fastest"])
def test_the_highlight_does_not_move_on_a_hidden_turn(total):
    table = Table(CAST + "Ada: roll =11\nOrc: roll =13")

    def lit():
        seen = board(table.history, players=True)
        return seen.shown.phase, [(s.lead.name, s.is_current, s.has_gone) for s in seen.slots]

    hidden_turns = 0
    for line in (f"Lurker: roll ={total}", *["pass"] * 3, *["done"] * 3):
        is_hidden_turn, before = table.show()["current"] == ["Lurker"], lit()
        table.play(line)
        hidden_turns += is_hidden_turn
        assert (lit() == before) is is_hidden_turn
    assert hidden_turns == 3


def test_a_condition_ends_with_the_round_even_if_the_last_turn_was_hidden():
    table = Table(CAST + ROLLS.replace("=15", "=9") + "mark Ada Dazed rounds 1")
    assert log(table.play("pass\n" * 3 + "done\n" * 3)).endswith("Dazed ends for Ada.")


def test_the_players_log_has_the_total_of_a_corrected_base():
    table = Table("add Ada 10 player\nAda: roll 5\ncorrect 2 add Ada 20 player")
    events = (each for scene in log_json(table.history, players=True) for each in scene["events"])
    assert [each["total"] for each in events if "total" in each] == [25]


def replayed(table):
    """The players' board at every step, as `show --players --step` and a shared replay get it."""
    return [board(table.history, step, players=True) for step in table.history.in_play]


@pytest.mark.parametrize("hiding", ["correct 3 add Assassin 12 hidden", "hide Assassin"])
def test_whoever_is_hidden_now_is_missing_from_every_earlier_step(hiding):
    table = Table(f"add Ada 9 player\nadd Assassin 12\nroll\n{hiding}")
    assert "Assassin" not in repr(replayed(table))


def test_whoever_is_corrected_to_hidden_stays_so_in_the_steps_before_the_reveal():
    table = Table("add Ada 9 player\nadd Assassin 12\ncorrect 3 add Assassin 12 hidden")
    *before, revealed = replayed(table.play("reveal Assassin"))
    assert "Assassin" not in repr(before)
    assert "Assassin" in repr(revealed)


def test_a_corrected_name_or_side_holds_for_earlier_steps_too():
    table = Table("add Traitor 9 hp 777 player\nnote Later\ncorrect 2 add Stranger 9 hp 777")
    assert "Traitor" not in repr(replayed(table))
    assert "777" not in repr(replayed(table))


@pytest.mark.parametrize("text", ["Crypt", "Cult", "4712", "Thirsty"])
def test_what_was_changed_again_while_preparing(text):
    first = "add Vampire 4712 place Crypt side Cult\nmark Vampire Thirsty\ntell Dusk falls"
    later = "set Vampire base 7 place Market side enemies\nunmark Vampire Thirsty\nstart"
    table = Table(f"{CAST}{first}\n{later}")
    assert_secret(table, text)
    early = board(table.history, table.history.past(table.step - 3).last, players=True)
    assert text not in repr(early)


def test_a_reserve_that_a_corrected_step_had_given():
    assert_secret(
        Table(f"{CAST}add Worm 1\nset Worm reserve 2\nstart\ncorrect 6 set Worm hp 9"), "Worm"
    )


def test_a_secret_rite_that_begins_again_after_an_interruption():
    round_ = ROLLS + "Ada: pass\nOrc: sustain Summoning rounds 4 {}\nLurker: pass\ndone\ndone\ndone"
    table = Table(CAST + round_.format("secret") + "\ninterrupt Orc" + round_.format(""))
    assert_secret(table, "Summoning")


def test_a_secret_action_is_told_as_something():
    table = Table(CAST + ROLLS + "Ada: pass\nOrc: other Poisoning secret\npass\ndone\ndone")
    assert "Orc means to do something.\n  Orc does something." in given(table)["log"]


def test_a_last_round_in_which_only_the_hidden_rolled():
    table = Table(CAST + ROLLS + "pass\n" * 3 + "done\n" * 3 + "Lurker: roll 3\nend")
    assert_secret(table, "Round 2")


def test_a_condition_that_one_correction_drops_and_the_next_brings_back():
    table = Table(CAST + "mark Ada Hex secret\ncorrect 5 damage Ada 1\ncorrect 5 mark Ada Hex")
    assert_secret(table, "Hex")
    assert holding(
        table.play("correct 5 mark Ada Hex public\ncorrect 5 mark Ada Hex heal 1"), "Hex"
    )
