"""Reading and appending the streams of one campaign file."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from eventsourcing.persistence import StoredEvent

from ansage.history.history import History
from ansage.language import _
from ansage.store import catalog, errors, failures, fights, file
from ansage.store.application import CampaignApplication, Envelope
from ansage.store.failures import reported
from ansage.store.lock import writer_lock
from ansage.store.topics import Stored
from ansage.store.working_copy import WorkingCopy


class Store:
    def __init__(
        self,
        path: Path,
        *,
        writable: bool = False,
        create: bool = False,
        recover: bool = True,
        follow: bool = False,
    ) -> None:
        """`recover` undoes a killed writer's last write. `follow` sees what a live one appends."""
        self.path = path = file.resolved(path)
        self.writable, self._follows = writable, follow
        self.before_first_write: Callable[[Store], None] | None = None
        with reported(path, errors.Inaccessible), ExitStack() as opened:
            if not (create and writable) or path.exists():
                file.recognise(path)
            if writable:
                opened.enter_context(writer_lock(path))
            self._is_new = writable and not path.exists()
            if self._is_new:
                file.create(path)
            self._copy = WorkingCopy(path, recover=recover)
            self._app = CampaignApplication(self._copy)
            self._lock = opened.pop_all()

    def size(self) -> int:
        with self._reading():
            return self._copy.size()

    def load_fight(self, number: int, variation: int = 0) -> History:
        def project(_nothing: object, envelopes: Iterable[Envelope]) -> History:
            versions: Counter[str] = Counter()
            records = [self.in_sequence(each, versions) for each in envelopes]
            return fights.replayed(self.path, number, records)

        with self._reading():
            # The library's types ask for an aggregate with an id, which a history has no use for.
            stream, projector = catalog.fight_stream(number, variation), cast(Any, project)
            return cast(History, self._app.repository.get(stream, projector_func=projector))

    def last(self, stream: str) -> Envelope | None:
        with self._reading():
            return cast(Envelope, next(self._app.events.get(stream, desc=True, limit=1), None))

    def last_positions(self, streams: Sequence[str]) -> list[int]:
        """Where each stream's last record stands in the notification log."""
        last = (
            "SELECT rowid FROM stored_events WHERE originator_id = value"
            " ORDER BY originator_version DESC LIMIT 1"
        )
        with self._reading():
            rows = self._copy.connection.execute(
                f"SELECT ifnull(({last}), 0) FROM json_each(?)", (json.dumps(streams),)
            )
            return [position for (position,) in rows]

    def step_positions(self, stream: str, last: int) -> list[int]:
        """The same for that many of a fight's last steps, in the order entered."""
        query = (
            "SELECT rowid FROM stored_events WHERE originator_id = ?"
            " AND topic GLOB 'StepTaken.*' ORDER BY originator_version DESC LIMIT ?"
        )
        with self._reading():
            rows = self._copy.connection.execute(query, (stream, last))
            return sorted(position for (position,) in rows)

    def log(self, start: int, stop: int) -> dict[int, Envelope]:
        """A section of the notification log, which numbers all records in the order written."""
        with self._reading():
            section = self._app.notification_log.select(start, stop - start + 1, stop)
        return {each.id: self._decoded(each) for each in section}

    def log_of(self, streams: Sequence[str], after: int) -> dict[int, Envelope]:
        """The same for some streams. The library's filter would read every fight to find them."""
        marks = ",".join("?" * len(streams))
        query = f"SELECT rowid, * FROM stored_events WHERE originator_id IN ({marks})"
        with self._reading():
            # The plus keeps SQLite on the index of streams.
            rows = self._copy.connection.execute(
                f"{query} AND +rowid > ? ORDER BY +rowid", (*streams, after)
            )
            return {position: self._decoded(StoredEvent(*row)) for position, *row in rows}

    def in_sequence(self, envelope: Envelope, versions: Counter[str]) -> Stored:
        """The record, if it is the next of its stream after those counted in `versions`."""
        stream = envelope.originator_id
        if envelope.originator_version != versions[stream] + 1:
            raise failures.gap(self.path, stream, versions[stream] + 1)
        versions[stream] += 1
        return envelope.record

    def check_pages(self) -> None:
        with self._reading():
            self._copy.check_pages()

    def append(self, streams: Mapping[str, Sequence[Stored]]) -> None:
        """All in one transaction, which is on the disk when this returns."""
        if not self.writable:
            raise errors.NotSaved(self.path, _("the campaign is open read-only"))
        if self.before_first_write:
            self.before_first_write(self)
            self.before_first_write = None
        envelopes: list[Envelope] = []
        with reported(self.path, errors.NotSaved):
            for stream, records in streams.items():
                numbered = enumerate(records, self._copy.version_of(stream) + 1)
                envelopes += (Envelope(stream, version, record) for version, record in numbered)
            self._copy.check_file()
            self._app.save(*envelopes)

    def has_changed(self) -> bool:
        with suppress(errors.StoreError), reported(self.path, errors.Inaccessible):
            self._copy.check_file()
            return False
        return True

    def copy_to(self, target: Path) -> None:
        target = file.resolved(target)
        with self._reading(), reported(target, errors.NotSaved), ExitStack() as held:
            if target.exists() and self.path.exists() and target.samefile(self.path):
                raise errors.NotSaved(target, _("that is the open campaign itself"))
            # A campaign that was deleted while open can be saved under its old name.
            if not (self.writable and target == self.path):
                held.enter_context(writer_lock(target))
            self._copy.copy_to(held.enter_context(file.replacing(target)))

    def discard_if_unused(self) -> None:
        if self._is_new and not self.size() and not self.has_changed():
            with suppress(OSError):
                self.path.unlink()

    def give_up_writing(self) -> None:
        self.writable = False
        self._lock.close()

    def close(self) -> None:
        self._copy.close()
        self.give_up_writing()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with reported(self.path, errors.Inaccessible):
            if self._follows:
                self._copy.follow()
            yield

    def _decoded(self, stored: StoredEvent) -> Envelope:
        return cast(Envelope, self._app.mapper.to_domain_event(stored))
