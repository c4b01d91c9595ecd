"""One grid for everyone's dice, in any order."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ansage.language import _
from ansage.rules import order
from ansage.rules.initiative import Roll
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Ids, Phase
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import ElidedLabel, hint
from ansage_desktop.controls.fields import NumberField
from ansage_desktop.controls.layouts import row, scrolling, with_layout
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.play.die_buttons import DieButtons
from ansage_desktop.theme import Look

_ROW, _MOST_ROWS, _MOST_CELLS = 34, 6, 40


class DieField(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, colours = look, look.colours
        self.name = ElidedLabel("", look.cell, colours.text)
        self.base = ElidedLabel("", look.small, colours.muted, right=True)
        self.base.setFixedWidth(look.px(30))
        self.die = NumberField(look, "", steps=False)
        self.die.prefix = "="
        self.die.setFixedWidth(look.px(46))
        self._shown: object = None
        with_layout(row((self.name, 1), self.base, self.die, spacing=3), self)

    def display(self, combatant: Combatant, round_: int) -> None:
        self.combatant, turn, colours = combatant, combatant.turn, self._look.colours
        name = combatant.profile.name if combatant.group else combatant.name
        shown = (round_, combatant.slot, name, combatant.profile.base, turn.rolled)
        if shown == self._shown:
            return
        self._shown, has_rolled = shown, turn.rolled is not None
        ink = colours.muted if has_rolled else colours.text
        self.name.set_text(f"✓ {name}" if has_rolled else name, ink)
        self.base.set_text("" if has_rolled else f"{combatant.profile.base} +")
        self.die.setAccessibleName(_("Die of {name}").format(name=name))
        self.die.value = turn.rolled
        self.die.setEnabled(not has_rolled)

    def roll(self) -> Roll:
        who, number = (self.combatant.id,), self.die.value
        return Roll(who, total=number) if "=" in self.die.text() else Roll(who, number)


class InitiativeDialog(EntryDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.cells: list[DieField] = []
        self._shown: list[DieField] = []
        self._last_focused: Id | None = None
        """The slot whose field had the focus last."""
        self.explanation = hint(self.look)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(self.look.px(16))
        self._grid.setVerticalSpacing(0)
        self._scroll = scrolling(with_layout(self._grid))
        self.die_buttons = DieButtons(self._pick_result)
        self.enter = self.primary_button(_("Enter"))
        self.roll_others = self.action_button(_("Roll NPCs"), "roll-others")
        self.roll_all = self.action_button(_("Roll all"), "roll-all")
        buttons = [self.enter, self.roll_others, self.roll_all]
        add = self.action_button(_("Add"), "add", role="flat")
        surprise = self.action_button(_("Surprise"), "surprise", role="flat")
        self.surprised = hint(self.look, colour=self.look.colours.accent_text)
        parts = (self.explanation, self._scroll, self.surprised, self.die_buttons)
        self.lay_out(*parts, buttons=buttons, beside_title=with_layout(row(surprise, add)))

    @property
    def first_field(self) -> QWidget:
        return self._next_cell().die

    @property
    def stays_open(self) -> bool:
        return bool(order.yet_to_roll(self.fight)) and self.fight.phase is Phase.ANNOUNCING

    def present(self, who: Ids) -> None:
        fight = self.fight
        missing = order.yet_to_roll(fight)
        everyone = [each for each in fight.cast if each.is_up and not each.turn.surprised]
        surprised = terms.who(each for each in fight.cast if each.is_up and each.turn.surprised)
        told = _("Surprised, and so without a roll: {who}")
        self.surprised.set_text_or_hide(surprised and told.format(who=surprised))
        lists_all = fight.phase is Phase.INITIATIVE and len(everyone) <= _MOST_CELLS
        slots = list({each.slot: each for each in (everyone if lists_all else missing)}.values())
        if len(missing) == len(everyone):
            self._last_focused = None
        self.set_title(_("Initiative"))
        text = _("Type each {die} as it is called out. For a total, type =21.")
        self.explanation.set_text(text.format(die=terms.die(fight.rules.die)))
        self._arrange(slots[:_MOST_CELLS])
        self.die_buttons.offer(fight.rules.dice.results)
        self.roll_others.setEnabled(any(not each.profile.player for each in missing))

    def submit(self) -> None:
        """Enters every die that is typed. With none, moves on to the next field."""
        if not self.is_readable():
            return
        typed = [cell.roll() for cell in self._waiting() if cell.die.value is not None]
        if not typed:
            self._move(1)
        for roll in typed:
            if not self.send(roll):
                field = next(cell.die for cell in self._shown if (cell.combatant.id,) == roll.who)
                field.focus_to_replace()
                break

    def roll_for_all(self) -> None:
        self.send(Roll(ids(order.yet_to_roll(self.fight))))

    def roll_for_others(self) -> None:
        if who := ids(each for each in order.yet_to_roll(self.fight) if not each.profile.player):
            self.send(Roll(who))

    def point_at(self, combatant: Id) -> None:
        for cell in self._waiting():
            if cell.combatant.slot == self.fight.combatants[combatant].slot:
                cell.die.setFocus()

    def eventFilter(self, field: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            for cell in self._shown:
                if cell.die is field:
                    self._last_focused = cell.combatant.slot
                    self._scroll.ensureWidgetVisible(cell, 0, 0)
        if by := keys.vertical(event):
            self._move(by)
            return True
        return False

    def _arrange(self, slots: list[Combatant]) -> None:
        while len(self.cells) < len(slots):
            cell = DieField(self.look)
            cell.setFixedHeight(self.look.px(_ROW))
            cell.die.installEventFilter(self)
            cell.die.textEdited.connect(self.clear_refusal)
            self._grid.addWidget(cell)
            self.setTabOrder(self.cells[-1].die if self.cells else self._scroll, cell.die)
            self.cells.append(cell)
        if len(slots) != len(self._shown):
            rows = len(slots) if len(slots) <= 4 else -(-len(slots) // 2)
            for index, cell in enumerate(self.cells):
                self._grid.removeWidget(cell)
                if index < len(slots):
                    self._grid.addWidget(cell, index % rows, index // rows)
                cell.setVisible(index < len(slots))
            self._scroll.setFixedHeight(self.look.px(_ROW) * min(rows, _MOST_ROWS))
        self._shown = self.cells[: len(slots)]
        for cell, combatant in zip(self._shown, slots, strict=True):
            cell.display(combatant, self.fight.round)

    def _waiting(self) -> list[DieField]:
        return [cell for cell in self._shown if cell.combatant.turn.rolled is None]

    def _next_cell(self) -> DieField:
        waiting, slot = self._waiting(), self._last_focused or 0
        return next((cell for cell in waiting if cell.combatant.slot >= slot), waiting[0])

    def _move(self, by: int) -> None:
        waiting = self._waiting()
        waiting[(waiting.index(self._next_cell()) + by) % len(waiting)].die.setFocus()

    def _pick_result(self, result: int) -> None:
        self.send(Roll((self._next_cell().combatant.id,), result))
