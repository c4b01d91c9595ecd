"""A list of effects with its preview: for a turn, out of turn, a correction and an insertion."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from ansage import AnsageError, explain
from ansage.language import _
from ansage.rules.effects import Effect, Heal, Hit, Miss
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage.wording.effects import Forecast, forecast
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, icon_button
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.play.effect_fields import SIGNS, EffectFields
from ansage_desktop.theme import Look

_MOST_LINES = 4
"""For one effect."""
_BRIEF = 30
"""So many letters leave room for a button beside them."""


class EffectsEditor(QWidget):
    """One effect is in the fields, and the others are lines of the preview."""

    edited = Signal()
    refused = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.fields, self.preview = EffectFields(look), _Preview(look)
        self.more = Button("", self.add_effect, ";", role="flat")
        self.more.setFont(look.cell)
        self._below = row((self.preview, 1), self.more, spacing=2)
        self._below.setAlignment(self.more, Qt.AlignmentFlag.AlignLeft)
        with_layout(column(self.fields, self._below, spacing=4), self)
        self._fight, self._others, self._place = Fight(), list[Effect](), 0
        self._actor: Combatant | None = None
        self._usual: Ids = ()
        self._is_attack = self._is_plain = False
        self.fields.edited.connect(self._edited)
        self.preview.edit_wanted.connect(self._edit)
        self.preview.removal_wanted.connect(self._remove)
        for field in self.fields.lines:
            field.installEventFilter(self)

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
        self.fields.offer(fight, actor, can_hit=kind is Hit)
        self.fields.clear(kind)
        self.fields.setVisible(is_open)
        self._edited()

    def fill(self, effects: Sequence[Effect]) -> None:
        self._others, self._place, self._is_plain = list(effects[1:]), 0, False
        if effects:
            if any(isinstance(each, Hit | Miss) for each in effects):
                self.fields.offer(self._fight, self._actor, can_hit=True)
            self.fields.fill(effects[0])
            self.fields.show()
        self._edited()

    @property
    def first_field(self) -> QWidget:
        return self if self.fields.isHidden() else self.fields.first_field

    @property
    def is_untouched(self) -> bool:
        return not self._others and self.fields.is_blank and not self.fields.targets.text().strip()

    @property
    def has_several(self) -> bool:
        return bool(self._others)

    @property
    def names_somebody(self) -> bool:
        return self.fields.targets.is_named or any(each.targets for each in self._others)

    @property
    def begins_with_hit_or_miss(self) -> bool:
        """Whether the fields hold the first effect, and that is a hit or a miss."""
        return not self._place and self.fields.kind.value in (Hit, Miss)

    def read(self) -> tuple[Effect, ...]:
        others, place = self._others, self._place
        return (*others[:place], *self._in_the_fields(), *others[place:])

    def point_at(self, who: Ids) -> None:
        """A click on somebody may only be a look, so an attack keeps the target that it has."""
        targets = self.fields.targets
        if self.fields.isVisible() and (targets.hasFocus() or not (self._is_plain and self._usual)):
            targets.point_at(who)

    def add_effect(self) -> bool:
        """Only once the effect in the fields is whole."""
        if self.fields.isHidden():
            self.fields.show()
        elif self._put_away():
            kind = self.fields.kind.value
            self._place = len(self._others)
            self.fields.clear(Hit if kind is Miss else kind)
        else:
            return False
        self._is_plain = False
        self._edited()
        self.fields.first_field.setFocus()
        return True

    def turn_into_miss(self) -> None:
        """The blow that the fields hold, or else the first."""
        if self.fields.kind.value in (Hit, Miss):
            self.fields.kind.value = Miss
        elif self._place and isinstance(first := self._others[0], Hit):
            self._others[0] = Miss(first.targets)
        elif not (self._place and isinstance(self._others[0], Miss)):
            self._others.insert(0, Miss())
            self._place += 1
        self._edited()

    def eventFilter(self, field: object, event: QEvent) -> bool:
        if not (keys.pressed(event) and isinstance(event, QKeyEvent)):
            return False
        is_empty = self.fields.is_blank and not self.fields.targets.text()
        if event.text() == ";":
            # One that is refused stays in the field, or "3;18" would become 318.
            return self.add_effect()
        if event.key() == Qt.Key.Key_Backspace and is_empty and self._place:
            # Held down, it empties this field and stops there.
            if not event.isAutoRepeat():
                self._edit(self._place - 1)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Whatever would begin an effect does so, also while the fields are out of sight."""
        typed = event.text()
        if typed == ";":
            self.add_effect()
        elif self._takes_first_key(typed):
            if self.fields.isHidden():
                self.add_effect()
            self.fields.choose(SIGNS.get(typed, self.fields.kind.value))
            self.fields.amount.insert(typed if typed.isdecimal() else "")
        else:
            event.ignore()

    def _takes_first_key(self, typed: str) -> bool:
        is_amount = typed.isdecimal() and not self.fields.amount.isHidden()
        return self.fields.is_blank and (typed in SIGNS or is_amount)

    def _in_the_fields(self) -> list[Effect]:
        fields = self.fields
        if fields.is_blank and fields.kind.value is Hit and self._is_attack and not self._place:
            return [Miss(fields.targets.read())]
        is_named = bool(fields.targets.text().strip())
        # A further effect that was only opened is none. Neither is a turn's that is left empty.
        is_optional = self._others or (self._actor and not self._is_attack)
        return [] if fields.is_blank and is_optional and not is_named else [fields.read()]

    def _put_away(self) -> bool:
        """Moves the effect in the fields to the others, if it is whole."""
        try:
            effects = self.read()
            forecast(self._fight, effects, self._by)
        except AnsageError as error:
            self.refused.emit(error)
            return False
        self._others = list(effects)
        return True

    def _edit(self, index: int) -> None:
        """`index` counts the effect in the fields too."""
        index -= index > self._place
        before = len(self._others)
        if self._put_away():
            self._place = index + (len(self._others) > before and index >= self._place)
            self.fields.fill(self._others.pop(self._place))
            self._edited()
            self.fields.first_field.setFocus()

    def _remove(self, index: int) -> None:
        del self._others[index - (index > self._place)]
        self._place -= index < self._place
        self._edited()
        self.fields.first_field.setFocus()

    @property
    def _by(self) -> Id | None:
        return self._actor.id if self._actor else None

    def _edited(self) -> None:
        fields, kind = self.fields, self.fields.kind.value
        self._is_plain = self._is_plain and kind is Hit
        earlier = self._others[self._place - 1].targets if self._place else self._usual
        # Whoever is being attacked is not the one to heal.
        is_unlikely = kind is Heal and (self._actor or self._place)
        fields.targets.assume(() if is_unlikely else earlier)
        fields.targets.takes_one = self._is_attack and kind in (Hit, Miss)
        fields.kind.setVisible(not self._is_plain)
        # With the target down this field has the focus unasked, and the window's keys must work.
        fields.targets.shares_keys = self._is_plain and not self._usual and fields.is_blank
        self._show_preview()
        is_brief, direction = self.preview.is_brief, QBoxLayout.Direction
        self._below.setDirection(direction.LeftToRight if is_brief else direction.TopToBottom)
        self.more.set_text(_("+ Effect") if is_brief else _("+ Another effect"))
        self.edited.emit()

    def _show_preview(self) -> None:
        fight, place, fields = self._fight, self._place, self.fields
        is_named = bool(fields.targets.text().strip())
        misses = self._is_attack and self.begins_with_hit_or_miss and (is_named or self._usual)
        said = [_("Empty for a miss")] if misses else []
        try:
            if not (fields.isHidden() or fields.is_blank):
                self.preview.display(forecast(fight, self.read(), self._by), place)
                return
            if is_named:
                said.insert(0, terms.who(fight.each(fields.targets.read())))
        except AnsageError as error:
            # A sum may be half typed. If it stays so, its field is red and Enter says why.
            said = [] if fields.amount.text() and fields.amount.value is None else [explain(error)]
        lines = forecast(fight, self._others, self._by)
        note = Forecast("", " · ".join(said), "", is_fall=False)
        lines.insert(place, [note] if said or not (self._others or fields.isHidden()) else [])
        self.preview.display(lines, place)


