"""The whole of ford.fight by keyboard alone, within the key budgets. Free text is not counted."""

from itertools import takewhile

from ansage.importing.script import lines_of
from tests.support.table import example

MISS, HIT, FOUR_TARGETS, HEALING, NEW_TARGET, MOVED_HIT = 1, 3, 10, 6, 6, 12


def test_the_ford(sit_down, record_property):
    cast = takewhile(lambda line: not line.startswith("surprise"), lines_of("ford"))
    gm = sit_down(cast, prepared=True)
    for play, budget in {round_1: 45, round_2: 79, mend: 24, round_3: 53}.items():
        before = gm.keys
        with gm.within(budget):
            play(gm)
        record_property(play.__name__, gm.keys - before)
    assert gm.saved == example("ford").show()


def enter(gm, budget, keys):
    step = gm.saved["step"]
    with gm.within(budget):
        gm.press(keys)
    assert gm.saved["step"] == step + 1, gm.reads()


def with_text(gm, before, text, after="⏎"):
    gm.press(before)
    gm.type(text)
    gm.press(after)


def roll(gm, **dice):
    for name, die in dice.items():
        assert gm.dialog.slots.chosen[0].label == name
        gm.press(f"{' '.join(str(die))} ⏎")


def round_1(gm):
    gm.line("surprise Gordok, Mira, Odo, Wolf")
    # As in the file, the first die starts the fight.
    gm.type("Eydan: roll 8")
    gm.press("⏎")
    roll(gm, Orc=7, Grukk=3)
    gm.press("f e ⏎  1 2 a g ↑ ⏎  a m ⏎  f o 3 ⏎")
    enter(gm, HIT, "7 ⏎")
    enter(gm, HIT, "9 ⏎")
    enter(gm, HIT, "2 ⏎")
    enter(gm, MISS, "⏎")
    gm.press("6 - 2 ⏎")
    with_text(gm, "4 ; *", "Poisoned", "⇥ 3 ⇥ ⇥ 2 ⏎")
    assert gm["Eydan"]["hp"] == 17, "the poison works without a key"
    assert gm.saved == example("ford", until="Grukk: hit 4").show()


def round_2(gm):
    roll(gm, Gordok=6, Eydan=2, Mira=10, Odo=4, Orc=5, Grukk=9, Wolf=1)
    with_text(gm, "o", "lays on hands")
    gm.press("a o 4 ⏎  0 a g ⏎  f g ⏎  a o 1 ↑ ⏎")
    with_text(gm, "u", "Fireball", "⇥ 1 ⏎")
    with_text(gm, "o", "raises a ward")
    gm.press("⏎")
    gm.line("set Grukk extra 5")
    gm.press("Esc  1 1 ␣ o 1 - 3 ; 5 ␣ o 4 ⏎")
    with_text(gm, "4 ; *", "Stunned", "⇥ ⇥ o 1 ⏎")
    enter(gm, MISS, "⏎")
    gm.press("r ⏎  8 ⏎  ⏎  6 ⏎  5 ⏎")
    enter(gm, HEALING, "+ 6 ␣ g ⏎")
    assert gm.saved == example("ford", until="Odo: done; heal").show()


def mend(gm):
    enter(gm, MOVED_HIT, "Shift+C e ⏎ 8 ⏎")
    gm.press("Ctrl+R")
    while gm.window.controller.position > 44:
        gm.press("Left")
    gm.press("i o d ␣ 3 ⇥ ⇥ ⇥ g r ⏎")
    gm.line('set Grukk alias ""')
    gm.press("Esc")
    assert gm.saved == example("ford", until="set Grukk alias").show()


def round_3(gm):
    roll(gm, Gordok=9, Eydan=5, Mira=1, Odo=3, Orc=2, Grukk=4, Wolf=4)
    gm.press("p ↓ ⏎  a o 2 ⏎")
    with_text(gm, "o", "run for the reeds")
    gm.press("f m ⏎  ⏎  ⏎  a g ↑ ⏎  9 ⏎  6 ⏎  7 ⏎  ⏎  a")
    gm.press("b o 1 , 2 ↓ ⏎  ⏎  ⏎  @end")


def test_the_same_damage_on_four_of_a_group(sit_down_at):
    gm = sit_down_at("ford", "set Grukk extra")
    enter(gm, FOUR_TARGETS, "1 1 ␣ o 1 - 4 ⏎")
    assert [each["amount"] for each in gm["Mira"]["effects"]] == [9] * 4


def test_a_new_target_after_the_first_has_fallen(sit_down_at):
    gm = sit_down_at("ford", "Wolf 1: hit 7")
    enter(gm, NEW_TARGET, "o 2 ␣ 1 2 F8")
    assert gm["Wolf 2"]["effects"] == [{"kind": "hit", "target": "Orc 2", "amount": 10}]


def test_moving_the_rounds_first_hit_to_the_right_target(sit_down_at):
    gm = sit_down_at("ford", "Orc 4: hit 6-2")
    enter(gm, MOVED_HIT, "Shift+C e ⏎ ⇥ o 4 ⏎")
    assert gm["Eydan"]["effects"] == [{"kind": "hit", "target": "Orc 4", "amount": 5}]
    assert (gm["Orc 3"]["hp"], gm.dialog.title) == (14, "Grukk acts")
