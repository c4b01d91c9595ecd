"""F1: the keys, the notation and the rules on a page each."""

import jinja2
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextBrowser

import ansage_resources
from ansage.language import _, pgettext
from ansage.notation.verbs import VERBS
from ansage.wording.actions import KINDS
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.signs import STEP_SIGNS


class HelpWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Help"), 960, 680)
        pages = [
            ("keys", _("Keys"), ""),
            ("notation", _("Notation"), ""),
            ("rules", _("Rules"), ""),
        ]
        self.tabs = Choice[str](self.look, _("Help"), [pages])
        source = ansage_resources.path("templates", "help.html").read_text(encoding="utf-8")
        self._template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
        self.page = QTextBrowser()
        self.page.setAccessibleName(_("Help"))
        self.page.setFont(self.look.cell)
        self.tabs.changed.connect(self._show)
        self.heading.hide()
        self.lay_out(self.tabs, (self.page, 1), right=(self.close_button(),))
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The tabs have the focus at first, and leave the keys that scroll to the page."""
        if keys.vertical(event) or event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.page.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        html = self._template.render(
            page=self.tabs.value,
            menus=self.context.actions.menus,
            colours=self.look.colours,
            kinds=KINDS,
            kind_names=[_(each.label) for each in KINDS],
            verbs=VERBS,
            signs={mark.name: sign for mark, sign in STEP_SIGNS.items()},
            shown=keys.shown,
            pgettext=pgettext,
            _=_,
        )
        self.page.setHtml(html)