class _Preview(QWidget):
    """What the effects would do to each target. The signals give an effect's place."""

    edit_wanted = Signal(int)
    removal_wanted = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._lines = look, list[_Line]()
        self.is_brief = True
        self._column = column(spacing=0)
        with_layout(self._column, self)

    def display(self, forecasts: Sequence[Sequence[Forecast]], edited: int | None) -> None:
        """All effects but the `edited` one get buttons."""
        shown = [
            (place, line, index == 0 and place != edited)
            for place, lines in enumerate(forecasts)
            for index, line in enumerate(_at_most(lines))
        ]
        while len(self._lines) < len(shown):
            self._lines.append(_Line(self._look, self))
            self._column.addWidget(self._lines[-1])
        has_buttons = any(has_own for _place, _line, has_own in shown)
        for line, (place, told, has_own) in zip(self._lines, shown, strict=False):
            line.display(place, told, has_buttons=has_own, leaves_room=has_buttons)
        lines = [forecast for _place, forecast, _has_own in shown]
        whole = [(each.whom, each.cause, each.result) for each in lines if each.result]
        widths = [max(map(len, texts)) + 3 for texts in zip(*whole, strict=True)] or [11, 14, 12]
        for index, line in enumerate(self._lines):
            line.share_out(*widths)
            line.setVisible(index < len(shown))
        letters = sum(len(each.whom + each.cause + each.result) for each in lines)
        self.is_brief = len(lines) <= 1 and letters <= _BRIEF


