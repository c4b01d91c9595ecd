"""The rite in the moor, prepared from the roster and played in the window, by keyboard."""

from ansage.campaign.commands import SaveToRoster
from tests.support.opposition import loaded
from tests.support.table import example


def test_the_moor_takes_under_150_keys_to_prepare_and_90_a_round(sit_down, record_property):
    gm, written = sit_down(), example("moor", until="cue Yrsa completes").history.fight
    kinds = {each.profile.name: each.profile for each in written.everyone}
    gm.window.controller.enter(SaveToRoster(tuple(kinds.values())))
    with gm.within(149):
        prepare(gm)
    record_property("prepare", gm.keys)
    fight = gm.campaign.history.fight
    assert [each.profile for each in fight.everyone] == [e.profile for e in written.everyone]
    assert (fight.cues, fight.rules) == (written.cues, written.rules)
    for play in (round_1, round_2, round_3):
        before = gm.keys
        with gm.within(90):
            play(gm)
        record_property(play.__name__, gm.keys - before)
    assert gm.saved["combatants"] == example("moor").show()["combatants"]
    gm.press("Ctrl+N")
    mira = gm["Mira"]
    assert (mira["hp"], mira["counters"]["Mana"]["left"], mira["conditions"]) == (12, 7, [])
    assert (list(mira["abilities"]), mira["place"]) == (["Fireball"], None)


def with_text(gm, before, text, after="⏎"):
    gm.press(before)
    gm.type(text)
    gm.press(after)


def prepare(gm):
    gm.press("@house-rules" + " ⇥" * 10 + " 1 Ctrl+N")
    gm.press("y ⏎  4 ␣ c ⏎  2 ␣ h ⏎  w ⏎")
    # The sheet's "More…" has place and arrival, which then get their columns.
    with_text(gm, "⇥ " * 15 + "⏎ ⇥ ⇥ ⇥ ⇥", "Altar", "⇥ w ⏎")
    with_text(gm, "↑ End Left 2 ⏎ Left", "Path")
    with_text(gm, "↑ Shift+Up", "Altar")
    with_text(gm, "↑ Shift+Up Shift+Up", "Path")
    with_text(gm, "⇥ ⇥ ⇥ ⏎", "Fog rolls in")
    with_text(gm, "⏎", "She offers a bargain", "⇥ ↓ ⇥ ⇥ 2 0 ⏎")
    with_text(gm, "⏎", "The ground opens", "⇥ End ⏎")
    gm.press("Ctrl+Return")


def round_1(gm):
    gm.press("1 ⏎  1 2 ⏎  2 ⏎  6 ⏎  7 ⏎")
    gm.press("1 ⏎  c y ⏎  1 2 3 a g ⇥ ␣ ⏎  g y ⏎  1 ⏎  z y ⏎")
    loaded(gm, 11, 9, 8, 2, 5, 6, 5, 3, 1, 12, 7, 4, 4, 3).press("⏎  ⏎  w 3 ⏎  ⏎  ⏎  ⏎")
    assert (gm["Gordok"]["hp"], gm["Gordok"]["place"], gm["Cultist 1"]["place"]) == (
        26,
        "Altar",
        "Path",
    )


def round_2(gm):
    gm.press("+  @board m e v e ␣")
    gm.type("Fog")
    gm.press("⇥ ⇥ ⇥ ⇥ ⇥ ⇥ ⏎ 1 ⇥ ⇥ ⇥ ␣ ⏎")
    gm.press("9 ⏎  4 ⏎  1 ⏎  1 ⏎  4 ⏎  4 ⏎")
    gm.press("⏎  a e ⏎  ⏎  ⏎  a m ↑ ⏎  f ⏎  1 y ↑ ⏎")
    assert "6 offensive + 2 Weak spot + 1 Fog" in gm.reads()
    loaded(gm, 7, 6, 2, 1, 7, 7, 2, 4, 6, 6, 1).press("g 8 ⏎  w 1 1 ⏎  w ⏎  ⏎  a  9 ␣ h ⏎")
    assert (gm["Yrsa"]["hp"], gm["Mira"]["hp"], gm["Cultist 4"]["hp"]) == (20, 12, 4)


def round_3(gm):
    gm.press("2 ⏎  2 ⏎  3 ⏎  1 2 ⏎  1 ⏎")
    gm.press("0 p ⏎  p ⏎  a ⏎  p ⏎  ⏎")
    assert "Call the worm goes off now." in gm.reads()
    gm.press("⏎  ⏎  2 1 ⏎  ⏎  a  @board b c ↓ ⏎  @end")
