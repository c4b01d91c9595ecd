"""The notation in the window, with completion and a preview of what Enter will do."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFocusEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from ansage import AnsageError, explain
from ansage.history.entries import Entry
from ansage.history.plan import leaves_to_chance
from ansage.history.step import Step
from ansage.language import _
from ansage.notation.reader import complete, is_blank, read
from ansage.rules.values import Refusal
from ansage.views import log
from ansage.views.preview import Preview, preview
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, Label, restyle
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.forms.refusals import can_be_overruled


class QuickLine(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        self._actions = context.actions
        self._entered: list[str] = []
        self._recalled = 0
        self._cycle: list[str] = []
        """The completed lines that Tab is going through."""
        self.setObjectName("quick")
        example = _("Press / and type a line, such as “hit 9” or “delay after Chief”")
        self.field = TextField(_("Quick line"), example)
        self.field.textEdited.connect(self._edited)
        self.field.installEventFilter(self)
        keys.bind(self.field, {"Return": self._submit, **keys.up_and_down(self._recall)})
        keys.bind(self.field, {"Tab": self._complete}, self.field.text)
        keys.bind(self.field, {"/": self.clear}, lambda: not self.field.text())
        self.preview = Label("", look.small, wrap=True)
        self.preview.hide()
        self.overrule_button = Button(_("Overrule"), self.overrule, "F8", role="flat")
        self.overrule_button.hide()
        self._commands = context.button(_("All commands"), "palette", "flat", font=look.small)
        prompt = Label("›", look.heading, look.colours.accent_text)
        parts = (prompt, (self.field, 4), (self.preview, 5), self.overrule_button, self._commands)
        with_layout(row(*parts, spacing=4), self, (look.px(10), 3))
        self.setMinimumHeight(look.tall(38))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def showEvent(self, _event: QShowEvent) -> None:
        """By now the actions are installed."""
        self._commands.key = self._actions.key_of("palette")
        self._commands.set_text(_("All commands"))

    def display(self) -> None:
        self.setVisible(self.controller.moment is None)
        self.field.setEnabled(self.controller.campaign.writable)
        self._update_preview()

    def overrule(self) -> None:
        self._submit(overrule=True)

    def eventFilter(self, _field: object, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            restyle(self, "focused", event.gotFocus())
        return False

    def clear(self) -> None:
        self._recalled = 0
        self._set_line("")

    def _edited(self) -> None:
        self._cycle = []
        self._update_preview()

    def _set_line(self, line: str) -> None:
        self.field.setText(line)
        self._edited()

    def _submit(self, *, overrule: bool = False) -> None:
        line = self.field.text()
        if is_blank(line):
            return
        try:
            entry, insists = self._read()
            self.controller.enter(
                entry, overrule=overrule or insists, then=partial(self._took, line)
            )
        except AnsageError as error:
            self._refuse(error, is_final=True)

    def _took(self, line: str) -> None:
        """If only "Try again" has saved it, the field may hold another by now."""
        self._entered.append(line)
        if self.field.text().split() == line.split():
            self.clear()

    def _complete(self) -> None:
        if not self._cycle:
            head, words = self._completions()
            self._cycle = [f"{head}{word} " for word in words]
        if self._cycle:
            line = self._cycle.pop(0)
            self._cycle += [line] if self._cycle else []
            self.field.setText(line)
            self._update_preview()

    def _recall(self, by: int) -> None:
        self._recalled = min(max(self._recalled - by, 0), len(self._entered))
        self._set_line(self._entered[-self._recalled] if self._recalled else "")

    def _update_preview(self) -> None:
        if is_blank(self.field.text()):
            self._show_preview("")
            return
        _head, words = self._completions()
        try:
            self._show_preview(f"⏎  {self._outlook()}", self.look.colours.good)
        except AnsageError as error:
            if words and not isinstance(error, Refusal):
                self._show_preview(_("Tab") + "  " + "   ".join(words[:10]))
            else:
                self._refuse(error, is_final=False)

    def _read(self) -> tuple[Entry, bool]:
        campaign = self.controller.campaign
        return read(self.field.text(), campaign.history, campaign.party.heroes)

    def _completions(self) -> tuple[str, list[str]]:
        campaign = self.controller.campaign
        return complete(self.field.text(), campaign.history, campaign.party.heroes)

    def _outlook(self) -> str:
        campaign, (entry, overrule) = self.controller.campaign, self._read()
        change = campaign.plan(entry, overrule=overrule)
        if leaves_to_chance(campaign.history, entry):
            return _("Ansage rolls the dice.")
        if not isinstance(change, Step):
            return log.told(campaign.history, change)
        effects = preview(campaign.history, change) if change.revision else Preview([], [])
        notes = [*effects.changes, *(f"⚠ {misfit}" for misfit in effects.misfits)]
        return "\n".join([log.sentence(campaign.history, change), *notes[:6]])

    def _refuse(self, error: AnsageError, *, is_final: bool) -> None:
        """While the line is being typed, a half-finished one is no cause for alarm."""
        if is_final or isinstance(error, Refusal):
            self._show_preview(f"⚠ {explain(error)}", self.look.colours.enemy)
        else:
            self._show_preview(explain(error))
        self.overrule_button.setVisible(can_be_overruled(error))

    def _show_preview(self, text: str, colour: QColor | None = None) -> None:
        self.preview.set_text_or_hide(text, colour or self.look.colours.muted)
        self._commands.setVisible(not text)
        self.overrule_button.hide()
