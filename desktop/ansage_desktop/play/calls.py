"""What can happen to anyone at any time: wounds, conditions and the GM's calls."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.language import _, ngettext
from ansage.rules import initiative, limits
from ansage.rules.calls import Declare, Hide, Reveal, SetTraits, Spend
from ansage.rules.command import Command
from ansage.rules.effects import Apply, Damage, Effect, Heal, Mark, Unmark
from ansage.rules.events import Interrupted
from ansage.rules.initiative import PutFirst
from ansage.rules.joining import Arrive
from ansage.rules.state import Combatant, Fight, grouped, ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.values import Id, Ids, Phase, Standing
from ansage.wording import actions, terms
from ansage.wording.events import sentences
from ansage_desktop.action import Action
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Button, Label
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.controls.notice import Notice, Offer
from ansage_desktop.controls.pickers import Option
from ansage_desktop.forms.card import Card, Form
from ansage_desktop.forms.names_field import NameField, NamingForm, fallen_last
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.forms.refusals import Incomplete, required
from ansage_desktop.play.effects import EffectsEditor

_ON_A_COMBATANT = (
    "damage",
    "heal",
    "mark",
    "shout",
    "delay",
    "late",
    "sheet",
    "correct",
    "history",
)


class DamageForm(Form):
    """Effects that use nobody's turn. Its subclasses only begin with another kind."""

    first_kind: type[Effect] = Damage

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.aside = _("Uses no turn")
        self.editor = EffectsEditor(self.look)
        self.author = NameField(self.look, _("Caused by"), takes_one=True)
        self.lay_out(self.editor, self.author)
        self.follow(self.editor.edited, self.author.textChanged)
        self.editor.refused.connect(card.refuse)

    @property
    def first_field(self) -> QWidget:
        return self.editor.fields.targets if self.editor.is_untouched else self.editor.first_field

    def present(self, who: Ids) -> None:
        self.author.offer(self.fight, self.fight.cast, _("Caused by nobody"))
        self.author.fill(())
        self.editor.begin(self.fight, self.first_kind, () if self.is_mending else who[:1])

    def fill(self, command: Apply) -> None:
        self.author.fill(command.actors)
        self.editor.fill(command.effects)

    def entry(self) -> Apply:
        return Apply(self.editor.read(), self.author.read_one())

    def point_at(self, who: Ids) -> None:
        (self.author if self.author.hasFocus() else self.editor).point_at(who)

    def display(self) -> None:
        kind = self.editor.fields.kind.value
        self.title = {Heal: _("Healing"), Mark: _("Condition")}.get(kind, _("Damage"))


class HealForm(DamageForm):
    first_kind = Heal


class ConditionForm(DamageForm):
    first_kind = Mark


class CallForm(NamingForm[Command]):
    """For one combatant, several or a group."""

    def __init__(self, card: Card) -> None:
        super().__init__(card, _("Change of state"), _("What happens"))
        self.amount = NumberField(self.look, _("How much is spent"), least=1)
        label = Label(_("How much is spent"), self.look.cell)
        self._spending = with_layout(row(label, None, self.amount))
        self.body.addWidget(self._spending)
        self.follow(self.amount.textChanged)

    def present(self, who: Ids) -> None:
        self.whom.offer(self.fight, [*fallen_last(self.fight), *self.fight.reserve])
        self.whom.assume(() if self.is_mending else who[:1])
        self.whom.fill(())
        self.amount.value = 1
        self.named()

    def fill(self, command: Unmark | Spend) -> None:
        if isinstance(command, Unmark) and command.bearers[1:]:
            self.whom.fill(command.bearers)
        self.options.value = replace(command, amount=1) if isinstance(command, Spend) else command
        if not self.options.chosen:
            # A correction has taken away what it was about, and no other must stand in for it.
            self.options.offer([])
        self.amount.value = command.amount if isinstance(command, Spend) else 1

    def entry(self) -> Command:
        self.whom.read()
        if not self.options.options:
            if not self.is_mending:
                self.whom.read_some()
                raise Incomplete(_("The fight is over."))
            raise Incomplete(_("That fits nobody at that moment."))
        if isinstance(call := self.options.value, Spend):
            return replace(call, amount=required(self.amount.value, _("the amount"), self.amount))
        return call

    def named(self) -> None:
        """Mending is about one kind of call, and lists it for all until somebody is named."""
        named = list(self.fight.each(self.whom.value))
        if self.is_mending:
            likeliest_first = sorted(self.fight.cast, key=lambda each: each.id not in self.who)
            some = [named] if named else [[each] for each in likeliest_first]
            own = (call for each in some for call in _own_calls(each, with_names=True))
            self.options.offer([each for each in own if type(each.value) is self.command])
        else:
            self.options.offer(calls_for(self.fight, named) if named else [])

    def display(self) -> None:
        self._spending.setVisible(any(isinstance(e.value, Spend) for e in self.options.chosen))


