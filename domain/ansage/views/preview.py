"""What a correction would change, shown before it is saved."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.history import History
from ansage.history.records import StepInserted
from ansage.history.step import Past, Step
from ansage.language import _
from ansage.rules import events, order
from ansage.rules.evolve import unfold
from ansage.rules.state import Combatant, Fight, grouped, ids
from ansage.rules.sustaining import hurt_by
from ansage.rules.values import Cause, Lapse, Standing
from ansage.views.log import up_next
from ansage.wording import actions, terms
from ansage.wording import events as wording
from ansage.wording.traits import TRAIT_WORDS

_TOLD_ABOVE = ("name", "hp", "extra_hp", "base", "player", "hidden", "languages")
_TURN = events.ActionAnnounced | events.ActionCarriedOut | events.Revoked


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
    # An interruption that the GM inserts needs no wound before it.
    is_judged = isinstance(draft.revision, StepInserted) and not isinstance(
        draft.revision.events[0], events.Interrupted
    )
    known = {(number, text, combatant.id) for number, text, combatant in _misfits(old, since)}
    misfits = (
        (number, text.format(name=combatant.name))
        for number, text, combatant in _misfits(new, since)
        if (number, text, combatant.id) not in known and (number < draft.number or is_judged)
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
    if added := [each for each in new.everyone if each.id not in old.combatants]:
        yield _("New in the fight: {who}").format(who=terms.who(added))
    if removed := [each for each in old.everyone if each.id not in new.combatants]:
        yield _("No longer in the fight: {who}").format(who=terms.who(removed))

    def difference(was: Combatant) -> str:
        pairs = zip(_facts(renamed, was), _facts(new, new.combatants[was.id]), strict=True)
        return ", ".join(
            f"{label} {before or '–'} → {after or '–'}".lstrip()
            for (label, before), (_label, after) in pairs
            if before != after
        )

    alike = grouped((each for each in old.everyone if each.id in new.combatants), difference)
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
        ("", ", ".join(map(terms.language, combatant.profile.spoken))),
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
            is_the_gms = isinstance(event, events.Interrupted) and event.cause is Cause.GM
            step = (*earlier, *happened) if is_the_gms else happened
            for each in _subjects(event, before):
                yield from ((played.number, text, each) for text in _odd(event, each, step, before))
            target = before.find(getattr(event, "target", None))
            if target and not target.is_up:
                yield played.number, _("{name} was a target while down."), target
        earlier = happened


def _subjects(event: events.Event, fight: Fight) -> Iterable[Combatant]:
    if isinstance(event, events.RoundBegan):
        return fight.cast
    one = event.by if isinstance(event, events.Shouted) else getattr(event, "whom", None)
    return filter(None, map(fight.find, getattr(event, "who", (one,))))


def _odd(
    event: events.Event, each: Combatant, step: tuple[events.Event, ...], fight: Fight
) -> Iterator[str]:
    turn, held = each.turn, each.sustained
    match event:
        case events.ActionCarriedOut() if each.counted(event) != event:
            if event.took_effect:
                yield _("{name}’s action no longer went off here. What it did stands.")
        case events.Resolved() if turn.throws:
            thrown = [blow.amount for blow in turn.throws if blow.hits is not False]
            wounds = (e for e in step if isinstance(e, events.Damaged | events.Healed))
            if set(thrown) != {e.amount for e in wounds if e.by == each.id}:
                yield _("{name}’s turn went otherwise than the throw says. Correct the turn too.")
        case events.ActionCarriedOut(rounds=rounds):
            if turn.interrupted or rounds > each.rounds_sustained + 1:
                yield _("{name} kept up a sustained action that was interrupted.")
        case events.ActionAnnounced(_, action) if held and each.continues(action):
            if action.rounds not in (None, held.action.rounds):
                yield _("{name} kept up a sustained action with another length.")
        case events.ConditionRemoved(_, text) if not each.condition(text):
            yield _("A condition ended that {name} did not have.")
        case events.Healed() | events.StandingDeclared(_, Standing.UP) if held and not each.is_up:
            yield _("{name} kept a sustained action while down.")
        case events.Interrupted(_, Cause.OTHER_ACTION):
            announced = (e.announcement for e in step if isinstance(e, events.ActionAnnounced))
            if any(map(each.continues, announced)):
                yield _("{name} lost a sustained action while keeping it up.")
        case events.Interrupted(_, Cause.FELL) if each.is_up:
            yield _("{name} lost a sustained action without being down.")
        case events.Interrupted(whom, Cause.DAMAGE | Cause.GM):
            if not any(isinstance(e, events.Damaged) and e.whom == whom and e.amount for e in step):
                yield _("{name} lost a sustained action without being hurt.")
        case events.ActionLapsed(_, Lapse.TARGET_DOWN) if turn.announcement:
            if (target := fight.find(turn.announcement.target)) and target.is_up:
                yield _("{name}’s action lapsed though its target was up.")
        case events.Delayed(_, to) if not (fight.floor(each) or 0) <= to <= (turn.initiative or 0):
            yield _("{name} delayed to a number that was out of range.")
        case events.RoundBegan() if each.is_up and not (turn.outcome or turn.surprised):
            yield _("{name} was up and got no turn.")
    if isinstance(event, _TURN | events.Shouted | events.Delayed) and not each.is_up:
        yield _("{name} played while down.")
