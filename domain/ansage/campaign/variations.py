"""A variation: a fight played on another way, in a stream of its own that nothing else reads."""

from itertools import count, takewhile

from ansage.history.history import History, records_of
from ansage.history.past import Past
from ansage.history.records import FightDeleted, VariationBegan
from ansage.history.refusals import NoSuchVariation
from ansage.store.catalog import fight_stream
from ansage.store.store import Store


def kept(store: Store, fight: int) -> dict[int, History]:
    loaded = {each: store.load_fight(fight, each) for each in _numbers(store, fight)}
    return {number: history for number, history in loaded.items() if not history.is_deleted}


def begin(store: Store, fight: int, shared: Past, at: str) -> int:
    """It gets a copy of the steps, so undoing or correcting the real fight leaves it whole."""
    number = len(_numbers(store, fight)) + 1
    copied = [record for each in shared.numbers for record in records_of(shared.step(each))]
    store.append({fight_stream(fight, number): [*copied, VariationBegan(at)]})
    return number


def load(store: Store, fight: int, number: int) -> History:
    if number in _numbers(store, fight):
        history = store.load_fight(fight, number)
        if not history.is_deleted:
            return history
    raise NoSuchVariation(number)


def discard(store: Store, fight: int, number: int, at: str) -> None:
    load(store, fight, number)
    store.append({fight_stream(fight, number): [FightDeleted(at)]})


def _numbers(store: Store, fight: int) -> list[int]:
    return list(takewhile(lambda each: store.last(fight_stream(fight, each)), count(1)))
