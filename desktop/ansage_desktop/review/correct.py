"""Correcting or striking the step that replay shows, with a preview of what changes."""

from itertools import pairwise

from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.history import corrections
from ansage.history.entries import Begin, Correct, Strike
from ansage.history.step import Step
from ansage.language import _
from ansage.rules.command import Command
from ansage.rules.initiative import Roll
from ansage.rules.values import Ids
from ansage.views import log
from ansage.views.preview import preview
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, column, hint, with_layout
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.review.correction_fields import CorrectionFields


class _RevisionDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.original = hint(self.look)
        self.changes = Label("", self.look.cell, wrap=True)
        self.misfits = hint(self.look, colour=self.look.colours.accent_text)

    def present(self, who: Ids) -> None:
        self.original.set_text(log.sentence(self.controller.history, self.controller.step))
        self.show_preview()

    def show_preview(self) -> None:
        self.clear_refusal()
        colours = self.look.colours
        try:
            draft = self.controller.campaign.plan(self.entry(), overrule=True)
        except AnsageError as error:
            self.changes.set_text(explain(error), colours.muted)
            self.misfits.hide()
            return
        assert isinstance(draft, Step)
        effects = preview(self.controller.history, draft)
        changes, misfits = _("The fight as it stands now does not change."), ""
        if effects.changes:
            changes = "\n".join([_("What changes now:"), *effects.changes])
        if effects.misfits:
            misfits = "\n".join([_("No longer fits, but stands as played:"), *effects.misfits])
        self.changes.set_text(changes, colours.good)
        self.misfits.warn_or_hide(misfits)


class StrikeDialog(_RevisionDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        buttons = self.confirm_or_cancel(_("Strike it"))
        self.lay_out(self.original, self.changes, self.misfits, buttons=buttons)

    def present(self, who: Ids) -> None:
        self.set_title(_("Strike step {number}").format(number=self.controller.position))
        super().present(who)

    def entry(self) -> Strike:
        return Strike(self.controller.position)


class CorrectDialog(_RevisionDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.which = Dropdown[Command | Begin](_("Whose roll"))
        self.which.activated.connect(self._build)
        self._place, self._form = column(), QWidget()
        self._buttons = buttons = self.confirm_or_cancel(_("Correct it"))
        self.lay_out(
            self.original, self.which, self._place, self.changes, self.misfits, buttons=buttons
        )

    @property
    def first_field(self) -> QWidget:
        return self.fields.first

    def present(self, who: Ids) -> None:
        self.set_title(_("Correct step {number}").format(number=self.controller.position))
        entered = corrections.entered(self.controller.history.past(), self.controller.position)
        names = (
            terms.who(self.fight.each(each.who)) if isinstance(each, Roll) else ""
            for each in entered
        )
        self.which.offer(list(zip(entered, names, strict=True)))
        self.which.setVisible(len(entered) > 1)
        self._build()
        super().present(who)

    def entry(self) -> Correct:
        return Correct(self.controller.position, self.fields.command())

    def _build(self) -> None:
        before = self.controller.history.past().before(self.controller.position)
        self.fields = CorrectionFields(self.context, before, self.show_preview).of(self.which.value)
        self._form.setParent(None)
        self._form.deleteLater()
        self._form = with_layout(self.fields.layout)
        self._place.addWidget(self._form)
        self._form.show()
        # New fields come last for Tab, so the buttons are put behind them again.
        inside = (each for each in self._form.findChildren(QWidget) if each.focusPolicy().value)
        fields = [each for each in inside if each.window() is self.window()]
        for first, second in pairwise([fields[-1], self.overrule_button, *self._buttons]):
            self.setTabOrder(first, second)
        self.show_preview()


class ProfileDialog(CorrectDialog):
    """The same for the step at which someone joined, opened from the live fight."""
