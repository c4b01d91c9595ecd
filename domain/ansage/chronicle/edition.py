"""One fight or several, for one audience. Every form of the chronicle is made from this alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import cached_property
from itertools import chain, islice
from tempfile import SpooledTemporaryFile

from msgspec.structs import replace

from ansage.history.history import History
from ansage.language import _, ngettext, pgettext
from ansage.rules.state import Combatant, Fight
from ansage.views.scenes import KnownFight
from ansage.views.summary.fight import FightSummary, summary_of
from ansage.views.summary.figures import Figure
from ansage.views.summary.totals import Summary

_MOST_IN_MEMORY = 2**20


class Edition:
    """It reads one fight at a time and keeps little of each, however many there are."""

    def __init__(self, fights: Iterable[History], *, players: bool, variation: int = 0) -> None:
        unread = _without_secret(KnownFight(each, players=players) for each in fights)
        first = list(islice(unread, 2))
        self.is_evening = len(first) > 1
        self._unread, self._players, self._variation = chain(first, unread), players, variation
        self._summaries: list[FightSummary] = []
        self._days: list[date] = []

    def read(self) -> Iterator[tuple[KnownFight, FightSummary]]:
        """Once, before all that follows. A fight's number is its place here, which has no gaps."""
        for number, known in enumerate(self._unread, 1):
            past = known.history.past()
            played_at = datetime.fromisoformat((past.first_played() or past.step(1)).at)
            self._days.append(played_at.astimezone().date())
            summary = summary_of(known, number)
            self._summaries.append(_abridged(summary))
            yield known, summary

    @cached_property
    def summary(self) -> Summary:
        return Summary(self._summaries)

    @property
    def title(self) -> str:
        if not self.is_evening:
            return with_variation(self._summaries[0].title, self._variation)
        count = len(self._summaries)
        text = ngettext("The tale of {count} fight", "The tale of {count} fights", count)
        return text.format(count=count)

    @property
    def byline(self) -> str:
        days = dict.fromkeys((min(self._days), max(self._days)))
        audience = _("Players' edition") if self._players else _("GM's edition")
        spelling = pgettext("date", "%Y-%m-%d")
        return f"{audience} · {' – '.join(day.strftime(spelling) for day in days)}"

    @property
    def lead(self) -> str:
        return self.summary.length if self.is_evening else self._summaries[0].outcome


def with_variation(title: str, variation: int) -> str:
    """So that nobody takes a variation for what happened."""
    label = _("Variation {number}").format(number=variation)
    return f"{label}: {title}" if variation else title


@contextmanager
def set_aside(fights: Iterable[str]) -> Iterator[Iterable[str]]:
    """The opening sums the fights up, so their text waits until the last is written."""
    with SpooledTemporaryFile(_MOST_IN_MEMORY, "w+", encoding="utf-8", newline="") as spool:
        for text in fights:
            spool.write(text)
        spool.seek(0)
        yield spool


def _abridged(fight: FightSummary) -> FightSummary:
    """The opening has figures only for the heroes, names whom they felled, and draws no curve."""
    heroes = {each.id for each in fight.last.cast if each.profile.player}
    theirs = [each for each in fight.contributions if each.who in heroes]
    named = heroes | {each.other for each in theirs if each.figure is Figure.FELLED}
    cast = {
        each.id: Combatant(each.id, each.name, each.profile, each.number, each.group)
        for each in fight.last.cast
        if each.id in named
    }
    last = Fight(fight.last.title, combatants=cast)
    curve = replace(fight.curve, changes=[], lines=[])
    return replace(fight, last=last, contributions=theirs, curve=curve)


def _without_secret(fights: Iterable[KnownFight]) -> Iterator[KnownFight]:
    """If all are secret, the first is what was asked for."""
    first, has_told = None, False
    for known in fights:
        first = first or known
        if not known.is_secret:
            has_told = True
            yield known
    if first and not has_told:
        yield first
