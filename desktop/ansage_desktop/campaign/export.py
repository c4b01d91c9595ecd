"""Exporting the open fight, with a preview."""

import re
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QTextBrowser

from ansage.exporting.export import Form, export, render
from ansage.language import _
from ansage.wording import terms
from ansage.wording.direction import left_to_right
from ansage_desktop.context import Context
from ansage_desktop.controls import file_dialogs
from ansage_desktop.controls.basics import Button, hint, row
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.overlay import Overlay


class ExportWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Export this fight"), 820, 640)
        names = {Form.HTML: _("Web page"), Form.MARKDOWN: "Markdown", Form.FIGHT: _("Notation")}
        forms = [(form, name, "") for form, name in names.items()]
        self.form = Choice[Form](self.look, _("Form"), [forms])
        editions = [(True, _("For the players"), ""), (False, _("For the GM"), "")]
        self.edition = Choice[bool](self.look, _("Edition"), [editions])
        self.explanation, self.preview = hint(self.look), QTextBrowser()
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setOpenLinks(False)
        self.copy = Button(_("Copy to the clipboard"), self._copy)
        self.browse = Button(_("Look at it in the browser"), lambda: self.attempt(self._browse))
        self.save = self.primary_button(_("Save as…"), self._save)
        choices = row((self.form, 3), (self.edition, 2), spacing=self.look.px(24))
        left, right = (self.copy, self.browse), (self.close_button(), self.save)
        self.lay_out(choices, self.explanation, (self.preview, 1), left=left, right=right)
        for choice in (self.form, self.edition):
            choice.changed.connect(self._show)
        self._show()

    @property
    def _players(self) -> bool:
        return self.edition.value and self.form.value is not Form.FIGHT

    def _text(self, form: Form) -> str:
        return render(self.controller.history, form, players=self._players)

    def _show(self) -> None:
        form = self.form.value
        self.message.hide()
        self.edition.setVisible(form is not Form.FIGHT)
        self.copy.setVisible(form is not Form.HTML)
        self.browse.setVisible(form is Form.HTML)
        what = {
            Form.HTML: _(
                "One page for phones and for print: this story, and a picture of each round's "
                "timeline."
            ),
            Form.MARKDOWN: _("This story as text, for the group's chat or notes."),
            Form.FIGHT: _("Every step as a line, which “ansage play” turns into the same fight."),
        }[form]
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
        QApplication.clipboard().setText(self._text(self.form.value))
        self.report_success(_("Copied."))

    def _browse(self) -> None:
        path = Path(tempfile.mkdtemp(prefix="ansage-"), self._name)
        self._export(path)
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    def _save(self) -> None:
        suggested, kinds = file_dialogs.documents() / self._name, f"*{self.form.value}"
        path = file_dialogs.to_save(self, _("Export this fight"), suggested, kinds)
        if path and self.attempt(partial(self._export, path)):
            self.report_success(_("Saved to {path}.").format(path=path))

    def _export(self, path: Path) -> None:
        export(self.controller.history, path, players=self._players)

    @property
    def _name(self) -> str:
        title = re.sub(r"[^\w ,-]+", " ", terms.title(self.controller.history.fight.title))
        return f"{' '.join(title.split())[:60] or 'Ansage'}{self.form.value}"
