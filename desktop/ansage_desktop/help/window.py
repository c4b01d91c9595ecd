"""F1: the keys, the notation and the rules on a page each."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextBrowser

from ansage.language import _
from ansage.views.log import Highlight
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.help import texts
from ansage_desktop.signs import STEP_SIGNS


class HelpWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Help"), 960, 680)
        titles = (_("Keys"), _("Notation"), _("Rules"))
        self.tabs = Choice[int](self.look, _("Help"), [[(*each, "") for each in enumerate(titles)]])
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
        self.page.setHtml((self._keys, self._notation, self._rules)[self.tabs.value]())

    def _keys(self) -> str:
        sections = [self._section(_("In the dialogs"), texts.dialog_keys())]
        for menu in self.context.actions.menus:
            keyed = [("\n".join(a.shown_keys), text) for text, a in menu.actions() if a.keys]
            sections.append(self._section(menu.title.replace("&", ""), keyed))
        dialogs, campaign, edit, fight, *rest = sections
        replay = self._section(_("In replay"), texts.replay_keys())
        sidebar = self._section(_("In the list of fights"), texts.sidebar_keys())
        names = texts.marks()
        marks = self._section(_("Marks in replay"), ((STEP_SIGNS[m], names[m]) for m in Highlight))
        halves = (dialogs + fight + "".join(rest), edit + replay + marks + campaign + sidebar)
        cells = "".join(f'<td width="50%">{half}</td>' for half in halves)
        return f'<table width="100%" cellspacing="8"><tr>{cells}</tr></table>'

    def _notation(self) -> str:
        return f"<p>{escape(texts.notation_intro())}</p>" + self._section("", texts.notation())

    def _rules(self) -> str:
        ours = self.look.colours.player.name()
        rows = "".join(
            f"<tr><td><b>{escape(topic)}</b></td><td>{escape(book)}</td>"
            f'<td style="color: {ours}">{escape(default)}</td></tr>'
            for topic, book, default in texts.rules()
        )
        heads = "".join(
            f'<th align="left">{escape(each)}</th>'
            for each in ("", _("The rulebook says"), _("Ansage's default"))
        )
        return f'<table cellpadding="5"><tr>{heads}</tr>{rows}</table>'

    def _section(self, title: str, rows: Iterable[tuple[str, str]]) -> str:
        ink = self.look.colours.accent_text.name()
        cells = "".join(
            f'<tr><td width="38%" style="color: {ink}; white-space: pre-wrap">{escape(left)}</td>'
            f"<td>{escape(right)}</td></tr>"
            for left, right in rows
        )
        heading = title and f"<h3>{escape(title)}</h3>"
        return f'{heading}<table width="100%" cellpadding="2">{cells}</table>'
