"""One physical act makes at most one entry. The events take the way that the system's do."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

CAST = "fight\nadd Ann 9 hp 20 player\nadd Bo 7 hp 20 player\nadd Orc 5 x2 hp 9\nrule die d1\nroll"
ACTING = f"{CAST}\nattack Ann\nattack Orc1\nattack Orc2"


def double_click(gm, name):
    button, window = gm.button(name), gm.window.windowHandle()
    spot = button.mapTo(gm.window, button.rect().center())
    QTest.mouseDClick(window, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, spot)
    gm.wait()


def hold(gm, key, repeats=6):
    chord, text = QKeySequence(key)[0], key if len(key) == 1 else ""
    for is_repeat in (False, *[True] * repeats):
        window, modifiers = QApplication.focusWindow(), chord.keyboardModifiers()
        QTest.simulateEvent(window, True, chord.key(), modifiers, text, is_repeat)
        gm.wait()


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("lines", "button"), [(ACTING, "Carry out"), (CAST, "Announce"), (CAST, "Skip")]
)
def test_a_double_click_makes_one_entry(sit_down, lines, button):
    gm = sit_down(lines)
    step = gm.saved["step"]
    double_click(gm, button)
    assert gm.saved["step"] == step + 1


def test_the_second_click_does_not_press_what_has_come_under_the_mouse(sit_down):
    gm = sit_down(ACTING)
    before = gm.saved
    gm.press("Ctrl+R")
    double_click(gm, "Back to the fight")
    assert gm.window.controller.moment is None and gm.saved == before


def test_a_double_click_on_a_step_of_a_number_counts_twice(sit_down):
    gm = sit_down(ACTING)
    double_click(gm, "One more")
    assert QApplication.focusWidget().text() == "2"


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("lines", "key"),
    [(CAST, "k"), (CAST, "Return"), (ACTING, "Return"), (f"{ACTING}\nmiss\nmiss", "a")],
)
def test_a_held_key_makes_one_entry(sit_down, lines, key):
    gm = sit_down(lines)
    step = gm.saved["step"]
    hold(gm, key)
    assert gm.saved["step"] == step + 1


def test_undo_and_erasing_go_on_while_their_key_is_held(sit_down):
    gm = sit_down(ACTING)
    step = gm.saved["step"]
    gm.press("1 2 3 4")
    hold(gm, "Backspace", 2)
    assert QApplication.focusWidget().text() == "1"
    gm.press("⏎")
    hold(gm, "Ctrl+Z", 2)
    assert gm.saved["step"] == step - 2


@pytest.mark.one_window
@pytest.mark.parametrize(("gap", "entries"), [(0, 1), (40, 3)])
def test_a_repeat_that_x11_has_not_marked_is_known_by_its_time(sit_down, gap, entries):
    gm = sit_down(CAST)
    step, press, release = gm.saved["step"], QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    for held in range(1, 4):
        for kind, time in ((press, 100 * held + gap), (release, 100 * held + 100)):
            event = QKeyEvent(kind, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
            event.setTimestamp(time)
            QApplication.sendEvent(gm.window.windowHandle(), event)
    assert gm.saved["step"] == step + entries
