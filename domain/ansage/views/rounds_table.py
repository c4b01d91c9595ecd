"""The table of rounds: each combatant's turns, and what befell it outside them."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.step import Past
from ansage.language import _
from ansage.rules import events
from ansage.rules.evolve import unfold
from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import Turn, TurnEffect
from ansage.rules.values import Id, Outcome
from ansage.views.board import round_just_over
from ansage.wording import actions, effects, terms


class About(Enum):
    ANNOUNCED = auto()
    HAPPENED = auto()
    BESIDES = auto()
    """The GM's calls and recurring amounts."""


class Mention(Struct, frozen=True):
    about: About
    step: int
    text: str
    turn: Turn | None = None
    """If this tells its outcome."""


def mentions(past: Past) -> dict[tuple[int, Id], list[Mention]]:
    """By round and combatant: what was announced, what happened and why, and what befell it."""
    steps: dict[tuple[int, Id, About], int] = {}
    losses: dict[tuple[int, Id], Mention] = {}
    falls: dict[tuple[int, Id], int] = {}
    found, last = defaultdict[tuple[int, Id], list[Mention]](list), past.last.fight.last_round
    for played in past.played():
        for event, before, after in unfold(played.before, played.events):
            number, round_ = played.number, before.round
            match event:
                case events.ActionAnnounced(who) | events.Skipped(who) | events.Surprised(who):
                    steps |= {(round_, each, About.ANNOUNCED): number for each in who}
                case events.ActionCarriedOut(who) | events.ActionLapsed(who) | events.Revoked(who):
                    steps |= {(round_, each, About.HAPPENED): number for each in who}
                case events.Interrupted(whom, cause):
                    text = _("lost what was sustained: {why}").format(why=terms.cause(cause))
                    losses[round_, whom] = Mention(About.BESIDES, number, text)
                    steps.setdefault((round_, whom, About.HAPPENED), number)
                case events.Damaged() | events.StandingDeclared():
                    for each in before.cast:
                        if each.is_up and not after.combatants[each.id].is_up:
                            falls[round_, each.id] = number
            for whom, text in _told(event, before, after):
                found[min(round_, last), whom].append(Mention(About.BESIDES, number, text))
    for fight in _round_ends(past):
        for each in fight.cast:
            place, turn = (fight.round, each.id), each.turn
            told, announced_in = [], steps.get((*place, About.ANNOUNCED))
            if announced_in and (turn.announced_at or turn.surprised):
                told.append(
                    Mention(About.ANNOUNCED, announced_in, actions.with_stance(fight, each))
                )
            if step := steps.get((*place, About.HAPPENED), announced_in):
                text = _happened(fight, each)
                told.append(Mention(About.HAPPENED, step, text, turn if turn.outcome else None))
            if place in losses and not turn.lapse:
                told.append(losses[place])
            if place in falls and not each.is_up:
                about = About.BESIDES if turn.outcome else About.HAPPENED
                told.append(Mention(about, falls[place], terms.standing(each.standing)))
            found[place][:0] = (mention for mention in told if mention.text)
    return {place: told for place, told in found.items() if told}


def _round_ends(past: Past) -> list[Fight]:
    """Each round as it ended, the last one as it stands."""
    closing = (each.after for each in past.played() if each.after.round > each.before.round)
    ends, last = list(map(round_just_over, closing)), past.last.fight
    return [*ends, last] if last.has_round_begun else ends


def _happened(fight: Fight, combatant: Combatant) -> str:
    turn = combatant.turn
    parts = [_outcome(fight, turn)] if turn.outcome else []
    if turn.lapse:
        parts[0] += f": {terms.lapse(turn.lapse)}"
    if turn.delayed_to is not None:
        parts.append(_("delayed {old} → {new}").format(old=turn.rolled, new=turn.initiative))
    return " · ".join(parts)


def _outcome(fight: Fight, turn: Turn) -> str:
    """It names the targets, unless the announcement beside it does."""
    announced = turn.target or (turn.announcement and turn.announcement.target)
    is_plain = all(effect.target in (announced, None) for effect in turn.effects)
    if is_plain or turn.interrupted or turn.outcome is not Outcome.DONE:
        return actions.outcome(turn)
    alike: dict[TurnEffect, list[Id]] = {}
    for effect in turn.effects:
        whom = alike.setdefault(replace(effect, target=None, absorbed=0), [])
        whom += [] if effect.target is None else [effect.target]
    return "; ".join(
        ": ".join(filter(None, (terms.who(fight.each(tuple(whom))), effects.summary((effect,)))))
        for effect, whom in alike.items()
    )


def _told(event: events.Event, before: Fight, after: Fight) -> Iterator[tuple[Id, str]]:
    if isinstance(event, events.Arrived):
        yield from ((each, _("Arrives")) for each in event.who)
    elif isinstance(event, events.Spent | events.ActionCarriedOut):
        for each in before.each((event.whom,) if isinstance(event, events.Spent) else event.who):
            counters = zip(
                each.profile.counters, after.combatants[each.id].profile.counters, strict=True
            )
            spent = ((old.name, old.left - new.left) for old, new in counters)
            yield from ((each.id, f"−{amount} {name}") for name, amount in spent if amount)
    elif (
        isinstance(event, events.Damaged | events.Healed | events.ConditionMarked)
        and not event.in_turn
    ):
        author = before.find(event.by)
        source = author.name if author else ""
        if isinstance(event, events.ConditionMarked):
            text = event.text
        else:
            text = f"{'−' if isinstance(event, events.Damaged) else '+'}{event.amount}"
            source = event.condition or source
        yield event.whom, f"{text} ({source})" if source else text
