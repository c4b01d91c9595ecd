"""After "Not saved", each entry is saved once, and nothing that was on screen is lost."""

import shutil
import sys
from contextlib import contextmanager

import pytest

from ansage import Campaign, play, show
from ansage_desktop.files.locations import backup_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")

ACTING = """
fight
add Ann 10 hp 30 player
add Orc 5 hp 30
Ann: roll 9
Orc: roll 1
attack Ann
attack Orc
"""


@contextmanager
def file_away(gm):
    path = gm.campaign.path
    away = path.rename(path.with_name("away"))
    yield
    assert "Not saved" in gm.alert.text
    away.rename(path)


def overwritten(gm, tmp_path):
    """As `cp` does it: another campaign's bytes, written into the open file."""
    with Campaign(other := tmp_path / "other.ansage", create=True) as campaign:
        play(campaign, "fight Elsewhere")
    shutil.copyfile(other, gm.campaign.path)
    return other.read_bytes()


@pytest.mark.parametrize("way_out", ["Try again", "Carry on in a copy…"])
@pytest.mark.parametrize("restyle", ["", "Ctrl+-"])
@pytest.mark.parametrize("keys", ["/ d a m a g e ␣ O ␣ 5 ⏎", "x o 5 ⏎", "5 ⏎"])
def test_a_way_out_takes_the_entry_from_its_field(
    sit_down, picks, tmp_path, keys, restyle, way_out
):
    gm = sit_down(ACTING)
    picks(tmp_path / "copy.ansage")
    with file_away(gm):
        gm.press(f"{keys} {restyle}")
    gm.click(way_out)
    assert (gm["Orc"]["hp"], gm.alert.text) == (25, "")
    gm.press("⏎")
    assert (gm["Orc"]["hp"], gm["Ann"]["hp"]) == (25, 30)


def test_a_line_that_has_become_another_one_stays(sit_down):
    gm = sit_down(ACTING)
    with file_away(gm):
        gm.line("damage Orc 1")
    gm.type("2")
    gm.click("Try again")
    assert (gm["Orc"]["hp"], gm.fight_screen.quick_line.field.text()) == (29, "damage Orc 12")


def test_trying_again_also_does_what_follows_on_the_entry(sit_down):
    gm = sit_down("fight")
    gm.click(gm.page.newcomers.field)
    with file_away(gm):
        gm.press("O r c ⏎")
    gm.click("Try again")
    gm.press("5 ⏎ ⏎")
    assert [(each.name, each.profile.base) for each in gm.campaign.history.fight.cast] == [
        ("Orc", 5)
    ]


def test_a_new_fight_is_begun_once_and_with_its_party(sit_down):
    gm = sit_down(ACTING)
    with file_away(gm):
        gm.press("Ctrl+N")
    gm.click("Try again")
    assert (gm.overlay, len(gm.campaign.fights())) == (None, 2)
    assert list(gm.saved["combatants"]) == ["Ann"]


def test_the_ways_out_last_until_the_fight_moves_on(sit_down, picks):
    gm = sit_down(ACTING)
    with file_away(gm):
        gm.press("5 ⏎")
    picks(None)
    gm.click("Carry on in a copy…")
    gm.press("Ctrl+R Esc")
    assert gm.button("Try again")
    gm.press("6 ⏎")
    assert (gm["Orc"]["hp"], gm.alert.text) == (24, "")


def test_a_copy_holds_what_was_on_screen_when_the_file_was_overwritten(sit_down, picks, tmp_path):
    gm = sit_down(ACTING)
    path, foreign = gm.campaign.path, overwritten(gm, tmp_path)
    gm.press("5 ⏎")
    picks(tmp_path / "copy.ansage")
    gm.click("Carry on in a copy…")
    assert (gm["Orc"]["hp"], path.read_bytes()) == (25, foreign)
    assert not list(backup_folder().glob("*as it was*"))


@pytest.mark.parametrize("by_offer", [True, False])
def test_an_overwritten_file_opens_as_it_now_is(sit_down, picks, tmp_path, by_offer):
    gm = sit_down(ACTING)
    before, foreign = gm.saved, overwritten(gm, tmp_path)
    if by_offer:
        gm.press("5 ⏎")
        assert "leaves behind what is on screen" in gm.alert.text
        gm.click("Open it as it now is")
    else:
        picks(gm.campaign.path)
        gm.press("@open")
    assert (gm.campaign.history.fight.title, gm.campaign.path.read_bytes()) == (
        "Elsewhere",
        foreign,
    )
    (kept,) = backup_folder().glob("*as it was*")
    assert str(kept) in gm.alert.text
    with Campaign(kept, writable=False) as reader:
        assert show(reader) == before
    gm.press("B o b ⏎")
    assert list(gm.saved["combatants"]) == ["Bob"]


@pytest.mark.parametrize("keys", ["@quit", "@open"])
def test_leaving_an_overwritten_file_keeps_what_was_on_screen(sit_down, picks, tmp_path, keys):
    gm = sit_down(ACTING)
    path, before, foreign = gm.campaign.path, gm.saved, overwritten(gm, tmp_path)
    picks(tmp_path / "other.ansage")
    gm.press(keys)
    (kept,) = backup_folder().glob("*as it was*")
    assert str(kept) in gm.alert.text
    with Campaign(kept, writable=False) as reader:
        assert (show(reader), path.read_bytes()) == (before, foreign)
    gm.press("@quit")
    assert not gm.window.isVisible()


def test_quitting_warns_once_if_what_is_on_screen_cannot_be_kept(sit_down, tmp_path):
    gm = sit_down(ACTING)
    overwritten(gm, tmp_path)
    backup_folder().parent.mkdir(parents=True, exist_ok=True)
    backup_folder().touch()
    gm.press("@quit")
    assert "backups" in gm.alert.text and gm.window.isVisible()
    gm.press("@quit")
    assert not gm.window.isVisible()


def test_a_notice_shows_no_control_characters_of_a_path(sit_down, picks, tmp_path):
    gm = sit_down(ACTING)
    picks(tmp_path / "a\x1b\nb.ansage")
    gm.window.files.save_copy()
    assert "a��b.ansage" in gm.alert.text


def test_a_file_that_is_no_campaign_any_more_leaves_the_fight_on_screen(sit_down, picks):
    gm = sit_down(ACTING)
    before = gm.saved
    picks(gm.campaign.path).write_bytes(b"Dear Eydan")
    gm.press("@open")
    assert "not an Ansage campaign" in gm.alert.text
    gm.press("5 ⏎")
    assert gm.saved == before
    assert gm.button("Carry on in a copy…")
