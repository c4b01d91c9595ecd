import re
from itertools import product
from pathlib import Path

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QKeySequence
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QScrollArea, QWidget

import ansage_desktop
from ansage.language import use_language
from ansage.views import emblems
from ansage_desktop import preferences, theme

LONG = "Hildegard von Hohenzollern-Sigmaringen X"
EVERYWHERE = (
    "s", "d", "x", "m", "b", "t", "n", "l", "r", "v", "Ctrl+R", "Ctrl+R c", "@rounds", "@summary",
    "Ctrl+F", "Ctrl+J", "Ctrl+U", "Ctrl+B", "@house-rules", "@export", "F1", "@vary @summary",
)  # fmt: skip


def tour(sit_down, **preferred):
    """Each form, page and window in turn, around a group with a 40-letter name."""
    cast = [f'add "{LONG}" 9 x3 hp 8', f'add "{LONG[::-1]}" 30 hp 120 player']
    gm = sit_down([f"fight {LONG}", *cast], prepared=True, **preferred)
    yield gm
    gm.press("Ctrl+Return")
    yield gm
    gm.press("5 ⏎ 5 ⏎")
    for keys in ("a ⇥ 9 ⏎", "Esc u", "Esc a ⇥ Backspace ⏎ a h ⏎ d 1 ⏎", "F8 s ⏎ F8 Ctrl+Z"):
        gm.press(keys)
        yield gm
    gm.line("damage hil1 2")
    gm.press("Esc")
    for keys in EVERYWHERE:
        gm.press(keys)
        yield gm
        gm.press("Esc Esc")
    gm.press("@end")
    yield gm


def visible(kind):
    top = QApplication.activeWindow()
    return [each for each in top.findChildren(kind) if each.isVisible()]


@pytest.mark.parametrize("language", ["en", "de"])
def test_nothing_is_clipped_at_1366_by_768(sit_down, language):
    use_language(language)
    clipped = set()
    for gm in tour(sit_down):
        assert gm.window.size() == theme.USUAL_SIZE
        scroll = gm.fight_screen.card.findChild(QScrollArea)
        bars = (scroll.horizontalScrollBar(), scroll.verticalScrollBar())
        if scroll.isVisible() and any(bar.maximum() for bar in bars):
            clipped.add(gm.dialog.title)
        for button in visible(QPushButton):
            if button.fontMetrics().horizontalAdvance(button.text()) > button.width() - 6:
                clipped.add(button.text())
        clipped |= cut_off(gm.fight_screen.card)
    assert not clipped


def cut_off(card):
    """The fields and texts that have less height than they need."""
    return {
        each.accessibleName() or each.text()
        for each in (*card.findChildren(QLineEdit), *card.findChildren(QLabel))
        if each.isVisible()
        and max(each.height(), each.heightForWidth(each.width()))
        > each.parent().height() - each.y()
    }


def test_a_remark_of_two_lines_squeezes_no_field_and_is_not_repeated_as_a_refusal(sit_down):
    use_language("de")
    gm = sit_down("fight\nadd Ada 1 hp 30\nadd Wolf 20\nroll\nAda: pass\nWolf: attack ?")
    gm.press("9")
    assert not cut_off(gm.fight_screen.card)
    gm.press("⏎")
    assert gm.reads().count("Wer ist gemeint?") == 1


def test_every_control_has_a_name_and_tab_reaches_it(sit_down):
    for gm in tour(sit_down):
        controls = [c for c in visible(QWidget) if c.focusPolicy() & Qt.FocusPolicy.TabFocus]
        controls = [each for each in controls if each.isEnabled() and not each.focusProxy()]
        assert [c for c in controls if not (c.accessibleName() or getattr(c, "text", str)())] == []
        start, reached = QApplication.focusWidget(), set()
        for _stop in range(2 * len(controls)):
            gm.press("⇥")
            reached.add(QApplication.focusWidget())
            if start in reached:
                break
        assert [each.accessibleName() for each in controls if each not in reached] == []
        start.setFocus()


def luminance(colour):
    channels = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()
    )
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), channels, strict=False))


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT])
def test_text_contrast_meets_wcag_aa(colours):
    sides = ("player", "enemy", "teal", "pink", "lime", "sand")
    assert tuple(getattr(colours, name) for name in sides) == colours.sides
    assert len(sides) == emblems.COLOURS
    inks = ("text", "muted", "accent_text", "good", "replay", *sides)
    pairs = [*product(inks, ("ground", "card", "raised", "current", "replay_ground"))]
    pairs += [("on_accent", "accent"), *product(["on_token"], (*sides, "replay"))]
    weak = {}
    for pair in pairs:
        dark, light = sorted(luminance(getattr(colours, name)) for name in pair)
        if (ratio := (light + 0.05) / (dark + 0.05)) < 4.5:
            weak[pair] = round(ratio, 2)
    assert not weak


