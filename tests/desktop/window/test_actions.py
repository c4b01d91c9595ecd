from functools import partial
from importlib import import_module
from inspect import signature
from pkgutil import walk_packages

import pytest
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QDialog

import ansage_desktop
from ansage.rules.calls import Note
from ansage_desktop.action import Action
from ansage_desktop.controller import Page
from ansage_desktop.forms.card import Form


def subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *subclasses(child))}


def test_the_features_menus_join_in_one_bar(sit_down):
    menus = sit_down().window.context.actions.menus
    titles = [menu.title.replace("&", "") for menu in menus]
    assert titles == ["Campaign", "Edit", "Fight", "View", "Help"]
    ids = [action.id for menu in menus for _text, action in menu.actions()]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("lines", "keys", "reason"),
    [
        ((), "", "No fight has begun."),
        ("fight", "", "Start the fight first."),
        ("fight\nstart", "", "Nobody has joined yet."),
        ("fight\nadd Ann 3", "Ctrl+R", "Go back to the live fight first."),
        ("fight\nadd Ann 3\nend", "", "The fight is over."),
        ("fight\nadd Ann 3", "", ""),
    ],
)
def test_an_action_knows_why_it_is_disabled(sit_down, lines, keys, reason):
    gm = sit_down(lines)
    gm.press(keys)
    actions = gm.window.context.actions
    assert actions.by_id["shout"].when.why_not() == reason
    assert actions.qt_actions["shout"].isEnabled() == (not reason)


@pytest.mark.parametrize("lines", ["", "roll", "roll\npass", "roll\npass\nend"])
def test_no_two_enabled_actions_share_a_key(sit_down, lines):
    actions = sit_down(f"fight\nadd Ann 3\n{lines}").window.context.actions.by_id.values()
    keys = [key for action in actions if action.is_enabled for key in action.keys.split()]
    assert [key for key in keys if keys.count(key) > 1] == []


def test_the_whole_app_has_few_menu_entries_shortcuts_and_windows(sit_down_at):
    for module in walk_packages(ansage_desktop.__path__, "ansage_desktop."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    gm = sit_down_at("book", "Eydan: delay")
    for page in Page:
        gm.window.controller.show(page)
    kinds = (kind for kind in subclasses(Form) if len(signature(kind).parameters) == 1)
    forms = [kind(gm.fight_screen.card) for kind in kinds]

    def entries(menu):
        """A submenu that is filled as it opens counts as one."""
        listed = (each for each in menu.actions() if not each.isSeparator())
        return sum((each.menu() and entries(each.menu())) or 1 for each in listed)

    shortcuts = [each for owner in (gm.window, *forms) for each in owner.findChildren(QShortcut)]
    keys = {each.key() for each in shortcuts} | {each.shortcut() for each in gm.window.actions()}
    windows = {each.__name__ for each in subclasses(QDialog) if "ansage" in each.__module__}
    assert entries(gm.window.menuBar()) <= 55
    assert len({each.toString() for each in keys} - {""}) <= 45
    # The players' screen is the fourth.
    assert len(windows - {"Overlay"}) <= 3


def test_a_write_that_goes_past_the_controller_is_caught(sit_down, side_doors):
    gm = sit_down("fight")
    Action("", "", partial(gm.campaign.enter, Note("Past it"))).trigger()
    assert side_doors.pop() == "trigger"


@pytest.mark.parametrize("letter", ["Z", "Y", "E", "Q", "N"])
def test_alt_gr_triggers_nothing(sit_down_at, letter):
    """Windows sends it as Ctrl+Alt."""
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("Ctrl+Z")
    before = gm.saved
    gm.press(f"Ctrl+Alt+{letter}")
    assert (gm.saved, gm.overlay, gm.page) == (before, None, gm.fight_screen)


def test_one_key_goes_round_the_tabs(sit_down_at):
    gm, reached = sit_down_at("book", "Eydan: delay"), []
    for keys in ("Ctrl+T", "Ctrl+T", "Ctrl+T", "Ctrl+U Ctrl+T"):
        gm.press(keys)
        reached.append(gm.window.controller.page)
    assert reached == [Page.ROUNDS, Page.SUMMARY, Page.PLAY, Page.PLAY]


def test_each_choice_has_its_own_tick(sit_down):
    gm = sit_down("fight\nadd Ada 3", theme="light")
    gm.press("F4")
    ticked = {k for k, each in gm.window.context.actions.qt_actions.items() if each.isChecked()}
    assert ticked == {"theme-light", "language-", "curtain"}
