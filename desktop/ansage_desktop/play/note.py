"""A note of the GM's: on the present moment or, in replay, on the step shown."""

from PySide6.QtWidgets import QWidget

from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.calls import Note
from ansage.rules.values import Ids
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.fields import TextField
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
