"""What a correction would change, shown before it is saved."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.history import History
from ansage.history.past import Past
from ansage.history.step import Step
from ansage.language import _
from ansage.rules import events, limits, order
from ansage.rules.evolve import evolve
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Cause, Ids, Lapse, Standing
from ansage.views.log import up_next
from ansage.wording import actions, terms
from ansage.wording import events as wording


class Preview(Struct, frozen=True):
    changes: list[str]
    """What is different now."""
    misfits: list[str]
    """What was played since and no longer fits. It stands all the same."""


def preview(history: History, draft: Step) -> Preview:
    assert draft.revision is not None
    old, new = history.past_until(history.by_id(draft.parent)), history.past_until(draft)
    numbers = range(draft.revision.step, draft.number)
    known = {(number, text, combatant.id) for number, text, combatant in _misfits(old, numbers)}
    misfits = (
        (number, text.format(name=combatant.name))
        for number, text, combatant in _misfits(new, numbers)
        if (number, text, combatant.id) not in known
    )
    return Preview(
        list(_changes(old.last.fight, draft.fight)),
        [_("Step {number}: {what}").format(number=number, what=what) for number, what in misfits],
    )


def _changes(old: Fight, new: Fight) -> Iterator[str]:
    if old.title != new.title:
        yield f"{terms.title(old.title)} → {terms.title(new.title)}"
    # Both are worded with the new names, or a renaming would seem to change all who target it.
    renamed = old.having(replace(each, name=new.combatants[each.id].name) for each in old.cast)
    alike: dict[str, list[Combatant]] = {}
    for was in old.cast:
        pairs = zip(_facts(renamed, was), _facts(new, new.combatants[was.id]), strict=True)
        changed = (
            f"{label} {before or '–'} → {after or '–'}".lstrip()
            for (label, before), (_label, after) in pairs
            if before != after
        )
        alike.setdefault(", ".join(changed), []).append(was)
    yield from (f"{terms.who(who)}: {change}" for change, who in alike.items() if change)
    if (old.phase, ids(order.current(old))) != (new.phase, ids(order.current(new))):
        yield from filter(None, [up_next(new)])


def _facts(fight: Fight, combatant: Combatant) -> list[tuple[str, str]]:
    initiative = combatant.turn.initiative
    shouts = (
        wording.shout(fight, shout) for _at, shout in fight.shouts if shout.by == combatant.id
    )
    return [
        ("", combatant.profile.name),
        (_("hit points"), "" if combatant.hp is None else f"{combatant.hp}/{combatant.profile.hp}"),
        ("", terms.standing(combatant.standing)),
        (_("base"), str(combatant.profile.base)),
        ("", _("player") if combatant.profile.player else ""),
        ("", _("hidden") if combatant.hidden else ""),
        ("", ", ".join(map(terms.language, combatant.languages))),
        ("", " ".join(shouts)),
        (_("initiative"), "" if initiative is None else str(initiative)),
        ("", terms.stance(combatant.turn.stance)),
        ("", actions.announced(fight, combatant)),
        ("", ", ".join(terms.condition(fight, each) for each in combatant.conditions)),
    ]


def _misfits(past: Past, numbers: range) -> Iterator[tuple[int, str, Combatant]]:
    for number in numbers:
        fight, step_events = past.before(number), past.events(number)
        # An interruption by the GM answers the damage of the step before.
        causes = (*past.events(number - 1), *step_events) if number > 1 else step_events
        for event in step_events:
            for text, combatant in _odd(
                event, causes if _is_the_gms(event) else step_events, fight
            ):
                yield number, text, combatant
            fight = evolve(fight, event)


def _is_the_gms(event: events.Event) -> bool:
    return isinstance(event, events.Interrupted) and event.cause is Cause.GM


def _while_down(fight: Fight, who: Ids) -> Iterator[tuple[str, Combatant]]:
    return ((_("{name} played while down."), each) for each in fight.each(who) if not each.is_up)


def _other_length(fight: Fight, event: events.ActionAnnounced) -> Iterator[tuple[str, Combatant]]:
    action = event.announcement
    for combatant in fight.each(event.who):
        length = combatant.sustained and combatant.sustained.action.rounds
        if combatant.continues(action) and action.rounds not in (None, length):
            yield _("{name} kept up a sustained action with another length."), combatant


def _odd(
    event: events.Event, step: tuple[events.Event, ...], fight: Fight
) -> Iterator[tuple[str, Combatant]]:
    match event:
        case events.ActionCarriedOut(who) | events.ActionAnnounced(who) | events.Revoked(who):
            yield from _while_down(fight, who)
            target = fight.find(getattr(event, "target", None))
            if target and not target.is_up:
                yield _("{name} was a target while down."), target
            if isinstance(event, events.ActionAnnounced):
                yield from _other_length(fight, event)
        case events.ConditionRemoved(whom, text):
            combatant = fight.combatants[whom]
            if limits.key(text) not in (limits.key(each.text) for each in combatant.conditions):
                yield _("A condition ended that {name} did not have."), combatant
        case events.Shouted(by):
            yield from _while_down(fight, (by,))
        case events.Healed() | events.StandingDeclared(_, Standing.UP):
            for combatant in fight.each(
                (event.whom,) if isinstance(event, events.Healed) else event.who
            ):
                if combatant.sustained and not combatant.is_up:
                    yield _("{name} kept a sustained action while down."), combatant
        case events.Interrupted(whom, Cause.OTHER_ACTION) if any(
            isinstance(each, events.ActionAnnounced)
            and fight.combatants[whom].continues(each.announcement)
            for each in step
        ):
            yield _("{name} lost a sustained action while keeping it up."), fight.combatants[whom]
        case events.ActionLapsed(who, Lapse.TARGET_DOWN):
            for combatant in fight.each(who):
                action = combatant.turn.announcement
                if action and action.target and fight.combatants[action.target].is_up:
                    yield _("{name}’s action lapsed though its target was up."), combatant
        case events.Interrupted(whom, Cause.FELL) if fight.combatants[whom].is_up:
            yield _("{name} lost a sustained action without being down."), fight.combatants[whom]
        case events.Interrupted(whom, Cause.DAMAGE | Cause.GM) if not any(
            isinstance(each, events.Damaged) and each.whom == whom and each.amount for each in step
        ):
            yield _("{name} lost a sustained action without being hurt."), fight.combatants[whom]
        case events.Delayed(who, to):
            yield from _while_down(fight, who)
            for combatant in fight.each(who):
                if not (fight.floor(combatant) or 0) <= to <= (combatant.turn.initiative or 0):
                    yield _("{name} delayed to a number that was out of range."), combatant
        case events.RoundBegan():
            had_none = (each for each in fight.cast if each.is_up and not each.turn.outcome)
            yield from ((_("{name} was up and got no turn."), each) for each in had_none)
