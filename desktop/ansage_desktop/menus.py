"""Turns the table into Qt's menus and shortcuts, and keeps them enabled as the fight allows."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ansage.language import _
from ansage_desktop.action import Action, Menu
from ansage_desktop.controls.basics import no_mnemonic


class Menus:
    def __init__(self, window: QMainWindow, table: list[Menu]) -> None:
        self.table = table
        self.actions: dict[str, tuple[Action, QAction]] = {}
        self._window, self._possible = window, dict[str, bool]()
        self._tops = [self._built(menu, QMenu(menu.title, window)) for menu in table]
        for top in self._tops:
            window.menuBar().addMenu(top)

    def trigger(self, name: str) -> None:
        action, _qt = self.actions[name]
        if action.when():
            action.run()

    def is_enabled(self, name: str) -> bool:
        return bool(self.actions[name][0].when())

    def qt_action(self, name: str) -> QAction:
        return self.actions[name][1]

    def key_of(self, name: str) -> str:
        return self.qt_action(name).shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def refresh(self) -> None:
        for action, qt in self.actions.values():
            if (possible := bool(action.when())) != self._possible.get(action.id):
                self._possible[action.id] = possible
                qt.setEnabled(possible)
            if action.is_checked:
                qt.setChecked(action.is_checked())

    def discard(self) -> None:
        self._window.menuBar().clear()
        for _action, qt in self.actions.values():
            self._window.removeAction(qt)
        for top in self._tops:
            top.deleteLater()

    def _built(self, menu: Menu, qt_menu: QMenu) -> QMenu:
        for entry in menu.entries:
            if entry is None:
                qt_menu.addSeparator()
            elif isinstance(entry, Menu):
                qt_menu.addMenu(self._built(entry, QMenu(entry.title, qt_menu)))
            else:
                qt = add_to(qt_menu, entry)
                self._window.addAction(qt)
                self.actions[entry.id] = (entry, qt)
        if refill := menu.refill:
            qt_menu.aboutToShow.connect(lambda: _refilled(qt_menu, refill()))
        return qt_menu


def add_to(menu: QMenu, action: Action) -> QAction:
    qt = menu.addAction(no_mnemonic(action.text))
    qt.setShortcuts([QKeySequence(key) for key in action.keys.split()])
    qt.setCheckable(action.is_checked is not None)
    qt.setMenuRole(QAction.MenuRole.NoRole)
    qt.triggered.connect(lambda: action.run())
    return qt


def _refilled(menu: QMenu, actions: Iterable[Action]) -> None:
    menu.clear()
    for action in actions:
        add_to(menu, action)
    if menu.isEmpty():
        menu.addAction(_("None yet")).setEnabled(False)
