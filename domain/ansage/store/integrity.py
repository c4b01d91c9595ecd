"""Whether a campaign file is whole: every record there, unaltered, and making sense."""

import os
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ansage.history.records import StepTaken
from ansage.language import _
from ansage.store import errors, streams
from ansage.store.store import Store
from ansage.store.streams import Stored


class Report(NamedTuple):
    fights: int
    steps: int
    """All that were ever entered, undone ones too."""
    records: int


def check(path: str | os.PathLike[str]) -> Report:
    """Verifies and replays everything. Raises the `StoreError` that names the first fault."""
    found: dict[str, list[Stored]] = defaultdict(list)
    with closing(Store(Path(path))) as store:
        for stream, record in verified_records(store):
            found[stream].append(record)
    for stream, records in found.items():
        streams.check(store.path, stream, records)
    return report_on(found)


def report_on(found: Mapping[str, Sequence[Stored]]) -> Report:
    fights = {stream: fight[0] for stream in found if (fight := streams.fight_of(stream))}
    return Report(
        fights=len(set(fights.values())),
        steps=sum(isinstance(each, StepTaken) for stream in fights for each in found[stream]),
        records=sum(map(len, found.values())),
    )


def verify(store: Store, *, in_background: bool = False) -> None:
    """Raises for whatever is altered or missing, as far as that shows without replaying a fight."""
    deque(verified_records(store, in_background=in_background), maxlen=0)


def verified_records(store: Store, *, in_background: bool = False) -> Iterator[tuple[str, Stored]]:
    """In the background it rests after every few, to leave the interpreter to the window."""
    versions: Counter[str] = Counter()
    promised: dict[str, int] = {}
    size, batch = store.size(), 40 if in_background else 1_000
    for start in range(1, size + 1, batch):
        stop = min(start + batch - 1, size)
        section = store.log(start, stop)
        for envelope in section:
            stream, record = envelope.originator_id, envelope.record
            versions[stream] += 1
            if envelope.originator_version != versions[stream]:
                raise errors.gap(store.path, stream, versions[stream])
            if isinstance(record, StepTaken):
                promised[stream] = versions[stream] + record.size
            yield stream, record
        if [each.position for each in section] != list(range(start, stop + 1)):
            raise errors.Corrupt(store.path, _("some of its records are missing"))
        if in_background:
            time.sleep(0.001)
    fights = {fight[0] for fight in map(streams.fight_of, versions) if fight}
    needed = [streams.CAMPAIGN] if versions[streams.INDEX] else []
    for stream in (*versions, *needed, *map(streams.fight_stream, range(1, len(fights) + 1))):
        if versions[stream] < promised.get(stream, 1):
            raise errors.gap(store.path, stream, versions[stream] + 1)
        if not (streams.fight_of(stream) or stream in streams.OTHERS):
            raise errors.inconsistent(store.path, stream)
    store.check_pages()
