"""The house rules, each explained."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from ansage.language import _
from ansage.rules.calls import SetHouseRule
from ansage.rules.house_rules import CHOICES, NAMES, checked
from ansage.wording.house_rules import HOUSE_RULES
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.layouts import column, scrolling, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.overlay import Overlay


class HouseRulesWindow(Overlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("House rules"), 860, 540)
        look, rules = self.look, self.controller.history.fight.rules
        self.fields: dict[str, Dropdown[str] | TextField] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(look.px(24))
        grid.setVerticalSpacing(look.px(12))
        grid.setColumnStretch(0, 1)
        for index, name in enumerate(NAMES):
            field = self.fields[name] = self._field(name, rules.value(name))
            field.setFixedWidth(look.px(180))
            words = column(
                Label(_(HOUSE_RULES[name].title), look.strong),
                hint(look, _(HOUSE_RULES[name].explanation)),
                spacing=1,
            )
            grid.addLayout(words, index, 0)
            grid.addWidget(field, index, 1, Qt.AlignmentFlag.AlignTop)
        scroll = scrolling(with_layout(column(grid, None), margins=(0, 4)))
        self.apply = self.primary_button(_("Apply"), lambda: self.finish(self._apply))
        advice = hint(
            self.look,
            _("A change holds from now on and for new fights. What was played stays as it is."),
        )
        self.lay_out(advice, (scroll, 1), right=(self.close_button(_("Cancel")), self.apply))

    def _field(self, name: str, value: str) -> Dropdown[str] | TextField:
        title, label = _(HOUSE_RULES[name].title), HOUSE_RULES[name].label
        if name in CHOICES:
            dropdown = Dropdown[str](title, [(each, label(each)) for each in CHOICES[name]])
            dropdown.value = value
            return dropdown
        field = TextField(title, "") if name == "die" else NumberField(self.look, title)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.setText(label(value))
        return field

    def _apply(self) -> None:
        # All are checked before any is saved.
        values = {
            name: checked(name, field.value if isinstance(field, Dropdown) else field.text())
            for name, field in self.fields.items()
        }
        rules = self.controller.history.fight.rules
        changed = (name for name in NAMES if values[name] != rules.value(name))
        self.controller.enter(*(SetHouseRule(name, values[name]) for name in changed))
