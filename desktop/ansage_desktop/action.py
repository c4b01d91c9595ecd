"""Actions as records, from which the menus, the keys, the palette and the help are made."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeAlias

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from ansage.language import _
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import no_mnemonic, pop_up, tooltip


class Guard(Struct, frozen=True):
    """What must hold for an action: checks in order, each with the sentence for when it fails."""

    checks: tuple[tuple[Callable[[], object], str], ...] = ()

    def also(self, holds: Callable[[], object], otherwise: str) -> "Guard":
        return Guard((*self.checks, (holds, otherwise)))

    def __and__(self, other: "Guard") -> "Guard":
        return Guard(self.checks + other.checks)

    def why_not(self) -> str:
        """Empty if it is met."""
        for holds, otherwise in self.checks:
            if not holds():
                return otherwise
        return ""


ALWAYS = Guard()


class Action(Struct, frozen=True):
    id: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """In Qt's portable spelling, several with a space between. None may need AltGr in German."""
    when: Guard = ALWAYS
    is_checked: Callable[[], bool] | None = None
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    """On a Mac, a role moves it to the application's menu. Qt would guess one from the text."""

    @property
    def is_enabled(self) -> bool:
        return not self.when.why_not()

    @property
    def shown_keys(self) -> list[str]:
        return [keys.shown(key) for key in self.keys.split()]

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return [keys.sequence(key) for key in self.keys.split()]

    def trigger(self) -> None:
        if self.is_enabled:
            self.run()


Entries: TypeAlias = "list[Action | Menu | None]"
"""None is a separator."""


class Menu(Struct, frozen=True):
    title: str
    entries: Entries
    unlisted: list[Action] = []
    """Those with a button or a menu of their own. They have their keys, and are in the palette."""
    refill: Callable[[], list[Action]] | None = None
    """For entries that change, asked whenever the menu opens."""

    def actions(self, prefix: str = "") -> Iterator[tuple[str, Action]]:
        """Each with its text, which in a submenu begins with that menu's title."""
        for entry in (*self.entries, *self.unlisted):
            if isinstance(entry, Menu):
                yield from entry.actions(f"{entry.title}: ")
            elif entry:
                yield prefix + entry.text, entry


