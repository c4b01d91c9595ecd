"""Exporting the open fight, its evening or the campaign, with a preview."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QProgressBar, QProgressDialog, QTextBrowser

from ansage.campaign.fights import day_of, evenings
from ansage.chronicle.edition import with_variation
from ansage.exporting.export import FileType, NotExported, pieces, save
from ansage.history.history import History
from ansage.language import _, left_to_right
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controller import Overview
from ansage_desktop.controls import file_dialogs
from ansage_desktop.controls.basics import Button, hint
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.overlay import Overlay

_Numbers: TypeAlias = tuple[int, ...]
_MOST_IN_PREVIEW = 10


class _Format(Struct, frozen=True):
    form: FileType
    explanation: str
    is_short: bool = False


class ExportWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Export"), 820, 640)
        page = _(
            "One page for phones and for print: this story, a summary, and a replay to step "
            "through."
        )
        text = _("This story as text, for the group's chat or notes.")
        gist = _("The gist in at most 2,000 characters, which fit one message.")
        lines = _("Every step as a line, which “ansage play” turns into the same fight.")
        forms = [
            (_Format(FileType.HTML, page), _("Web page"), ""),
            (_Format(FileType.MARKDOWN, text), "Markdown", ""),
            (_Format(FileType.MARKDOWN, gist, is_short=True), _("Chat message"), ""),
            (_Format(FileType.FIGHT, lines), _("Notation"), ""),
        ]
        self.form = Choice[_Format](self.look, _("Form"), [forms])
        campaign, overview = self.controller.campaign, self.controller.overview
        extents = [(numbers, label, "") for numbers, label in self._extents().items()]
        self.extent = Choice[_Numbers](self.look, _("Extent"), [extents])
        if overview and (covered := overview.numbers(campaign)):
            self.extent.value = tuple(covered)
        self._messages: dict[tuple[_Numbers, bool], str] = {}
        editions = [(True, _("For the players"), ""), (False, _("For the GM"), "")]
        self.edition = Choice[bool](self.look, _("Edition"), [editions])
        self.edition.value = not (self._is_open_fight and self.controller.is_prepared)
        self.explanation, self.preview = hint(self.look), QTextBrowser()
        self.preview.setAccessibleName(_("Preview"))
        self.preview.setOpenLinks(False)
        self.copy = Button(_("Copy to the clipboard"), self._copy)
        self.browse = Button(
            _("Look at it in the browser"), lambda: self.message.attempt(self._browse)
        )
        self.save = self.primary_button(_("Save as…"), self._save)
        choices = row((self.edition, 1), (self.extent, 1), spacing=self.look.px(24))
        left, right = (self.copy, self.browse), (self.close_button(), self.save)
        parts = (self.form, choices, self.explanation, (self.preview, 1))
        self.lay_out(*parts, left=left, right=right)
        self.extent.setVisible(len(extents) > 1)
        for choice in (self.form, self.edition, self.extent):
            choice.changed.connect(self._show)
        self._show()

    def _extents(self) -> dict[_Numbers, str]:
        """Of those that cover the same fights, the narrowest is offered."""
        campaign, overview = self.controller.campaign, self.controller.overview
        extents: dict[_Numbers, str] = {(campaign.number,): _("This fight")}
        if overview and self.controller.is_prepared and overview.numbers(campaign):
            extents.clear()
        days = {f.number: each.date for each in evenings(campaign.fights()) for f in each.fights}
        day = (overview and overview.evening) or days.get(campaign.number)
        for wider in (Overview(day), Overview()):
            if numbers := tuple(wider.numbers(campaign)):
                extents.setdefault(numbers, _("The evening") if wider.evening else wider.title)
        return extents

    @property
    def _players(self) -> bool:
        return self.edition.value and self._form is not FileType.FIGHT

    @property
    def _form(self) -> FileType:
        return self.form.value.form

    @property
    def _is_open_fight(self) -> bool:
        return self.extent.value == (self.controller.campaign.number,)

    @property
    def _variation(self) -> int:
        is_shown = self._is_open_fight and not self.controller.overview
        return self.controller.campaign.variation if is_shown else 0

    def _fights(self, most: int | None = None) -> Iterator[History]:
        """One at a time. If that takes long, a bar shows how far it is and lets the GM cancel."""
        campaign, numbers = self.controller.campaign, self.extent.value[:most]
        bar = QProgressDialog("", _("Cancel"), 0, len(numbers), self, minimumDuration=300)
        bar.setBar(QProgressBar(bar, maximum=len(numbers), textVisible=False))
        bar.setWindowTitle(self.windowTitle())
        bar.setWindowModality(Qt.WindowModality.WindowModal)
        try:
            for done, number in enumerate(numbers):
                text = _("Reading fight {number} of {count}…")
                bar.setLabelText(text.format(number=done + 1, count=len(numbers)))
                bar.setValue(done)
                if bar.wasCanceled():
                    raise NotExported(_("Cancelled. Nothing was exported."))
                yield campaign.history if self._variation else campaign.read_fight(number)
        finally:
            bar.reset()
            bar.deleteLater()

    def _text(self, form: FileType, most: int | None = None) -> str:
        if not self.form.value.is_short:
            return "".join(self._pieces(form, most))
        # The preview has read all fights for it, which copying need not do again.
        if (choice := (self.extent.value, self._players)) not in self._messages:
            self._messages[choice] = "".join(self._pieces(form))
        return self._messages[choice]

    def _show(self) -> None:
        form = self._form
        self.edition.setVisible(form is not FileType.FIGHT)
        self.copy.setVisible(form is not FileType.HTML)
        self.browse.setVisible(form is FileType.HTML)
        secrets = _("All secrets are left out.") if self._players else _("It holds all secrets.")
        told = [self.form.value.explanation, secrets]
        if len(self.extent.value) > _MOST_IN_PREVIEW and not self.form.value.is_short:
            told.append(_("The preview ends after {count} fights.").format(count=_MOST_IN_PREVIEW))
        self.explanation.set_text(" ".join(told))
        self.preview.clear()
        self.message.attempt(self._fill_preview)

    def _fill_preview(self) -> None:
        if self._form is FileType.FIGHT:
            self.preview.setPlainText(left_to_right(self._text(FileType.FIGHT, _MOST_IN_PREVIEW)))
        else:
            self.preview.setMarkdown(left_to_right(self._text(FileType.MARKDOWN, _MOST_IN_PREVIEW)))
            spacing, everything = QTextBlockFormat(), QTextCursor(self.preview.document())
            spacing.setBottomMargin(self.look.px(7))
            everything.select(QTextCursor.SelectionType.Document)
            everything.mergeBlockFormat(spacing)

    def _copy(self) -> None:
        if self.message.attempt(lambda: QApplication.clipboard().setText(self._text(self._form))):
            self._report(_("Copied."))

    def _browse(self) -> None:
        path = file_dialogs.for_the_browser(self._name)
        save(self._pieces(self._form), path)
        file_dialogs.browse(path)

    def _save(self) -> None:
        suggested, kinds = file_dialogs.documents() / self._name, f"*{self._form}"
        path = file_dialogs.to_save(self, self.windowTitle(), suggested, kinds)
        if path and self.message.attempt(lambda: save(self._pieces(self._form), path)):
            self._report(_("Saved to {path}.").format(path=path))

    def _report(self, success: str) -> None:
        self.message.set_text_or_hide(f"✓ {success}", self.look.colours.good)

    def _pieces(self, form: FileType, most: int | None = None) -> Iterator[str]:
        if self._players and self._is_open_fight and self.controller.is_prepared:
            raise NotExported(_("The players see a fight once it has started."))
        state, short = self.controller.campaign.state, self.form.value.is_short
        rests = [] if self._is_open_fight else state.rests_around(self.extent.value)
        fights, players, variation = self._fights(most), self._players, self._variation
        return pieces(fights, form, players=players, short=short, variation=variation, rests=rests)

    @property
    def _name(self) -> str:
        if self._is_open_fight:
            title = with_variation(terms.title(next(self._fights()).fight.title), self._variation)
        else:
            listed = self.controller.campaign.fights()
            days = sorted({day_of(each) for each in listed if each.number in self.extent.value})
            title = " ".join(map(str, ["Ansage", days[0], *days[1:][-1:]]))
        words = re.sub(r"[^\w ,-]+", " ", title).split()
        return f"{' '.join(words)[:60] or 'Ansage'}{self._form}"
