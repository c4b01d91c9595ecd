"""Several fights in one chronicle, the message for a chat, and what lies around a fight."""

import re
import weakref

import pytest

from ansage import Campaign, play
from ansage.exporting.export import FileType
from tests.support.exports import export, render, render_all
from tests.support.table import Table, example

FIGHT = """
fight {title}
add {hero} 10 hp 30 player
add Orc 5 hp 4
{hero}: roll =20
Orc: roll =12
Orc: pass
{hero}: attack Orc
hit 5
end
"""


def fight(title="Gate", hero="Ada", more=""):
    return Table(FIGHT.format(title=title, hero=hero) + more).history


def short(*fights):
    return render_all(fights, FileType.MARKDOWN, players=True, short=True)


def test_an_evening_adds_a_hero_up_and_then_tells_each_fight():
    text = render_all([fight("Gate"), fight("Yard")], FileType.MARKDOWN, players=True)
    assert re.findall("^## (.*)", text, re.M) == [
        "Fights",
        "Key moments",
        "Who did what",
        "Gate",
        "Yard",
    ]
    assert "- **Yard**: The party wins in round 1. No hero takes damage." in text
    assert "- **Ada**: Dealt 10 · Hits 2 · Felled: Orc; Orc" in text
    assert text.count("\n### Round 1\n") == 2


def test_each_fight_of_an_evening_has_its_own_replay():
    html = render_all([fight("Gate"), fight("Yard")], FileType.HTML, players=True)
    assert re.findall(r'id="(replay-\d)"', html) == ["replay-1", "replay-2"]
    assert set(re.findall(r'href="#(replay-\d):\d+"', html)) == {"replay-1", "replay-2"}


def test_the_message_has_the_outcome_the_moments_the_heroes_and_the_last_word():
    text = short(example("ford").play("tell The rest give up").history)
    assert "The party wins in round 3." in text
    assert "- **Round 2**: Turning point: Mira’s Fireball" in text
    assert "- **Eydan**: Dealt 21" in text
    assert text.endswith("*The rest give up.*\n")


@pytest.mark.parametrize("letter", ["x", "*", "@", "🐉"])
def test_the_message_fits_however_much_there_is_to_tell(letter):
    many = [fight(letter * 100, f'"{letter * 30}{chr(65 + n)}"') for n in range(20)]
    for fights in (many, [fight(letter * 100, more=f"tell {letter * 500}")]):
        text = short(*fights)
        assert len(text.encode("utf-16-le")) // 2 <= 2000
        assert "Turning point" in text


def test_a_name_calls_nobody_in_a_chat():
    history = fight("@here", '"@everyone"', "tell <@123>")
    for text in (short(history), render(history, FileType.MARKDOWN, players=True)):
        assert not re.search(r"@\w", text)
        assert "@everyone" in text.replace("\u200b", "")


@pytest.mark.parametrize("players", [False, True])
def test_narration_is_a_paragraph_of_its_own_even_after_the_end(players):
    history = fight(more="tell The chief surrenders")
    text = render(history, FileType.MARKDOWN, players=players)
    assert "The fight is over.\n\n*The chief surrenders.*\n\n## When the dust settles" in text
    html = render(history, FileType.HTML, players=players)
    assert '<p class="narration">\nThe chief surrenders.\n</p>' in html
    assert '["The chief surrenders.",true,' in html


def after_a_hard_fight(tmp_path, lines, players):
    with Campaign(tmp_path / "game.ansage", create=True) as campaign:
        first = FIGHT.format(title="Gate", hero="Ada").replace("end", "damage Ada 9\nmark Ada Lame")
        for line in f"{first}end\n{lines}".strip().splitlines():
            play(campaign, line)
        return render(campaign.history, FileType.MARKDOWN, players=players)


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize(
    "lines",
    [
        "party\nadd Orc 5\nroll",
        "add Ada 10 hp 30 player\nadd Orc 5\nparty\nroll",
        "add Orc 5\nadd Imp 4\nOrc: roll 3\nparty",
    ],
    ids=["called", "brought up to date", "called late"],
)
def test_what_heroes_bring_along_belongs_to_the_cast(tmp_path, lines, players):
    cast, story, *_end = after_a_hard_fight(tmp_path, f"fight Yard\n{lines}", players).split(
        "\n## "
    )[1:]
    assert "- **Ada**: 21 of 30 HP · Lame" in cast
    assert not re.search("Lame|HP|called", story)


@pytest.mark.parametrize("players", [False, True])
def test_a_rest_after_the_end_is_told_and_leaves_the_outcome_as_it_was(tmp_path, players):
    story, ending = after_a_hard_fight(tmp_path, "rest", players).split("## When the dust settles")
    assert "The fight is over. Ada rests and recovers fully." in story
    assert "- **Ada**: 21 of 30 HP · Lame" in ending


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.fight"])
def test_an_export_lets_go_of_each_fight_that_it_has_told(tmp_path, name):
    alive, most = weakref.WeakSet(), 0

    def fights():
        nonlocal most
        for _each in range(8):
            alive.add(history := fight())
            most = max(most, len(alive))
            yield history

    export(fights(), tmp_path / name, players=False)
    assert (tmp_path / name).read_text("utf-8").count("Gate") >= 8
    assert most <= 4
