from ansage.campaign import prepared_notes
from ansage.rules.profile import Profile

PREPARED = """
fight Cave
note It is dark
add Gordok 12 hp 30 player
add Wolf 14 x2 hp 6
fight Bridge
party
add Mira 15 hp 20 player
add Orc 9 x3 hp 10
Gordok: roll 3
damage Gordok 21
"""


def bar(gm):
    return gm.reads(gm.fight_screen.fight_bar)


def listed(gm):
    tree = gm.overlay.list
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [(each.text(0), each.text(1)) for each in items]


def test_one_key_brings_the_party_in_and_up_to_date(sit_down):
    gm = sit_down(PREPARED + "end")
    gm.press("Ctrl+J ⏎")
    assert "It is dark" in bar(gm)
    assert "Mira is not here yet. Gordok has changed since joining." in bar(gm)
    gm.press("F5")
    assert (gm["Gordok"]["hp"], gm["Mira"]["hp"], "Mira" in bar(gm)) == (9, 20, False)
    gm.press("a")
    assert gm.fight_screen.fight_bar.isHidden()


def test_a_hero_left_out_stays_out(sit_down):
    gm = sit_down(PREPARED + "end\nfight Tower\nparty Gordok")
    assert gm.fight_screen.fight_bar.isHidden()
    gm.press("Ctrl+B r Esc")
    assert "Gordok has changed" in bar(gm) and "Mira" not in bar(gm)
    gm.press("F5 F5")
    assert {name: each["hp"] for name, each in gm.saved["combatants"].items()} == {"Gordok": 30}
    gm.press("Shift+F5 ␣ ⏎")
    assert gm["Mira"]["hp"] == 20


def test_f2_changes_a_hero_who_came_with_the_party(sit_down):
    gm = sit_down(PREPARED)
    gm.click_row("Gordok")
    gm.press("F2 ⇥ ⇥ 1 4 ⏎")
    assert next(each for each in gm.campaign.party.heroes()).profile.base == 14


def test_the_live_fight_is_one_key_away(sit_down):
    gm = sit_down(PREPARED)
    live = gm.saved
    gm.press("Ctrl+N Ctrl+Return")
    assert gm.saved["combatants"] == {}
    assert "“Bridge” is still running, in round 1." in bar(gm)
    gm.press("Ctrl+P")
    assert gm.window.players.screen.content.title == "Bridge"
    gm.press("F9")
    assert (gm.saved, gm.fight_screen.fight_bar.isHidden()) == (live, True)


def test_the_list_tells_running_from_prepared_and_counts_full_rounds(sit_down):
    duel = "fight Duel\nadd Rat 1\n" + "Rat: roll 1\nRat: other gnaws\nRat: done\n" * 4 + "end"
    gm = sit_down(duel + "\nfight Cave\nadd Bat 1\nadd Cat 2\nBat: roll 1\nfight Tower")
    gm.press("Ctrl+J")
    assert listed(gm)[:4] == [
        ("Running", ""),
        ("Cave", "Running, round 1"),
        ("Prepared", ""),
        ("Tower", "Prepared"),
    ]
    assert listed(gm)[5][1] == "Ended after 4 rounds"


def test_title_and_notes_are_saved_on_moving_on(sit_down):
    gm = sit_down(PREPARED)
    gm.press("Ctrl+J F2 F o r d ⇥ T o l l")
    gm.press("⇤ ⇤ ↓ ⇥ ⇥ Ctrl+A D a r k ⏎ W e t Esc")
    notes = [list(prepared_notes.by_step(gm.campaign.read_fight(n)).values()) for n in (1, 2)]
    assert notes == [["Dark", "Wet"], ["Toll"]]
    assert [each.title for each in gm.campaign.fights()] == ["Cave", "Ford"]
    gm.press("Ctrl+J ↓ ⇥ ⇥ Ctrl+A Backspace Esc")
    assert prepared_notes.by_step(gm.campaign.read_fight(1)) == {}
    assert gm.campaign.number == 2


def test_a_note_that_is_too_long_is_refused_and_stays_to_be_shortened(sit_down):
    gm = sit_down(PREPARED)
    gm.press("Ctrl+J")
    gm.overlay.details.notes.insertPlainText("x" * 50_000)
    gm.press("↓ Esc")
    assert "⚠" in gm.overlay.message.text() and gm.overlay.list.chosen.title == "Bridge"
    gm.press("⇥ ⇥ Ctrl+A x Esc")
    assert list(prepared_notes.by_step(gm.campaign.history).values()) == ["x"]


def test_all_fights_can_be_deleted_and_come_back(sit_down):
    gm = sit_down(PREPARED)
    live = gm.saved
    gm.press("Ctrl+J Del Ctrl+Z")
    assert gm.saved == live
    gm.press("Del Del")
    assert listed(gm) == [("Deleted", ""), ("Cave", "Prepared"), ("Bridge", "Paused in round 1")]
    gm.press("⏎ Esc Ctrl+B Esc")
    gm.click("Restore a deleted fight…")
    gm.press("↓")
    gm.click("Restore")
    gm.press("⏎")
    assert gm.saved == live


def test_an_encounter_that_is_refused_leaves_no_fight_behind(sit_down):
    gm = sit_down()
    gm.campaign.roster.save([Profile("Rat", 3, 1)])
    gm.press("Ctrl+N ⇥ ⇥ r ⏎ 9 9 9 9 ⏎ ⏎")
    assert "⚠" in gm.overlay.message.text() and gm.campaign.newest == 0
    gm.press("r ⏎ 2 ⏎ ⏎")
    assert list(gm.saved["combatants"]) == ["Rat 1", "Rat 2"]


def test_the_first_fight_can_be_prepared_from_the_empty_list(sit_down):
    gm = sit_down()
    gm.press("Ctrl+J ⏎ Del F2 Ctrl+D Ctrl+N")
    gm.type("Gate")
    gm.press("⏎")
    assert [(each.title, each.state) for each in gm.campaign.fights()] == [("Gate", "prepared")]
