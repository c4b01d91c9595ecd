"""A step's events as sentences."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec.structs import astuple, replace

from ansage.language import _
from ansage.rules import events
from ansage.rules.dice import hit_points
from ansage.rules.events import Event
from ansage.rules.evolve import evolve, expired
from ansage.rules.incidents import Incident, incidents
from ansage.rules.profile import COMMON, NO_LANGUAGE
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Ids, Lapse, Standing
from ansage.translatable import Plural, plural
from ansage.wording import actions, dice, terms
from ansage.wording.effects import Clause, clause
from ansage.wording.house_rules import HOUSE_RULES
from ansage.wording.traits import changes, describe, rest

_STANDINGS = {
    Standing.UP: plural("{who} is back in the fight.", "{who} are back in the fight."),
    Standing.DOWN: plural("{who} is down.", "{who} are down."),
    Standing.GONE: plural("{who} leaves the fight.", "{who} leave the fight."),
}
_MOST_THROWERS = 12


def tell(step_events: Sequence[Event], before: Fight) -> str:
    return " ".join(sentence for _event, sentence in sentences(step_events, before))


def sentences(step_events: Sequence[Event], before: Fight) -> list[tuple[Event, str]]:
    """Changes of phase go without saying."""
    thrown = [each for each in step_events if isinstance(each, events.TurnThrown)]
    if len(thrown) == len(step_events) > _MOST_THROWERS:
        return [(thrown[0], dice.crowd_thrown(before, thrown))]
    told: list[tuple[Event, Clause | str]] = []
    happened = incidents(before, step_events)
    for event, was, now in map(astuple, happened):
        if isinstance(event, events.EffectEvent):
            new = clause(event, was, now)
            if told and isinstance(last := told[-1][1], Clause) and (both := last.joined(new)):
                told[-1] = (told[-1][0], both)
            else:
                told.append((event, new))
        else:
            told.append((event, _sentence(event, was, now)))
    worded = [(event, each if isinstance(each, str) else each.sentence()) for event, each in told]
    worded += (*_costs(step_events, before), *_endings(happened))
    return [(event, sentence) for event, sentence in worded if sentence]


def _costs(step_events: Sequence[Event], before: Fight) -> Iterator[tuple[Event, str]]:
    for event in (each for each in step_events if isinstance(each, events.ActionCarriedOut)):
        for actor in before.each(event.who):
            if (ability := actor.ability) and ability.costs:
                left = evolve(before, event).combatants[actor.id].profile.counters
                if left != actor.profile.counters:
                    yield event, _spending(actor, ability.counter, ability.costs)


def _spending(spender: Combatant, name: str, amount: int) -> str:
    text = _("{who} spends {amount} {counter}")
    said = text.format(who=spender.name, amount=amount, counter=name)
    was, now = spender.counter(name), spender.spending(name, amount).counter(name)
    return f"{said} ({was.left} → {now.left})." if was and now else f"{said}."


def _endings(happened: list[Incident]) -> Iterator[tuple[Event, str]]:
    """Conditions that are lifted, or that run out with a turn, a round or their holder."""
    alike: dict[str, tuple[Event, list[Combatant]]] = {}
    for event, before, after in map(astuple, happened):
        ended = [(bearer, each.text) for bearer, each in expired(event, before, after)]
        if isinstance(event, events.ConditionRemoved):
            ended = [(after.combatants[event.whom], event.text)]
        for bearer, text in ended:
            alike.setdefault(text, (event, []))[1].append(bearer)
    for text, (event, bearers) in alike.items():
        yield event, _("{condition} ends for {who}.").format(condition=text, who=terms.who(bearers))


def _sentence(event: Event, before: Fight, after: Fight) -> str:
    def of(who: Ids, sentence: Plural | str, **facts: object) -> str:
        if isinstance(sentence, str):
            return sentence.format(who=terms.who(after.each(who)), **facts)
        return terms.said_of(after.each(who), sentence, **facts)

    match event:
        case events.FightStarted(title):
            return _("A new fight: {title}").format(title=title) if title else _("A new fight.")
        case events.HouseRuleSet(name, value):
            text, rule = _("House rule “{name}”: {value}."), HOUSE_RULES[name]
            return text.format(name=_(rule.title), value=rule.label(value))
        case events.Joined():
            return _joining(event, after)
        case events.Arrived(who):
            return of(who, plural("{who} arrives.", "{who} arrive."))
        case events.Spent(whom, counter, amount):
            return _spending(before.combatants[whom], counter, amount)
        case events.TurnThrown(by):
            return dice.turn_thrown(after, after.combatants[by])
        case events.DiceThrown():
            return dice.dice_thrown(after, event)
        case events.CueSet(cue):
            text = _("Cue ({moment}): {text}") + ("" if terms.has_stop(cue) else ".")
            return text.format(moment=terms.moment(after, event), text=terms.in_quotes(cue))
        case events.CueDismissed(cue):
            text = _("The cue {text} is dealt with.") if cue else _("The due cues are dealt with.")
            return text.format(text=terms.in_quotes(cue))
        case events.InitiativeRolled(who, die):
            called = plural("{who} has initiative {total}.", "{who} have initiative {total}.")
            rolled = plural(
                "{who} rolls {die}: initiative {total}.", "{who} roll {die}: initiative {total}."
            )
            total = after.combatants[who[0]].turn.rolled
            return of(who, called if die is None else rolled, die=die, total=total)
        case events.GroupRollTaken(who):
            said = plural(
                "{who} takes the group's initiative.", "{who} take the group's initiative."
            )
            return of(who, said)
        case events.TieDecided(who):
            return of(who, plural("{who} goes first in the tie.", "{who} go first in the tie."))
        case events.Shouted():
            return heard(after, event)
        case events.ActionAnnounced(who, action):
            return actions.intent(after, list(after.each(who)), action)
        case events.Skipped(who):
            return of(who, plural("{who} is skipped.", "{who} are skipped."))
        case events.Delayed(who, to):
            old, *others = {each.turn.initiative for each in before.each(who)}
            said = plural("{who} delays from {old} to {new}.", "{who} delay from {old} to {new}.")
            if others or old == to:
                said = plural("{who} delays to {new}.", "{who} delay to {new}.")
            return of(who, said, old=old, new=to)
        case events.ActionLapsed(who, Lapse.NOTHING_ANNOUNCED):
            return of(who, _("The turn of {who} passes with nothing announced."))
        case events.ActionLapsed(who, reason):
            return of(who, _("The action of {who} lapses: {reason}."), reason=terms.lapse(reason))
        case events.Revoked(who):
            said = plural(
                "{who} revokes and forfeits the action.", "{who} revoke and forfeit the action."
            )
            return of(who, said)
        case events.Interrupted():
            return actions.loss(before, event)
        case events.TraitsSet():
            return " ".join(changes(event, before, after))
        case events.Withdrawn(who):
            return of(who, plural("{who} stays out.", "{who} stay out."))
        case events.Surprised(who):
            return of(who, plural("{who} is surprised.", "{who} are surprised."))
        case events.PartyCalled():
            return _("The party is called in.")
        case events.Rested():
            return rest(event, after)
        case events.Narrated(narration):
            return narration if terms.has_stop(narration) else f"{narration}."
        case events.StandingDeclared(who, standing):
            return of(who, _STANDINGS[standing])
        case events.Hid(who):
            return of(who, plural("{who} is now hidden.", "{who} are now hidden."))
        case events.Revealed(who):
            return of(who, plural("{who} appears.", "{who} appear."))
        case events.Noted(note, about):
            text = _("Note: {text}") if about is None else _("Note on step {number}: {text}")
            stop = "" if terms.has_stop(note) else "."
            return text.format(text=terms.in_quotes(note), number=about) + stop
        case events.Overruled(ruling):
            return _("The GM allows it: {ruling}.").format(ruling=terms.ruling(ruling))
        case events.PlayBegan():
            return _("The fight starts.")
        case events.FightEnded():
            return _("The fight ends.")
        case events.AnnouncingBegan() | events.ActingBegan() | events.RoundBegan():
            return ""
        case events.Resolved() | events.ConditionRemoved():
            return ""
        case events.ActionCarriedOut():
            return actions.carried_out(before, event)
        case events.Damaged() | events.Missed() | events.Healed() | events.ConditionMarked():
            raise AssertionError("told together with its step")
        case _:
            assert_never(event)


def _joining(event: events.Joined, after: Fight) -> str:
    profile = after.combatants[event.who[0]].profile
    said = plural("{who} joins ({data}).", "{who} join ({data}).")
    if profile.reserve:
        said = plural("{who} waits in reserve ({data}).", "{who} wait in reserve ({data}).")
    data = describe(replace(profile, hp=None) if event.dice else profile)
    if thrown := terms.listed(f"{terms.die(each)} = {hit_points(each)}" for each in event.dice):
        data += ", " + _("HP: {dice}").format(dice=thrown)
    return terms.said_of(after.each(event.who), said, data=data)


def heard(fight: Fight, event: events.Shouted) -> str:
    """The shout with who may react, which players do not know of a foreign one."""
    return f"{shout(fight, event)} {listeners(fight, event) if event.language else ''}".rstrip()


def shout(fight: Fight, event: events.Shouted) -> str:
    who, text = fight.combatants[event.by].name, terms.in_quotes(event.text)
    return shout_sentence(event).format(who=who, text=text, language=event.language)


def shout_sentence(event: events.Shouted) -> str:
    """With `who`, `text` and `language` still to be filled in."""
    if not event.language:
        return _("{who} shouts something in a foreign tongue.")
    is_common = event.language in (COMMON, NO_LANGUAGE)
    if not event.text:
        return _("{who} shouts.") if is_common else _("{who} shouts something in {language}.")
    return _("{who} shouts {text}.") if is_common else _("{who} shouts {text} in {language}.")


def listeners(fight: Fight, event: events.Shouted) -> str:
    if not event.may_react:
        return _("Nobody may react.")
    said = plural("{who} may react.", "{who} may react.")
    return terms.said_of(fight.each(event.may_react), said)
