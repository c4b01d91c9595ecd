"""One fight beside the list: its title and notes to be edited, and who is in it."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from ansage.campaign import preparing
from ansage.history.entries import Begin, Correct, Entry
from ansage.history.history import History
from ansage.language import _
from ansage.rules import limits
from ansage.wording import party as words
from ansage_desktop.controls.basics import Label
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.theme import Look

_LONGEST_CAST = 240


class FightDetails(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.number, self.history = 0, History()
        self.title = TextField(_("Title"))
        self.title.setMaxLength(limits.TITLE)
        self.opponents, self.heroes = (Label("", look.cell, wrap=True) for _each in range(2))
        self.notes = QPlainTextEdit()
        self.notes.setObjectName("typed")
        self.notes.setAccessibleName(_("Notes"))
        self.notes.setPlaceholderText(_("Players never see your notes."))
        self.notes.setTabChangesFocus(True)
        layout = column(self.title, spacing=look.px(3))
        parts = {_("Opponents"): self.opponents, _("Heroes"): self.heroes, _("Notes"): self.notes}
        for caption, part in parts.items():
            layout.addSpacing(look.px(8))
            layout.addWidget(Label(caption, look.small, look.colours.muted))
            layout.addWidget(part, part is self.notes)
        with_layout(layout, self)

    def display(self, number: int, history: History) -> None:
        """An empty history leaves it blank."""
        self.number, self.history, fight = number, history, history.fight
        joins = preparing.opponents(history) if history.line else []
        notes = preparing.notes(history) if history.line else {}
        self.title.setText(fight.title)
        self.title.setCursorPosition(0)
        self.opponents.set_text(_listed([words.counted(each) for each in joins]))
        self.heroes.set_text(_listed([each.name for each in fight.cast if each.profile.player]))
        self.notes.setPlainText("\n".join(notes.values()))

    @property
    def is_edited(self) -> bool:
        is_typed_in = self.title.text() != self.history.fight.title
        return bool(self.history.line) and (is_typed_in or self.notes.document().isModified())

    def edits(self) -> list[Entry]:
        """What has been typed and is not saved yet. Raises if a text is refused."""
        title = limits.text(self.title.text(), limits.TITLE)
        renaming = [Correct(1, Begin(title))] if title != self.history.fight.title else []
        lines = self.notes.toPlainText().splitlines()
        return [*renaming, *preparing.notes_rewritten(self.history, lines)]


def _listed(names: list[str]) -> str:
    text = ", ".join(names) or "–"
    return text if len(text) <= _LONGEST_CAST else f"{text[:_LONGEST_CAST]}…"
