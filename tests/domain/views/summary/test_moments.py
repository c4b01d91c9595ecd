"""The curve, the key moments and the time that a fight took."""

from datetime import UTC, datetime, timedelta

import pytest

from ansage.history.plan import plan
from ansage.language import use_language
from ansage.notation.reader import read
from ansage.rules.values import Phase
from ansage.views.summary.fight import summarise
from ansage.views.summary.totals import Summary
from tests.support.table import CAST, ROLLS, Table, acting, announcing, example, summary

AIMED = "Gordok: pass\nGobblin: pass\nEydan: aim Gobblin1\ndone\ndone\ndone\n" + ROLLS
SHOOTING = AIMED + "Gordok: pass\nGobblin: pass\nEydan: attack Gobblin1 ranged\n"


def told(table, players=False):
    return [each.text for each in summary(table, players=players).moments]


def test_the_ford_in_sentences():
    assert told(example("ford")) == [
        "Gordok, Mira, Odo, Wolf 1 and 2 are caught by surprise.",
        "Grukk marks Eydan with “Poisoned”: 6 damage in all.",
        "Mira’s Fireball deals 30 to Orc 1–4 and fells Orc 3.",
        "Eydan fells Grukk, who was about to shoot at Mira.",
        "Wolf 1 fells Orc 4.",
        "Wolf 2 comes too late: Orc 4 is already down.",
        "Orc 1 and 2 get away.",
    ]
    table = example("ford")
    use_language("de")
    assert told(table)[3] == "Eydan streckt Grukk nieder und vereitelt so den Schuss auf Mira."


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (SHOOTING + "hit 3", "1 round of aiming pays off: Eydan deals 3 to Gobblin 1."),
        (SHOOTING + "miss", "Eydan aims for 1 round, and misses."),
        (AIMED + "interrupt Eydan", "Eydan is interrupted and loses 1 round of aiming."),
        (AIMED + "pass\npass\npass", "Eydan aims for 1 round in vain."),
        ("Eydan: delay 22", "Eydan delays and lets Gobblin 1–3 go first."),
        ("down Gordok", "Gordok goes down."),
        ("damage Gordok 30\nEydan: heal Gordok 4", "Eydan brings Gordok back into the fight."),
        ("leave Eydan", "Eydan withdraws."),
    ],
)
def test_what_is_worth_telling(lines, sentence):
    assert sentence in told(announcing(lines))


def test_a_delay_that_lets_nobody_pass_is_no_moment():
    assert told(announcing("Eydan: delay 24")) == []


def test_an_action_is_cut_short_only_if_it_was_still_to_come():
    assert told(acting("hit 8")) == ["Eydan fells Gobblin 1, who was about to attack Gordok."]
    assert told(acting("miss\nmiss\nhit 8")) == ["Gordok fells Gobblin 1."]


def test_a_long_fight_keeps_to_eight_moments_of_several_kinds():
    moments = summary(example("evening")).moments
    assert len(moments) == 8
    assert len({each.occasion for each in moments}) >= 6


def test_healing_after_the_end_is_no_turning_point():
    table = acting("hit 2\nset Gordok hp 4/30\nend\nheal Gordok 20")
    assert summary(table).fights[0].curve.turning_point.step == 11


def test_an_arrival_moves_no_curve_and_a_change_turns_nothing():
    table = acting("hit 2\nadd Troll 3 hp 24\nset Gordok hp 4/30")
    curve = summary(table).fights[0].curve
    assert curve.turning_point.step == 11
    assert [(line.side, line.most, line.shares) for line in curve.lines] == [
        ("party", 52, [1, 1, 0.5]),
        ("enemies", 48, [1, 46 / 48, 46 / 48]),
    ]


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    "lines",
    [
        "add Orc 5 hp 8\nOrc: roll 3\ndamage Orc 1\nadd Ada 9 hp 20 player",
        "add Ada 9 hp 20 player\nadd Orc 5 x3 hp 8\nleave Orc3\nroll\ndamage Orc1 1",
        "add Ada 9 hp 20 player\nadd Orc 5 hp 8\nroll\ndamage Orc 1\nset Ada hp 40/40",
    ],
    ids=["heroes come late", "one leaves before the start", "a new maximum"],
)
def test_an_unhurt_side_is_whole(lines, players):
    party, enemies = summary(Table(lines), players=players).fights[0].curve.lines
    assert (party.shares, enemies.shares[0]) == ([1, 1], 1)


@pytest.mark.parametrize("players", [False, True])
def test_a_completed_ritual_and_a_strong_arrival_beat_a_dozen_minions(players):
    table = Table("add Ada 20 hp 30 player\nadd Witch 9 hp 12\nadd Imp 5 x12 hp 1")
    for round_ in range(3):
        table.play("Ada: roll =30\nWitch: roll =20\nImp: roll =10\nImp: pass")
        table.play("Witch: sustain Summoning rounds 3\nAda: pass\ndone\ndone\ndone")
        for number in range(1, 4):
            table.play(f"Ada: damage Imp{3 * round_ + number} 1")
    moments = told(table.play("add Worm 3 hp 60\nadd Rat 1 x2 hp 1"), players)
    assert {"Witch completes Summoning after 3 rounds.", "Worm joins the fight."} < set(moments)
    weights = {each.text: each.occasion for each in summary(table, players=players).moments}
    assert weights["Worm joins the fight."] > weights["Rat 1 and 2 join the fight."]


