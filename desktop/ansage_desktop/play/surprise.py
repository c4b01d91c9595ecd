"""Saying who is surprised: a whole side, or any that are ticked."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from ansage.language import _
from ansage.rules import order
from ansage.rules.state import Combatant, ids
from ansage.rules.surprise import Surprise
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.entry_dialog import EntryDialog, Incomplete

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class SurpriseDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.set_title(_("Who is surprised?"))
        self.side, self.list = Dropdown[str | None](_("Side")), QListWidget()
        self._rows: list[tuple[Combatant, QListWidgetItem]] = []
        self.list.setObjectName("surprised")
        self.list.setAccessibleName(_("Surprised"))
        self.list.setFixedHeight(self.look.px(170))
        self.list.setSpacing(self.look.px(2))
        how = hint(self.look, _("They sit this round out. ↑ and ↓ choose the side."))
        self.lay_out(self.side, self.list, how, buttons=self.confirm_or_cancel(_("Apply")))
        self.side.currentIndexChanged.connect(self._tick_the_side)

    @property
    def first_field(self) -> QWidget:
        return self.side

    def present(self, who: Ids) -> None:
        waiting = sorted(order.yet_to_roll(self.fight), key=lambda each: each.profile.player)
        self.list.clear()
        self._rows = [(each, QListWidgetItem(each.name, self.list)) for each in waiting]
        sides = [(each, terms.side(each)) for each in dict.fromkeys(each.side for each in waiting)]
        self.side.offer([*sides, (None, _("Only those I tick"))])
        self.side.setCurrentIndex(0)
        self._tick_the_side()

    def entry(self) -> Surprise:
        if who := ids(each for each, item in self._rows if item.checkState() is _TICKED):
            return Surprise(tuple(sorted(who)))
        raise Incomplete(_("Tick those who are surprised."))

    def point_at(self, combatant: Id) -> None:
        for each, item in self._rows:
            if each.id == combatant:
                item.setCheckState(_CLEAR if item.checkState() is _TICKED else _TICKED)

    def _tick_the_side(self) -> None:
        for each, item in reversed(self._rows):
            item.setCheckState(_TICKED if each.side == self.side.value else _CLEAR)
            if each.side == self.side.value:
                self.list.scrollToItem(item, QListWidget.ScrollHint.PositionAtTop)
