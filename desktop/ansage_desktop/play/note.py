"""The GM's own words: a secret note, on the step that is shown, and narration for the players."""

from PySide6.QtWidgets import QWidget

from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.calls import Note, Tell
from ansage.rules.values import Ids
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.forms.audience import show_eye
from ansage_desktop.forms.entry_dialog import EntryDialog


class NoteDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.text = TextField(_("Note"), "")
        secrecy = hint(self.look, _("Players never see your notes."))
        self.lay_out(self.text, secrecy, buttons=self.confirm_or_cancel(_("Add the note")))

    @property
    def first_field(self) -> QWidget:
        return self.text

    def present(self, who: Ids) -> None:
        moment = self.controller.moment
        self.set_title(
            _("Note on step {number}").format(number=moment.number) if moment else _("Note")
        )
        self.text.setText("")

    def entry(self) -> Note:
        moment = self.controller.moment
        return Note(self.text.text(), moment.number if moment else None)

    def after_saving(self, entry: Entry) -> None:
        """The review goes on where it was."""
        if isinstance(entry, Note) and entry.about:
            self.controller.seek(entry.about)


class NarrationDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Tell the players"))
        self.text = TextField(_("Narration"), _("Such as: The chief lays down his axe."))
        show_eye(self.text, self.look)
        audience = hint(self.look, _("Players read this on their screen and in their chronicle."))
        self.lay_out(self.text, audience, buttons=self.confirm_or_cancel(_("Tell it")))

    @property
    def first_field(self) -> QWidget:
        return self.text

    def present(self, who: Ids) -> None:
        self.text.setText("")

    def entry(self) -> Tell:
        return Tell(self.text.text())
