"""The open fight's variations, each beside the real fight."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from ansage.history.history import History
from ansage.language import _
from ansage.views.comparison import compare
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, Label, hint
from ansage_desktop.controls.layouts import card, column, scrolling, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.overlay import Overlay
from ansage_desktop.review.variation.table import ComparisonTable, three_columns


class VariationsWindow(Overlay):
    def __init__(self, context: Context, throw_away: Callable[[int], None]) -> None:
        super().__init__(context, _("Variations"), 1040, 660)
        self._throw_away = throw_away
        self._kept: dict[int, History] = {}
        self.attempt(
            lambda: self._kept.update(
                {
                    each.variation: self.controller.campaign.read_fight(each.number, each.variation)
                    for each in self.controller.campaign.variations(self.controller.campaign.number)
                }
            )
        )
        if self._kept:
            self._lay_out_comparison()
        else:
            self._lay_out_advice()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._kept and keys.matches(event, "Del"):
            self._discard.click()
        else:
            super().keyPressEvent(event)

    def _lay_out_advice(self) -> None:
        text = _(
            "This fight has no variation. Go to any step in replay and choose “Try it another "
            "way” to play on from there, while the real fight stays as it was."
        )
        self._width, self._height = self.look.px(480), 0
        self.lay_out(hint(self.look, text), right=[self.close_button()])

    def _lay_out_comparison(self) -> None:
        look, campaign, px = self.look, self.controller.campaign, self.look.px
        text = _("Variation {number}, begun after step {step}")
        options = [
            (number, text.format(number=number, step=history.shared_steps))
            for number, history in self._kept.items()
        ]
        self.which = Dropdown(_("Variation to compare"), options)
        self.which.setFont(look.strong)
        self.which.value = campaign.variation or max(self._kept)
        self.which.currentIndexChanged.connect(self._compare)
        heads = three_columns(look)
        heads.addWidget(Label(), 0, 0)
        heads.addWidget(Label(_("The real fight"), look.strong), 0, 1)
        heads.addWidget(self.which, 0, 2)
        self._scroll = scrolling(Label())
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setAccessibleName(_("Both outcomes"))
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        both = with_layout(
            column(heads, (self._scroll, 1), spacing=px(4)), card(), (px(14), px(10))
        )
        self._discard = Button(_("Throw away"), self._discard_chosen, keys.shown("Del"))
        self._discard.setEnabled(campaign.writable)
        right = (self.close_button(), self.primary_button(_("Open the variation"), self._open))
        self.lay_out((both, 1), left=[self._discard], right=right)
        self._compare()
        self.which.setFocus()

    def _compare(self) -> None:
        real, varied = (
            self.controller.campaign.read_fight(self.controller.campaign.number),
            self._kept[self.which.value],
        )
        table = ComparisonTable(self.look, compare(real, varied))
        table.setObjectName("scrolled")
        self._scroll.setWidget(table)

    def _open(self) -> None:
        if self.attempt(
            lambda: self.controller.campaign.open_fight(
                self.controller.campaign.number, self.which.value
            )
        ):
            self.accept()
            self.controller.return_to_fight()

    def _discard_chosen(self) -> None:
        self.accept()
        self._throw_away(self.which.value)
