"""The campaign's house rules, each explained."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from ansage.campaign.commands import ChooseHouseRule
from ansage.language import _
from ansage.rules.calls import SetHouseRule
from ansage.rules.house_rules import CHOICES, NAMES
from ansage.wording import terms
from ansage.wording.house_rules import HOUSE_RULES
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls.basics import Button, Label, hint, restyle
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import card, column, row, scrolling, with_layout
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.refusals import Complaint


class HouseRulesPage(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, px = context.look, context.look.px
        self.fields: dict[str, Choice[str] | TextField] = {}
        self.errors = {name: Complaint(look) for name in NAMES}
        grid = QGridLayout()
        grid.setHorizontalSpacing(px(32))
        grid.setVerticalSpacing(px(16))
        grid.setColumnStretch(0, 1)
        for line, name in enumerate(NAMES):
            words, title = HOUSE_RULES[name], _(HOUSE_RULES[name].title)
            field: Choice[str] | TextField
            if name in CHOICES:
                field = Choice(look, title, [[(v, words.label(v), "") for v in CHOICES[name]]])
                field.changed.connect(partial(self._choose, name))
            else:
                field = TextField(title, "")
                field.setAlignment(Qt.AlignmentFlag.AlignCenter)
                field.editingFinished.connect(self.finish_editing)
            field.setFixedWidth(px(340))
            self.fields[name] = field
            told = column(Label(title, look.strong), hint(look, _(words.explanation)), spacing=1)
            grid.addLayout(told, line, 0)
            grid.addLayout(column(field, self.errors[name], None), line, 1)
        rules = with_layout(column(grid, None), margins=(px(4), px(4)))
        rules.setMaximumWidth(px(1040))
        self.advice = hint(look)
        self.use_now = Button(_("Use them from now on"), self._use_in_the_fight)
        parts = ((scrolling(rules, on_card=True), 1), row((self.advice, 1), self.use_now))
        with_layout(column(with_layout(column(*parts), card(), (px(14), px(10)))), self)

    def display(self) -> None:
        campaign = self.controller.campaign
        for name, field in self.fields.items():
            field.setEnabled(campaign.writable)
            if isinstance(field, Choice):
                field.value = campaign.rules.value(name)
            elif not field.isModified():
                field.setText(HOUSE_RULES[name].label(campaign.rules.value(name)))
        advice = _("A fight takes these rules when it starts. What was played stays as it is.")
        if differences := self._differences():
            title = terms.title(campaign.read_fight(campaign.last_played).fight.title)
            advice = _("“{title}” is running with other rules.").format(title=title)
        self.advice.set_text(advice)
        self.use_now.setVisible(bool(differences) and campaign.writable)

    def finish_editing(self) -> bool:
        typed = (n for n, f in self.fields.items() if isinstance(f, TextField) and f.isModified())
        return all(map(self._choose, typed))

    def _choose(self, name: str) -> bool:
        field, campaign = self.fields[name], self.controller.campaign
        value = field.value if isinstance(field, Choice) else field.text().strip()
        entries = [] if value == campaign.rules.value(name) else [ChooseHouseRule(name, value)]
        is_taken = self.errors[name].attempt(partial(self.controller.enter, *entries))
        if isinstance(field, TextField) and is_taken:
            field.setText(HOUSE_RULES[name].label(campaign.rules.value(name)))
        restyle(field, "stray", not is_taken)
        return is_taken

    def _differences(self) -> list[SetHouseRule]:
        """What the fight at the table would have to take over."""
        campaign = self.controller.campaign
        if (last := campaign.state.last_played) is None or last.state != "running":
            return []
        theirs, ours = campaign.read_fight(last.number).fight.rules.values, campaign.rules.values
        return [SetHouseRule(name, ours[name]) for name in NAMES if ours[name] != theirs[name]]

    def _use_in_the_fight(self) -> None:
        if self.finish_editing():
            number = self.controller.campaign.last_played
            self.controller.enter_or_report(*self._differences(), fight=number)
