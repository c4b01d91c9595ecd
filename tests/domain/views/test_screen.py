import pytest

from ansage.views.screen import Tone, screen
from tests.support.handouts import given
from tests.support.table import ATTACKS, CAST, ROLLS, Table, acting, announcing, crowd, example

ROUND = "hit 3\nGobblin: done\nhit 9\n"


def seen(table):
    return screen(table.history)


def lines(table, tone=None):
    return [line.text for line in seen(table).lines if tone in (None, line.tone)]


def test_it_says_whose_turn_it_is_and_who_is_next():
    first, second = seen(announcing()), seen(acting("done"))
    assert (first.headline, first.up_next) == ("Gordok announces", "Next: Gobblin 1–3, then Eydan")
    assert (second.headline, second.up_next) == ("Gobblin 1–3 act", "Next: Gordok")


def test_heroes_who_have_yet_to_roll_are_named_apart():
    table = Table(CAST + "Gordok: roll 3")
    assert seen(table).headline == "Roll for initiative"
    assert lines(table) == ["Eydan has yet to roll.", "Gobblin 1–3 have yet to roll."]


def test_a_threat_to_the_hero_on_turn_comes_before_what_else_the_slower_announced():
    table = announcing("Gordok: attack Gobblin1 offensive\nGobblin: attack Eydan")
    assert lines(table) == ["Gobblin 1–3 attack Eydan", "Gordok attacks Gobblin 1 · offensive"]
    assert lines(table, Tone.THREAT) == ["Gobblin 1–3 attack Eydan"]
    assert [
        (each.start, each.end, each.count) for each in seen(table).attacks if each.is_at_hand
    ] == [(1, 2, 3)]


def test_an_attack_on_an_enemy_is_no_warning_and_a_turn_taken_is_no_longer_listed():
    table = acting("done")
    assert lines(table, Tone.PLAIN) == ["Gobblin 1–3 attack Gordok", "Gordok attacks Gobblin 1"]


def test_the_whole_party_is_there_with_who_threatens_each():
    party = seen(crowd().play("mark Eydan Dazed\ndamage Sila 25")).party
    assert [(each.points, each.state, each.threats) for each in party] == [
        ("9/30", "", "Skeleton 1–3"),
        ("17/22", "Dazed", "Drowned Temple Guardian 1 and 2"),
        ("16/16", "", "Skeleton 4"),
        ("-5/20", "Down", ""),
        ("26/26", "", ""),
    ]


def test_allies_follow_the_heroes_and_keep_their_hit_points_secret():
    party = seen(Table("add Dog 5 x2 hp 7 side party\n" + CAST + "roll")).party
    assert [(each.name, each.points) for each in party] == [
        ("Gordok", "30/30"),
        ("Eydan", "22/22"),
        ("Dog 1 and 2", ""),
    ]


def test_what_just_happened_comes_latest_first_and_follows_undo_and_corrections():
    table = acting("hit 3\nnote Secret\ndamage Gordok 2")
    assert seen(table).news == ("Gordok takes 2 damage (30 → 28).", "Eydan hits Gobblin 1 for 3.")
    table.play("undo")
    table.play(f"correct {table.step - 1} Eydan: hit 5")
    assert seen(table).news == ("Eydan hits Gobblin 1 for 5.",)


def test_preparations_are_no_news():
    assert seen(Table(CAST + "damage Gordok 2\n" + ROLLS)).news == ()


@pytest.mark.parametrize(
    ("rule", "next_entry"), [("", "Eydan: roll 3"), ("rule reroll once\n", "Gordok: pass")]
)
def test_narration_stays_until_the_next_round_begins(rule, next_entry):
    table = acting(rule + "tell Wolves howl.\n" + ROUND)
    assert seen(table).narration == "Wolves howl."
    assert seen(table.play(next_entry)).narration == ""


def test_narration_is_shown_after_the_end():
    shown = seen(acting(ROUND + "end\ntell They give up."))
    assert (shown.headline, shown.narration) == ("The fight has ended", "They give up.")


def test_with_kept_rolls_the_next_round_calls_its_first_at_once():
    assert seen(acting(ROUND)).headline == "The round is over"
    shown = seen(acting("rule reroll once\n" + ROUND))
    assert (shown.round, shown.headline) == (2, "Gordok announces")


@pytest.mark.parametrize(
    "then", ["", "Dragon: roll 4", "end", "surprise Gordok", "tell It is dark."]
)
def test_there_is_nothing_before_a_roll_that_players_see(then):
    assert seen(Table(CAST + "add Dragon 20 hidden\n" + then)) is None


def test_the_start_calls_for_the_dice():
    assert seen(Table(CAST + "start")).headline == "Roll for initiative"


def test_a_replayed_step_is_captioned_unless_it_is_secret():
    table = announcing("Gordok: attack Gobblin1\nnote He will lose\nGobblin: pass")
    attack, note, _passing = table.history.in_play[-3:]
    assert screen(table.history, attack).news == ("Gordok means to attack Gobblin 1.",)
    assert screen(table.history, note) == screen(table.history, attack)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (0, None),
        (1, "wounded"),
        (3, "wounded"),
        (4, "badly wounded"),
        (5, "badly wounded"),
        (6, "barely standing"),
        (8, "down"),
    ],
)
def test_a_house_rule_describes_wounds_in_words(damage, words):
    table = announcing(f"rule enemy-wounds words\ndamage Gordok 20\ndamage Gobblin2 {damage}")
    assert lines(table) == ([f"Gobblin 2 is {words}"] if words else [])


def handed_out(hp, rule):
    """All but the summary, whose curve is in shares."""
    table = Table(CAST.replace("hp 8", f"hp {hp}") + rule + ROLLS + ATTACKS + "hit 6")
    return {
        form: text
        for form, text in given(table).items()
        if form.startswith(("screen", "show", "log", "board"))
    }


def test_the_words_are_all_that_is_given_away():
    rule = "rule enemy-wounds words\n"
    assert handed_out(13, rule) == handed_out(900, rule) != handed_out(12, rule)


def test_without_the_rule_wounds_leave_no_trace():
    assert handed_out(7, "") == handed_out(900, "")
    table = announcing("rule enemy-wounds words\ndamage Gobblin2 5\nrule enemy-wounds secret")
    assert "wounded" not in repr(screen(table.history, table.history.in_play[-2]))


def test_a_shared_replay_lights_those_whose_turn_the_step_was():
    history = example("ford").history
    fireball, last_word = (screen(history, history.line[number - 1]) for number in (39, 16))
    assert (fireball.headline, fireball.up_next) == ("Mira acts", "Next: Gordok, then Eydan")
    assert [token.name for token in fireball.tokens if token.is_current] == ["Mira"]
    assert (last_word.headline, last_word.phase.value) == ("Eydan announces", "announcing")


def test_a_shared_replay_does_not_light_one_who_has_hidden_since_the_turn():
    history = acting("done\nhide Eydan\nreveal Eydan").history
    assert screen(history, history.line[-2]).headline == "Gobblin 1–3 act"
