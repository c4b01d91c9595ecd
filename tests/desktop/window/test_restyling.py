"""A new language, theme or text size waits for what the GM is in the middle of."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

ROLLING = "fight\nadd Ann 10 hp 30 player\nadd Orc 5 x3 hp 30\nadd Bob 7 player\nstart"
ANNOUNCING = ROLLING + "\nAnn: roll 9\nOrc: roll 1\nBob: roll 2"
ACTING = ANNOUNCING + "\nattack Ann\npass\nattack Orc1"

# The fight, the keys before the change and after it, and what Undo then names.
HALF_TYPED = {
    "quick line": (ACTING, "/ h i 5 Left", "t ␣ ⏎", "Ann hits Orc 1 for 5"),
    "turn": (ACTING, "1", "2 ⏎", "Ann hits Orc 1 for 12"),
    "announcement": (ANNOUNCING, "a a n", "⏎", "attack Ann"),
    "refusal": (ACTING, "d 1 ⏎", "F8", "to 1"),
    "cell of the party": (ACTING, "Ctrl+B Right 1", "4 ⏎", "14"),
    "title": (ACTING, "Ctrl+J F2 F o", "r d ⏎", "Ford"),
}


@pytest.mark.parametrize("case", HALF_TYPED)
def test_the_entry_is_made_first_and_then_the_look_changes(sit_down, qtbot, case):
    lines, before, after, entered = HALF_TYPED[case]
    gm = sit_down(lines)
    gm.press(f"{before} @language-de")
    assert "once what you have begun" in gm.window.context.bubble.text()
    gm.press(after)
    qtbot.waitUntil(lambda: gm.window.header.redo.accessibleName() == "Wiederholen")
    gm.press("@language-en")
    assert entered in gm.window.header.undo.accessibleName()


def test_the_systems_colours_wait_for_an_open_window_and_for_the_line(sit_down, qtbot):
    gm = sit_down(ACTING)
    look = gm.window.context.look
    gm.press("/ h i t F1")
    QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    gm.press("Esc ␣ 4")
    assert gm.window.context.look is look
    gm.press("⏎")
    qtbot.waitUntil(lambda: gm.window.context.look is not look)
    assert gm["Orc 1"]["hp"] == 26


def test_the_keys_go_on_after_a_change_and_the_window_keeps_its_size(sit_down):
    gm = sit_down(ACTING)
    size = gm.window.size()
    gm.press("Ctrl+K l a r g e r ⏎ 1 2 ⏎")
    assert (gm["Orc 1"]["hp"], gm.window.size()) == (18, size)
    assert gm.fight_screen.quick_line.field.font().pixelSize() == 15


def test_the_page_stays_up_in_another_language(sit_down):
    gm = sit_down(ACTING)
    gm.press("@summary @language-de")
    assert gm.page.summary and gm.page.isVisible()
    assert gm.window.header.heading.text() == "Runde 1"


def test_a_value_that_the_sheet_has_saved_holds_nothing_up(sit_down):
    gm = sit_down(ACTING)
    gm.press("Ctrl+B")
    gm.fill(gm.page.sheet.fields["hp"], "33")
    gm.press("⇥ @larger")
    assert (gm.campaign.party.heroes()[0].profile.hp, gm.window.context.look.scale) == (33, 1.1)


def test_the_card_gets_narrow_again_with_the_text(sit_down):
    width = sit_down("fight\nadd Ann 3", name="usual").fight_screen.card.width()
    gm = sit_down("fight\nadd Ann 3", text_size=150)
    gm.press("@usual-size")
    assert gm.fight_screen.card.width() == width
