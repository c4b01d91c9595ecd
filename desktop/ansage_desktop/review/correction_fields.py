"""For each kind of step, the fields that correct it, filled with what it says."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from ansage.history.entries import Begin
from ansage.language import _
from ansage.rules import shouting
from ansage.rules.acting import CarryOut
from ansage.rules.announcing import Announce
from ansage.rules.calls import Note
from ansage.rules.command import Command
from ansage.rules.delaying import Delay
from ansage.rules.effects import Apply, Damage, Heal, Hit, Mark
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.shouting import Shout
from ansage.rules.state import Fight
from ansage.rules.values import Id
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, column, row
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.announcement_form import AnnouncementForm
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.entry_dialog import required
from ansage_desktop.forms.profile_form import ProfileForm


class Fields(Struct, frozen=True):
    layout: QLayout
    first: QWidget
    command: Callable[[], Command | Begin]


class CorrectionFields:
    def __init__(self, context: Context, before: Fight, edited: Callable[[], None]) -> None:
        self._context, self._fight, self._edited = context, before, edited

    def of(self, was: Command | Begin) -> Fields:
        match was:
            case CarryOut(who, _, [Hit(damage)]):
                return self._one_number(
                    _("Damage"), damage, lambda new: CarryOut(who, None, (Hit(new),))
                )
            case Delay(who, to):
                return self._one_number(_("New initiative"), to, lambda new: Delay(who, new))
            case Roll(who, None, total):
                return self._one_number(_("Total"), total, lambda new: Roll(who, total=new))
            case Roll(who, die):
                return self._one_number(_("Die"), die, lambda new: Roll(who, die=new))
            case Apply([Damage() | Heal() as effect]):
                return self._wound(effect)
            case Shout():
                return self._shout(was)
            case Apply([Mark() as mark]):
                return self._condition(mark)
            case Announce():
                return self._announcement(was)
            case Join():
                return self._combatant(was)
            case Note(text):
                note = self._text(_("Note"), text)
                return Fields(row(note), note, lambda: Note(note.text()))
            case Begin(text):
                title = self._text(_("Title"), text)
                return Fields(row(title), title, lambda: Begin(title.text()))
        advice = Label(_("Correct this in the quick line."), wrap=True)
        advice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        return Fields(row(advice), advice, lambda: was)

    def _one_number(self, name: str, old: int | None, command: Callable[[int], Command]) -> Fields:
        field = self._number(name, old)
        label = Label(name, colour=self._context.look.colours.muted)
        return Fields(
            row(label, field, None, spacing=10), field, lambda: command(required(field.value, name))
        )

    def _wound(self, was: Damage | Heal) -> Fields:
        whom, amount = self._picker(was.targets[0]), self._number(_("Hit points"), was.amount)
        return Fields(
            row((whom, 1), amount),
            amount,
            lambda: Apply((type(was)(whom.value, required(amount.value, _("the amount"))),)),
        )

    def _shout(self, was: Shout) -> Fields:
        text = self._text(_("What is shouted"), was.text)
        spoken = dict.fromkeys([was.language, *shouting.languages(self._fight)])
        language = Dropdown[str](_("Language"), [(each, terms.language(each)) for each in spoken])
        language.currentIndexChanged.connect(self._edited)
        return Fields(
            column(text, language), text, lambda: Shout(was.by, text.text(), language.value)
        )

    def _condition(self, was: Mark) -> Fields:
        whom, text = self._picker(was.targets[0]), self._text(_("Condition"), was.text)
        rounds = self._number(_("Rounds"), was.rounds)
        layout = column(whom, row((text, 1), rounds))
        return Fields(layout, text, lambda: Apply((Mark(whom.value, text.text(), rounds.value),)))

    def _announcement(self, was: Announce) -> Fields:
        form = AnnouncementForm(self._context)
        form.offer_targets(self._fight, list(self._fight.each(was.who)))
        form.value = was.announcement
        form.keep_verb()
        form.edited.connect(self._edited)
        return Fields(row(form), form.first_detail, lambda: Announce(was.who, form.value))

    def _combatant(self, was: Join) -> Fields:
        form = ProfileForm(self._context.look)
        form.offer_sides(self._fight.sides)
        form.fill(was.profile)
        form.name.selectAll()
        form.edited.connect(self._edited)
        return Fields(row(form), form.name, lambda: replace(was, profile=form.value))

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

    def _picker(self, chosen: Id) -> CombatantPicker:
        picker = CombatantPicker(_("Combatant"))
        picker.offer_cast(list(self._fight.cast))
        picker.value = (chosen,)
        picker.currentIndexChanged.connect(self._edited)
        return picker
