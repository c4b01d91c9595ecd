"""From a step's events back to what was entered, for export and for correcting without retyping."""

from collections.abc import Sequence

from msgspec.structs import replace

# Most are imported only for their commands.
from ansage.rules import announcing, calls, cues, delaying, events, initiative  # noqa: F401
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.command import Command, Move
from ansage.rules.dice import as_entered
from ansage.rules.effects import Apply, Aspect, Damage, Effect, Heal, Hit, Mark, Miss, Unmark
from ansage.rules.events import ActionCarriedOut, EffectEvent, Event, Missed, Revoked, TurnEvent
from ansage.rules.joining import CallParty
from ansage.rules.state import Fight
from ansage.rules.throwing import Resolve
from ansage.rules.values import recast

COMMANDS = (*Command.__subclasses__(), *Move.__subclasses__())
_BY_EVENT = {command.recorded_as: command for command in COMMANDS}


def command_type(recorded: Sequence[Event]) -> type[Command] | None:
    """`CarryOut` stands for any turn. The first step has none."""
    if any(isinstance(event, TurnEvent) for event in recorded):
        return CarryOut
    if recorded and isinstance(recorded[0], EffectEvent):
        return Apply
    return _BY_EVENT.get(type(recorded[0])) if recorded else None


def recall(recorded: Sequence[Event], before: Fight) -> list[Command]:
    """One command, or one for each roll or throw where Ansage made several."""
    command = command_type(recorded)
    if recorded and isinstance(recorded[0], events.Resolved):
        return [Resolve.recall(recorded[0])]
    if command is CarryOut:
        return [recall_turn(recorded, before)]
    if recorded and isinstance(first := recorded[0], EffectEvent):
        return [Apply(_effects(recorded), first.by)]
    if command is Unmark:
        lifted = [each for each in recorded if isinstance(each, events.ConditionRemoved)]
        return [Unmark(tuple(each.whom for each in lifted), lifted[0].text)]
    # What the party was is the campaign's to know.
    if command is None or command is CallParty:
        return []
    return [command.recall(event) for event in recorded if type(event) is command.recorded_as]


def recall_turn(
    recorded: Sequence[Event], before: Fight, *, in_full: bool = False
) -> CarryOut | Revoke:
    """`in_full` names the targets even where they are the announced ones."""
    turns = [event for event in recorded if isinstance(event, TurnEvent)]
    who = tuple(sorted(actor for turn in turns for actor in turn.who))
    if isinstance(turns[0], Revoked):
        return Revoke(who)
    done = {
        actor.id: (actor.turn.announcement, turn.target)
        for turn in turns
        if isinstance(turn, ActionCarriedOut)
        for actor in before.each(turn.who)
    }
    by_actor = {
        _effects([e for e in recorded if isinstance(e, EffectEvent) and e.by == actor])
        for actor in done
    }
    if len(by_actor) == 1:
        effects = by_actor.pop()
    else:
        effects = (Miss(),) if any(isinstance(each, Missed) for each in recorded) else ()
    if not in_full and all(action and action.target == target for action, target in done.values()):
        usual = [(target,) for _action, target in done.values()]
        effects = tuple(
            replace(each, targets=())
            if isinstance(each, Hit | Miss) and each.targets in usual
            else each
            for each in effects
        )
    turn = CarryOut(who, None, effects)
    for action, target in done.values():
        if action and target != (turn.named_target(action) or action.target):
            return replace(turn, target=target)
    return turn


def _effects(recorded: Sequence[Event]) -> tuple[Effect, ...]:
    """The effects that led to these events, with targets together again."""
    effects: list[Effect] = []
    for effect in (_effect(event) for event in recorded if isinstance(event, EffectEvent)):
        last = effects[-1] if effects else None
        goes_on = last and last.targets and effect.targets > last.targets[-1:]
        if last and goes_on and replace(last, targets=effect.targets) == effect:
            effects[-1] = replace(last, targets=last.targets + effect.targets)
        else:
            effects.append(effect)
    return tuple(effects)


def _effect(event: EffectEvent) -> Effect:
    targets = () if event.whom is None else (event.whom,)
    match event:
        case events.Damaged():
            amount = as_entered(event.amount, event.dice)
            return Hit(amount, targets) if event.is_hit else Damage(targets, amount)
        case events.Healed():
            return Heal(targets, as_entered(event.amount, event.dice))
        case Missed():
            return Miss(targets)
        case events.ConditionMarked(damage=damage, heal=heal):
            thrown = {"damage" if damage else "heal": as_entered(damage or heal, event.dice)}
            return recast(event, Mark, targets=targets, clears=frozenset(Aspect), **thrown)
