"""Going through every record of a file, in the order written."""

import os
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ansage.history.records import StepTaken
from ansage.language import _
from ansage.store import catalog, errors, failures, fights
from ansage.store.catalog import ATTENDANCE, BOOKMARKS, CONTENTS, ROSTER, FightListed, FightOpened
from ansage.store.store import Store
from ansage.store.topics import Stored


class Report(NamedTuple):
    fights: int
    steps: int
    """All that were ever entered, undone ones too."""
    records: int


def check(path: str | os.PathLike[str]) -> Report:
    """Verifies and replays everything. Raises the `StoreError` that names the first fault."""
    streams: dict[str, list[Stored]] = defaultdict(list)
    with closing(Store(Path(path))) as store:
        for stream, record in verified_records(store):
            streams[stream].append(record)
    for stream, records in streams.items():
        if fight := catalog.fight_of(stream):
            fights.replayed(store.path, fight[0], records)
        elif not all(catalog.is_valid(stream, record) for record in records):
            raise failures.inconsistent(store.path, stream)
    listed = {each.number for each in streams[CONTENTS] if isinstance(each, FightListed)}
    if listed != set(range(1, (report := report_on(streams)).fights + 1)):
        raise failures.inconsistent(store.path, CONTENTS)
    return report


def report_on(streams: Mapping[str, Sequence[Stored]]) -> Report:
    return Report(
        fights=len({fight[0] for fight in map(catalog.fight_of, streams) if fight}),
        steps=sum(isinstance(each, StepTaken) for records in streams.values() for each in records),
        records=sum(map(len, streams.values())),
    )


def verify(store: Store, *, in_background: bool = False) -> None:
    """Raises for whatever is altered or missing, as far as that shows without replaying a fight."""
    deque(verified_records(store, in_background=in_background), maxlen=0)


def verified_records(store: Store, *, in_background: bool = False) -> Iterator[tuple[str, Stored]]:
    """In the background it rests after every few, to leave the interpreter to the window."""
    versions: Counter[str] = Counter()
    promised: dict[str, int] = {}
    newest, size, batch = 0, store.size(), 40 if in_background else 1_000
    for start in range(1, size + 1, batch):
        stop = min(start + batch - 1, size)
        section = store.log(start, stop)
        for envelope in section.values():
            stream, record = envelope.originator_id, store.in_sequence(envelope, versions)
            if isinstance(record, StepTaken):
                promised[stream] = versions[stream] + record.size
            elif isinstance(record, FightOpened):
                newest = record.newest
            yield stream, record
        if list(section) != list(range(start, stop + 1)):
            raise errors.Corrupt(store.path, _("some of its records are missing"))
        if in_background:
            time.sleep(0.001)
    # One more than there are streams is enough to find one missing, whatever a bookmark says.
    numbers = range(1, min(newest, len(versions) + 1) + 1)
    expected = [*map(catalog.fight_stream, numbers), CONTENTS, BOOKMARKS] if numbers else []
    expected += (each for each in versions if _is_variation(each, newest))
    for stream in expected:
        if versions[stream] < promised.get(stream, 1):
            raise failures.gap(store.path, stream, versions[stream] + 1)
    if versions.keys() - {*expected, ROSTER, ATTENDANCE}:
        raise failures.inconsistent(store.path, BOOKMARKS)
    store.check_pages()


def _is_variation(stream: str, newest: int) -> bool:
    number, variation = catalog.fight_of(stream) or (0, 0)
    return bool(variation) and number <= newest
