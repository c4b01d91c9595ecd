"""Exporting the open fight or its evening, with a preview."""

import re
import tempfile
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QTextBrowser

from ansage import Campaign
from ansage.campaign.evenings import day_of, evenings
from ansage.exporting.export import Form, export, render_all
from ansage.history.history import History
from ansage.language import _
from ansage.store.catalog import FightListed
from ansage.wording import terms
from ansage.wording.direction import left_to_right
from ansage_desktop.context import Context
from ansage_desktop.controls import file_dialogs
from ansage_desktop.controls.basics import Button, hint, row
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.overlay import Overlay


class _Format(Struct, frozen=True):
    form: Form
    is_short: bool = False


class ExportWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Export this fight"), 820, 640)
        forms = [
            (_Format(Form.HTML), _("Web page"), ""),
            (_Format(Form.MARKDOWN), "Markdown", ""),
            (_Format(Form.MARKDOWN, is_short=True), _("Chat message"), ""),
            (_Format(Form.FIGHT), _("Notation"), ""),
        ]
        self.form = Choice[_Format](self.look, _("Form"), [forms])
        self._evening = _evening_of(self.controller.campaign)
        extents = [(False, _("This fight"), ""), (True, _("The whole evening"), "")]
        self.extent = Choice[bool](self.look, _("Extent"), [extents])
        editions = [(True, _("For the players"), ""), (False, _("For the GM"), "")]
        self.edition = Choice[bool](self.look, _("Edition"), [editions])
        self.explanation, self.preview = hint(self.look), QTextBrowser()
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setOpenLinks(False)
        self.copy = Button(_("Copy to the clipboard"), self._copy)
        self.browse = Button(_("Look at it in the browser"), lambda: self.attempt(self._browse))
        self.save = self.primary_button(_("Save as…"), self._save)
        choices = row((self.edition, 1), (self.extent, 1), spacing=self.look.px(24))
        left, right = (self.copy, self.browse), (self.close_button(), self.save)
        parts = (self.form, choices, self.explanation, (self.preview, 1))
        self.lay_out(*parts, left=left, right=right)
        self.extent.setVisible(len(self._evening) > 1)
        for choice in (self.form, self.edition, self.extent):
            choice.changed.connect(self._show)
        self._show()

    @property
    def _players(self) -> bool:
        return self.edition.value and self._form is not Form.FIGHT

    @property
    def _form(self) -> Form:
        return self.form.value.form

    @property
    def _fights(self) -> list[History]:
        if not self.extent.value:
            # The summary is always the real fight's.
            shown, real = self.controller.history, self.controller.campaign.real_history
            return [real if self.controller.shows_summary else shown]
        return [self.controller.campaign.read_fight(each.number) for each in self._evening]

    def _text(self, form: Form) -> str:
        is_short = self.form.value.is_short
        return render_all(self._fights, form, players=self._players, short=is_short)

    def _show(self) -> None:
        form = self._form
        self.message.hide()
        self.edition.setVisible(form is not Form.FIGHT)
        self.copy.setVisible(form is not Form.HTML)
        self.browse.setVisible(form is Form.HTML)
        what = {
            Form.HTML: _(
                "One page for phones and for print: this story, a summary, and a replay to step "
                "through."
            ),
            Form.MARKDOWN: _("This story as text, for the group's chat or notes."),
            Form.FIGHT: _("Every step as a line, which “ansage play” turns into the same fight."),
        }[form]
        if self.form.value.is_short:
            what = _("The gist in at most 2,000 characters, which fit one message.")
        secrets = _("All secrets are left out.") if self._players else _("It holds all secrets.")
        self.explanation.set_text(f"{what} {secrets}")
        if form is Form.FIGHT:
            self.preview.clear()
            self.preview.setPlainText(left_to_right(self._text(form)))
        else:
            self.preview.setMarkdown(left_to_right(self._text(Form.MARKDOWN)))
            spacing, everything = QTextBlockFormat(), QTextCursor(self.preview.document())
            spacing.setBottomMargin(self.look.px(7))
            everything.select(QTextCursor.SelectionType.Document)
            everything.mergeBlockFormat(spacing)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text(self._form))
        self.report_success(_("Copied."))

    def _browse(self) -> None:
        path = Path(tempfile.mkdtemp(prefix="ansage-"), self._name)
        self._export(path)
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    def _save(self) -> None:
        suggested, kinds = file_dialogs.documents() / self._name, f"*{self._form}"
        path = file_dialogs.to_save(self, _("Export this fight"), suggested, kinds)
        if path and self.attempt(partial(self._export, path)):
            self.report_success(_("Saved to {path}.").format(path=path))

    def _export(self, path: Path) -> None:
        export(self._fights, path, players=self._players, short=self.form.value.is_short)

    @property
    def _name(self) -> str:
        if self.extent.value:
            return f"Ansage {day_of(self._evening[0])}{self._form}"
        title = re.sub(r"[^\w ,-]+", " ", terms.title(self.controller.history.fight.title))
        return f"{' '.join(title.split())[:60] or 'Ansage'}{self._form}"


def _evening_of(campaign: Campaign) -> list[FightListed]:
    """The fights that were played on the same evening as the open one."""
    for evening in evenings(campaign.fights()):
        if any(each.number == campaign.number for each in evening.fights):
            return evening.fights
    return []
