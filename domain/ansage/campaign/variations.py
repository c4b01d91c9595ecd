"""A variation: a fight played on another way, in a stream of its own that nothing else reads."""

from itertools import count, takewhile

from ansage.history.history import History, records_of
from ansage.history.past import Past
from ansage.history.records import FightDeleted, FightRestored, VariationBegan
from ansage.history.refusals import NoSuchVariation
from ansage.history.step import Step
from ansage.rules.values import Phase
from ansage.store.catalog import fight_stream
from ansage.store.store import Store


def kept(store: Store, fight: int) -> dict[int, History]:
    return {number: store.load_fight(fight, number) for number in numbers_kept(store, fight)}


def numbers_kept(store: Store, fight: int) -> list[int]:
    """Nothing is entered into one that is thrown away, so its last record tells."""
    lasts = ((each, store.last(fight_stream(fight, each))) for each in _numbers(store, fight))
    return [each for each, last in lasts if last and not isinstance(last.record, FightDeleted)]


def start_for(history: History, step: Step) -> Step:
    """Nothing can be played after the end, so from there a variation starts just before it."""
    while step.fight.phase is Phase.ENDED:
        step = history.by_id(step.parent)
    return step


def begin(store: Store, fight: int, shared: Past, at: str) -> int:
    """It gets a copy of the steps, so undoing or correcting the real fight leaves it whole."""
    number = len(_numbers(store, fight)) + 1
    copied = [record for each in shared.numbers for record in records_of(shared.step(each))]
    store.append({fight_stream(fight, number): [*copied, VariationBegan(at)]})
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
