"""The rite in the moor, prepared from the roster and played in the window, by keyboard."""

from ansage.campaign.commands import SaveToRoster
from tests.support.table import example


def test_the_moor_is_prepared_in_under_150_keys(sit_down, record_property):
    gm, written = sit_down(), example("moor", until="cue Yrsa completes").history.fight
    kinds = {each.profile.name: each.profile for each in written.everyone}
    gm.window.controller.enter(SaveToRoster(tuple(kinds.values())))
    with gm.within(149):
        prepare(gm)
    record_property("prepare", gm.keys)
    fight = gm.campaign.history.fight
    assert [each.profile for each in fight.everyone] == [e.profile for e in written.everyone]
    assert (fight.cues, fight.rules) == (written.cues, written.rules)


def with_text(gm, before, text, after="⏎"):
    gm.press(before)
    gm.type(text)
    gm.press(after)


def prepare(gm):
    gm.press("@house-rules" + " ⇥" * 10 + " 1 Ctrl+N")
    gm.press("y ⏎  4 ␣ c ⏎  2 ␣ h ⏎  w ⏎")
    # The sheet's "More…" has place and arrival, which then get their columns.
    with_text(gm, "⇥ " * 14 + "⏎ ⇥ ⇥ ⇥ ⇥", "Altar", "⇥ w ⏎")
    with_text(gm, "↑ End Left 2 ⏎ Left", "Path")
    with_text(gm, "↑ Shift+Up", "Altar")
    with_text(gm, "↑ Shift+Up Shift+Up", "Path")
    with_text(gm, "⇥ ⇥ ⇥ ⏎ ⇥ ⇥", "Fog rolls in")
    with_text(gm, "⏎ ↓ ⇥ ⇥ 2 0 ⇥", "She offers a bargain")
    with_text(gm, "⏎ End ⇥ ⇥", "The ground opens")
    gm.press("Ctrl+Return")
