"""A step's events as sentences."""

from collections.abc import Sequence
from typing import assert_never

from ansage.language import _, ngettext
from ansage.rules import events
from ansage.rules.evolve import evolve
from ansage.rules.profile import COMMON
from ansage.rules.state import Fight
from ansage.rules.values import Ids, Lapse, Standing
from ansage.wording import actions, outcomes, terms
from ansage.wording.house_rules import HOUSE_RULES
from ansage.wording.traits import describe


def tell(step_events: Sequence[events.Event], before: Fight) -> str:
    return " ".join(sentence for _event, sentence in sentences(step_events, before))


def sentences(step_events: Sequence[events.Event], before: Fight) -> list[tuple[events.Event, str]]:
    """Changes of phase go without saying, and a hit is told once, with its damage."""
    strikers = {event.by for event in step_events if isinstance(event, events.Damaged)}
    told = []
    for event in step_events:
        after = evolve(before, event)
        is_hit = (
            isinstance(event, events.ActionCarriedOut)
            and event.who[0] in strikers
            and outcomes.is_attack(before, event)
        )
        if not is_hit and (sentence := _sentence(event, before, after)):
            told.append((event, sentence))
        before = after
    return told


def _sentence(event: events.Event, before: Fight, after: Fight) -> str:
    def of(who: Ids, text: str, **facts: object) -> str:
        return text.format(who=terms.who(after.each(who)), **facts)

    count = len(getattr(event, "who", ()))
    match event:
        case events.FightStarted(title):
            return (
                _("The fight begins: {title}").format(title=title)
                if title
                else _("The fight begins.")
            )
        case events.HouseRuleSet(name, value):
            text = _("House rule “{name}”: {value}.")
            return text.format(
                name=_(HOUSE_RULES[name].title), value=HOUSE_RULES[name].label(value)
            )
        case events.Joined(who):
            text = ngettext("{who} joins ({data}).", "{who} join ({data}).", count)
            return of(who, text, data=describe(after.combatants[who[0]].profile))
        case events.InitiativeRolled(who, die):
            total = after.combatants[who[0]].turn.rolled
            if die is None:
                text = ngettext(
                    "{who} has initiative {total}.", "{who} have initiative {total}.", count
                )
            else:
                text = ngettext(
                    "{who} rolls {die}: initiative {total}.",
                    "{who} roll {die}: initiative {total}.",
                    count,
                )
            return of(who, text, die=die, total=total)
        case events.GroupRollTaken(who):
            text = ngettext(
                "{who} takes the group's initiative.", "{who} take the group's initiative.", count
            )
            return of(who, text)
        case events.TieDecided(who):
            return of(
                who, ngettext("{who} goes first in the tie.", "{who} go first in the tie.", count)
            )
        case events.Shouted():
            return f"{shout(after, event)} {listeners(after, event)}"
        case events.ActionAnnounced(who, action):
            return actions.intent(after, list(after.each(who)), action)
        case events.Skipped(who):
            return of(who, ngettext("{who} is skipped.", "{who} are skipped.", count))
        case events.Delayed(who, to):
            old, *others = {each.turn.initiative for each in before.each(who)}
            if others or old == to:
                text = ngettext("{who} delays to {new}.", "{who} delay to {new}.", count)
            else:
                text = ngettext(
                    "{who} delays from {old} to {new}.", "{who} delay from {old} to {new}.", count
                )
            return of(who, text, old=old, new=to)
        case events.ActionCarriedOut():
            return outcomes.carried_out(before, event)
        case events.ActionLapsed(who, Lapse.NOTHING_ANNOUNCED):
            return of(who, _("The turn of {who} passes with nothing announced."))
        case events.ActionLapsed(who, reason):
            return of(who, _("The action of {who} lapses: {reason}."), reason=terms.lapse(reason))
        case events.Revoked(who):
            text = ngettext(
                "{who} revokes and forfeits the action.",
                "{who} revoke and forfeit the action.",
                count,
            )
            return of(who, text)
        case events.Interrupted():
            return outcomes.loss(before, event)
        case events.Damaged() | events.Healed():
            fall = outcomes.fall(before.combatants[event.whom], after.combatants[event.whom])
            return f"{outcomes.wound(before, after, event)} {fall}".rstrip()
        case events.StandingDeclared(who, standing):
            return of(who, _standing(standing, count))
        case events.Hid(who):
            return of(who, ngettext("{who} is now hidden.", "{who} are now hidden.", count))
        case events.Revealed(who):
            return of(who, ngettext("{who} appears.", "{who} appear.", count))
        case events.ConditionMarked(whom, condition, rounds):
            lasting = f"{condition} ({terms.rounds(rounds)})" if rounds else condition
            return of((whom,), _("{who} is marked: {condition}."), condition=lasting)
        case events.ConditionRemoved(whom, condition):
            return of((whom,), _("{condition} ends for {who}."), condition=condition)
        case events.RoundBegan():
            return " ".join(
                of((combatant.id,), _("{condition} ends for {who}."), condition=each.text)
                for combatant in before.cast
                for each in combatant.conditions
                if each not in after.combatants[combatant.id].conditions
            )
        case events.Noted(note, about):
            text = _("Note: {text}") if about is None else _("Note on step {number}: {text}")
            stop = "" if terms.has_stop(note) else "."
            return text.format(text=terms.in_quotes(note), number=about) + stop
        case events.Overruled(ruling):
            return _("The GM allows it: {ruling}.").format(ruling=terms.ruling(ruling))
        case events.FightEnded():
            return _("The fight ends.")
        case events.AnnouncingBegan() | events.ActingBegan():
            return ""
        case _:
            assert_never(event)


def shout(fight: Fight, event: events.Shouted) -> str:
    if event.language == COMMON:
        text = _("{who} shouts {text}.") if event.text else _("{who} shouts.")
    elif event.text:
        text = _("{who} shouts {text} in {language}.")
    else:
        text = _("{who} shouts something in {language}.")
    who = fight.combatants[event.by].name
    return text.format(who=who, text=terms.in_quotes(event.text), language=event.language)


def listeners(fight: Fight, event: events.Shouted) -> str:
    if not event.may_react:
        return _("Nobody may react.")
    text = ngettext("{who} may react.", "{who} may react.", len(event.may_react))
    return text.format(who=terms.who(fight.each(event.may_react)))


def _standing(standing: Standing, count: int) -> str:
    match standing:
        case Standing.UP:
            return ngettext("{who} is back in the fight.", "{who} are back in the fight.", count)
        case Standing.DOWN:
            return ngettext("{who} is down.", "{who} are down.", count)
        case Standing.GONE:
            return ngettext("{who} leaves the fight.", "{who} leave the fight.", count)
