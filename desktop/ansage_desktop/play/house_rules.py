"""The house rules, each explained."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea

from ansage.language import _
from ansage.rules.commands import SetHouseRule
from ansage.rules.house_rules import CHOICES, NAMES, HouseRules
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, column, hint, with_layout
from ansage_desktop.controls.fields import NumberField, TextField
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
                Label(terms.house_rule(name), look.strong),
                hint(self.look, _explanation(name)),
                spacing=1,
            )
            grid.addLayout(words, index, 0)
            grid.addWidget(field, index, 1, Qt.AlignmentFlag.AlignTop)
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(content := with_layout(column(grid, None), margins=(0, 4)))
        content.setObjectName("scrolled")
        self.apply = self.primary_button(_("Apply"), lambda: self.finish(self._apply))
        advice = hint(
            self.look,
            _("A change holds from now on and for new fights. What was played stays as it is."),
        )
        self.lay_out(advice, (scroll, 1), right=(self.close_button(_("Cancel")), self.apply))

    def _field(self, name: str, value: str) -> Dropdown[str] | TextField:
        title = terms.house_rule(name)
        if name in CHOICES:
            dropdown = Dropdown[str](
                title, [(each, terms.house_rule_value(each)) for each in CHOICES[name]]
            )
            dropdown.value = value
            return dropdown
        field = TextField(title, "") if name == "die" else NumberField(self.look, title)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.setText(terms.house_rule_value(value))
        return field

    def _apply(self) -> None:
        old = new = self.controller.history.fight.rules
        # All are checked before any is saved.
        for name, field in self.fields.items():
            new = new.having(name, field.value if isinstance(field, Dropdown) else field.text())
        changed = [name for name in NAMES if new.value(name) != old.value(name)]
        self.controller.enter(*(SetHouseRule(name, new.value(name)) for name in changed))


def _explanation(name: str) -> str:
    floors = {
        reading: HouseRules(delay_floor=reading).floor(16, 26) for reading in CHOICES["delay-floor"]
    }
    return {
        "delay-floor": _(
            "The rulebook can be read in two ways. Eydan has base 16 and rolls 10, which makes 26. "
            "Half the total lets him delay down to {total}, as in the rulebook's example. "
            "Half the base lets him go down to {base}."
        ).format(**floors),
        "die": _("What is added to the base, such as d10 or 2d6. The rulebook does not name it."),
        "reroll": _("Rolled once, the numbers stay, and later rounds begin with the announcing."),
        "shout-words": _("How long a shout may be. The rulebook allows five words."),
        "reach": _(
            "How far a melee attack reaches without a movement manoeuvre. The rulebook says five."
        ),
        "damage-interrupts": _("Whether damage breaks an aim or a spell that is being sustained."),
        "retarget": _(
            "Whether someone whose target is down or gone may name another, in place of lapsing."
        ),
    }[name]
