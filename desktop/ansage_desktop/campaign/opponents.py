"""Building an encounter: the roster's creatures, each with a count."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView, QWidget

from ansage.language import _
from ansage.rules.joining import Join
from ansage.rules.profile import Profile
from ansage.wording import party as words
from ansage_desktop.campaign.profile_list import Column, ProfileList, ProfileModel
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import ElidedLabel
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.theme import Look


class Opponents(QWidget):
    """In the search, Enter goes on to the count, and from there back for the next creature."""

    def __init__(self, look: Look, copied: Sequence[Join], roster: Sequence[Profile]) -> None:
        super().__init__()
        self._look, known = look, {each.profile for each in copied}
        creatures = (each for each in roster if not each.player and each not in known)
        self._offered = [*copied, *map(Join, sorted(creatures, key=lambda c: c.name.casefold()))]
        self._counts = {index: each.members or 1 for index, each in enumerate(copied)}
        self._shown: list[int] = []
        self.search = TextField(_("Opponents"), _("Search the roster for opponents"))
        self.count = NumberField(look, _("How many"), "0")
        self.list = ProfileList(look, _("Opponents"), _Rows(self))
        self.list.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.summary = ElidedLabel("", look.cell, look.colours.muted)
        finding = row((self.search, 1), self.count)
        with_layout(column(finding, (self.list, 1), self.summary, spacing=look.px(8)), self)
        for field in (self.search, self.count):
            field.installEventFilter(self)
        self.search.textChanged.connect(self._refill)
        self.count.textChanged.connect(self._counted)
        self.list.selectionModel().selectionChanged.connect(self._show_count)
        self.list.doubleClicked.connect(lambda: self.count.step(1))
        self._refill()

    @property
    def is_empty(self) -> bool:
        return not self._offered

    def joins(self) -> list[Join]:
        chosen = ((self._offered[index], count) for index, count in self._counts.items() if count)
        return [
            Join(join.profile, count if count > 1 or join.members else None)
            for join, count in chosen
        ]

    def ink(self, line: int) -> QColor | None:
        return self._look.colours.accent_text if self._counts.get(self._shown[line]) else None

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if field is self.search and (by := keys.vertical(event)):
            self.list.selectRow(max(self.list.currentIndex().row() + by, 0))
        elif field is self.search and keys.is_enter(event) and self.search.text():
            if self._shown:
                self.count.value = self.count.value or 1
                self.count.focus_to_replace()
        elif field is self.count and keys.is_enter(event):
            if self.count.value is not None or not self.count.text():
                self.search.clear()
                self.search.setFocus()
        else:
            return False
        return True

    def _profile(self, line: int) -> Profile:
        return self._offered[self._shown[line]].profile

    def _refill(self) -> None:
        """Those who are in the encounter come first, then those whose name starts as typed."""
        typed = self.search.text().casefold().strip()
        names = [each.profile.name.casefold() for each in self._offered]
        found = (i for i, name in enumerate(names) if all(word in name for word in typed.split()))
        self._shown = sorted(
            found, key=lambda i: not (names[i].startswith(typed) if typed else self._counts.get(i))
        )
        columns = [
            Column(
                _("How many"),
                lambda n: str(self._counts.get(self._shown[n]) or ""),
                is_centred=True,
            ),
            Column(_("Name"), lambda n: self._profile(n).name, stretch=1),
            Column(_("Base"), lambda n: str(self._profile(n).base), is_centred=True),
            Column(_("HP"), lambda n: str(self._profile(n).hp or ""), is_centred=True),
        ]
        self.list.display(columns, len(self._shown))
        self.list.selectRow(0)
        self._show_count()
        self._counted()

    def _show_count(self) -> None:
        rows = self.list.chosen_rows
        self.count.setEnabled(bool(rows))
        self.count.value = (self._counts.get(self._shown[rows[0]]) or None) if rows else None

    def _counted(self) -> None:
        for line in self.list.chosen_rows:
            if self.count.value:
                self._counts[self._shown[line]] = self.count.value
            elif self._shown[line] in self._counts:
                self._counts[self._shown[line]] = 0
        self.list.viewport().update()
        advice = _("Type a name and Enter, then how many and Enter.")
        self.summary.set_text(", ".join(map(words.counted, self.joins())) or advice)


class _Rows(ProfileModel):
    def __init__(self, opponents: Opponents) -> None:
        super().__init__()
        self._opponents = opponents

    def ink(self, row: int) -> QColor | None:
        return self._opponents.ink(row)
