"""How long a fight took at the table, from its first roll to its end."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct

from ansage.history.step import Past
from ansage.language import _, ngettext
from ansage.rules.values import Phase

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


def durations(past: Past, rounds: int) -> list[Duration]:
    """One for each round. The time before an entry belongs to the phase in which it was made."""
    found = [Duration(Counter()) for _each in range(rounds)]
    for number in past.numbers[1:]:
        fight = past.after(number - 1)
        if (
            fight.phase is Phase.ENDED
            or not found
            or not (fight.round > 1 or fight.has_round_begun)
        ):
            continue
        since, until = (datetime.fromisoformat(past.step(each).at) for each in (number - 1, number))
        # A clock that was set back gives a gap below nothing.
        if timedelta() < (gap := until - since) <= PAUSE:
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
