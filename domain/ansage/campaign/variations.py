"""A variation: a fight played on another way, in a stream of its own that nothing else reads."""

from itertools import count, takewhile

from ansage.history.branching import branch_off
from ansage.history.history import History
from ansage.history.records import FightDeleted, FightRestored
from ansage.history.refusals import NoSuchVariation
from ansage.history.step import Step
from ansage.store.catalog import fight_stream
from ansage.store.store import Store


def kept(store: Store, fight: int) -> dict[int, History]:
    return {number: store.load_fight(fight, number) for number in numbers_kept(store, fight)}


def numbers_kept(store: Store, fight: int) -> list[int]:
    """Nothing is entered into one that is thrown away, so its last record tells."""
    lasts = ((each, store.last(fight_stream(fight, each))) for each in _numbers(store, fight))
    return [each for each, last in lasts if last and not isinstance(last.record, FightDeleted)]


def begin(store: Store, fight: int, history: History, step: Step, at: str) -> int:
    """It gets a copy of the steps, so undoing or correcting the real fight leaves it whole."""
    number = len(_numbers(store, fight)) + 1
    store.append({fight_stream(fight, number): [*branch_off(history, step, at)]})
    return number


def load(store: Store, fight: int, number: int) -> History:
    _check(number, numbers_kept(store, fight))
    return store.load_fight(fight, number)


def discard(store: Store, fight: int, number: int, at: str) -> None:
    _check(number, numbers_kept(store, fight))
    store.append({fight_stream(fight, number): [FightDeleted(at)]})


def restore(store: Store, fight: int, number: int, at: str) -> None:
    _check(number, _numbers(store, fight))
    store.append({fight_stream(fight, number): [FightRestored(at)]})


def _check(number: int, known: list[int]) -> None:
    if number not in known:
        raise NoSuchVariation(number)


def _numbers(store: Store, fight: int) -> list[int]:
    return list(takewhile(lambda each: store.last(fight_stream(fight, each)), count(1)))
