"""What a correction would change, shown before it is saved."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.history import History
from ansage.history.records import StepInserted
from ansage.history.step import Past, Step
from ansage.language import _
from ansage.rules import events, order
from ansage.rules.evolve import unfold
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.sustaining import hurt_by
from ansage.rules.values import Cause, Ids, Lapse, Standing
from ansage.views.log import up_next
from ansage.wording import actions, terms
from ansage.wording import events as wording
from ansage.wording.traits import TRAIT_WORDS

_TOLD_ABOVE = ("name", "hp", "extra_hp", "base", "player", "hidden", "languages")


class Preview(Struct, frozen=True):
    changes: list[str]
    """What is different now."""
    misfits: list[str]
    """What was played since and no longer fits. It stands all the same."""


def preview(history: History, draft: Step) -> Preview:
    assert draft.revision is not None
    old, new = history.past_until(history.by_id(draft.parent)), history.past_until(draft)
    revised = new.step(draft.revision.step).revision
    since = revised.step if isinstance(revised, StepInserted) else draft.revision.step
    known = {(number, text, combatant.id) for number, text, combatant in _misfits(old, since)}
    misfits = (
        (number, text.format(name=combatant.name))
        for number, text, combatant in _misfits(new, since)
        if (number, text, combatant.id) not in known
        and (number < draft.number or isinstance(draft.revision, StepInserted))
    )
    return Preview(
        list(_changes(old.last.fight, draft.fight)),
        [_("Step {number}: {what}").format(number=number, what=what) for number, what in misfits],
    )


def _changes(old: Fight, new: Fight) -> Iterator[str]:
    if old.title != new.title:
        yield f"{terms.title(old.title)} → {terms.title(new.title)}"
    # Both are worded with the new names, or a renaming would seem to change all who target it.
    renamed = old.having(replace(e, name=(new.find(e.id) or e).name) for e in old.everyone)
    alike: dict[str, list[Combatant]] = {}
    if added := [each for each in new.everyone if each.id not in old.combatants]:
        yield _("New in the fight: {who}").format(who=terms.who(added))
    if removed := [each for each in old.everyone if each.id not in new.combatants]:
        yield _("No longer in the fight: {who}").format(who=terms.who(removed))
    for was in (each for each in old.everyone if each.id in new.combatants):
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
        ("", combatant.profile.name if combatant.is_numbered else combatant.name),
        (_("hit points"), terms.hit_points(combatant)),
        ("", terms.standing(combatant.standing)),
        (_("base"), str(combatant.profile.base)),
        ("", _("player") if combatant.profile.player else ""),
        ("", _("hidden") if combatant.hidden else ""),
        ("", ", ".join(map(terms.language, combatant.languages))),
        *(
            ("", words.mention(combatant.profile))
            for words in TRAIT_WORDS
            if words.trait.field not in _TOLD_ABOVE
        ),
        ("", " ".join(shouts)),
        (_("initiative"), "" if initiative is None else str(initiative)),
        ("", terms.stance(combatant.turn.stance)),
        ("", actions.announced(fight, combatant)),
        ("", ", ".join(terms.condition(fight, each) for each in combatant.conditions)),
    ]


def _misfits(past: Past, since: int) -> Iterator[tuple[int, str, Combatant]]:
    earlier = tuple[events.Event, ...]()
    for played in past.played(max(since - 1, 1)):
        unfolded = list(unfold(played.before, played.events))
        # Armour that takes the whole blow leaves nothing that could have interrupted.
        happened = tuple(
            event
            for event, before, _after in unfolded
            if not isinstance(event, events.Damaged) or hurt_by(before, [event])
        )
        for event, before, _after in unfolded:
            # An interruption by the GM answers the damage of the step before.
            for text, combatant in _odd(
                event, (*earlier, *happened) if _is_the_gms(event) else happened, before
            ):
                yield played.number, text, combatant
        earlier = happened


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
            for each in fight.each(who) if isinstance(event, events.ActionCarriedOut) else ():
                if each.turn.interrupted or getattr(event, "rounds", 0) > each.rounds_sustained + 1:
                    yield _("{name} kept up a sustained action that was interrupted."), each
            yield from _while_down(fight, who)
            target = fight.find(getattr(event, "target", None))
            if target and not target.is_up:
                yield _("{name} was a target while down."), target
            if isinstance(event, events.ActionAnnounced):
                yield from _other_length(fight, event)
        case events.ConditionRemoved(whom, text):
            combatant = fight.combatants[whom]
            if not combatant.condition(text):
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
            had_none = (
                each
                for each in fight.cast
                if each.is_up and not (each.turn.outcome or each.turn.surprised)
            )
            yield from ((_("{name} was up and got no turn."), each) for each in had_none)
