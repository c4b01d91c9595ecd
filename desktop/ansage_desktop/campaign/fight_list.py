"""A campaign's fights under headings: running, prepared, played by evening, and deleted."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QDate, QLocale, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ansage import Campaign
from ansage.campaign.fights import evenings
from ansage.language import _, language, ngettext
from ansage.store.streams import IndexEntry
from ansage.wording import terms
from ansage.wording.direction import left_to_right
from ansage_desktop.theme import Look


class FightList(QTreeWidget):
    """The title comes first, so that typing its start goes to it."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._rows = look, list[IndexEntry | None]()
        self.setAccessibleName(_("Fights"))
        self.setHeaderLabels([_("Title"), _("State"), _("No.")])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, look.px(210))
        self.setColumnWidth(2, look.px(52))

    @property
    def chosen(self) -> IndexEntry | None:
        row = self.currentIndex().row()
        return self._rows[row] if row >= 0 else None

    @property
    def neighbour(self) -> int:
        """The number of the fight below the chosen one, or else of the one above, or 0."""
        row = self.currentIndex().row()
        near = (*self._rows[row + 1 :], *reversed(self._rows[:row]))
        return next((each.number for each in near if each and not each.is_deleted), 0)

    def display(self, campaign: Campaign, chosen: int) -> None:
        self.clear()
        self._rows, items, live = [], [], campaign.last_played
        for heading, fights in _sections(campaign):
            if fights:
                self._rows += [None, *fights]
                items.append(self._heading(heading))
            for fight in fights:
                title = left_to_right(terms.title(fight.title))
                state = _state(fight, is_live=fight.number == live)
                items.append(QTreeWidgetItem([title, state, str(fight.number)]))
                if fight.number == campaign.number:
                    items[-1].setFont(0, self._look.strong)
        for item in items:
            item.setSizeHint(0, QSize(0, self._look.px(28)))
        self.addTopLevelItems(items)
        numbers = [each and each.number for each in self._rows]
        if items:
            self.setCurrentItem(items[numbers.index(chosen) if chosen in numbers else 1])

    def _heading(self, text: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem([text])
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(0, self._look.small_strong)
        item.setForeground(0, self._look.colours.accent_text)
        item.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)
        return item


def _sections(campaign: Campaign) -> Iterator[tuple[str, Sequence[IndexEntry]]]:
    fights, locale = campaign.fights(), QLocale(language())
    yield _("Running"), [each for each in reversed(fights) if each.state == "running"]
    yield _("Prepared"), [each for each in fights if each.state == "prepared"]
    for evening in reversed(evenings(fights)):
        day = QDate(evening.date.year, evening.date.month, evening.date.day)
        yield locale.toString(day), [each for each in evening.fights if each.state == "ended"]
    yield _("Deleted"), campaign.fights(deleted=True)


def _state(fight: IndexEntry, *, is_live: bool) -> str:
    if fight.state == "ended":
        rounds = fight.rounds or 0
        text = ngettext("Ended after {count} round", "Ended after {count} rounds", rounds)
        return text.format(count=rounds) if rounds else _("Ended")
    if fight.state == "running":
        text = _("Running, round {number}") if is_live else _("Paused in round {number}")
        return text.format(number=fight.round)
    return _("Prepared")
