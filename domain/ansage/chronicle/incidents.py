"""What happens between the turns: shouts, delays, wounds, comings and goings."""

from collections.abc import Iterator
from functools import partial

from ansage.chronicle.beat import Beat, Role, named, single
from ansage.chronicle.parts import Tone
from ansage.language import _, ngettext
from ansage.rules import events as ev
from ansage.rules import order
from ansage.rules.evolve import evolve
from ansage.rules.profile import COMMON
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Phase, Standing
from ansage.wording import terms


def told(event: ev.Event, before: Fight) -> Iterator[Beat]:
    match event:
        case ev.Shouted(by, text, language):
            said = terms.in_quotes(text)
            combatant = before.combatants[by]
            yield single(combatant, _shout(event), Tone.SHOUT, text=said, language=language)
        case ev.Delayed(who, to):
            for combatant in before.each(who):
                old = combatant.turn.initiative
                yield Beat((combatant,), partial(_delay, old == to), {"old": old, "new": to})
        case ev.Joined(who) | ev.Revealed(who):
            yield Beat(tuple(evolve(before, event).each(who)), partial(_entrance, event), {})
        case ev.Hid(who):
            yield Beat(tuple(before.each(who)), partial(_entrance, event), {})
        case ev.StandingDeclared(who, standing):
            tone = Tone.FALL if standing is Standing.DOWN else Tone.PLAIN
            yield Beat(tuple(before.each(who)), partial(_standing, standing), {}, tone)
        case ev.ConditionMarked(whom, text):
            yield Beat((before.combatants[whom],), _marked, {"condition": text})
        case ev.FightEnded():
            waiting = order.yet_to_act(before) if before.phase is Phase.ACTING else []
            text = ngettext(
                "The fight is over before {rest} can act.",
                "The fight is over before {rest} can act.",
                len(waiting),
            )
            yield single(None, text if waiting else _("The fight is over."), rest=named(waiting))


def wounded(combatant: Combatant, amount: int, *, falls: bool) -> Beat:
    tone = Tone.FALL if falls else Tone.PLAIN
    return Beat((combatant,), partial(_wound, falls), {"amount": amount}, tone, Role.WOUND)


def healed(combatant: Combatant, amount: int, *, rises: bool) -> Beat:
    return Beat((combatant,), partial(_healing, rises), {"amount": amount})


def _shout(event: ev.Shouted) -> str:
    is_common = event.language == COMMON
    if not event.text:
        if is_common:
            return _("{who} shouts something.")
        return _("{who} shouts something in {language}.")
    if terms.has_stop(event.text):
        return _("{who} shouts: {text}") if is_common else _("{who} shouts in {language}: {text}")
    return _("{who} shouts {text}.") if is_common else _("{who} shouts {text} in {language}.")


def _delay(stays: bool, n: int) -> str:
    if stays:
        return ngettext("{who} lets others go first.", "{who} let others go first.", n)
    return ngettext(
        "{who} could act on {old}, but waits until {new}.",
        "{who} could act on {old}, but wait until {new}.",
        n,
    )


def _entrance(event: ev.Joined | ev.Revealed | ev.Hid, n: int) -> str:
    if isinstance(event, ev.Joined):
        return ngettext("{who} joins the fight.", "{who} join the fight.", n)
    if isinstance(event, ev.Revealed):
        return ngettext("{who} comes out of hiding.", "{who} come out of hiding.", n)
    return ngettext("{who} slips out of sight.", "{who} slip out of sight.", n)


def _standing(standing: Standing, n: int) -> str:
    if standing is Standing.UP:
        return ngettext("{who} is back in the fight.", "{who} are back in the fight.", n)
    if standing is Standing.DOWN:
        return ngettext("{who} falls.", "{who} fall.", n)
    return ngettext("{who} leaves the fight.", "{who} leave the fight.", n)


def _marked(n: int) -> str:
    return ngettext("{who} is now “{condition}”.", "{who} are now “{condition}”.", n)


def _wound(falls: bool, n: int) -> str:
    if falls:
        return ngettext(
            "{who} takes {amount} damage and goes down.",
            "{who} take {amount} damage and go down.",
            n,
        )
    return ngettext("{who} takes {amount} damage.", "{who} take {amount} damage each.", n)


def _healing(rises: bool, n: int) -> str:
    if rises:
        return ngettext(
            "{who} is healed by {amount} and gets back up.",
            "{who} are healed by {amount} and get back up.",
            n,
        )
    return ngettext("{who} is healed by {amount}.", "{who} are healed by {amount} each.", n)
