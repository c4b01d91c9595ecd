"""What a correction would change, shown before it is saved."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.history import History
from ansage.history.step import Account, Step
from ansage.language import _
from ansage.rules import events as ev
from ansage.rules import limits, order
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
    old, new = Account(history.line, history.by_id(draft.parent)), Account(history.line, draft)
    numbers = range(draft.revision.step, draft.number)
    known = {(number, text, one.id) for number, text, one in _misfits(old, numbers)}
    misfits = (
        (number, text.format(name=one.name))
        for number, text, one in _misfits(new, numbers)
        if (number, text, one.id) not in known
    )
    return Preview(
        list(_changes(old.last.fight, draft.fight)),
        [_("Step {number}: {what}").format(number=number, what=what) for number, what in misfits],
    )


def _changes(old: Fight, new: Fight) -> Iterator[str]:
    if old.title != new.title:
        yield f"{terms.title(old.title)} → {terms.title(new.title)}"
    # Both are worded with the new names, or a renaming would seem to change all who target it.
    renamed = old.having(replace(one, name=new.combatants[one.id].name) for one in old.cast)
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


def _facts(fight: Fight, one: Combatant) -> list[tuple[str, str]]:
    initiative = one.turn.initiative
    shouts = (wording.shout(fight, shout) for _at, shout in fight.shouts if shout.by == one.id)
    return [
        ("", one.profile.name),
        (_("hit points"), "" if one.hp is None else f"{one.hp}/{one.profile.hp}"),
        ("", terms.standing(one.standing)),
        (_("base"), str(one.profile.base)),
        ("", _("player") if one.profile.player else ""),
        ("", _("hidden") if one.hidden else ""),
        ("", ", ".join(map(terms.tongue, one.languages))),
        ("", " ".join(shouts)),
        (_("initiative"), "" if initiative is None else str(initiative)),
        ("", terms.stance(one.turn.stance)),
        ("", actions.announced(fight, one)),
        ("", ", ".join(terms.condition(fight, each) for each in one.conditions)),
    ]


def _misfits(account: Account, numbers: range) -> Iterator[tuple[int, str, Combatant]]:
    for number in numbers:
        fight, events = account.before(number), account.events(number)
        # An interruption by the GM answers the damage of the step before.
        causes = (*account.events(number - 1), *events) if number > 1 else events
        for event in events:
            for text, one in _odd(event, causes if _is_the_gms(event) else events, fight):
                yield number, text, one
            fight = evolve(fight, event)


def _is_the_gms(event: ev.Event) -> bool:
    return isinstance(event, ev.Interrupted) and event.cause is Cause.GM


def _while_down(fight: Fight, who: Ids) -> Iterator[tuple[str, Combatant]]:
    return ((_("{name} played while down."), one) for one in fight.each(who) if not one.is_up)


def _other_length(fight: Fight, event: ev.ActionAnnounced) -> Iterator[tuple[str, Combatant]]:
    action = event.announcement
    for one in fight.each(event.who):
        length = one.sustained and one.sustained.action.rounds
        if one.continues(action) and action.rounds not in (None, length):
            yield _("{name} kept up a sustained action with another length."), one


def _odd(
    event: ev.Event, step: tuple[ev.Event, ...], fight: Fight
) -> Iterator[tuple[str, Combatant]]:
    match event:
        case ev.ActionCarriedOut(who) | ev.ActionAnnounced(who) | ev.Revoked(who):
            yield from _while_down(fight, who)
            target = fight.find(getattr(event, "target", None))
            if target and not target.is_up:
                yield _("{name} was a target while down."), target
            if isinstance(event, ev.ActionAnnounced):
                yield from _other_length(fight, event)
        case ev.ConditionRemoved(whom, text):
            one = fight.combatants[whom]
            if limits.key(text) not in (limits.key(each.text) for each in one.conditions):
                yield _("A condition ended that {name} did not have."), one
        case ev.Shouted(by):
            yield from _while_down(fight, (by,))
        case ev.Healed() | ev.StandingDeclared(_, Standing.UP):
            for one in fight.each((event.whom,) if isinstance(event, ev.Healed) else event.who):
                if one.sustained and not one.is_up:
                    yield _("{name} kept a sustained action while down."), one
        case ev.Interrupted(whom, Cause.OTHER_ACTION) if any(
            isinstance(each, ev.ActionAnnounced)
            and fight.combatants[whom].continues(each.announcement)
            for each in step
        ):
            yield _("{name} lost a sustained action while keeping it up."), fight.combatants[whom]
        case ev.ActionLapsed(who, Lapse.TARGET_DOWN):
            for one in fight.each(who):
                action = one.turn.announcement
                if action and action.target and fight.combatants[action.target].is_up:
                    yield _("{name}’s action lapsed though its target was up."), one
        case ev.Interrupted(whom, Cause.FELL) if fight.combatants[whom].is_up:
            yield _("{name} lost a sustained action without being down."), fight.combatants[whom]
        case ev.Interrupted(whom, Cause.DAMAGE | Cause.GM) if not any(
            isinstance(each, ev.Damaged) and each.whom == whom and each.amount for each in step
        ):
            yield _("{name} lost a sustained action without being hurt."), fight.combatants[whom]
        case ev.Delayed(who, to):
            yield from _while_down(fight, who)
            for one in fight.each(who):
                if not (fight.floor(one) or 0) <= to <= (one.turn.initiative or 0):
                    yield _("{name} delayed to a number that was out of range."), one
        case ev.RoundBegan():
            had_none = (one for one in fight.cast if one.is_up and not one.turn.outcome)
            yield from ((_("{name} was up and got no turn."), one) for one in had_none)
