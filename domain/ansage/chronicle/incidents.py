"""What happens between the turns: shouts, delays, wounds, comings and goings."""

from collections.abc import Iterator
from functools import partial

from ansage.chronicle.beat import Beat, Role, named, single
from ansage.chronicle.parts import Tone
from ansage.language import _, ngettext
from ansage.rules import events, order
from ansage.rules.evolve import evolve
from ansage.rules.profile import COMMON, NO_LANGUAGE
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Phase, Standing
from ansage.wording import terms
from ansage.wording.events import tell

# These are in the picture, in a turn's sentence or beside the story. Any other event without
# words of its own here is told as the log tells it.
UNTOLD = (
    events.FightStarted
    | events.HouseRuleSet
    | events.InitiativeRolled
    | events.GroupRollTaken
    | events.AnnouncingBegan
    | events.ActingBegan
    | events.TieDecided
    | events.ActionAnnounced
    | events.Skipped
    | events.RoundBegan
    | events.ConditionRemoved
    | events.Noted
    | events.PartyCalled
)


def told(event: events.Event, before: Fight) -> Iterator[Beat]:
    match event:
        case events.Shouted(by, text, language):
            said = terms.in_quotes(text)
            combatant = before.combatants[by]
            yield single(combatant, _shout(event), Tone.SHOUT, text=said, language=language)
        case events.Delayed(who, to):
            for combatant in before.each(who):
                old = combatant.turn.initiative
                yield Beat((combatant,), partial(_delay, old == to), {"old": old, "new": to})
        case events.Joined(who) | events.Revealed(who):
            yield Beat(tuple(evolve(before, event).each(who)), partial(_entrance, event), {})
        case events.Hid(who):
            yield Beat(tuple(before.each(who)), partial(_entrance, event), {})
        case events.StandingDeclared(who, standing):
            tone = Tone.FALL if standing is Standing.DOWN else Tone.PLAIN
            yield Beat(tuple(before.each(who)), partial(_standing, standing), {}, tone)
        case events.ConditionMarked(whom, text):
            yield Beat(
                (before.combatants[whom],),
                _marked,
                {"condition": text},
                how=_("secret") if event.secret else "",
            )
        case events.Narrated():
            yield single(None, "{text}", Tone.NARRATION, text=tell([event], before))
        case events.Rested(present, _absent, amount):
            if present:
                yield Beat(tuple(before.each(present)), partial(_rest, amount), {"amount": amount})
        case events.FightEnded():
            waiting = order.yet_to_act(before) if before.phase is Phase.ACTING else []
            text = ngettext(
                "The fight is over before {rest} can act.",
                "The fight is over before {rest} can act.",
                len(waiting),
            )
            yield single(None, text if waiting else _("The fight is over."), rest=named(waiting))
        case _ if not isinstance(event, UNTOLD) and (sentence := tell([event], before)):
            yield single(None, "{sentence}", sentence=sentence)


def wounded(
    victim: Combatant, event: events.Damaged, amount: int, author: Combatant | None, *, falls: bool
) -> Beat:
    tone, role = (
        Tone.FALL if falls else Tone.PLAIN,
        Role.INCIDENT if author or event.condition else Role.WOUND,
    )
    return Beat(
        (victim,), partial(_wound, falls), {"amount": amount}, tone, role, _source(event, author)
    )


def healed(
    patient: Combatant, event: events.Healed, author: Combatant | None, *, rises: bool
) -> Beat:
    return Beat(
        (patient,), partial(_healing, rises), {"amount": event.amount}, how=_source(event, author)
    )


def _source(event: events.Damaged | events.Healed, author: Combatant | None) -> str:
    """An effect of a turn follows its deed, which says enough."""
    if event.condition or event.in_turn or not author:
        return event.condition
    return _("caused by {who}").format(who=author.name)


def _shout(event: events.Shouted) -> str:
    is_common = event.language in (COMMON, NO_LANGUAGE)
    if not event.language:
        return _("{who} shouts something in a foreign tongue.")
    if not event.text:
        if is_common:
            return _("{who} shouts something.")
        return _("{who} shouts something in {language}.")
    if terms.has_stop(event.text):
        return _("{who} shouts: {text}") if is_common else _("{who} shouts in {language}: {text}")
    return _("{who} shouts {text}.") if is_common else _("{who} shouts {text} in {language}.")


def _rest(amount: int | None, count: int) -> str:
    if amount is None:
        return ngettext("{who} rests and recovers fully.", "{who} rest and recover fully.", count)
    return ngettext(
        "{who} rests and regains {amount} HP.", "{who} rest and regain {amount} HP each.", count
    )


def _delay(stays: bool, count: int) -> str:
    if stays:
        return ngettext("{who} lets others go first.", "{who} let others go first.", count)
    return ngettext(
        "{who} could act on {old}, but waits until {new}.",
        "{who} could act on {old}, but wait until {new}.",
        count,
    )


def _entrance(event: events.Joined | events.Revealed | events.Hid, count: int) -> str:
    if isinstance(event, events.Joined):
        return ngettext("{who} joins the fight.", "{who} join the fight.", count)
    if isinstance(event, events.Revealed):
        return ngettext("{who} comes out of hiding.", "{who} come out of hiding.", count)
    return ngettext("{who} slips out of sight.", "{who} slip out of sight.", count)


def _standing(standing: Standing, count: int) -> str:
    if standing is Standing.UP:
        return ngettext("{who} is back in the fight.", "{who} are back in the fight.", count)
    if standing is Standing.DOWN:
        return ngettext("{who} falls.", "{who} fall.", count)
    return ngettext("{who} leaves the fight.", "{who} leave the fight.", count)


def _marked(count: int) -> str:
    return ngettext("{who} is now “{condition}”.", "{who} are now “{condition}”.", count)


def _wound(falls: bool, count: int) -> str:
    if falls:
        return ngettext(
            "{who} takes {amount} damage and goes down.",
            "{who} take {amount} damage and go down.",
            count,
        )
    return ngettext("{who} takes {amount} damage.", "{who} take {amount} damage each.", count)


def _healing(rises: bool, count: int) -> str:
    if rises:
        return ngettext(
            "{who} is healed by {amount} and gets back up.",
            "{who} are healed by {amount} and get back up.",
            count,
        )
    return ngettext("{who} is healed by {amount}.", "{who} are healed by {amount} each.", count)