def calls_for(fight: Fight, named: Sequence[Combatant]) -> list[Option[Command]]:
    """Those that make sense for any of them now, the likeliest first."""
    calls, is_over = _calls(fight, named), fight.phase is Phase.ENDED
    return [each for each in calls if each.value.works_after_the_end or not is_over]


def _calls(fight: Fight, named: Sequence[Combatant]) -> Iterator[Option[Command]]:
    who, count, first = ids(named), len(named), named[0]
    standings, hidden = {each.standing for each in named}, {each.hidden for each in named}
    if Standing.RESERVE in standings:
        yield Option(Arrive(who), ngettext("Arrives", "Arrive", count))
        return
    if standings != {Standing.UP}:
        back = ngettext("Is back in the fight", "Are back in the fight", count)
        yield Option(Declare(who, Standing.UP), back)
    own = [e for e in _own_calls(named, with_names=count > 1) if not isinstance(e.value, Interrupt)]
    # For more than one group, the likeliest is that a fog or the like has lifted.
    is_wide = any(each.slot != first.slot for each in named)
    shared = [e for e in own if is_wide and isinstance(e.value, Unmark) and e.value.bearers[1:]]
    yield from shared
    revealing = list(_revealing(fight, named))
    # Enter alone takes the first, and that gives a secret away only if nothing else is likely.
    yield from revealing if hidden == {True} else ()
    if count == 1 and first.at_stake:
        yield Option(Interrupt(first.id), _("Is interrupted"))
    if standings != {Standing.DOWN}:
        yield Option(Declare(who, Standing.DOWN), ngettext("Goes down", "Go down", count))
    if standings != {Standing.GONE}:
        leaves = ngettext("Leaves the fight", "Leave the fight", count)
        yield Option(Declare(who, Standing.GONE), leaves)
    if all(each.slot == first.slot for each in named) and initiative.is_tied(fight, first):
        yield Option(PutFirst(who), ngettext("Goes first in the tie", "Go first in the tie", count))
    if False in hidden:
        yield Option(Hide(who), ngettext("Hides from the players", "Hide from the players", count))
    yield from () if hidden == {True} else revealing
    yield from (each for each in own if each not in shared)


def _revealing(fight: Fight, named: Sequence[Combatant]) -> Iterator[Option[Command]]:
    who, count = ids(named), len(named)
    if any(each.hidden for each in named):
        revealed = ngettext("Is revealed to the players", "Are revealed to the players", count)
        yield Option(Reveal(who), revealed)
    if count == 1 and len(mates := [e for e in fight.members(named[0].slot) if e.hidden]) > 1:
        yield Option(Reveal(ids(mates)), _("Reveal {who}").format(who=terms.who(mates)))
    if any(each.profile.alias for each in named):
        yield Option(SetTraits(who, {"alias": ""}), _("Lift the alias"))


