"""The fights that were played, by the evening."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from msgspec import Struct

from ansage.store.catalog import FightListed

# Not the calendar's day, since an evening can go on past midnight.
_LONGEST_BREAK = timedelta(hours=8)


class Evening(Struct, frozen=True):
    date: date
    fights: list[FightListed]
    """In the order played."""


def evenings(fights: Iterable[FightListed]) -> list[Evening]:
    """Oldest first. Prepared fights belong to none."""
    found: list[Evening] = []
    for fight in sorted((each for each in fights if each.played_at), key=_time):
        if not found or _time(fight) - _time(found[-1].fights[-1]) > _LONGEST_BREAK:
            found.append(Evening(day_of(fight), []))
        found[-1].fights.append(fight)
    return found


def day_of(fight: FightListed) -> date:
    """When it was played or else prepared, in local time."""
    return _time(fight).astimezone().date()


def _time(fight: FightListed) -> datetime:
    return datetime.fromisoformat(fight.played_at or fight.begun_at)
