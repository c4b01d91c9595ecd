def test_an_empty_window_offers_the_example(sit_down):
    gm = sit_down()
    gm.click("Look at the example")
    assert (gm.saved["phase"], gm.saved["current"]) == ("acting", ["Gordok"])
    assert len(gm.campaign.fights()) == 3


def test_a_new_fight_offers_the_last_party_with_its_wounds(sit_down_at):
    gm = sit_down_at("evening", "end")
    gm.press("Ctrl+N")
    gm.type("The ford")
    gm.press("⏎")
    wounds = {name: combatant["hp"] for name, combatant in gm.saved["combatants"].items()}
    assert wounds == {"Gordok": 9, "Eydan": 17, "Mira": 13, "Sila": 20}
    gm.type("gordok")
    gm.press("⇥ 1 4 ⇥ ⇥ ⇥ ⇥ ␣ ⏎")
    assert "joins only once" in gm.reads()


def test_a_fight_is_paused_resumed_and_renamed(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    paused = gm.saved
    gm.line("fight Next week")
    gm.press("Ctrl+J")
    assert gm.overlay.list.topLevelItem(1).text(1) == "Running, round 1"
    gm.press("↑ ⏎")
    assert gm.saved == paused
    gm.press("Ctrl+J")
    gm.click("Rename…")
    gm.press("Ctrl+A W a l d ⏎")
    assert [each.title for each in gm.campaign.fights()] == ["Wald", "Next week"]


def test_new_open_and_recent_campaigns(sit_down_at, picks, tmp_path):
    gm = sit_down_at("book", "Eydan: delay")
    gm.window.files.report_opening(None)
    first = gm.campaign.path
    second = picks(tmp_path / "second.ansage")
    gm.press("Ctrl+Shift+N")
    assert gm.campaign.path == second
    gm.click("Back to campaign")
    assert (gm.campaign.path, gm.saved["step"]) == (first, 12)
    gm.press("Ctrl+Shift+N")
    assert "exists already" in gm.alert.text
    gm.press("Ctrl+O")
    assert gm.campaign.path == second


def test_house_rules_are_explained_and_set(sit_down_at):
    gm = sit_down_at("book", "Gobblin: roll")
    gm.press("@house-rules")
    explained = gm.reads(gm.overlay)
    assert "down to 13" in explained and "down to 8" in explained
    gm.press("↓ ⇥ x ⏎")
    assert "is no die" in gm.reads(gm.overlay)
    assert gm["Eydan"]["floor"] == 13
    gm.press("Ctrl+A 2 W 6 ⏎")
    assert (gm["Eydan"]["floor"], gm.campaign.history.fight.rules.die) == (8, "2d6")
