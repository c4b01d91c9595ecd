"""The card stays still, and takes what the GM means."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from ansage_desktop.play.mending import MendForm

CAST = """fight
rule die d1
add Ann 20 hp 30 player
add Éowyn 3 hp 20 player
add Eydan 2 hp 20 player
add Orc 10 x3 hp 20 armour 2
add Moorpriesterin Yrsa 1 hp 9
roll"""
ACTING = f"{CAST}\npass\npass\npass\nattack Ann\nattack Orc1"
FORMS = ("", "s", "d", "x", "m", "b", "l", "t", "@tell", "Shift+C", "Shift+C ⏎", "r", "5 ; 3")


def place(gm, widget):
    return QRect(widget.mapTo(gm.window, QPoint()), widget.size())


def test_the_card_and_its_buttons_stay_from_one_combatant_and_phase_to_the_next(sit_down_at):
    gm = sit_down_at("evening", "Mira: sustain")
    screen, seen = gm.fight_screen, set()
    still = (screen.card, *screen.card.foot.buttons, screen.log, screen.quick_line)
    while gm.saved["round"] == 1:
        seen.add(tuple(place(gm, each).getRect() for each in still))
        assert screen.card.foot.buttons[2].accessibleName() == "Delay"
        gm.click(screen.card.foot.buttons[0])
    assert len(seen) == 1
    assert place(gm, screen.card).getRect() == seen.pop()[0]


def test_the_choices_stay_under_the_mouse(sit_down):
    gm, seen = sit_down(f"{CAST}\nAnn: shout Hold the line"), set()
    for keys in ("u H e x ⏎", "p ⏎", "z o ⏎", "a a ⇥ 9", "Backspace ⏎"):
        gm.press(keys)
        seen.add(tuple(place(gm, each).getRect() for each in (gm.dialog.kind, gm.dialog.stance)))
    assert len(seen) == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_form_needs_scrolling_in_a_crowd(sit_down_in_crowd, language):
    gm = sit_down_in_crowd(language=language)
    card = gm.fight_screen.card
    for keys in ("", "s", "d", "x", "m", "b", "Shift+C", "Shift+C ⏎"):
        gm.press(keys)
        assert gm.window.rect().contains(place(gm, card))
        assert gm.dialog.visibleRegion().boundingRect() == gm.dialog.rect(), keys
        gm.press("Esc")


def test_a_screen_reader_is_given_a_name_for_all_that_takes_the_keys(sit_down):
    gm = sit_down(ACTING)
    for keys in (*FORMS, "Ctrl+Z"):
        gm.press(keys)
        parts = (each for each in gm.fight_screen.card.findChildren(QWidget) if each.isVisible())
        for part in parts:
            if part.focusPolicy() != Qt.FocusPolicy.NoFocus:
                spoken = QAccessible.queryAccessibleInterface(part).text(QAccessible.Text.Name)
                assert spoken, (keys, part)
        gm.press("Esc")


def test_a_second_blow_is_a_hit_and_asks_for_its_ruling(sit_down):
    gm = sit_down(ACTING)
    gm.type("12;8")
    assert "more blows or targets" in gm.reads()
    gm.press("⏎")
    assert gm["Orc 1"]["hp"] == 20
    gm.press("F8")
    assert [(each["kind"], each["amount"]) for each in gm["Ann"]["effects"]] == [
        ("hit", 10),
        ("hit", 6),
    ]


@pytest.mark.one_window
@pytest.mark.parametrize("typed", ["", "4", "4x"])
def test_a_turn_whose_target_is_down_lapses_whatever_number_is_typed(sit_down, typed):
    gm = sit_down(f"{ACTING}\ndown Orc1")
    gm.type(typed)
    gm.click("Let it lapse")
    assert gm["Ann"]["outcome"] == "lapsed"


def test_a_blow_that_is_moved_leaves_what_was_announced(sit_down):
    gm = sit_down(f"{ACTING}\ndown Orc1")
    gm.press("o 2 ␣ 5 F8")
    assert gm.cell("Ann", "Announced").startswith("Attacks Orc 1 · went for Orc 2 instead")


def test_miss_is_a_button(sit_down):
    gm = sit_down(ACTING)
    gm.press("5")
    gm.click("Miss")
    assert (gm["Ann"]["effects"][0]["kind"], gm["Orc 1"]["hp"]) == ("miss", 20)


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("rounds", "turn", "then"),
    [(1, "done", "attack"), (2, "revoke", "attack"), (2, "done", "sustain")],
)
def test_only_a_spell_that_goes_on_is_next_rounds_default(sit_down, rounds, turn, then):
    gm = sit_down(f"fight\nadd Ann 1\nroll\nsustain Fireball rounds {rounds}\n{turn}\nroll")
    gm.press("⏎")
    assert gm["Ann"]["action"]["kind"] == then


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("typed", "name"), [("y", "Moorpriesterin Yrsa"), ("eo", "Éowyn"), ("ey", "Eydan")]
)
def test_the_card_and_the_quick_line_find_the_same_name(sit_down, typed, name):
    gm = sit_down(CAST)
    full = gm[name]["hp"]
    gm.press(f"x {' '.join(typed)} ␣ 1 ⏎")
    gm.line(f"damage {typed} 2")
    assert gm[name]["hp"] == full - 3


@pytest.mark.one_window
@pytest.mark.parametrize("keys", ["x", "x 2 ␣"])
def test_a_dead_key_spells_a_name(sit_down, keys):
    gm = sit_down(CAST)
    gm.press(keys)
    composed = QInputMethodEvent()
    composed.setCommitString("é")
    for event in (QInputMethodEvent("´", []), composed):
        QApplication.sendEvent(QApplication.focusWidget(), event)
    gm.press("⏎" if "2" in keys else "␣ 2 ⏎")
    assert gm["Éowyn"]["hp"] == 18


@pytest.mark.one_window
@pytest.mark.parametrize(("key", "letter"), [(Qt.Key.Key_Z, "æ"), (Qt.Key.Key_Y, "ż")])
def test_a_letter_typed_with_alt_gr_is_only_a_letter(sit_down, key, letter):
    gm = sit_down(f"{ACTING}\nundo")
    before, alt_gr = gm.saved, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    for opening in ("", "t"):
        gm.press(opening)
        QTest.simulateEvent(gm.window.windowHandle(), True, key, alt_gr, letter, False)
        gm.wait()
    assert (gm.saved, gm.dialog.text.text()) == (before, letter)


def test_a_macs_arrows_choose_the_stance_and_the_target(sit_down):
    gm = sit_down(CAST)
    gm.press("a")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Up):
        QTest.keyClick(QApplication.focusWidget(), key, Qt.KeyboardModifier.KeypadModifier)
    gm.press("⏎")
    yrsa = gm["Moorpriesterin Yrsa"]
    assert (yrsa["action"]["target"], yrsa["stance"]) == ("Ann", "offensive")


def test_correcting_somebody_who_has_not_moved_says_so(sit_down):
    gm = sit_down(CAST)
    gm.press("Shift+C a ⏎")
    assert "There is no announcement or turn of Ann yet." in gm.reads()


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("column", "keys", "hit_points"), [("Outcome", "9 ⏎", [13, 20]), ("Announced", "Esc", [17, 20])]
)
def test_a_double_click_on_a_cell_mends_its_entry(sit_down, column, keys, hit_points):
    gm = sit_down(f"{ACTING}\nhit 5")
    gm.click_cell(gm.fight_screen.board, "Ann", column, double=True)
    assert isinstance(gm.dialog, MendForm)
    assert ("Ann hits" if column == "Outcome" else "Ann means to attack") in gm.reads()
    gm.press(keys)
    assert [gm[name]["hp"] for name in ("Orc 1", "Orc 2")] == hit_points
    assert gm.dialog.title == "Orc 1 acts"


def test_a_double_click_on_hit_points_opens_damage(sit_down):
    gm = sit_down(ACTING)
    gm.click_cell(gm.fight_screen.board, "Eydan", "Hit points", double=True)
    gm.press("4 ⏎")
    assert gm["Eydan"]["hp"] == 16


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "fact", "value", "names"),
    [
        ("b o ⏎", "standing", "down", ["Orc 1", "Orc 2", "Orc 3"]),
        ("b o 1 - 2 , e y ↓ ⏎", "standing", "gone", ["Eydan", "Orc 1", "Orc 2"]),
        ("b y , o 3 ↑ ⏎", "hidden", True, ["Orc 3", "Moorpriesterin Yrsa"]),
    ],
)
def test_a_call_takes_several_names_or_a_group(sit_down, keys, fact, value, names):
    gm = sit_down(ACTING)
    gm.press(keys)
    assert [
        each.name for each in gm.campaign.history.fight.cast if getattr(each, fact) == value
    ] == names


EARLIER = """fight One
add Ann 1
roll
other "runs away" free "looks around" free ducks note "very fast"
end
fight Two
add Bob 1
roll
other "rummages in a bag"
done
roll"""


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("o r", ("rummages in a bag", (), "")),
        ("o r u n", ("runs away", (), "")),
        ("o r u n Backspace", ("run", (), "")),
        ("u r", ("r", (), "")),
        ("p ⇥ l End ; d ⇥ v", ("", ("looks around", "ducks"), "very fast")),
    ],
)
def test_words_complete_from_the_campaign(sit_down, keys, said):
    gm = sit_down(EARLIER)
    gm.press(f"{keys} ⏎")
    action = gm.campaign.history.head.events[0].announcement
    assert (action.what, action.free, action.note) == said
