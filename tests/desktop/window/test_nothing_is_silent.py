"""Every key does something, or says why it cannot."""

import random

import pytest
from PySide6.QtGui import QShortcut, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from ansage.importing.script import lines_of

CAST = "fight\nadd Ann 9 hp 20 player\nadd Orc 5 x2 hp 9 alias Shape"


@pytest.mark.parametrize("seed", range(4))
def test_each_letter_and_each_impossible_shortcut_shows_something(sit_down, seed):
    chance, lines = random.Random(seed), lines_of("evening")
    gm = sit_down([*lines[: chance.randrange(20, len(lines) - 20)], *["end"] * (seed % 4 == 3)])
    context = gm.window.context
    gm.press("Ctrl+R" * (seed % 2 == 0) + " @board")
    actions = context.actions.by_id.values()
    possible = {key for each in actions if each.is_enabled for key in each.keys.split()}
    bound = gm.dialog.findChildren(QShortcut)
    possible |= {each.key().toString() for each in bound}
    known = {key for each in actions for key in each.keys.split() if len(key) == 1 or "+" in key}
    for key in sorted((known | set("ABCDEFGHIJKLMNOPQRSTUVWXYZ")) - possible - {"/"}):
        context.bubble.hide()
        gm.press(key.lower() if len(key) == 1 else key)
        reasons = [each.when.why_not() for each in actions if key in each.keys.split()]
        assert context.bubble.isVisible(), key
        assert all(each in context.bubble.text() for each in reasons or ["does nothing here"]), key


def test_a_menus_key_opens_it_without_a_complaint(sit_down):
    gm = sit_down(f"{CAST}\nroll")
    gm.press("Alt+F")
    QApplication.activePopupWidget().close()
    assert not gm.window.context.bubble.isVisible()


def test_a_greyed_button_gives_its_reason_on_a_click(sit_down):
    sit_down(f"{CAST}\nroll\npass\npass").click("Miss")
    assert "can hit can miss" in QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()


@pytest.mark.parametrize(("typed", "said"), [("qqq", "No command fits"), ("delay", "Roll for")])
def test_the_palette_says_why_it_runs_nothing(sit_down, typed, said):
    gm = sit_down(f"{CAST}\nAnn: roll 1")
    gm.press(f"Ctrl+K {' '.join(typed)} ⏎")
    assert said in gm.reads(gm.window)


def test_a_late_announcement_takes_a_name(sit_down):
    gm = sit_down(f"{CAST}\nAnn: roll 9\nOrc: roll 1\nskip")
    gm.press("l o 2 ⏎ p ⏎")
    assert gm["Orc 2"]["action"] and not gm["Orc 1"]["action"]


def test_a_number_field_does_not_swallow_the_reason(sit_down):
    gm = sit_down(f"{CAST}\nroll\nattack ?\nattack ?")
    gm.press("i")
    assert "No arrival has to roll now." in gm.window.context.bubble.text()


def test_overruling_says_when_nothing_was_refused(sit_down):
    gm = sit_down(f"{CAST}\nroll")
    gm.press("F8")
    assert "no refusal" in gm.window.context.bubble.text()
