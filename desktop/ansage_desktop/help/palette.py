"""Every command, found by a part of its name. Those not possible now come last, and say why."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QTreeWidgetItem

from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import hint, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, discard, with_layout
from ansage_desktop.controls.listing import listing


class Palette(QFrame):
    """Lies over the page until a command is chosen, Esc is pressed or a click goes beside it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.dialog_parent)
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
        self.list = listing(["", ""], _("Commands"), stretch=0)
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemClicked.connect(lambda: self._run())
        self.list.itemSelectionChanged.connect(self._explain)
        self.message = hint(context.look, colour=context.look.colours.accent_text)
        with_layout(column(self.search, (self.list, 1), self.message), self, (px(10), px(10)))
        room = context.dialog_parent.size()
        width, height = min(px(520), room.width()), min(px(420), room.height() - px(56))
        self.setGeometry((room.width() - width) // 2, px(46), width, height)
        self._filter()
        self.show()
        self.search.setFocus()
        context.controller.changed.connect(self._close)
        for watched in (self.search, self.window().windowHandle()):
            watched.installEventFilter(self)

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if watched is self.search:
            return isinstance(event, QKeyEvent) and self._take_key(event)
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            clicked = self.mapFromGlobal(event.globalPosition().toPoint())
            if not self.rect().contains(clicked):
                self._close()
        return False

    def _take_key(self, event: QKeyEvent) -> bool:
        if keys.is_shortcut_override(event):
            # While it is up, no key reaches the page beneath.
            event.accept()
        elif keys.vertical(event):
            QApplication.sendEvent(self.list, event)
        elif keys.is_enter(event):
            self._run()
        elif keys.pressed(event) in (Qt.Key.Key_Escape, Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._close()
        else:
            return False
        return True

    def _filter(self) -> None:
        typed, colours = self.search.text().casefold(), self._context.look.colours
        words = typed.split()
        found = [each for each in self._all if all(w in each[0].casefold() for w in words)]
        self._found = sorted(
            found,
            key=lambda each: (not each[1].is_enabled, not each[0].casefold().startswith(typed)),
        )
        self.list.clear()
        for index, (text, action) in enumerate(self._found):
            item = QTreeWidgetItem(self.list, [text, self._context.actions.key_of(action.id)])
            item.setForeground(1, colours.muted)
            if reason := action.when.why_not():
                item.setForeground(0, colours.faint)
                item.setToolTip(0, tooltip(reason))
            if not index:
                self.list.setCurrentItem(item)
        self._explain()

    def _explain(self) -> None:
        text = _("No command fits “{typed}”.").format(typed=self.search.text().strip())
        if self._found:
            text = self._found[self.list.currentIndex().row()][1].when.why_not()
        self.message.set_text_or_hide(text)

    def _run(self) -> None:
        if self._found:
            _text, action = self._found[self.list.currentIndex().row()]
            if action.is_enabled:
                self._close()
                action.run()

    def _close(self) -> None:
        if self.search.hasFocus() and self._had_focus:
            self._had_focus.setFocus()
        discard(self)
