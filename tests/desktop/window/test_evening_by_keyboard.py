"""The whole of evening.fight by keyboard alone, through the dialogs and within the key budgets."""

from itertools import takewhile

from ansage.importing.script import lines_of
from ansage.rules.events import InitiativeRolled, Joined
from tests.support.gm import but_misses
from tests.support.table import example

ONE_KEY, REVOKE, HIT, ATTACK, DELAY, CORRECTION = 1, 2, 3, 5, 5, 15


def test_the_evening(sit_down, record_property):
    lines = lines_of("evening")
    gm = sit_down(takewhile(lambda line: ": roll" not in line, lines), prepared=True)
    for play, budget in {round_1: 67, round_2: 69, round_3: 86, round_4: 85, round_5: 46}.items():
        before = gm.keys
        with gm.within(budget):
            play(gm)
        record_property(play.__name__, gm.keys - before)

    # Dice were called out in another order, and heroes have ids here.
    # Every other step is the file's.
    written = example("evening").history.line
    for ours, theirs in zip(gm.campaign.history.line, written, strict=True):
        if not any(isinstance(event, InitiativeRolled | Joined) for event in theirs.events):
            assert (but_misses(ours), ours.revision) == (theirs.events, theirs.revision), (
                ours.number
            )
    assert gm.saved == example("evening").show()


def enter(gm, budget, keys):
    step = gm.saved["step"]
    with gm.within(budget):
        gm.press(keys)
    assert gm.saved["step"] == step + 1, gm.reads()


def roll(gm, *dice):
    for die in dice:
        gm.press(f"{' '.join(str(die))} ⏎")


def set_text(gm, before, text, after="⏎"):
    gm.press(before)
    gm.type(text)
    gm.press(after)


def round_1(gm):
    # As in the file, the first die starts the fight.
    gm.line("Gordok: roll 7")
    roll(gm, 10, 3, 4, 8, 4, 1)
    set_text(gm, "u", "Fireball", "⇥ 3 ⏎")
    gm.press("c g ⏎  z g ⏎")
    set_text(gm, "a g 1 ↑ ⇥ ⇥ ⇥ ⇥ ⇥", "weak spot")
    enter(gm, ATTACK, "a g 2 ⏎")
    set_text(gm, "↓ ⇥ ⇥ ⇥ ⇥ ⇥", "perceive")
    enter(gm, ATTACK, "f g 1 ⏎")
    enter(gm, DELAY, "d 2 0 ⏎")
    gm.press("3 ⇥ g ⏎")
    enter(gm, ONE_KEY, "a")
    enter(gm, HIT, "5 ⏎")
    enter(gm, HIT, "9 ⏎")
    assert "the target is down" in gm.reads()
    for _turn in range(4):
        enter(gm, ONE_KEY, "⏎")


def round_2(gm):
    roll(gm, 6, 3, 5, 8, 3, 8, 4)
    set_text(gm, "s c ⇥", "Everyone on the witch!")
    set_text(gm, "s s ⇥", "They want Mira, guard her!")
    enter(gm, ONE_KEY, "⏎")
    gm.press("2 3 a g ⏎  c m ⏎  z c ⏎")
    gm.line("add Wolf 14 hp 12")
    gm.press("Esc  i 1 ⏎  c e ⏎")
    enter(gm, ATTACK, "a g 3 ⏎")
    enter(gm, ATTACK, "a g ↑ ⏎")
    enter(gm, ONE_KEY, "⏎")
    enter(gm, ONE_KEY, "⏎")
    enter(gm, HIT, "4 ⏎")
    gm.press("⏎")
    enter(gm, HIT, "1 4 ⏎")
    gm.press("5 ⏎  ⏎  a  ⏎  ⏎")


def round_3(gm):
    roll(gm, 4, 4, 10, 2, 5, 3, 5, 10)
    gm.press("↑ ⏎  ⏎")
    enter(gm, ONE_KEY, "k")
    set_text(gm, "o", "runs away")
    enter(gm, ATTACK, "a ↑ ⏎")
    gm.press("⏎  ⏎  f ⏎  a ↑ ⏎  5 ⏎")
    assert gm.fight_screen.notice.text.startswith("Did the damage interrupt Eydan?")
    enter(gm, ONE_KEY, "y")
    gm.press("b ⏎  8 ⏎")
    gm.press("8 ␣ g 4 - 5 ; 5 ␣ g 6 ⏎  ⏎")
    gm.line("add Bertram 13 hp 18 side party")
    gm.press("Esc")
    gm.press("⏎  b g 3 ↓ ⏎  3 ⏎  l ⏎ a w ⏎  6 ⏎  ⏎  ⏎")


def round_4(gm):
    roll(gm, 8, 2, 6, 7, 1, 10, 2, 5, 2)
    gm.press("c c ⏎  ↑ ⏎  f c ⏎  z s ⏎  ↑ ⏎")
    set_text(gm, "o", "reloads")
    gm.press("a c ⏎  ⏎  ⏎  7 ⏎  6 ⏎")
    enter(gm, CORRECTION, "Ctrl+F r ␣ 1 4 ⏎ c 4 ⏎")
    assert (gm["Gordok"]["hp"], gm.saved["current"]) == (9, ["Gordok"])
    enter(gm, HIT, "1 1 ⏎")
    set_text(gm, "m c ⇥", "Bleeding", "⇥ 2 ⏎")
    set_text(gm, "s c ⇤ c ⇥ ⇥", "Mercy!")
    enter(gm, ONE_KEY, "F8")
    gm.press("⏎  ⏎")
    enter(gm, REVOKE, "r ⏎")
    gm.press("⏎  x g 6 ⇥ 4 ⇥ ⇥ ⇥ b ⏎  ⏎")


def round_5(gm):
    roll(gm, 2, 9, 4, 5, 4, 4, 4)
    gm.press("p ⏎  p ↓ ⏎")
    set_text(gm, "o", "grabs the chief")
    set_text(gm, "o", "runs away")
    gm.press("a c ⇥ 7 ⇥ ␣ ⏎  f m ⏎  f ⏎  8 ⏎  3 3 ⏎  Ctrl+Z  3 ⏎")
    set_text(gm, "t", "The chief surrenders. Gobblin 3 will raise the alarm.")
    gm.press("@end")