class Actions(QObject):
    """The actions of all features, by id. So one feature can offer a button for another's."""

    def __init__(self, window: QWidget, say: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self.say = window, say
        self.menus: list[Menu] = []
        self.by_id: dict[str, Action] = {}
        self.qt_actions: dict[str, QAction] = {}
        self._groups: dict[Guard, QActionGroup] = {}
        """Actions with one guard are enabled together, so it is checked once."""
        window.installEventFilter(self)

    def install(self, menus: Iterable[Menu], bar: QMenuBar) -> None:
        """Replaces what the bar holds. Menus of one title become one, in the order given."""
        for old in (*bar.findChildren(QMenu), *self._groups.values()):
            old.deleteLater()
        for qt_action in self.qt_actions.values():
            self._window.removeAction(qt_action)
        bar.clear()
        self.menus, self._groups = _merged(menus), defaultdict(self._new_group)
        self.by_id = {each.id: each for menu in self.menus for _text, each in menu.actions()}
        self.qt_actions = {
            each.id: _made(each, self._groups[each.when]) for each in self.by_id.values()
        }
        self._window.addActions(list(self.qt_actions.values()))
        for menu in self.menus:
            bar.addMenu(_ActionMenu(self, menu, bar))

    def pop_up(self, entries: Iterable[Action | None], at: QWidget | QPoint) -> None:
        """A menu of installed actions, and of ones without an id that are made for the occasion."""
        pop_up(_ActionMenu(self, Menu("", [*entries]), self._window), at)

    def trigger(self, action_id: str) -> None:
        action = self.by_id[action_id]
        if action.is_enabled:
            action.run()
        else:
            self.explain(action)

    def explain(self, *actions: Action) -> None:
        """Says why they are not possible now. Those that share a key may differ in that."""
        reasons = {each.when.why_not(): each.text.rstrip("…") for each in actions}
        named = (f"{text} – {reason}" for reason, text in reasons.items())
        is_one_for_all = len(actions) > len(reasons) == 1
        self.say("\n".join(reasons if is_one_for_all else named))

    def key_of(self, action_id: str) -> str:
        return "".join(self.by_id[action_id].shown_keys[:1])

    def refresh(self) -> None:
        """Most guards begin with the same checks, and each is asked once."""
        holds = cache(operator.call)
        for guard, group in self._groups.items():
            group.setEnabled(all(holds(check) for check, _otherwise in guard.checks))
        for action in self.by_id.values():
            if action.is_checked:
                self.qt_actions[action.id].setChecked(action.is_checked())

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        """Answers a key that no shortcut and no field has taken."""
        # Lists and number fields swallow letters, so those are caught as Qt offers them around.
        if isinstance(event, QKeyEvent) and (
            keys.pressed(event) or (keys.is_letter(event) and keys.is_shortcut_override(event))
        ):
            self._answer(event)
        return False

    def _answer(self, event: QKeyEvent) -> None:
        key, shortcuts = QKeySequence(event.keyCombination()), self._window.findChildren(QShortcut)
        owners = (each.parent() for each in shortcuts if each.key() == key)
        if any(isinstance(owner, QWidget) and owner.isVisible() for owner in owners):
            return
        meant = [each for each in self.by_id.values() if key in each.shortcuts]
        if meant and not any(each.is_enabled for each in meant):
            self.explain(*meant)
        elif not meant and keys.is_typing(event) and event.text().isalpha():
            text = _("{key} does nothing here. {palette} lists all commands.")
            self.say(text.format(key=event.text().upper(), palette=self.key_of("palette")))

    def _new_group(self) -> QActionGroup:
        group = QActionGroup(self)
        group.setExclusive(False)
        return group


class _ActionMenu(QMenu):
    """Its greyed entries give their reason, in a tooltip and on a click."""

    def __init__(self, actions: Actions, menu: Menu, parent: QWidget) -> None:
        super().__init__(menu.title, parent)
        self._actions, self._refill = actions, menu.refill
        self._listed: dict[QAction, Action] = {}
        self.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        self.setToolTipsVisible(True)
        self.aboutToShow.connect(self._bring_up_to_date)
        self._fill(menu.entries)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self._listed.get(self.actionAt(event.position().toPoint()))
        if action and not action.is_enabled:
            while popup := QApplication.activePopupWidget():
                popup.close()
            self._actions.explain(action)
        else:
            super().mouseReleaseEvent(event)

    def _fill(self, entries: "Iterable[Action | Menu | None]") -> None:
        for entry in entries:
            if entry is None:
                self.addSeparator()
            elif isinstance(entry, Menu):
                self.addMenu(_ActionMenu(self._actions, entry, self))
            else:
                qt_action = self._actions.qt_actions.get(entry.id) or _made(entry, self)
                self._listed[qt_action] = entry
                self.addAction(qt_action)

    def _bring_up_to_date(self) -> None:
        if self._refill:
            self.clear()
            self._listed = {}
            self._fill(self._refill())
            if self.isEmpty():
                self.addAction(_("None yet")).setEnabled(False)
        for qt_action, action in self._listed.items():
            if not action.id:
                qt_action.setEnabled(action.is_enabled)
            qt_action.setToolTip(tooltip(action.when.why_not()))


def _merged(menus: Iterable[Menu]) -> list[Menu]:
    merged: dict[str, Menu] = {}
    for menu in menus:
        whole = merged.setdefault(menu.title, Menu(menu.title, []))
        whole.entries.extend(menu.entries)
        whole.unlisted.extend(menu.unlisted)
    return list(merged.values())


def _made(action: Action, owner: QObject) -> QAction:
    qt_action = QAction(keys.in_menu(no_mnemonic(action.text), action.keys), owner)
    qt_action.setShortcuts(action.shortcuts)
    qt_action.setCheckable(action.is_checked is not None)
    qt_action.setMenuRole(action.role)
    qt_action.triggered.connect(lambda: action.trigger())
    return qt_action
