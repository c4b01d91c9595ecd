"""Reading and appending the streams of one campaign file."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ansage.language import _
from ansage.store import codec, errors, file
from ansage.store.application import CampaignApplication, Envelope
from ansage.store.failures import reported
from ansage.store.lock import WriterLock


class Journal:
    def __init__(self, path: Path, *, writable: bool, create: bool = False) -> None:
        self.path = path = Path(os.path.realpath(path))
        self.writable = writable
        self._versions: dict[str, int] = {}
        with reported(path, errors.Inaccessible), ExitStack() as opened:
            if not create or path.exists():
                file.recognise(path)
            if writable:
                opened.callback(WriterLock(path).release)
                if not path.exists():
                    file.create(path)
            self._identity = path.stat()
            self._app = CampaignApplication(file.uri(path, writable=writable))
            opened.callback(self._app.close)
            self._check_schema()
            self._opened = opened.pop_all()

    def read(self, stream: str) -> list[codec.Stored]:
        records: list[codec.Stored] = []
        with self._decoding(stream):
            for envelope in self._app.events.get(stream):
                assert isinstance(envelope, Envelope)
                if envelope.originator_version != len(records) + 1:
                    cause = _("record {number} of “{stream}” is missing")
                    raise errors.Damaged(
                        self.path, cause.format(number=len(records) + 1, stream=stream)
                    )
                records.append(envelope.record)
        self._versions[stream] = len(records)
        return records

    def last(self, stream: str) -> codec.Stored | None:
        with self._decoding(stream):
            envelope = next(self._app.events.get(stream, desc=True, limit=1), None)
        assert envelope is None or isinstance(envelope, Envelope)
        self._versions[stream] = envelope.originator_version if envelope else 0
        return envelope.record if envelope else None

    def append(self, streams: Mapping[str, Sequence[codec.Stored]]) -> None:
        """All in one transaction, which is on the disk when this returns."""
        self._check_writable()
        envelopes: list[Envelope] = []
        for stream, records in streams.items():
            if stream not in self._versions:
                self.last(stream)
            numbered = enumerate(records, self._versions[stream] + 1)
            envelopes += (Envelope(stream, version, record) for version, record in numbered)
        with reported(self.path, errors.NotSaved):
            self._app.save(*envelopes)
        for stream, records in streams.items():
            self._versions[stream] += len(records)

    def copy_to(self, target: Path) -> None:
        """A plain copy during a write could be torn; SQLite's own is always whole."""
        if target.exists() and os.path.samestat(target.stat(), self._identity):
            raise errors.NotSaved(target, _("that is the open campaign itself"))
        with reported(target, errors.NotSaved), ExitStack() as held:
            held.callback(WriterLock(target).release)
            draft = held.enter_context(file.whole(target))
            connection = held.enter_context(self._app.datastore.get_connection(commit=False))
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO ?", (str(draft),))

    def close(self) -> None:
        self._opened.close()

    def _check_writable(self) -> None:
        if not self.writable:
            raise errors.NotSaved(self.path, _("the campaign is open read-only"))
        if not (self.path.exists() and os.path.samestat(self.path.stat(), self._identity)):
            raise errors.NotSaved(self.path, _("the file was moved, replaced or deleted"))

    def _check_schema(self) -> None:
        """A trigger or view in the file would be somebody else's code."""
        with self._app.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
            if [row["sql"] for row in cursor.fetchall()] != [file.TABLE]:
                raise errors.Damaged(self.path, _("its tables were changed"))

    @contextmanager
    def _decoding(self, stream: str) -> Iterator[None]:
        try:
            with reported(self.path, errors.Inaccessible):
                yield
        except codec.UnknownTopic as error:
            raise errors.TooNew(self.path) from error
        except ValueError as error:
            cause = _("a record of “{stream}” was altered").format(stream=stream)
            raise errors.Damaged(self.path, cause) from error
