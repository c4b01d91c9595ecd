"""A list of effects with its preview: for a turn, out of turn, a correction and an insertion."""

from collections.abc import Sequence
from typing import TypeAlias

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ansage import AnsageError, explain
from ansage.language import _
from ansage.rules.effects import Effect, Heal, Hit, Mark, Miss
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage.wording.effects import Forecast, forecast
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, hint
from ansage_desktop.controls.cells import Muted, Text
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.table import Table
from ansage_desktop.play.effect_fields import SIGNS, EffectFields
from ansage_desktop.theme import Look

_MOST_LINES = 5


class EffectsEditor(QWidget):
    """One effect is in the fields, and the others are lines of the preview."""

    edited = Signal()
    refused = Signal(object)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.fields, self.preview = EffectFields(look), _Preview(look)
        self.remark = hint(look)
        self.more = Button(_("+ Effect"), self.add_effect, ";", role="flat", font=look.cell)
        below = row((self.remark, 1), self.more)
        with_layout(column(self.fields, self.preview, below, spacing=4), self)
        # Or the fields would stretch and shrink again whenever the preview goes.
        for part in (self.fields, self.preview):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._fight, self._others, self._place = Fight(), list[Effect](), 0
        self._actor: Combatant | None = None
        self._usual: Ids = ()
        self._is_attack = self._is_plain = False
        self.fields.edited.connect(self._edited)
        self.preview.clicked.connect(self._clicked)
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

    def go_on(self, fight: Fight, actor: Combatant) -> None:
        """With what is typed, after something else has happened or for another of a group."""
        self._fight, self._actor = fight, actor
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

    @property
    def first_targets(self) -> Ids:
        """Those who are named in the fields, if these hold the first wound or healing."""
        targets, is_wound = self.fields.targets, self.fields.kind.value is not Mark
        return targets.value if targets.is_named and is_wound and not self._place else ()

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
        is_amount = typed.isdecimal() and not self.fields.amount.isHidden()
        if typed == ";":
            self.add_effect()
        elif self.fields.is_blank and (typed in SIGNS or is_amount):
            if self.fields.isHidden():
                self.add_effect()
            self.fields.choose(SIGNS.get(typed, self.fields.kind.value))
            self.fields.amount.insert(typed if typed.isdecimal() else "")
        else:
            event.ignore()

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

    def _clicked(self, index: QModelIndex) -> None:
        line = self.preview.row_at(index.row())
        if line and line[0] != self._place:
            is_removed = index.column() == len(self.preview.columns) - 1
            (self._remove if is_removed else self._edit)(line[0])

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
        strikes = self._actor.strikes if self._actor else 1
        fields.targets.takes_one = self._is_attack and kind in (Hit, Miss) and strikes == 1
        fields.kind.setVisible(not self._is_plain)
        # With the target down this field has the focus unasked, and the window's keys must work.
        fields.targets.shares_keys = self._is_plain and not self._usual and fields.is_blank
        fields.amount.shares_keys = bool(self._actor) and not self._place
        self._show_preview()
        self.edited.emit()

    def _show_preview(self) -> None:
        fight, place, fields = self._fight, self._place, self.fields
        is_named = bool(fields.targets.text().strip())
        misses = self._is_attack and self.begins_with_hit_or_miss and (is_named or self._usual)
        said = [_("Empty for a miss")] if misses else []
        try:
            if not (fields.isHidden() or fields.is_blank):
                self.preview.show_effects(forecast(fight, self.read(), self._by), place)
                self.remark.set_text("")
                return
            if is_named:
                said.insert(0, terms.who(fight.each(fields.targets.read())))
        except AnsageError as error:
            # A sum may be half typed. If it stays so, its field is red and Enter says why.
            said = [] if fields.amount.text() and not fields.amount.is_whole else [explain(error)]
        lines = forecast(fight, self._others, self._by)
        self.preview.show_effects([*lines[:place], [], *lines[place:]], place)
        self.remark.set_text(" · ".join(said))


_Outlook: TypeAlias = tuple[int, Forecast]
"""With the place of its effect."""


class _Preview(Table[_Outlook]):
    """What the effects would do to each target."""

    row_height = lowest_row = 24

    def __init__(self, look: Look) -> None:
        super().__init__(look, _("What it does"))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self.setObjectName("bare")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_effects(self, forecasts: Sequence[Sequence[Forecast]], edited: int) -> None:
        """A click on any but the `edited` one takes it into the fields, or removes it."""
        look = self.look

        def result(line: _Outlook) -> Text:
            return Text(line[1].result, look.colours.enemy if line[1].is_fall else None, look.cell)

        def sign(drawn: str, meaning: str) -> Column[_Outlook]:
            return Column(
                "",
                lambda line: Muted("" if line[0] == edited else drawn),
                spoken=lambda line: "" if line[0] == edited else meaning,
            )

        lines = [(place, line) for place, each in enumerate(forecasts) for line in each]
        self.setVisible(bool(lines))
        self.setFixedHeight(look.tall(self.row_height) * min(len(lines), _MOST_LINES))
        columns: list[Column[_Outlook]] = [
            Column("", lambda line: Text(line[1].whom, font=look.cell), stretch=1, most=150),
            Column("", lambda line: Muted(line[1].cause), stretch=1, most=300),
            Column("", result, stretch=1),
            sign("✎", _("Change this effect")),
            sign("✕", _("Remove this effect")),
        ]
        self.display(columns, lines)
