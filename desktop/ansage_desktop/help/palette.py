"""Every command, found by a part of its name. Those not possible now come last, and say why."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QTreeWidgetItem

from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.listing import listing
from ansage_desktop.forms.overlay import Overlay


class PaletteWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("All commands"), 560, 440)
        self._all = [
            (text, action)
            for menu in context.actions.menus
            for text, action in menu.actions()
            if action.id not in ("palette", "back")
        ]
        self.search = TextField(_("Search the commands"))
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.list = listing(["", ""], _("Commands"), stretch=0)
        self.list.setHeaderHidden(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.itemClicked.connect(lambda: self._run())
        self.list.itemSelectionChanged.connect(self._explain)
        self.lay_out(
            self.search,
            (self.list, 1),
            right=(self.close_button(), self.primary_button(_("Run"), self._run)),
        )
        self._filter()

    def eventFilter(self, _search: object, event: QEvent) -> bool:
        if keys.vertical(event):
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _filter(self) -> None:
        typed = self.search.text().casefold()
        words = typed.split()
        found = [each for each in self._all if all(w in each[0].casefold() for w in words)]
        self._found = sorted(
            found,
            key=lambda each: (not each[1].is_enabled, not each[0].casefold().startswith(typed)),
        )
        self.list.clear()
        for index, (text, action) in enumerate(self._found):
            item = QTreeWidgetItem(self.list, [text, self.context.actions.key_of(action.id)])
            item.setForeground(1, self.look.colours.muted)
            if reason := action.when.why_not():
                item.setForeground(0, self.look.colours.faint)
                item.setToolTip(0, tooltip(reason))
            if not index:
                self.list.setCurrentItem(item)
        self._explain()

    def _explain(self) -> None:
        text = _("No command fits “{typed}”.").format(typed=self.search.text().strip())
        if self._found:
            text = self._found[self.list.currentIndex().row()][1].when.why_not()
        self.message.set_text_or_hide(text, self.look.colours.accent_text)

    def _run(self) -> None:
        if self._found:
            _text, action = self._found[self.list.currentIndex().row()]
            if action.is_enabled:
                self.accept()
                action.run()
