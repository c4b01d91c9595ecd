"""What spans the campaign is folded from the notification log, when it is first asked for."""

from abc import ABC, abstractmethod
from collections import Counter

from ansage.store import catalog, failures
from ansage.store.store import Store
from ansage.store.topics import Stored


class Projection(ABC):
    def __init__(self, store: Store, *streams: str) -> None:
        self._store, self._streams = store, streams
        self._position = 0
        self._versions: Counter[str] = Counter()

    @abstractmethod
    def _apply(self, record: Stored, position: int) -> None: ...

    def _catch_up(self) -> None:
        for position, envelope in self._store.log_of(self._streams, self._position).items():
            if not catalog.is_valid(envelope.originator_id, envelope.record):
                raise failures.inconsistent(self._store.path, envelope.originator_id)
            self._apply(self._store.in_sequence(envelope, self._versions), position)
            self._position = position
