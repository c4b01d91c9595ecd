"""Taking somebody out of a prepared fight, and taking a surprise back."""

import pytest

from ansage import Campaign, show
from ansage.exporting.fight_file import fight_file
from ansage.history.corrections import NotCorrectable, NotDeletable
from ansage.rules.joining import GroupGoesAsOne, OnlySurprisedWouldStay, TooLateToWithdraw
from ansage.rules.state import names
from ansage.views import log
from tests.support.files import made, played
from tests.support.table import Table

PREPARED = """add Ann 9 hp 20 player
add Wolf 5 x2 hp 6
add Bear 3 hp 30
set Wolf armour 1
mark Ann, Wolf wet
surprise Wolf"""


def test_the_past_is_without_them_and_undo_brings_them_back():
    table = Table(PREPARED)
    before = table.history.fight
    past = table.play("withdraw Wolf").history.past()
    assert {name for n in past.numbers for name in names(past.after(n).cast)} == {"Ann", "Bear"}
    assert table["Ann"]["conditions"] == ["wet"]
    assert log.sentence(table.history, table.history.head) == "Wolf 1 and 2 stay out."
    assert table.play("undo").history.fight == before


def test_their_numbers_are_free_again():
    table = Table(PREPARED + "\nwithdraw Wolf\nadd Wolf 7 x2")
    assert names(table.history.fight.cast) == ("Ann", "Bear", "Wolf 1", "Wolf 2")


@pytest.mark.parametrize(
    ("lines", "line", "refusal"),
    [
        ("start", "withdraw Bear", TooLateToWithdraw),
        ("", "withdraw Wolf1", GroupGoesAsOne),
        ("", "withdraw Ann, Bear", OnlySurprisedWouldStay),
        ("withdraw Wolf", "strike 3", NotDeletable),
        ("withdraw Wolf", "correct 3 add Wolf 5", NotCorrectable),
        ("start", "strike 7", NotDeletable),
    ],
)
def test_what_is_refused(lines, line, refusal):
    Table(f"{PREPARED}\n{lines}").refuses(line, refusal)


def test_a_surprise_is_taken_back_before_the_start():
    assert not Table(PREPARED + "\nstrike 7")["Wolf 1"]["surprised"]


def test_a_hero_who_is_withdrawn_misses_the_fight_also_in_its_export(tmp_path):
    first = "fight\nadd Ann 9 hp 20 player\nadd Bo 8 hp 9 player\nmark Bo ill\nend\n"
    second = "fight\nparty\nset Bo hp 1\nwithdraw Bo\nadd Rat 1\nroll\ndamage Ann 2\nend"
    with Campaign(made(tmp_path / "a.ansage", first + second)) as campaign:
        assert [each.hp for each in campaign.party.heroes()] == [18, 9]
        text, shown = "".join(fight_file([campaign.history])), show(campaign)["combatants"]
    lines = "\n".join(line for line in text.splitlines() if not line.startswith("#"))
    with Campaign(tmp_path / "b.ansage", create=True) as again:
        assert show(played(again, lines))["combatants"] == shown
        assert list(shown) == ["Ann", "Rat"]
