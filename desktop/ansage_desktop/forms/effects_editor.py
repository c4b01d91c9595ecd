"""A list of effects with its preview: for a turn, out of turn, a correction and an insertion."""

from collections.abc import Sequence
from typing import Self

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from ansage import AnsageError, explain
from ansage.language import _
from ansage.rules.effects import Damage, Effect, Heal, Hit, Miss
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage.wording.effects import Forecast, forecast
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.forms.effect_form import SIGNS, EffectForm
from ansage_desktop.forms.effect_preview import EffectPreview
from ansage_desktop.theme import Look


class EffectsEditor(QWidget):
    """One effect is in the form. The others are lines of the preview."""

    edited = Signal()
    refused = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.form, self.preview = EffectForm(look), EffectPreview(look)
        self.more = Button("", self.add_effect, ";", role="flat")
        self.more.setFont(look.cell)
        self._below = row((self.preview, 1), self.more, spacing=2)
        self._below.setAlignment(self.more, Qt.AlignmentFlag.AlignLeft)
        with_layout(column(self.form, self._below, spacing=4), self)
        self._fight, self._others, self._place = Fight(), list[Effect](), 0
        self._actor: Combatant | None = None
        self._usual: Ids = ()
        self._is_attack = self._is_plain = False
        self.form.edited.connect(self._edited)
        self.preview.edit_wanted.connect(self._edit)
        self.preview.removal_wanted.connect(self._remove)
        form = self.form
        for field in (form.amount, form.targets, form.text, form.rounds, form.harm, form.cure):
            field.installEventFilter(self)
        form.until.installEventFilter(self)

    def begin(
        self,
        fight: Fight,
        kind: type[Effect],
        usual: Ids = (),
        actor: Combatant | None = None,
        *,
        is_attack: bool = False,
        is_open: bool = True,
    ) -> None:
        """`usual` are the targets where none is named. Only an `actor` can begin with a hit."""
        self._fight, self._actor, self._usual = fight, actor, usual
        self._others, self._place = [], 0
        self._is_attack = self._is_plain = is_attack
        self.form.offer(fight, actor, can_hit=kind is Hit)
        self.form.clear(kind)
        self.form.setVisible(is_open)
        self._edited()

    def fill(self, effects: Sequence[Effect]) -> None:
        self._others, self._place, self._is_plain = list(effects[1:]), 0, False
        if effects:
            if any(isinstance(each, Hit | Miss) for each in effects):
                self.form.offer(self._fight, self._actor, can_hit=True)
            self.form.fill(effects[0])
            self.form.show()
        self._edited()

    @property
    def first_field(self) -> QWidget:
        return self if self.form.isHidden() else self.form.first_field

    @property
    def is_untouched(self) -> bool:
        return not self._others and self.form.is_blank and not self.form.targets.text().strip()

    @property
    def begins_with_hit_or_miss(self) -> bool:
        """Whether the form holds the first effect, and that is a hit or a miss."""
        return not self._place and self.form.kind.value in (Hit, Miss)

    def read(self) -> tuple[Effect, ...]:
        others, place = self._others, self._place
        return (*others[:place], *self._in_the_form(), *others[place:])

    def point_at(self, combatant: Id) -> None:
        """A click on somebody may only be a look, so an attack keeps the target that it has."""
        targets = self.form.targets
        if self.form.isVisible() and (targets.hasFocus() or not (self._is_plain and self._usual)):
            targets.toggle((combatant,))

    def add_effect(self) -> bool:
        """Only once the effect in the form is whole."""
        if self.form.isHidden():
            self.form.show()
        elif self._put_away():
            kind = self.form.kind.value
            self._place = len(self._others)
            is_hit_or_miss = kind in (Hit, Miss)
            self.form.clear((Damage if self._is_attack else Hit) if is_hit_or_miss else kind)
        else:
            return False
        self._is_plain = False
        self._edited()
        self.form.first_field.setFocus()
        return True

    def take_over(self, old: Self) -> None:
        self._others, self._place, self._is_plain = old._others, old._place, old._is_plain
        self.form.setVisible(not old.form.isHidden())
        self._edited()

    def eventFilter(self, field: object, event: QEvent) -> bool:
        if not (keys.pressed(event) and isinstance(event, QKeyEvent)):
            return False
        is_empty = self.form.is_blank and not self.form.targets.text()
        if event.text() == ";":
            # One that is refused stays in the field, or "3;18" would become 318.
            return self.add_effect()
        if event.key() == Qt.Key.Key_Backspace and is_empty and self._place:
            if not event.isAutoRepeat():
                self._edit(self._place - 1)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Whatever would begin an effect does so, also while the form is out of sight."""
        typed = event.text()
        if typed == ";":
            self.add_effect()
        elif self._takes_first_key(typed):
            if self.form.isHidden():
                self.add_effect()
            self.form.choose(SIGNS.get(typed, self.form.kind.value))
            self.form.amount.insert(typed if typed.isdecimal() else "")
        else:
            event.ignore()

    def _takes_first_key(self, typed: str) -> bool:
        is_amount = typed.isdecimal() and not self.form.amount.isHidden()
        return self.form.is_blank and (typed in SIGNS or is_amount)

    def _in_the_form(self) -> list[Effect]:
        form = self.form
        if form.is_blank and form.kind.value is Hit and self._is_attack and not self._place:
            return [Miss(form.targets.read())]
        is_named = bool(form.targets.text().strip())
        # A further effect that was only opened is none. Neither is a turn's that is left empty.
        is_optional = self._others or (self._actor and not self._is_attack)
        return [] if form.is_blank and is_optional and not is_named else [form.read()]

    def _put_away(self) -> bool:
        """Moves the form's effect to the others, if it is whole."""
        try:
            effects = self.read()
            forecast(self._fight, effects, self._by)
        except AnsageError as error:
            self.refused.emit(error)
            return False
        self._others = list(effects)
        return True

    def _edit(self, index: int) -> None:
        """`index` counts the form's effect too."""
        index -= index > self._place
        before = len(self._others)
        if self._put_away():
            self._place = index + (len(self._others) > before and index >= self._place)
            self.form.fill(self._others.pop(self._place))
            self._edited()
            self.form.first_field.setFocus()

    def _remove(self, index: int) -> None:
        del self._others[index - (index > self._place)]
        self._place -= index < self._place
        self._edited()
        self.form.first_field.setFocus()

    @property
    def _by(self) -> Id | None:
        return self._actor.id if self._actor else None

    def _edited(self) -> None:
        form, kind = self.form, self.form.kind.value
        self._is_plain = self._is_plain and kind is Hit
        earlier = self._others[self._place - 1].targets if self._place else self._usual
        # Whoever is being attacked is not the one to heal.
        is_unlikely = kind is Heal and (self._actor or self._place)
        form.targets.assume(() if is_unlikely else earlier)
        form.targets.takes_one = self._is_attack and kind in (Hit, Miss)
        form.kind.setVisible(not self._is_plain)
        # With the target down this field has the focus unasked, and the window's keys must work.
        form.targets.shares_keys = self._is_plain and not self._usual and form.is_blank
        self._show_preview()
        is_brief, direction = self.preview.is_brief, QBoxLayout.Direction
        self._below.setDirection(direction.LeftToRight if is_brief else direction.TopToBottom)
        self.more.set_text(_("+ Effect") if is_brief else _("+ Another effect"))
        self.edited.emit()

    def _show_preview(self) -> None:
        fight, place, form = self._fight, self._place, self.form
        is_named = bool(form.targets.text().strip())
        misses = self._is_attack and self.begins_with_hit_or_miss and (is_named or self._usual)
        said = [_("Empty for a miss")] if misses else []
        try:
            if not (form.isHidden() or form.is_blank):
                self.preview.display(forecast(fight, self.read(), self._by), place)
                return
            if is_named:
                said.insert(0, terms.who(fight.each(form.targets.read())))
        except AnsageError as error:
            # A sum may be half typed. If it stays so, its field is red and Enter says why.
            said = [] if form.amount.text() and form.amount.value is None else [explain(error)]
        lines = forecast(fight, self._others, self._by)
        note = Forecast("", " · ".join(said), "", is_fall=False)
        lines.insert(place, [note] if said or not (self._others or form.isHidden()) else [])
        self.preview.display(lines, place)
