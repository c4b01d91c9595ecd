"""What Windows and macOS do to the window, simulated."""

import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFileOpenEvent, QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from ansage import Campaign
from ansage.store import system
from ansage_desktop.controls import keys
from ansage_desktop.startup import macos

ANNOUNCING = "fight\nadd Ann 3 hp 9\nadd Bob 5\nroll"
WITH_A_SYSTEM_FONT = ("QMenu", "QMenuBar", "QAbstractItemView", "QHeaderView", "QTipLabel")


def test_menus_lists_and_tooltips_get_our_font(qapp, sit_down):
    for kind in WITH_A_SYSTEM_FONT:
        qapp.setFont(QFont("Tahoma", 8), kind)
    gm = sit_down(ANNOUNCING)
    fonts = [QApplication.font(kind) for kind in WITH_A_SYSTEM_FONT]
    fonts += [each.font() for each in (gm.window.menuBar(), *gm.window.findChildren(QMenu))]
    assert {(font.family(), font.pixelSize()) for font in fonts} == {("Inter", 14)}


@pytest.fixture
def at_a_mac(sit_down, qapp, monkeypatch):
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))
    hints = qapp.styleHints()
    usual = hints.tabFocusBehavior()
    hints.setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    gm = sit_down(ANNOUNCING)
    macos.adapt(qapp, gm.window, gm.window.files.open)
    yield gm
    hints.setTabFocusBehavior(usual)


def test_tab_stops_at_buttons_too(at_a_mac, qapp):
    def stops():
        return {at_a_mac.press("Tab") or at_a_mac.window.focusWidget() for _ in range(60)}

    reached = stops()
    assert any(each.inherits("QAbstractButton") for each in reached)
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    assert len(stops()) < len(reached)


def test_no_action_needs_a_key_that_a_macbook_lacks_or_the_system_takes(at_a_mac):
    actions = at_a_mac.window.context.actions.qt_actions.values()
    used = {key.toString() for action in actions for key in action.shortcuts()}
    taken = {"F11", "Del", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab"}
    assert used & taken == set()
    portable = at_a_mac.window.context.actions.by_id.values()
    assert len(used) == len({key for action in portable for key in action.keys.split()})
    assert "Ins" not in {action.shortcut().toString() for action in actions}


def test_the_players_screen_has_another_key_for_full_screen(at_a_mac):
    at_a_mac.press("Ctrl+P")
    screen = at_a_mac.window.players.screen
    QTest.keySequence(screen, "Ctrl+Shift+P")
    assert screen.isFullScreen()
    assert keys.shown("Ctrl+Shift+P") in screen.windowTitle()


def test_a_list_deletes_with_the_macs_key_too(at_a_mac):
    at_a_mac.press("Ctrl+J Ctrl+Backspace")
    assert not at_a_mac.campaign.fights()


def test_only_quit_moves_to_the_applications_menu(at_a_mac):
    def roles(menu):
        for action in menu.actions():
            yield action.text(), action.menuRole()
            if action.menu():
                yield from roles(action.menu())

    found = roles(at_a_mac.window.menuBar())
    moved = {text: role for text, role in found if text and role != QAction.MenuRole.NoRole}
    assert moved == {"Quit": QAction.MenuRole.QuitRole}


def test_a_double_click_in_the_finder_opens_the_campaign(at_a_mac, qapp, qtbot, tmp_path):
    controller, other = at_a_mac.window.controller, tmp_path / "other.ansage"
    with Campaign(other, create=True) as campaign:
        campaign.save_copy(wanted := tmp_path / "Höhle.ansage")
    qapp.sendEvent(qapp, QFileOpenEvent(__file__))
    assert not at_a_mac.window.context.alert.isVisible()

    dialog = QDialog(at_a_mac.window)
    dialog.open()
    qapp.sendEvent(qapp, QFileOpenEvent(str(wanted)))
    assert controller.campaign.path != wanted
    dialog.reject()
    qtbot.waitUntil(lambda: controller.campaign.path == wanted)


@pytest.mark.parametrize("is_offered", [True, False])
def test_a_mac_flushes_the_drives_cache_if_it_can(is_offered, monkeypatch):
    fcntl = Mock(**{"fcntl.side_effect": None if is_offered else OSError})
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(system, "os", os := Mock())
    system.flush(7)
    fcntl.fcntl.assert_called_once_with(7, fcntl.F_FULLFSYNC)
    assert os.fsync.called != is_offered
