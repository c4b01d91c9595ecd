"""A new language, theme or text size keeps what the GM was in the middle of."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

ROLLING = "fight\nadd Ann 10 hp 30 player\nadd Orc 5 x3 hp 30\nadd Bob 7 player"
ANNOUNCING = ROLLING + "\nAnn: roll 9\nOrc: roll 1\nBob: roll 2"
ACTING = ANNOUNCING + "\nattack Ann\npass\nattack Orc1"

# The fight, the keys before the change, and the keys after it.
HALF_TYPED = {
    "quick line": (ACTING, "/ h i 5 Left", "t ␣ ⏎"),
    "recalled line": (ACTING, "/ n o t e ␣ x ⏎", "↑ ⏎"),
    "turn": (ACTING, "1", "2 ⏎"),
    "dice": (ROLLING, "3 ↓ 4 ↓", "5 ⏎"),
    "dice behind adding": (ROLLING, "3 ↓ 4 ↓ n", "Esc ⏎"),
    "adding": ("fight", "E l f ⇥ 7 ⇥ ⇥ ⇥ ⇥ ␣", "⏎"),
    "some members": (ANNOUNCING, "2 3 ↑ o r u", "n ⏎"),
    "announcement behind a shout": (ANNOUNCING, "a b ↓ ⇤ s : H", "o ⏎ ⏎"),
    "half a name": (ACTING, "x o", "2 ␣ 4 ⏎"),
    "condition": (ACTING, "m o 3 ␣ w e t ⇥ 2", "⏎"),
    "second effect": (ACTING, "4 ; * w e t ; + 2 ␣ b", "⏎"),
    "insertion": (ACTING, "Ctrl+R i o 2 ␣ 1", "2 ⏎"),
    "state": (ACTING, "b o 2 ↓", "⏎"),
    "refusal": (ACTING, "d 1 ⏎", "F8"),
    "note in replay": (ACTING, "Ctrl+R Left t h", "m ⏎"),
    "correction": (ACTING + "\nhit 5", "Ctrl+R c", "7 ⏎"),
    "correction of a name": (ACTING, "F2 End i", "e ⏎"),
    "variation": (ACTING, "Ctrl+T 1", "2 ⏎"),
    "search": (ACTING + "\nhit 5", "Ctrl+F 2", "5 ⏎ c 2 ⏎"),
}


@pytest.mark.parametrize("change", ["language-de", "larger"])
@pytest.mark.parametrize("case", HALF_TYPED)
def test_the_entry_comes_out_as_it_would_have(sit_down, case, change):
    lines, before, after = HALF_TYPED[case]
    undisturbed = sit_down(lines, name="undisturbed")
    step = undisturbed.saved["step"]
    undisturbed.press(f"{before} {after}")
    expected = undisturbed.campaign.history.fight
    assert undisturbed.saved["step"] > step
    gm = sit_down(lines)
    gm.press(before)
    gm.window.context.actions.trigger(change)
    gm.wait()
    gm.press(after)
    assert (gm.campaign.history.fight, gm.saved["step"]) == (expected, undisturbed.saved["step"])


def test_the_systems_colours_wait_for_an_open_window_and_keep_the_line(sit_down, qtbot):
    gm = sit_down(ACTING)
    look = gm.window.context.look
    gm.press("/ h i t Ctrl+N F o")
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    gm.press("r d")
    assert gm.overlay.title.text() == "Ford"
    gm.press("Esc")
    qtbot.waitUntil(lambda: gm.window.context.look is not look)
    gm.press("␣ 4 ⏎")
    assert gm["Orc 1"]["hp"] == 26


def test_typing_goes_on_after_a_change_from_the_palette(sit_down):
    gm = sit_down(ACTING)
    gm.press("1 Ctrl+K l a r g e r ⏎ 2 ⏎")
    assert gm["Orc 1"]["hp"] == 18


def test_the_window_keeps_its_size_and_all_text_grows(sit_down):
    gm = sit_down(ACTING)
    size = gm.window.size()
    gm.press("Ctrl++")
    assert gm.window.size() == size
    assert gm.fight_screen.quick_line.field.font().pixelSize() == 15