def test_every_colour_comes_from_the_theme():
    sources = Path(ansage_desktop.__file__).parent.rglob("*.py")
    literal = re.compile(r"#[0-9a-f]{6}\b|QColor\([\"\d]|GlobalColor\.(?!transparent)")
    assert [each.name for each in sources if literal.search(each.read_text("utf-8"))] == [
        "theme.py"
    ]


def test_no_key_needs_altgr_on_a_german_keyboard(sit_down):
    actions = sit_down().window.context.actions.by_id.values()
    keys = [key for action in actions for key in action.keys.split()]
    assert all(not QKeySequence(key).isEmpty() for key in keys)
    assert not set("".join(keys)) & set("@€[]{}\\|~²³µ")
    assert not [key for key in keys if re.fullmatch(r"Ctrl\+Alt\+[QEM237890+]", key)]


def test_theme_language_and_text_size_change_at_once_and_are_remembered(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    for command in ("theme: light", "larger", "language: deutsch"):
        gm.press("Ctrl+K")
        gm.type(command)
        gm.press("⏎")
    assert (gm.window.context.look.colours, gm.window.context.look.scale) == (theme.LIGHT, 1.1)
    assert gm.window.header.heading.text() == "Runde 1"
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Abbrechen"
    gm.press("⏎")
    assert gm.saved["step"] == 13
    gm.window.close()
    kept = preferences.load()
    assert (kept.theme, kept.text_size, kept.language) == ("light", 110, "de")
    assert kept.geometry and kept.splitter


def test_the_help_lists_every_key_of_the_table(sit_down):
    gm = sit_down()
    gm.press("F1")
    page = gm.overlay.page.toPlainText()
    assert all(
        action.text in page for action in gm.window.context.actions.by_id.values() if action.keys
    )
    gm.click("Rules")
    assert "The rulebook says" in gm.overlay.page.toPlainText()


@pytest.mark.parametrize("key", ["Down", "PgDown"])
def test_the_help_scrolls_by_key_as_soon_as_it_is_open(sit_down, key):
    gm = sit_down()
    gm.press(f"F1 {key}")
    assert gm.overlay.page.verticalScrollBar().value() > 0


def test_the_first_window_has_the_themes_font_throughout(sit_down, qapp):
    qapp.setFont(QFont("Serif"))
    sit_down("fight\nadd Ann 10")
    assert {each.font().family() for each in visible(QWidget)} == {"Inter"}


def test_with_large_text_the_log_gives_way_to_the_turn(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5", text_size=150)
    assert gm.window.size() == theme.USUAL_SIZE
    assert gm.fight_screen.card.findChild(QScrollArea).verticalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    ("screen", "percent"), [((1280, 720), 100), ((1440, 900), 100), ((1920, 1040), 120)]
)
def test_a_large_screen_starts_with_larger_text(screen, percent):
    assert theme.text_size_for(QSize(*screen)) == percent


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("text_size", [100, 150])
def test_a_crowd_leaves_the_buttons_and_the_log_in_view(sit_down_in_crowd, language, text_size):
    use_language(language)
    gm = sit_down_in_crowd(text_size=text_size)
    for line in ("Gordok: attack Cultist Archer 2", "Cultist: pass", "Eydan: pass"):
        assert gm.window.size() == theme.USUAL_SIZE
        assert gm.fight_screen.card.findChild(QScrollArea).verticalScrollBar().maximum() == 0
        assert len(gm.fight_screen.log.list.in_view) >= 2
        gm.line(line)
    for keys in ("Esc Ctrl+R", "Esc @end"):
        gm.press(keys)
        assert gm.window.size() == theme.USUAL_SIZE
        assert gm.fight_screen.card.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
        for button in visible(QPushButton):
            assert button.fontMetrics().horizontalAdvance(button.text()) <= button.width() - 6


def test_a_size_that_suited_a_large_screen_is_not_kept(sit_down, monkeypatch):
    with monkeypatch.context() as large_screen:
        large_screen.setattr(theme, "text_size_for", lambda _screen: 130)
        gm = sit_down("fight")
        assert gm.window.context.look.scale == 1.3
        gm.window.close()
    assert sit_down(name="next", **vars(preferences.load())).window.context.look.scale == 1


def test_the_text_size_follows_the_window_to_another_screen(sit_down, monkeypatch):
    gm = sit_down("fight")
    gm.window.present()
    monkeypatch.setattr(theme, "text_size_for", lambda _screen: 120)
    gm.window.windowHandle().screenChanged.emit(gm.window.screen())
    assert gm.window.context.look.scale == 1.2
