"""The page's summary, and the data that its replay shows."""

import json
import re

import pytest

from ansage.exporting.export import FileType
from tests.benchmarks import fights
from tests.support.exports import render
from tests.support.table import Table, example

DUEL = """
add Ada 10 hp 30 player
add Orc 12 hp 10
Ada: roll =20
Orc: roll =12
Orc: attack Ada
Ada: attack Orc
Ada: hit 4
Orc: hit 3
"""


def page(table, players=True):
    return render(table.history, FileType.HTML, players=players)


def data(html):
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', html)[1])


def frames(table, players=True):
    replay = data(page(table, players))
    for text, _told, heading, rows, arrows, actors, blows in replay["frames"]:
        names = [replay["rows"][row][0] for row in rows]
        threats = [replay["arrows"][arrow] for arrow in arrows]
        yield {
            "text": text,
            "heading": replay["headings"][heading],
            "rows": {replay["rows"][row][0]: replay["rows"][row][1:] for row in rows},
            "arrows": [(names[start], names[end]) for start, end in threats],
            "actors": [names[actor] for actor in actors],
            "blows": [(names[start], names[end]) for start, end in blows],
        }


@pytest.mark.parametrize("players", [False, True])
def test_the_line_up_and_the_rolls_are_one_step_each(players):
    told = [(each["heading"], each["text"]) for each in frames(Table(DUEL), players)]
    assert told[:4] == [
        ("Round 1 · Initiative", "The combatants line up."),
        ("Round 1 · Initiative", "Initiative is rolled."),
        ("Round 1 · Announcing", "Orc means to attack Ada."),
        ("Round 1 · Announcing", "Ada means to attack Orc."),
    ]
    assert [heading for heading, _text in told[4:]] == ["Round 1 · Acting"] * 2


def test_an_arrow_lasts_from_the_announcement_to_the_blow():
    *_earlier, announced, hit, _last = frames(Table(DUEL))
    assert announced["arrows"] == [("Ada", "Orc"), ("Orc", "Ada")]
    assert (hit["arrows"], hit["actors"]) == ([("Orc", "Ada")], ["Ada"])
    assert hit["blows"] == [("Ada", "Orc")]


def test_players_see_their_own_points_alone():
    for players, orc in ((True, ["", []]), (False, ["6/10", [60]])):
        *_earlier, last = frames(Table(DUEL), players)
        assert last["rows"]["Ada"][:5] == ["20", "CIRCLE", "side0 gone", "27/30", [90]]
        assert last["rows"]["Orc"][:5] == ["12", "SQUARE", "side1 gone", *orc]


def test_a_hidden_combatant_leaves_no_mark_on_the_players_page():
    watched = (
        DUEL.replace("add Orc", "add Spy 9 hidden side Guild\nadd Orc")
        .replace("Orc: roll =12", "Spy: roll =25\nnote Soon\nOrc: roll =12")
        .replace("Ada: hit 4", "Spy: aim Ada\nSpy: done\nAda: hit 4")
    )
    # The time that a fight took is no secret, and grows with each entry.
    plain, spied = (
        re.sub(r" · \d+ \w+</small>", "</small>", page(Table(x))) for x in (DUEL, watched)
    )
    assert spied == plain


def test_a_row_follows_the_new_name_of_its_target():
    *_earlier, last = frames(Table(DUEL.split("Ada: hit")[0] + "set Orc name Grukk"))
    assert last["rows"]["Ada"][-1] == [["Attacks Grukk", ""]]


@pytest.mark.parametrize("players", [False, True])
def test_a_key_moment_leads_to_its_step(players):
    html = page(example("ford"), players)
    frame = re.search(r'#replay-1:(\d+)">[^<]*</a>\s*<span>Turning point: Mira', html)[1]
    assert "Fireball" in data(html)["frames"][int(frame) - 1][0]
    assert "Orc 3" in data(html)["frames"][int(frame) - 1][0]


def test_a_summary_with_nothing_to_say_is_left_out():
    assert 'class="summary"' in page(Table(DUEL))
    assert 'class="summary"' not in page(Table(DUEL.split("Orc: attack")[0]))


def test_the_summary_adds_a_group_up():
    two = DUEL.replace("hp 10", "hp 10 x2").replace("attack Orc", "attack Orc1")
    html = page(Table(two.replace("Orc: hit 3", "Orc1: hit 3\nOrc2: hit 2")))
    row = re.search(r"Orc 1 and 2</th>(.*?)</tr>", html, re.DOTALL)[1]
    assert re.findall(r'class="(dealt|taken|hits)">(\d+)', row) == [
        ("dealt", "5"),
        ("taken", "4"),
        ("hits", "2"),
    ]


def test_ten_rounds_of_twenty_five_stay_small_enough_to_send():
    history = fights.brawl(25, fights.steps_of(25, rounds=10))
    assert len(render(history, FileType.HTML, players=False).encode()) < 400_000


@pytest.mark.parametrize("players", [False, True])
def test_whoever_marked_a_condition_does_not_strike_when_it_does_its_damage(players):
    poisoned = Table(DUEL.replace("Ada: hit 4", "Ada: hit 4; mark Orc Poisoned damage 2"))
    *_earlier, last = frames(poisoned, players)
    assert "Poisoned" in last["text"] and ("Ada", "Orc") not in last["blows"]
