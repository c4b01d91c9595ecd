"""What can happen to anyone at any time: wounds, conditions and the GM's calls."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from ansage.language import _, ngettext
from ansage.rules import initiative
from ansage.rules.calls import Declare, Hide, Reveal, SetTraits, Spend
from ansage.rules.command import Command
from ansage.rules.effects import Apply, Damage, Effect, Heal, Mark, Unmark
from ansage.rules.initiative import PutFirst
from ansage.rules.joining import Arrive
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.values import Id, Ids, Phase, Standing
from ansage.wording import terms
from ansage_desktop.action import Action, ActionMenu, add_to
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.controls.pickers import Option
from ansage_desktop.forms.card import Card, Form, Incomplete, required
from ansage_desktop.forms.names_field import NameField, NamingForm, fallen_last
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.play.effects import EffectsEditor


class DamageForm(Form):
    """Effects that use nobody's turn. Its subclasses only begin with another kind."""

    first_kind: type[Effect] = Damage

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.aside = _("Uses no turn")
        self.editor = EffectsEditor(self.look)
        self.author = NameField(self.look, _("Caused by"), takes_one=True)
        self.lay_out(self.editor, self.author)
        self.editor.edited.connect(self._edited)
        self.editor.refused.connect(card.refuse)
        self.author.textChanged.connect(self.edited)

    @property
    def first_field(self) -> QWidget:
        return self.editor.fields.targets if self.editor.is_untouched else self.editor.first_field

    def present(self, who: Ids) -> None:
        self.author.offer(self.fight, self.fight.cast)
        self.author.assume((), _("Caused by nobody"))
        self.author.fill(())
        self.editor.begin(self.fight, self.first_kind, () if self.is_mending else who[:1])

    def fill(self, command: object) -> None:
        assert isinstance(command, Apply)
        self.author.fill(command.actors)
        self.editor.fill(command.effects)

    def entry(self) -> Apply:
        return Apply(self.editor.read(), self.author.read_one())

    def point_at(self, who: Ids) -> None:
        (self.author if self.author.hasFocus() else self.editor).point_at(who)

    def _edited(self) -> None:
        kind = self.editor.fields.kind.value
        self.title = {Heal: _("Healing"), Mark: _("Condition")}.get(kind, _("Damage"))
        self.edited.emit()


class HealForm(DamageForm):
    first_kind = Heal


class ConditionForm(DamageForm):
    first_kind = Mark


class CallForm(NamingForm[Command]):
    """For one combatant, several or a group."""

    def __init__(self, card: Card) -> None:
        super().__init__(card, _("Change of state"), _("What happens"))
        self.amount = NumberField(self.look, _("How much is spent"), least=1)
        self._spending = with_layout(
            row(Label(_("How much is spent"), self.look.cell), None, self.amount)
        )
        self.body.addWidget(self._spending)
        self.amount.textChanged.connect(self.edited)
        self.options.chosen_changed.connect(self._ask_amount)

    def present(self, who: Ids) -> None:
        self.whom.offer(self.fight, [*fallen_last(self.fight), *self.fight.reserve])
        self.whom.assume(() if self.is_mending else who[:1])
        self.whom.fill(())
        self.named()

    def fill(self, command: object) -> None:
        assert isinstance(command, Unmark | Spend)
        self.options.value = replace(command, amount=1) if isinstance(command, Spend) else command
        self.amount.value = command.amount if isinstance(command, Spend) else 1

    def entry(self) -> Command:
        self.whom.read()
        if not self.options.options:
            if not self.is_mending:
                self.whom.read_some()
            raise Incomplete(
                _("That fits nobody at that moment.")
                if self.is_mending
                else _("The fight is over.")
            )
        call = self.options.value
        return (
            replace(call, amount=required(self.amount.value, _("the amount")))
            if isinstance(call, Spend)
            else call
        )

    def named(self) -> None:
        """Mending is about one kind of call, and lists it for all until somebody is named."""
        named = list(self.fight.each(self.whom.value))
        if self.is_mending:
            own = _own_calls(named or self.fight.cast, with_names=True)
            self.options.offer([each for each in own if type(each.value) is self.command])
        else:
            self.options.offer(calls_for(self.fight, named) if named else [])
        self.amount.value = 1
        self._ask_amount()

    def _ask_amount(self) -> None:
        self._spending.setVisible(
            bool(self.options.options) and isinstance(self.options.value, Spend)
        )


