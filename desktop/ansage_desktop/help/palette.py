"""Every command, found by a part of its name. Those not possible now come last, and say why."""

from typing import TypeAlias

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from ansage.language import _
from ansage_desktop.action import Action
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.cells import Muted
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, discard, with_layout
from ansage_desktop.controls.table import Table

_Command: TypeAlias = tuple[str, Action]


class Palette(QFrame):
    """Lies over the page until a command is chosen, Esc is pressed or a click goes beside it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.content)
        self._context, px = context, context.look.px
        self._had_focus = self.window().focusWidget()
        self._all = [
            (text, action)
            for menu in context.actions.menus
            for text, action in menu.actions()
            if action.id not in ("palette", "back")
        ]
        self.setObjectName("palette")
        self.search = TextField(_("All commands"), _("Search the commands"))
        self.search.textChanged.connect(self._filter)
        self.list = Table[_Command](
            context.look, _("Commands"), is_faded=lambda command: not command[1].is_enabled
        )
        self._columns: list[Column[_Command]] = [
            Column("", lambda command: command[0], stretch=1, least=90, most=0),
            Column("", lambda command: Muted(context.actions.key_of(command[1].id))),
        ]
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self._run)
        self.list.chosen_changed.connect(self._explain)
        self.message = hint(context.look, colour=context.look.colours.accent_text)
        with_layout(column(self.search, (self.list, 1), self.message), self, (px(10), px(10)))
        room = context.content.size()
        width, height = min(px(520), room.width()), min(px(420), room.height() - px(56))
        self.setGeometry((room.width() - width) // 2, px(46), width, height)
        self._filter()
        self.show()
        self.search.setFocus()
        context.controller.changed.connect(self._close)
        leaving: keys.Bindings = dict.fromkeys(("Esc", "Tab", "Shift+Backtab"), self._close)
        keys.bind(self.search, {"Return": self._run, **keys.up_and_down(self._move_by), **leaving})
        self.window().windowHandle().installEventFilter(self)

    def event(self, event: QEvent) -> bool:
        """While it is up, no key reaches the page beneath."""
        if keys.is_shortcut_override(event):
            event.accept()
        return keys.is_shortcut_override(event) or super().event(event)

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            clicked = self.mapFromGlobal(event.globalPosition().toPoint())
            if not self.rect().contains(clicked):
                self._close()
        return False

    def _move_by(self, by: int) -> None:
        self.list.selectRow(self.list.currentIndex().row() + by)

    def _filter(self) -> None:
        typed = self.search.text().casefold()
        words = typed.split()
        found = [each for each in self._all if all(w in each[0].casefold() for w in words)]
        found.sort(
            key=lambda each: (not each[1].is_enabled, not each[0].casefold().startswith(typed))
        )
        self.list.display(self._columns, found)
        self.list.selectRow(0)
        self._explain()

    def _explain(self) -> None:
        text = _("No command fits “{typed}”.").format(typed=self.search.text().strip())
        for _text, action in self.list.chosen:
            text = action.when.why_not()
        self.message.set_text_or_hide(text)

    def _run(self) -> None:
        for _text, action in self.list.chosen:
            if action.is_enabled:
                self._close()
                action.run()

    def _close(self) -> None:
        if self.search.hasFocus():
            # A cell's editor is gone once it has lost the focus.
            is_there = self._had_focus and isValid(self._had_focus)
            (self._had_focus if is_there else self._context.content).setFocus()
        discard(self)
