"""Actions as records, from which the menus, the keys, the palette and the help are made."""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeAlias

from msgspec import Struct
from PySide6.QtGui import QAction, QActionGroup, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from ansage.language import _
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import no_mnemonic, tooltip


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


class Action(Struct, frozen=True):
    id: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """In Qt's portable spelling, several with a space between. None may need AltGr in German."""
    when: Guard = Guard()
    is_checked: Callable[[], bool] | None = None
    place: int = 0
    """Its place in a combatant's own menu, from 1, if it is offered there."""
    in_menu: bool = True
    """Not if it has a button or a menu of its own. The palette lists it all the same."""
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    """On a Mac, a role moves it to the application's menu. Qt would guess one from the text."""

    @property
    def is_enabled(self) -> bool:
        return not self.when.why_not()

    @property
    def shown_keys(self) -> list[str]:
        return [keys.shown(key) for key in self.keys.split()]

    def trigger(self) -> None:
        if self.is_enabled:
            self.run()


Entries: TypeAlias = "list[Action | Menu | None]"
"""None is a separator."""


class Menu(Struct, frozen=True):
    title: str
    entries: Entries
    refill: Callable[[], list[Action]] | None = None
    """For entries that change, asked whenever the menu opens."""

    def actions(self, prefix: str = "") -> Iterator[tuple[str, Action]]:
        """Each with its text, which in a submenu begins with that menu's title."""
        for entry in self.entries:
            if isinstance(entry, Menu):
                yield from entry.actions(f"{entry.title}: ")
            elif entry:
                yield prefix + entry.text, entry


class Actions:
    """The actions of all features, by id. So one feature can offer a button for another's."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say
        self.menus: list[Menu] = []
        self.by_id: dict[str, Action] = {}
        self.qt_actions: dict[str, QAction] = {}
        self._groups: dict[Guard, QActionGroup] = {}

    def install(self, menus: Iterable[Menu], bar: QMenuBar) -> None:
        """Replaces what the bar holds. Menus of one title become one, in the order given."""
        for old in bar.findChildren(QMenu):
            old.deleteLater()
        bar.clear()
        self._groups = {}
        merged: dict[str, Menu] = {}
        for menu in menus:
            merged.setdefault(menu.title, Menu(menu.title, [])).entries.extend(menu.entries)
        self.menus = list(merged.values())
        for menu in self.menus:
            bar.addMenu(self._filled(ActionMenu(self, bar, menu.title), menu))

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

    def _filled(self, qt_menu: QMenu, menu: Menu) -> QMenu:
        qt_menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        for entry in menu.entries:
            if entry is None:
                qt_menu.addSeparator()
            elif isinstance(entry, Menu):
                qt_menu.addMenu(self._filled(ActionMenu(self, qt_menu, entry.title), entry))
            else:
                self.by_id[entry.id], self.qt_actions[entry.id] = entry, add_to(qt_menu, entry)
                self._group(entry.when, qt_menu).addAction(self.qt_actions[entry.id])
                if not entry.in_menu:
                    qt_menu.removeAction(self.qt_actions[entry.id])
        if refill := menu.refill:
            qt_menu.aboutToShow.connect(lambda: _refill(qt_menu, refill()))
        return qt_menu

    def _group(self, guard: Guard, owner: QMenu) -> QActionGroup:
        """Actions with one guard are enabled together, so it is checked once."""
        if guard not in self._groups:
            self._groups[guard] = QActionGroup(owner)
            self._groups[guard].setExclusive(False)
        return self._groups[guard]


class ActionMenu(QMenu):
    """Its greyed entries give their reason, in a tooltip and on a click."""

    def __init__(self, actions: Actions, parent: QWidget, title: str = "") -> None:
        super().__init__(title, parent)
        self._actions = actions
        self.aboutToShow.connect(self._give_reasons)
        self.setToolTipsVisible(True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self.actionAt(event.position().toPoint())
        action = self._actions.by_id.get(clicked.objectName()) if clicked else None
        if action and not action.is_enabled:
            while popup := QApplication.activePopupWidget():
                popup.close()
            self._actions.explain(action)
        else:
            super().mouseReleaseEvent(event)

    def _give_reasons(self) -> None:
        for entry in self.actions():
            if action := self._actions.by_id.get(entry.objectName()):
                entry.setToolTip(tooltip(action.when.why_not()))


def add_to(menu: QMenu, action: Action) -> QAction:
    qt_action = menu.addAction(keys.in_menu(no_mnemonic(action.text), action.keys))
    qt_action.setObjectName(action.id)
    qt_action.setShortcuts([keys.sequence(key) for key in action.keys.split()])
    qt_action.setCheckable(action.is_checked is not None)
    qt_action.setMenuRole(action.role)
    qt_action.triggered.connect(lambda: action.trigger())
    return qt_action


def _refill(menu: QMenu, actions: Iterable[Action]) -> None:
    menu.clear()
    for action in actions:
        add_to(menu, action)
    if menu.isEmpty():
        menu.addAction(_("None yet")).setEnabled(False)
