"""Trying a fight another way."""

from tests.support.table import ATTACKS, CAST, ROLLS

RUNNING = f"fight Bridge\n{CAST}{ROLLS}{ATTACKS}hit 9"
FINISHED = RUNNING + "\nend"


def comparison(gm):
    return {label: (real, varied) for label, real, varied in gm.table(gm.page.comparison)}


def test_a_variation_is_compared_kept_and_found_after_a_restart(sit_down):
    gm = sit_down(FINISHED)
    real, party = gm.saved, gm.campaign.party.heroes()
    gm.press("Ctrl+R Left Left @vary")
    assert gm.window.header.mark.text() == "Variation 1"
    assert gm.window.windowTitle().startswith("Variation 1")
    for line in ("miss", "damage Gordok 30", "end"):
        gm.line(line)
    assert gm.log[-4] == "The variation begins here"
    assert "The variation has ended" in gm.reads(gm.page) and gm.campaign.party.heroes() == party
    gm.click("Summary")
    assert comparison(gm)["Fallen"] == ("Gobblin 1", "Gordok")
    gm.go_to("Bridge")
    assert gm.saved == real and gm.window.header.mark.isHidden()
    gm.window.close()
    gm = sit_down()
    assert gm.saved == real
    gm.press("Ctrl+J ↓ ⏎")
    assert gm["Gordok"]["hp"] == 0 and gm.window.header.mark.text() == "Variation 1"


def test_a_variation_is_named_deleted_and_restored_like_a_fight(sit_down):
    gm = sit_down(RUNNING)
    real = gm.saved
    gm.click("One step back")
    gm.click("Try it another way")
    gm.line("miss")
    gm.click("Rename the fight")
    gm.type("If he had missed")
    gm.press("⏎")
    assert gm.listed[1:] == ["Bridge · round 1", "If he had missed · round 1"]
    gm.press("Ctrl+J ↓ Del")
    assert (gm.saved, gm.campaign.variations(1)) == (real, [])
    gm.click("Restore")
    assert (gm["Gobblin 1"]["hp"], gm.campaign.variation) == (8, 1)


def test_a_variation_without_an_entry_is_not_kept(sit_down):
    gm = sit_down(FINISHED)
    for leave in ("Ctrl+J ⏎", "Ctrl+J ↓ Del"):
        gm.press("@vary")
        assert gm.listed[-1] == "Variation 1"
        gm.press(leave)
        assert (gm.campaign.variation, len(gm.listed)) == (0, 2)


def test_the_export_is_of_what_is_on_screen(sit_down):
    gm = sit_down(FINISHED)
    gm.press("@vary")
    gm.line("damage Gordok 30")
    gm.press("@export")
    assert "Gordok: Down" in gm.overlay.preview.toPlainText()
    gm.press("Esc Ctrl+J ⏎ @export")
    assert "Gordok: Down" not in gm.overlay.preview.toPlainText()


def test_continuing_a_finished_fight_says_what_it_replaces_and_offers_a_variation_first(sit_down):
    gm = sit_down(FINISHED)
    gm.press("Ctrl+R Left Left")
    gm.click("Continue from here")
    assert "The last 2 steps of the real fight are undone." in gm.reads()
    gm.press("⏎")
    assert (gm.campaign.variation, gm.campaign.read_fight(1).head.number) == (1, 12)
    gm.go_to("Bridge")
    gm.press("Ctrl+R Left Left")
    gm.click("Continue from here")
    gm.click("Replace the real fight")
    assert (gm.campaign.variation, gm.saved["step"]) == (0, 10)


def test_the_players_screen_shows_nothing_of_a_variation(sit_down):
    gm = sit_down(RUNNING)
    gm.press("Ctrl+P @share-replay")
    screen = gm.window.players.screen
    before = screen.grab().toImage()
    gm.press("@vary")
    gm.line("damage Gordok 30")
    assert screen.grab().toImage() == before
    gm.press("Ctrl+R Left Left")
    assert screen.grab().toImage() == before
    gm.go_to("Bridge")
    gm.line("damage Gordok 30")
    assert screen.grab().toImage() != before