class _Line(QWidget):
    def __init__(self, look: Look, preview: _Preview) -> None:
        super().__init__()
        self._colours, self._place = look.colours, 0
        self._whom = ElidedLabel("", look.cell, look.colours.text)
        self._cause = ElidedLabel("", look.cell, look.colours.muted)
        self._result = ElidedLabel("", look.cell, look.colours.text)
        edit, remove = preview.edit_wanted, preview.removal_wanted
        self._buttons = (
            icon_button(look, "edit", _("Change this effect"), lambda: edit.emit(self._place)),
            icon_button(look, "close", _("Remove this effect"), lambda: remove.emit(self._place)),
        )
        for button in self._buttons:
            button.setFixedWidth(look.px(22))
        self._room = with_layout(row(*self._buttons, spacing=0))
        self._room.setFixedWidth(2 * look.px(22))
        self._row = row(self._whom, self._cause, self._result, self._room)
        with_layout(self._row, self)
        self.setMinimumHeight(look.px(22))

    def share_out(self, whom: int, cause: int, result: int) -> None:
        shares = (whom, cause + result, 0) if self._result.isHidden() else (whom, cause, result)
        for index, share in enumerate(shares):
            self._row.setStretch(index, share)

    def display(self, place: int, line: Forecast, *, has_buttons: bool, leaves_room: bool) -> None:
        self._place = place
        self._whom.set_text(line.whom)
        self._cause.set_text(line.cause)
        self._result.set_text(
            line.result, self._colours.enemy if line.is_fall else self._colours.text
        )
        self._whom.setVisible(bool(line.whom))
        self._result.setVisible(bool(line.result))
        self._room.setVisible(leaves_room)
        for button in self._buttons:
            button.setVisible(has_buttons)


def _at_most(lines: Sequence[Forecast]) -> Sequence[Forecast]:
    if len(lines) <= _MOST_LINES:
        return lines
    rest = lines[_MOST_LINES - 1 :]
    more = Forecast("", "… " + ", ".join(each.whom for each in rest), "", is_fall=False)
    return [*lines[: _MOST_LINES - 1], more]
