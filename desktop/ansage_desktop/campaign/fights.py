"""The campaign's fights: to resume, to review or to rename."""

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QTreeWidgetItem

from ansage.language import _, language
from ansage.store.catalog import FightListed
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, hint
from ansage_desktop.controls.listing import listing
from ansage_desktop.forms.overlay import Overlay


class FightsWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Fights"), 720, 440)
        campaign = self.controller.campaign
        self._fights = campaign.fights()[::-1]
        self.list = listing([_("No."), _("Title"), _("Begun"), _("State")], _("Fights"), stretch=1)
        for fight in self._fights:
            begun = QDateTime.fromString(fight.begun_at, Qt.DateFormat.ISODate).toLocalTime().date()
            day = QLocale(language()).toString(begun, QLocale.FormatType.ShortFormat)
            state = _state(fight, is_open=fight.number == campaign.number)
            item = QTreeWidgetItem(
                self.list, [str(fight.number), terms.title(fight.title), day, state]
            )
            if fight.number == campaign.number:
                self.list.setCurrentItem(item)
        self.list.itemDoubleClicked.connect(lambda: self._open())
        self.new = Button(_("New fight…"), lambda: self.leave_for("new-fight"))
        self.rename = Button(_("Rename…"), lambda: self._open("review", "start", "correct"))
        for button in (self.new, self.rename):
            button.enable_if(campaign.writable, _("The campaign is read-only."))
        self.review = Button(_("Review"), lambda: self._open("page-1"))
        right = (self.close_button(), self.review, self.primary_button(_("Open"), self._open))
        advice = hint(
            self.look,
            _("To prepare a fight ahead, begin it, add its creatures and come back to this one."),
        )
        self.lay_out((self.list, 1), advice, left=(self.new, self.rename), right=right)

    def _open(self, *actions: str) -> None:
        number = self._fights[self.list.currentIndex().row()].number
        if self.attempt(lambda: self.controller.open_fight(number)):
            self.leave_for(*actions)


def _state(fight: FightListed, *, is_open: bool) -> str:
    if fight.has_ended:
        text = _("Ended in round {number}")
    elif fight.is_under_way:
        text = _("Running, round {number}") if is_open else _("Paused in round {number}")
    else:
        text = _("Prepared")
    return text.format(number=fight.round)
