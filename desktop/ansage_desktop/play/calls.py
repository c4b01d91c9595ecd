"""What can happen to anyone at any time: wounds, conditions and the GM's calls."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from ansage.language import _, ngettext
from ansage.rules import initiative
from ansage.rules.calls import Declare, Hide, Reveal, SetTraits
from ansage.rules.command import Command
from ansage.rules.effects import Apply, Damage, Effect, Heal, Mark, Unmark
from ansage.rules.initiative import PutFirst
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.values import Id, Ids, Phase, Standing
from ansage.wording import terms
from ansage_desktop.action import Action, ActionMenu, add_to
from ansage_desktop.context import Context
from ansage_desktop.controls.pickers import Option
from ansage_desktop.forms.card import Card, Form, Incomplete
from ansage_desktop.forms.names_field import NameField, NamingForm, fallen_last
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

    def present(self, who: Ids) -> None:
        self.whom.offer(self.fight, fallen_last(self.fight))
        self.whom.assume(() if self.is_mending else who[:1])
        self.whom.fill(())
        self.named()

    def fill(self, command: object) -> None:
        assert isinstance(command, Unmark)
        self.options.value = command

    def entry(self) -> Command:
        self.whom.read()
        if self.options.options:
            return self.options.value
        if self.is_mending:
            raise Incomplete(_("Nobody had a condition at that moment."))
        self.whom.read_some()
        raise Incomplete(_("The fight is over."))

    def named(self) -> None:
        """Of all calls, only the end of a condition can be corrected or inserted."""
        named = list(self.fight.each(self.whom.value))
        if self.is_mending:
            self.options.offer(_endings(named or self.fight.cast, with_names=True))
        else:
            self.options.offer(calls_for(self.fight, named) if named else [])


def calls_for(fight: Fight, named: Sequence[Combatant]) -> list[Option[Command]]:
    """Those that make sense for any of them now, the likeliest first."""
    who, count, first = ids(named), len(named), named[0]
    standings = {each.standing for each in named}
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
    options += _endings(named, with_names=count > 1)
    is_over = fight.phase is Phase.ENDED
    return [each for each in options if each.value.works_after_the_end or not is_over]


def _endings(combatants: Iterable[Combatant], *, with_names: bool) -> list[Option[Command]]:
    return [
        Option(
            Unmark(each.id, condition.text),
            _("{condition} ends").format(condition=condition.text),
            each.name if with_names else "",
        )
        for each in combatants
        for condition in each.conditions
    ]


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
