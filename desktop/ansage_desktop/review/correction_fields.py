"""For each kind of step, the fields that correct it, filled with what it says."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from ansage import AnsageError
from ansage.history.entries import Begin
from ansage.language import _
from ansage.rules import shouting
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce
from ansage.rules.calls import Note, Tell
from ansage.rules.changes import SetTraits
from ansage.rules.command import Command
from ansage.rules.conditions import Unmark
from ansage.rules.delaying import Delay
from ansage.rules.effects import Apply, Damage
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.shouting import Shout
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.layouts import column, row
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.announcement_form import AnnouncementForm
from ansage_desktop.forms.audience import show_eye
from ansage_desktop.forms.call_form import CallForm
from ansage_desktop.forms.change_form import ChangeForm
from ansage_desktop.forms.combatant_picker import SubjectPicker
from ansage_desktop.forms.effects_editor import EffectsEditor
from ansage_desktop.forms.entry_dialog import Incomplete, required
from ansage_desktop.forms.profile_form import ProfileForm
from ansage_desktop.forms.targets_field import TargetsField
from ansage_desktop.forms.turn_form import TurnForm


class Fields(Struct, frozen=True):
    layout: QLayout
    first: QWidget
    command: Callable[[], Command | Begin]
    point_at: Callable[[Id], None] | None = None


class CorrectionFields:
    def __init__(
        self,
        context: Context,
        before: Fight,
        edited: Callable[[], None],
        refused: Callable[[AnsageError], None],
    ) -> None:
        self._context, self._fight, self._edited, self._refused = context, before, edited, refused

    def of(self, was: Command | Begin) -> Fields:
        """For an insertion, `was` is a command with nothing filled in."""
        match was:
            case CarryOut() | Revoke():
                return self._turn(was)
            case Delay(who, to):
                return self._one_number(_("New initiative"), to, lambda new: Delay(who, new))
            case Roll(who, None, total):
                return self._one_number(_("Total"), total, lambda new: Roll(who, total=new))
            case Roll(who, die):
                return self._one_number(_("Die"), die, lambda new: Roll(who, die=new))
            case Apply():
                return self._call(was)
            case Unmark():
                return self._lifted(was)
            case SetTraits():
                return self._values(was)
            case Shout():
                return self._shout(was)
            case Announce():
                return self._announcement(was)
            case Join():
                return self._combatant(was)
            case Note(text):
                note = self._text(_("Note"), text)
                return Fields(row(note), note, lambda: Note(note.text()))
            case Tell(text):
                told = self._text(_("Narration"), text)
                show_eye(told, self._context.look)
                return Fields(row(told), told, lambda: Tell(told.text()))
            case Begin(text):
                title = self._text(_("Title"), text)
                return Fields(row(title), title, lambda: Begin(title.text()))
        raise TypeError(was)

    def _turn(self, was: CarryOut | Revoke) -> Fields:
        form, actor = TurnForm(self._context.look), self._fight.combatants[was.who[0]]
        revoked = QCheckBox(_("Revoked instead"))
        form.begin(self._fight, actor)
        if isinstance(was, CarryOut):
            form.fill(was)
        revoked.toggled.connect(form.setDisabled)
        revoked.setChecked(isinstance(was, Revoke))
        revoked.toggled.connect(self._edited)
        revoked.toggled.connect(lambda: form.first_field.setFocus())
        self._follow(form.editor)
        return Fields(
            column(form, revoked),
            revoked if revoked.isChecked() else form.first_field,
            lambda: Revoke(was.who) if revoked.isChecked() else form.read([actor]),
            form.point_at,
        )

    def _call(self, was: Apply) -> Fields:
        form = CallForm(self._context.look)
        form.begin(self._fight, Damage)
        form.fill(was)
        self._follow(form.editor)
        first = form.editor.first_field if was.effects else form.editor.form.targets
        return Fields(row(form), first, form.read, form.editor.point_at)

    def _follow(self, editor: EffectsEditor) -> None:
        editor.edited.connect(self._edited)
        editor.refused.connect(self._refused)

    def _lifted(self, was: Unmark) -> Fields:
        held = [(each, marked.text) for each in self._fight.cast for marked in each.conditions]
        options = [(Unmark(each.id, text), f"{each.name}: {text}") for each, text in held]
        which = Dropdown[Unmark | None](_("Which condition ends"), options or [(None, "–")])
        which.value = was
        which.currentIndexChanged.connect(self._edited)

        def command() -> Unmark:
            if which.value is None:
                raise Incomplete(_("Nobody had a condition at that moment."))
            return which.value

        return Fields(row(which), which, command)

    def _values(self, was: SetTraits) -> Fields:
        look, fight = self._context.look, self._fight
        targets, form = TargetsField(look), ChangeForm(look)
        targets.offer(fight, None, friends_first=False)
        targets.assume(())
        targets.fill(was.who)
        form.fill(fight, list(fight.each(was.who)))
        first = form.give(was.values) or targets

        def follow_the_targets() -> None:
            # A name that is half typed is explained in the preview.
            with suppress(AnsageError):
                form.transfer(fight, list(fight.each(targets.read())))
            self._edited()

        def command() -> SetTraits:
            if not targets.read():
                raise Incomplete(_("Whom does it affect? Type a name, or click one."))
            return form.value

        targets.textChanged.connect(follow_the_targets)
        form.edited.connect(self._edited)
        return Fields(column(targets, form), first, command, lambda who: targets.toggle((who,)))

    def _one_number(self, name: str, old: int | None, command: Callable[[int], Command]) -> Fields:
        field = self._number(name, old)
        label = Label(name, colour=self._context.look.colours.muted)
        return Fields(
            row(label, field, None, spacing=10), field, lambda: command(required(field.value, name))
        )

    def _shout(self, was: Shout) -> Fields:
        text = self._text(_("What is shouted"), was.text)
        spoken = dict.fromkeys(filter(None, [was.language, *shouting.languages(self._fight)]))
        language = Dropdown[str](_("Language"), [(each, terms.language(each)) for each in spoken])
        language.currentIndexChanged.connect(self._edited)
        if was.text:
            return Fields(
                column(text, language), text, lambda: Shout(was.by, text.text(), language.value)
            )
        by = SubjectPicker(_("Who shouts"), text)
        by.offer_cast([each for each in self._fight.cast if each.is_up])

        def follow_the_shouter() -> None:
            language.value = next((each.languages[0] for each in self._fight.each(by.value)), "")

        follow_the_shouter()
        by.currentIndexChanged.connect(follow_the_shouter)
        by.currentIndexChanged.connect(self._edited)
        return Fields(
            column(by, text, language),
            by,
            lambda: Shout(Id(required(by.combatant, _("a name"))), text.text(), language.value),
            lambda combatant: setattr(by, "value", (combatant,)),
        )

    def _announcement(self, was: Announce) -> Fields:
        form = AnnouncementForm(self._context)
        form.offer_targets(self._fight, list(self._fight.each(was.who)))
        form.value = was.announcement
        form.keep_verb()
        form.edited.connect(self._edited)
        return Fields(row(form), form.first_detail, lambda: Announce(was.who, form.value))

    def _combatant(self, was: Join) -> Fields:
        form = ProfileForm(self._context.look, counts=True)
        form.offer_sides(self._fight.sides)
        form.fill(was.profile)
        form.members.value = was.members
        form.name.selectAll()
        form.edited.connect(self._edited)

        def command() -> Join:
            members = form.members.value
            return Join(form.value, None if members == 1 != was.members else members)

        return Fields(row(form), form.name, command)

    def _number(self, name: str, old: int | None) -> NumberField:
        field = NumberField(self._context.look, name, least=-99)
        field.value = old
        field.selectAll()
        field.textChanged.connect(self._edited)
        return field

    def _text(self, name: str, old: str) -> TextField:
        field = TextField(name)
        field.setText(old)
        field.textChanged.connect(self._edited)
        return field
