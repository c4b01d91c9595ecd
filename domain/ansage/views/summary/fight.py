"""The summary of one fight: how it came out, and how long it took at the table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Past
from ansage.language import _, ngettext
from ansage.rules.profile import ENEMIES, PARTY, HeroId
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Phase, Standing
from ansage.views.scenes import KnownFight
from ansage.views.summary.curve import Curve, curve
from ansage.views.summary.figures import Contribution, Figure, contributions
from ansage.views.summary.moments import KeyMoment, candidates, chosen
from ansage.wording import terms

PAUSE = timedelta(minutes=10)
"""A longer time without an entry is a pause, and none of it counts."""
PHASES = (Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING)


class Duration(Struct, frozen=True):
    """Of a round, or of several."""

    phases: Counter[Phase]
    """In seconds."""

    @property
    def seconds(self) -> int:
        return self.phases.total()

    @property
    def is_timed(self) -> bool:
        """What was played from a file took a second or two, which says nothing."""
        return self.seconds >= 5


class FightSummary(Struct, frozen=True):
    """It keeps no history alive, so a campaign's can be held at once."""

    number: int
    last: Fight
    """As it ended or stands, and as the audience knows it."""
    is_secret: bool
    outcome: str
    """Who won, and at what cost."""
    rounds: list[Duration]
    contributions: list[Contribution]
    curve: Curve
    moments: list[KeyMoment]
    heroes: dict[Id, HeroId]
    """Who is the same in other fights, whatever they are called there."""

    @property
    def title(self) -> str:
        return terms.title(self.last.title)


def summarise(history: History, number: int = 1, *, players: bool = False) -> FightSummary:
    return summary_of(KnownFight(history, players=players), number)


def summary_of(known: KnownFight, number: int) -> FightSummary:
    steps, last = known.eventful(number), known.last
    figures = [each for when, step in steps.items() for each in contributions(when, step)]
    balance = curve(steps, last)
    cast = [each for each in known.ending.cast if each.id in balance.cast]
    return FightSummary(
        number,
        last,
        known.is_secret,
        " ".join(_outcome(known.ending, cast, figures)),
        _durations(known.history.past(), last.rounds_played),
        figures,
        balance,
        chosen(candidates(steps, balance.turning_point)),
        {each.id: each.hero for each in known.history.fight.cast},
    )


def _outcome(fight: Fight, cast: list[Combatant], figures: list[Contribution]) -> Iterator[str]:
    if fight.is_prepared or not fight.rounds_played:
        yield _("Nobody has rolled for initiative.")
        return
    party = [each for each in cast if each.side == PARTY]
    others = [each for each in cast if each.side != PARTY]
    # A third side, such as a pack of wolves, need not be beaten.
    opponents = [each for each in others if each.side == ENEMIES] or others
    if fight.phase is Phase.ENDED:
        yield _verdict(party, opponents, fight.rounds_played).format(count=fight.rounds_played)
    else:
        text = _("The fight has reached round {count} and is not over.")
        yield text.format(count=fight.rounds_played)
    if heroes := {each.id for each in cast if each.profile.player}:
        wounds = (each for each in figures if each.figure is Figure.TAKEN and each.who in heroes)
        amount = sum(each.amount for each in wounds)
        text = _("The heroes take {amount} damage.") if amount else _("No hero takes damage.")
        yield text.format(amount=amount)
    if down := [each for each in party if each.standing is Standing.DOWN]:
        text = ngettext("Of the party, {who} is down.", "Of the party, {who} are down.", len(down))
        yield text.format(who=terms.who(down))
    if fates := Counter(each.standing for each in opponents):
        words = {
            Standing.DOWN: _("{count} down"),
            Standing.GONE: _("{count} fled"),
            Standing.UP: _("{count} standing"),
        }
        counts = (text.format(count=fates[each]) for each, text in words.items() if fates[each])
        yield _("Opponents: {counts}.").format(counts=", ".join(counts))


def _verdict(party: list[Combatant], opponents: list[Combatant], rounds: int) -> str:
    if not (party and opponents):
        return ngettext("It is over in {count} round.", "It is over in {count} rounds.", rounds)
    match any(each.is_up for each in party), any(each.is_up for each in opponents):
        case True, False:
            return _("The party wins in round {count}.")
        case True, True if _has_upper_hand(party, opponents):
            return _("It ends in round {count}, and the party has the upper hand.")
        case True, True if _has_upper_hand(opponents, party):
            return _("It ends in round {count}, and the opponents have the upper hand.")
        case True, True:
            return _("It ends in round {count} with both sides still standing.")
        case False, True if _have_fled(party):
            return _("The party flees in round {count}.")
        case False, True:
            return _("The party is defeated in round {count}.")
        case False, False if _have_fled(party) and not _have_fled(opponents):
            return _("The party wins in round {count}.")
    return _("Neither side holds the field after round {count}.")


def _has_upper_hand(side: list[Combatant], other: list[Combatant]) -> bool:
    """More than two thirds of it still stand, and at most one third of the other."""
    ours, theirs = (sum(each.is_up for each in members) for members in (side, other))
    return 3 * ours > 2 * len(side) and 3 * theirs <= len(other)


def _have_fled(side: list[Combatant]) -> bool:
    return any(each.standing is Standing.GONE for each in side)


def _durations(past: Past, rounds: int) -> list[Duration]:
    """One for each round. The time before an entry belongs to the phase in which it was made."""
    found = [Duration(Counter()) for _each in range(rounds)]
    for number in past.numbers[1:] if rounds else ():
        fight = past.after(number - 1)
        since, until = (datetime.fromisoformat(past.step(each).at) for each in (number - 1, number))
        is_running = fight.phase is not Phase.ENDED and fight.rounds_played
        # A clock that was set back gives a gap below nothing.
        if is_running and timedelta() < (gap := until - since) <= PAUSE:
            phase = fight.phase if fight.round <= rounds else Phase.ACTING
            found[min(fight.round, rounds) - 1].phases[phase] += round(gap.total_seconds())
    return found


def together(parts: Iterable[Duration]) -> Duration:
    return Duration(sum((each.phases for each in parts), Counter[Phase]()))


def in_words(seconds: int, *, brief: bool = False) -> str:
    if seconds < 90:
        text = _("{count} s") if brief else ngettext("{count} second", "{count} seconds", seconds)
        return text.format(count=seconds)
    minutes = round(seconds / 60)
    if minutes < 90:
        text = _("{count} min") if brief else ngettext("{count} minute", "{count} minutes", minutes)
        return text.format(count=minutes)
    return _("{hours} h {minutes} min").format(hours=minutes // 60, minutes=minutes % 60)
