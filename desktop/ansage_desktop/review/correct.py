"""Mending at the step that replay shows, with a preview of what changes."""

from itertools import pairwise

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.history import corrections
from ansage.history.entries import Begin, Correct, Insert, Strike
from ansage.history.step import Step
from ansage.language import _, pgettext
from ansage.rules.calls import Note
from ansage.rules.changes import SetTraits
from ansage.rules.command import Command, Move
from ansage.rules.conditions import Unmark
from ansage.rules.effects import Apply
from ansage.rules.initiative import Roll
from ansage.rules.shouting import Shout
from ansage.rules.state import Fight
from ansage.rules.values import Id, Ids
from ansage.views import log
from ansage.views.preview import preview
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, hint
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.controls.pickers import Choice, Dropdown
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
            draft = self.controller.campaign.plan(self.typed_entry(), overrule=True)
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


class _FieldsDialog(_RevisionDialog):
    """`chooser` decides which fields there are."""

    def __init__(self, context: Context, chooser: QWidget, confirm: str) -> None:
        super().__init__(context)
        self._place, self._form = column(), QWidget()
        self._buttons = buttons = self.confirm_or_cancel(confirm)
        parts = (self.original, chooser, self._place, self.changes, self.misfits)
        self.lay_out(*parts, buttons=buttons)

    @property
    def first_field(self) -> QWidget:
        return self.fields.first

    def point_at(self, combatant: Id) -> None:
        if self.fields.point_at:
            self.fields.point_at(combatant)

    def build(self, then: Fight, was: Command | Begin) -> None:
        self.fields = CorrectionFields(self.context, then, self.show_preview, self.refuse).of(was)
        self._form.setParent(None)
        self._form.deleteLater()
        self._form = with_layout(self.fields.layout)
        self._place.addWidget(self._form)
        self._form.show()
        # New fields come last for Tab, so the buttons are put behind them again.
        last = self.window().previousInFocusChain()
        while last and not (last.focusPolicy().value and self._form.isAncestorOf(last)):
            last = last.previousInFocusChain()
        for first, second in pairwise([last or self, self.overrule_button, *self._buttons]):
            self.setTabOrder(first, second)
        self.show_preview()


class CorrectDialog(_FieldsDialog):
    def __init__(self, context: Context) -> None:
        self.which = Dropdown[Command | Begin](_("Whose part of the step"))
        super().__init__(context, self.which, _("Correct it"))
        self.which.activated.connect(self._build)

    def present(self, who: Ids) -> None:
        """Of a step that several share, it begins with the part of `who`."""
        self.set_title(_("Correct step {number}").format(number=self.controller.position))
        entered = corrections.entered(self.controller.history.past(), self.controller.position)
        owners = [_owners(each) for each in entered]
        names = (terms.who(self.fight.each(each)) for each in owners)
        self.which.offer(list(zip(entered, names, strict=True)))
        self.which.setCurrentIndex(owners.index(who) if who in owners else 0)
        self.which.setVisible(len(entered) > 1)
        self._build()
        super().present(who)

    def entry(self) -> Correct:
        return Correct(self.controller.position, self.fields.command())

    def _build(self) -> None:
        self.build(
            self.controller.history.past().before(self.controller.position), self.which.value
        )


class LiveCorrectDialog(CorrectDialog):
    """The same, opened from the live fight, to which Esc leads straight back."""


class InsertDialog(_FieldsDialog):
    def __init__(self, context: Context) -> None:
        kinds: list[tuple[type[Command], str, str]] = [
            (Apply, _("Effect"), ""),
            (Unmark, _("Condition ends"), ""),
            (SetTraits, _("Values"), ""),
            (Shout, pgettext("a kind of entry", "Shout"), ""),
            (Note, _("Note"), ""),
        ]
        self.kind = Choice[type[Command]](context.look, _("What was forgotten"), [kinds])
        super().__init__(context, self.kind, _("Insert it"))
        self.kind.changed.connect(self._build)
        self.kind.clicked.connect(lambda: self.first_field.setFocus())

    def present(self, who: Ids) -> None:
        self.set_title(_("Insert after step {number}").format(number=self.controller.position))
        with QSignalBlocker(self.kind):
            self.kind.value = Apply
        self._build()
        super().present(who)

    def entry(self) -> Insert:
        return Insert(self.controller.position, self.fields.command())

    def _build(self) -> None:
        nobody = Id(0)
        blanks = (Apply(()), Unmark(nobody, ""), SetTraits((), {}), Shout(nobody, ""), Note(""))
        blank = next(each for each in blanks if type(each) is self.kind.value)
        self.build(self.controller.history.past().after(self.controller.position), blank)


def _owners(part: Command | Begin) -> Ids:
    return part.who if isinstance(part, Roll | Move) else ()
