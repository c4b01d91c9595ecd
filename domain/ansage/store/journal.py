"""Reading and appending the streams of one campaign file."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from ansage.language import _
from ansage.store import errors, failures, file
from ansage.store.application import CampaignApplication, Envelope
from ansage.store.failures import decoding, reported
from ansage.store.lock import WriterLock
from ansage.store.topics import Stored


class Journal:
    def __init__(self, path: Path, *, writable: bool, create: bool = False) -> None:
        self.path = path = file.resolved(path)
        self._lock: WriterLock | None = None
        self._versions: dict[str, int] = {}
        self._has_failed = False
        self.first_check: Callable[[], None] | None = None
        """If set, nothing is written until it has passed."""
        with reported(path, errors.Inaccessible), ExitStack() as opened:
            if not (create and writable) or path.exists():
                file.recognise(path)
            if writable:
                self._lock = opened.enter_context(WriterLock(path))
                if not path.exists():
                    file.create(path)
            self._identity = path.stat()
            self._app = CampaignApplication(file.uri(path), writable=writable)
            opened.callback(self._app.close)
            self._check_schema()
            self._size = self.size()
            opened.pop_all()

    @property
    def writable(self) -> bool:
        return self._lock is not None

    def read(self, stream: str) -> list[Stored]:
        records: list[Stored] = []
        with decoding(self.path, stream):
            with file.TURN, reported(self.path, errors.Inaccessible):
                envelopes = self._app.events.get(stream)
            for envelope in envelopes:
                assert isinstance(envelope, Envelope)
                if envelope.originator_version != len(records) + 1:
                    raise failures.gap(self.path, stream, len(records) + 1)
                records.append(envelope.record)
        self._versions[stream] = len(records)
        return records

    def last(self, stream: str) -> Stored | None:
        with decoding(self.path, stream), file.TURN, reported(self.path, errors.Inaccessible):
            envelope = next(self._app.events.get(stream, desc=True, limit=1), None)
        assert envelope is None or isinstance(envelope, Envelope)
        self._versions[stream] = envelope.originator_version if envelope else 0
        return envelope.record if envelope else None

    def size(self) -> int:
        """The number of records. Rows are only ever added, so it is the highest row id."""
        return self.query("SELECT max(rowid) FROM stored_events")[0][0] or 0

    def query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        with (
            file.TURN,
            reported(self.path, errors.Inaccessible),
            self._app.datastore.transaction(commit=False) as cursor,
        ):
            cursor.execute(statement, values)
            rows: Sequence[Sequence[Any]] = cursor.fetchall()
        return rows

    def append(self, streams: Mapping[str, Sequence[Stored]]) -> None:
        """All in one transaction, which is on the disk when this returns."""
        with file.TURN, reported(self.path, errors.NotSaved):
            self._begin_writing()
            if self.first_check:
                self.first_check()
                self.first_check = None
            envelopes: list[Envelope] = []
            for stream, records in streams.items():
                if stream not in self._versions:
                    self.last(stream)
                numbered = enumerate(records, self._versions[stream] + 1)
                envelopes += (Envelope(stream, version, record) for version, record in numbered)
            self._app.save(*envelopes)
        self._has_failed = False
        self._size += len(envelopes)
        for stream, records in streams.items():
            self._versions[stream] += len(records)

    def copy_to(self, target: Path) -> None:
        """A plain copy during a write could be torn; SQLite's own is always whole."""
        target = file.resolved(target)
        with reported(target, errors.NotSaved), ExitStack() as held:
            if self._is_at(target):
                raise errors.NotSaved(target, _("that is the open campaign itself"))
            # A campaign that was deleted while open can be saved under its old name.
            if not (self.writable and target == self.path):
                held.enter_context(WriterLock(target))
            draft = held.enter_context(file.whole_campaign(target))
            with file.TURN, self._app.datastore.get_connection(commit=False) as connection:
                cursor = connection.cursor()
                cursor.execute("PRAGMA query_only=OFF")
                try:
                    cursor.execute("VACUUM INTO ?", (file.uri(draft, mode="rwc"),))
                finally:
                    cursor.execute(f"PRAGMA query_only={not self.writable}")

    def has_changed(self) -> bool:
        return not self._is_at(self.path) or self.size() != self._size

    def give_up_writing(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None

    def close(self) -> None:
        self._app.close()
        self.give_up_writing()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_unused: object) -> None:
        self.close()

    def _begin_writing(self) -> None:
        had_failed, self._has_failed = self._has_failed, True
        if not self.writable:
            raise errors.NotSaved(self.path, _("the campaign is open read-only"))
        if not self._is_at(self.path):
            failure = errors.Changed if self.path.exists() else errors.NotSaved
            raise failure(self.path, _("the file was moved, replaced or deleted"))
        # SQLite would go on writing to a file that was made read-only after it was opened.
        if not os.access(self.path, os.W_OK):
            raise errors.NotSaved(self.path, _("the file or its folder is read-only"))
        if had_failed:
            # And a connection opened on a read-only file stays so, whatever becomes of the file.
            self._app.close()
            self._app = CampaignApplication(file.uri(self.path))
        # After an older copy was written over the file, appending would leave a gap.
        if self.size() != self._size:
            raise errors.Changed(self.path, _("another program has changed the file"))

    def _is_at(self, path: Path) -> bool:
        return path.exists() and os.path.samestat(path.stat(), self._identity)

    def _check_schema(self) -> None:
        """A trigger or view in the file would be somebody else's code."""
        schema = self.query("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        if [row[0] for row in schema] != [file.TABLE]:
            raise errors.Damaged(self.path, _("its tables were changed"))