def calls_for(fight: Fight, named: Sequence[Combatant]) -> list[Option[Command]]:
    """Those that make sense for any of them now, the likeliest first."""
    who, count, first = ids(named), len(named), named[0]
    standings = {each.standing for each in named}
    if Standing.RESERVE in standings:
        arrival = Option[Command](Arrive(who), ngettext("Arrives", "Arrive", count))
        return [] if fight.phase is Phase.ENDED else [arrival]
    hidden_mates = [mate for mate in fight.members(first.slot) if mate.hidden and count == 1]
    is_one_slot = all(each.slot == first.slot for each in named)
    calls: list[tuple[object, Command, str]] = [
        (
            standings != {Standing.UP},
            Declare(who, Standing.UP),
            ngettext("Is back in the fight", "Are back in the fight", count),
        ),
        (
            any(each.hidden for each in named),
            Reveal(who),
            ngettext("Is revealed to the players", "Are revealed to the players", count),
        ),
        (
            hidden_mates[1:],
            Reveal(ids(hidden_mates)),
            _("Reveal {who}").format(who=terms.who(hidden_mates)),
        ),
        (any(e.profile.alias for e in named), SetTraits(who, {"alias": ""}), _("Lift the alias")),
        (count == 1 and first.at_stake, Interrupt(first.id), _("Is interrupted")),
        (
            standings != {Standing.DOWN},
            Declare(who, Standing.DOWN),
            ngettext("Goes down", "Go down", count),
        ),
        (
            standings != {Standing.GONE},
            Declare(who, Standing.GONE),
            ngettext("Leaves the fight", "Leave the fight", count),
        ),
        (
            is_one_slot and initiative.is_tied(fight, first),
            PutFirst(who),
            ngettext("Goes first in the tie", "Go first in the tie", count),
        ),
        (
            not all(each.hidden for each in named),
            Hide(who),
            ngettext("Hides from the players", "Hide from the players", count),
        ),
    ]
    options = [Option(command, label) for applies, command, label in calls if applies]
    options += (
        e for e in _own_calls(named, with_names=count > 1) if not isinstance(e.value, Interrupt)
    )
    is_over = fight.phase is Phase.ENDED
    return [each for each in options if each.value.works_after_the_end or not is_over]


def _own_calls(combatants: Iterable[Combatant], *, with_names: bool) -> Iterator[Option[Command]]:
    """Those that concern what one combatant has: a condition, a counter or a sustained action."""
    for each in combatants:
        name = each.name if with_names else ""
        for condition in each.conditions:
            ends = _("{condition} ends").format(condition=condition.text)
            yield Option(Unmark(each.id, condition.text), ends, name)
        for counter in each.profile.counters:
            spends = _("Spends {counter} ({left} left)").format(
                counter=counter.name, left=counter.left
            )
            yield Option(Spend(each.id, counter.name), spends, name)
        if each.at_stake:
            yield Option(Interrupt(each.id), _("Is interrupted"), name)


class ReserveButton(Button):
    """Lets any of the reserve arrive. While announcing, their initiative is asked for next."""

    def __init__(self, context: Context) -> None:
        super().__init__(_("Reserve") + " ▾", self._open, role="flat")
        self._context = context
        self.setFont(context.look.cell)
        self.setAccessibleName(_("Reserve"))
        self.hide()
        context.controller.entered.connect(self._on_entered)

    def display(self) -> None:
        controller = self._context.controller
        self.setVisible(controller.can_play and bool(controller.fight.reserve))

    def _open(self) -> None:
        controller, menu = self._context.controller, QMenu(self)
        for _slot, mates in groupby(controller.fight.reserve, key=lambda each: each.slot):
            members = list(mates)
            text = f"{terms.who(members)} · {terms.arrival(members[0].profile.reserve)}"
            add_to(
                menu, Action("", text, partial(controller.enter_or_report, Arrive(ids(members))))
            )
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _on_entered(self, entry: object) -> None:
        if isinstance(entry, Arrive):
            self._context.actions.by_id["initiative"].trigger()


def show_combatant_menu(context: Context, combatant: Id, where: QPoint) -> None:
    """On the board or the timeline."""
    controller, actions, fight = context.controller, context.actions, context.controller.fight
    controller.select(combatant)
    menu = ActionMenu(actions, context.dialog_parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for action in sorted(actions.by_id.values(), key=lambda each: each.place):
        if action.place and action.is_enabled:
            menu.addAction(actions.qt_actions[action.id])
    menu.addSeparator()
    if controller.can_write:
        for call in calls_for(fight, [fight.combatants[combatant]]):
            add_to(menu, Action("", call.label, partial(controller.enter_or_report, call.value)))
    menu.popup(where)
