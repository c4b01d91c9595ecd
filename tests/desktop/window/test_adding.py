"""The profile form, as the dialog for adding shows it."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QToolButton

RARE = ("armour", "extra_hp", "side", "alias", "notes")


def in_sight(gm):
    return [each for each in RARE if gm.dialog.form.fields[each].isVisible()]


def test_the_rarer_traits_show_when_asked_for_and_are_all_saved(sit_down):
    gm = sit_down("fight")
    assert in_sight(gm) == []
    gm.press("O g r e ⇥ 8 ⇥ 3 0 Ctrl+D 2 ⇥ 5 ⇥ W i l d ⇥ H u l k ⇥ C l u b ⏎")
    assert [gm["Ogre"][each] for each in RARE] == [2, 5, "Wild", "Hulk", "Club"]


def test_a_side_is_picked_from_those_in_the_fight(sit_down):
    gm = sit_down("fight\nadd Wolf 3 side Wild")
    gm.press("n B e a r ⇥ 4 Ctrl+D ⇥ ⇥ ↑ ⏎  B r a n ⇥ 5")
    gm.click(gm.dialog.form.fields["side"].findChild(QToolButton))
    menu = QApplication.activePopupWidget()
    assert [each.text() for each in menu.actions()] == ["Party", "Enemies", "Wild"]
    gm.click(menu, menu.actionGeometry(menu.actions()[0]).center())
    gm.click(gm.dialog.add)
    assert (gm["Bear"]["side"], gm["Bran"]["side"]) == ("Wild", "party")


def test_only_the_side_stays_from_one_add_to_the_next(sit_down):
    gm = sit_down("fight")
    gm.press("A n n ⇥ 8 ⇥ 9 ⇥ ⇥ E l f ⇥ ␣ ⇥ ␣ ⇥ ␣ 2 ⇥ 5 ⇥ R e d ⇥ X ⇥ Y ⏎")
    assert gm.dialog.title.text() == "Add a player character" and in_sight(gm) == list(RARE)
    gm.press("B o b ⇥ 7 ⏎")
    assert [gm["Bob"][each] for each in RARE] == [0, 0, "Red", None, None]
    bob = list(gm.window.controller.fight.cast)[1].profile
    assert (bob.player, bob.hidden, bob.hp, bob.languages) == (True, False, None, ())


def test_neither_a_group_nor_a_later_arrival_is_taken_for_a_hero(sit_down):
    gm = sit_down("fight")
    gm.click(gm.dialog.form.fields["player"], QPoint(8, 8))
    gm.click(gm.dialog.form.name)
    gm.press("A n n ⇥ 8 ⏎  R a t ⇥ 3 ⇥ ⇥ 2 ⏎  B o b ⇥ 7 ⇥ ⇥ ⇥ ⇥ ␣ ⏎ Esc  n O r c ⇥ 5 ⏎")
    heroes = [name for name, each in gm.saved["combatants"].items() if each["player"]]
    assert heroes == ["Ann", "Bob"] and gm["Orc"]["side"] == "enemies"


def test_a_roster_entry_shows_the_traits_that_it_has(sit_down):
    gm = sit_down("fight")
    gm.click(gm.dialog.keep, QPoint(8, 8))
    gm.click(gm.dialog.form.name)
    gm.press("R a t ⇥ 5 Ctrl+D 1 ⏎ Esc n")
    assert in_sight(gm) == []
    gm.press("R a t ⇥")
    assert in_sight(gm) == list(RARE) and gm.dialog.form.value.armour == 1


def test_the_beginning_of_a_side_is_completed(sit_down):
    gm = sit_down("fight")
    gm.press("B r a n ⇥ 5 Ctrl+D ⇥ ⇥ p ⏎  R a t ⇥ 5 Ctrl+D ⇥ ⇥ P a c k ⏎")
    gm.press("E l k ⇥ 5 Ctrl+D ⇥ ⇥ P a r Backspace ⏎")
    assert [gm[name]["side"] for name in ("Bran", "Rat", "Elk")] == ["party", "Pack", "Par"]