def test_a_moment_knows_only_the_names_of_its_step():
    moments = told(example("ford"), players=True)
    assert "Hooded figure marks Eydan with “Poisoned”: 6 damage in all." in moments
    assert "Eydan fells Grukk, who was about to shoot at Mira." in moments


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        (
            "damage Gordok 5\ndamage Gobblin1 8\nleave Gobblin",
            "The party wins in round 1. The heroes take 5 damage. Opponents: 1 down, 2 fled.",
        ),
        (
            "",
            "It ends in round 1 with both sides still standing. No hero takes damage. "
            "Opponents: 3 standing.",
        ),
        (
            "damage Gordok, Eydan 30",
            "The party is defeated in round 1. The heroes take 60 damage. "
            "Of the party, Gordok and Eydan are down. Opponents: 3 standing.",
        ),
        ("down Gobblin 1, 2", "It ends in round 1, and the party has the upper hand."),
        ("down Gobblin 1, 2\ndown Eydan", "It ends in round 1 with both sides still standing."),
        (
            "add Odo 3 side party\ndown Gordok, Eydan",
            "It ends in round 1, and the opponents have the upper hand.",
        ),
        ("down Gordok\nleave Eydan", "The party flees in round 1."),
        ("down Gordok, Eydan, Gobblin", "Neither side holds the field after round 1."),
        ("down Gobblin\nleave Gordok, Eydan", "The party wins in round 1."),
        *(
            (f"damage Gordok, Eydan 30\nend\n{mending}", "The party is defeated")
            for mending in ("heal Gordok 9", "set Gordok hp 9/30", "rest")
        ),
        ("add Wolf 3 side Pack\ndown Gobblin", "The party wins in round 1."),
    ],
)
def test_the_outcome_says_who_won_and_at_what_cost(lines, outcome, players):
    (fight,) = summary(
        announcing(lines if "\nend\n" in lines else f"{lines}\nend"), players=players
    ).fights
    assert fight.outcome.startswith(outcome)


def test_the_turning_point_goes_by_shares_and_not_by_points_below_nothing():
    table = Table(CAST + "damage Gobblin1 99\ndamage Gordok 17\ndamage Gobblin 2, 3 5")
    assert summary(table).turning_point.step == 7
    assert summary(Table(CAST)).turning_point is None


def test_the_players_curve_counts_the_wounded_and_the_fallen():
    table = Table(CAST + "damage Gobblin1 7\ndamage Gobblin1 1\ndamage Gordok 13")
    party, enemies = summary(table, players=True).fights[0].curve.lines
    assert (party.most, party.shares) == (52, [1, 1, 1, 0.75])
    assert (enemies.most, enemies.shares) == (None, [1, 5 / 6, 4 / 6, 4 / 6])


def test_a_secret_poison_is_told_to_the_gm_alone():
    table = acting("miss; mark Gobblin2 Venom damage 8 secret\nmiss\nmiss")
    assert "Eydan fells Gobblin 2 with “Venom”." in told(table)
    assert told(table, players=True) == ["Gobblin 2 goes down."]


def test_time_counts_from_the_first_roll_to_the_end_without_long_pauses():
    table, now = Table(CAST), datetime(2026, 1, 2, tzinfo=UTC)
    entries = [(500, "add Rat 1"), (500, "down Rat"), (500, "Eydan: roll 9"), (5, "roll")]
    entries += [(20, "pass"), (601, "pass"), (600, "pass"), (1, "done"), (-50, "done"), (2, "done")]
    for seconds, line in [*entries, (4, "end"), (30, "note Loot")]:
        now += timedelta(seconds=seconds)
        entry = read(line, table.history)[0]
        table.history.adopt(plan(table.history, entry, lambda sides: 1, now.isoformat()))
    (only,) = summary(table).fights[0].rounds
    assert only.phases == {Phase.INITIATIVE: 5, Phase.ANNOUNCING: 620, Phase.ACTING: 7}
    assert summary(table).length == "1 round · 11 minutes"


def test_the_seconds_that_files_took_to_play_add_up_to_no_time():
    table = Table(CAST + "roll")
    entry = read("end", table.history)[0]
    table.history.adopt(plan(table.history, entry, lambda sides: 1, "2026-01-01T12:00:03+00:00"))
    assert summary(table, table, table).duration.seconds == 9
    assert summary(table, table, table).length == "3 fights · 3 rounds"


@pytest.mark.parametrize("players", [False, True])
def test_a_prepared_surprise_is_no_round_of_play(players):
    told = summary(Table(CAST + "surprise Gobblin"), players=players).outcomes
    assert told == ["Nobody has rolled for initiative."]


def test_a_flight_at_the_end_is_no_turning_point():
    moments = told(example("moor"))
    assert "Cultist 1–4 get away." in moments
    assert summary(example("moor")).moments[-2].text == "Gordok fells Yrsa."
    assert summary(example("moor")).moments[-2].is_turning_point
    assert summary(Table(CAST + "roll\nleave Gobblin")).turning_point is not None


def test_a_fall_that_ends_a_spell_is_told_once():
    lines = "fight\nadd Ada 9 player\nadd Hag 1 hp 3\nrule die d1\nroll\nsustain Curse rounds 3"
    again = "pass\ndone\ndone\nroll\nsustain Curse\nattack Hag\nhit 5"
    assert told(Table(f"{lines}\n{again}")) == ["Ada fells Hag in the middle of Curse."]


def test_fights_are_told_in_the_order_in_which_they_are_given():
    fights = [summarise(example(name).history, n) for name, n in (("moor", 2), ("ford", 1))]
    whole = Summary(fights)
    assert [*dict.fromkeys(each.when.fight for each in whole.moments)] == [2, 1]
    others = (each for each in whole.tallies if not each.combatant.profile.player)
    assert [*dict.fromkeys(each.fight.number for each in others)] == [2, 1]