def _own_calls(combatants: Sequence[Combatant], *, with_names: bool) -> Iterator[Option[Command]]:
    """Those that concern what they have: a condition, a counter or a sustained action."""
    texts = {limits.key(c.text): c.text for each in combatants for c in each.conditions}
    for text in texts.values():
        bearers = [each for each in combatants if each.condition(text)]
        ends = _("{condition} ends").format(condition=text)
        yield Option(Unmark(ids(bearers), text), ends, terms.who(bearers) if with_names else "")
    for each in combatants:
        name = each.name if with_names else ""
        for counter in each.profile.counters:
            text = _("Spends {counter} ({left} left)")
            spends = text.format(counter=counter.name, left=counter.left)
            yield Option(Spend(each.id, counter.name), spends, name)
        if each.at_stake:
            yield Option(Interrupt(each.id), _("Is interrupted"), name)


class ReserveButton(Button):
    """Lets any of the reserve arrive. While announcing, their initiative is asked for next."""

    def __init__(self, context: Context) -> None:
        super().__init__(_("Reserve") + " ▾", self._open, "", "flat", context.look.cell)
        self._context = context
        self.setAccessibleName(_("Reserve"))
        self.hide()
        context.controller.entered.connect(self._on_entered)

    def display(self) -> None:
        controller = self._context.controller
        self.setVisible(controller.can_play and bool(controller.fight.reserve))

    def _open(self) -> None:
        controller, entries = self._context.controller, list[Action]()
        for members in grouped(controller.fight.reserve, lambda each: each.slot).values():
            text = f"{terms.who(members)} · {terms.arrival(members[0].profile.reserve)}"
            arrive = partial(controller.enter_or_report, Arrive(ids(members)))
            entries.append(Action("", text, arrive))
        self._context.actions.pop_up(entries, self)

    def _on_entered(self, entry: object) -> None:
        if isinstance(entry, Arrive):
            self._context.actions.by_id["initiative"].trigger()


class InterruptionNotice(Notice):
    """Under the board: what was interrupted, and refusals that have no form."""

    def __init__(self, context: Context, card: Card) -> None:
        super().__init__(context.look)
        self._controller, self._actions, self._card = context.controller, context.actions, card
        self._controller.refused.connect(self._show_refusal)

    def display(self) -> None:
        """A loss is always shown, and damage to someone who sustains an action asks."""
        controller, history = self._controller, self._controller.history
        step, fight, shaken = history.head, history.fight, controller.board.shaken
        if controller.can_play and shaken:
            combatant = fight.combatants[shaken]
            # While initiative is entered, the letter may begin a name.
            key = "" if fight.phase is Phase.INITIATIVE else self._actions.key_of("interrupt")
            question = _("Did the damage interrupt {name}?").format(name=combatant.name)
            at_stake = actions.holding(fight, combatant) or actions.announced(fight, combatant)
            yes = Offer(_("Yes"), partial(self._actions.trigger, "interrupt"), key)
            no = Offer(_("No"), self._card.focus)
            self.show_message(f"{question}  ({at_stake})", lambda: [yes, no])
        elif controller.can_play and any(isinstance(each, Interrupted) for each in step.events):
            told = sentences(step.events, history.before(step))
            self.show_message(" ".join(text for on, text in told if isinstance(on, Interrupted)))
        else:
            self.hide()

    def _show_refusal(self, error: AnsageError) -> None:
        self.warn(explain(error))


def show_combatant_menu(context: Context, combatant: Id, where: QPoint) -> None:
    """On the board or the timeline."""
    controller, fight = context.controller, context.controller.fight
    controller.select(combatant)
    offered = [context.actions.by_id[each] for each in _ON_A_COMBATANT]
    calls = calls_for(fight, [fight.combatants[combatant]]) if controller.can_write else []
    own = (
        Action("", each.label, partial(controller.enter_or_report, each.value)) for each in calls
    )
    context.actions.pop_up([*(each for each in offered if each.is_enabled), None, *own], where)
