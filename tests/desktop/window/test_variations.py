"""Trying a fight another way."""

from tests.support.table import ATTACKS, CAST, ROLLS

RUNNING = f"fight Bridge\n{CAST}{ROLLS}{ATTACKS}hit 9"
FINISHED = RUNNING + "\nend"


def test_a_variation_by_keyboard_is_compared_kept_and_found_after_a_restart(sit_down):
    gm = sit_down(FINISHED)
    real, party = gm.saved, gm.campaign.party.heroes()
    gm.press("Ctrl+R Left Left Ctrl+T")
    assert "Variation 1\nBegun after step 10." in gm.reads(gm.fight_screen.banner)
    assert gm.window.windowTitle().startswith("Variation 1")
    for line in ("miss", "damage Gordok 30", "end"):
        gm.line(line)
    assert gm.log[-4] == "The variation begins here"
    assert "The variation has ended" in gm.reads() and gm.campaign.party.heroes() == party
    gm.press("Ctrl+Shift+T")
    assert "Fallen\nGobblin 1\nGordok" in gm.reads(gm.overlay)
    gm.press("Esc Ctrl+W")
    assert gm.saved == real and gm.fight_screen.banner.isHidden()
    gm.window.close()
    gm = sit_down()
    assert gm.saved == real
    gm.press("Ctrl+Shift+T ⏎")
    assert gm["Gordok"]["hp"] == 0 and gm.fight_screen.banner.isVisible()


def test_a_variation_by_mouse_is_thrown_away_and_brought_back(sit_down):
    gm = sit_down(RUNNING)
    real = gm.saved
    gm.click("One step back")
    gm.click("Try it another way")
    gm.line("miss")
    gm.click("Keep, and back to the real fight")
    gm.click("One step back")
    gm.click("1 variation")
    gm.click("Open the variation")
    assert gm["Gobblin 1"]["hp"] == 8
    gm.click("Throw away")
    assert (gm.saved, gm.campaign.variations()) == (real, {})
    gm.click("Bring back")
    assert gm["Gobblin 1"]["hp"] == 8 and gm.fight_screen.banner.isVisible()


def test_one_of_several_is_thrown_away_from_the_comparison(sit_down):
    gm = sit_down(RUNNING)
    for line in ("damage Gordok 1", "damage Gordok 2"):
        gm.press("Ctrl+T")
        gm.line(line)
        gm.press("Ctrl+W")
    gm.press("Ctrl+Shift+T")
    assert "28 of 30 HP" in gm.reads(gm.overlay)
    gm.press("↑")
    assert "29 of 30 HP" in gm.reads(gm.overlay)
    gm.press("Del")
    assert list(gm.campaign.variations()) == [2]


def test_the_summary_stays_the_real_fights_and_leads_to_its_variations(sit_down):
    gm = sit_down(FINISHED)
    gm.press("Ctrl+T")
    gm.line("damage Gordok 30")
    gm.press("Ctrl+3 Ctrl+E")
    assert gm.window.windowTitle().startswith("Bridge")
    assert "Gordok: Down" not in gm.overlay.preview.toPlainText()
    gm.press("Esc")
    gm.click("1 variation")
    assert "Fallen\nGobblin 1\nGordok and Gobblin 1" in gm.reads(gm.overlay)
    gm.press("Esc Ctrl+E")
    assert "Gordok: Down" in gm.overlay.preview.toPlainText()


def test_without_a_variation_the_comparison_says_how_to_begin_one(sit_down):
    gm = sit_down(FINISHED)
    gm.press("Ctrl+T Ctrl+W Ctrl+Shift+T")
    assert "This fight has no variation." in gm.reads(gm.overlay)


def test_continuing_a_finished_fight_says_what_it_replaces_and_offers_a_variation_first(sit_down):
    gm = sit_down(FINISHED)
    gm.press("Ctrl+R Left Left Ctrl+3eturn")
    assert "The last 2 steps of the real fight are undone." in gm.reads()
    gm.press("⏎")
    assert (gm.campaign.variation, gm.campaign.read_fight(gm.campaign.number).head.number) == (
        1,
        12,
    )
    gm.press("Ctrl+W Ctrl+R Left Left")
    gm.click("Continue from here…")
    gm.click("Replace the real fight")
    assert (gm.campaign.variation, gm.saved["step"]) == (0, 10)


def test_the_players_screen_shows_nothing_of_a_variation(sit_down):
    gm = sit_down(RUNNING)
    gm.press("Ctrl+P")
    gm.window.context.actions.trigger("share-replay")
    screen = gm.window.players.screen
    before = screen.grab().toImage()
    gm.press("Ctrl+T")
    gm.line("damage Gordok 30")
    assert screen.grab().toImage() == before
    gm.press("Ctrl+R Left Left")
    assert screen.grab().toImage() == before
    gm.press("Ctrl+W")
    gm.line("damage Gordok 30")
    assert screen.grab().toImage() != before
