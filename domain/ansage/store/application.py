"""The `eventsourcing` Application, on a campaign's working copy and with our own codec."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from eventsourcing import sqlite
from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import InfrastructureFactory, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from ansage.language import _
from ansage.store import codec, errors
from ansage.store.topics import Stored
from ansage.store.working_copy import WorkingCopy


class Envelope(Struct, frozen=True):
    """A record's place in its stream, which keeps ids and versions off the domain's events."""

    originator_id: str
    originator_version: int
    record: Stored


class CampaignApplication(Application[str]):
    log_section_size = 5_000

    def __init__(self, copy: WorkingCopy) -> None:
        self._copy = copy
        super().__init__({"SQLITE_DBNAME": ":memory:", "ORIGINATOR_ID_TYPE": "text"})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # By default the process's environment joins in, and could name modules to import.
        return Environment(name, dict(env or {}))

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = sqlite.SQLiteFactory(env)
        self._datastore = factory.datastore
        self._datastore.pool = _Pool(self._copy.connection)
        return factory

    def construct_mapper(self) -> Mapper[str]:
        return _Mapper(self._copy.path)

    def construct_recorder(self) -> sqlite.SQLiteApplicationRecorder:
        return _Recorder(self._datastore, self._copy)


class _Mapper(Mapper[str]):
    """The stock mapper would import any module that a file names."""

    def __init__(self, path: Path) -> None:
        super().__init__(JSONTranscoder())
        self._path = path

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Envelope)
        stream, version = domain_event.originator_id, domain_event.originator_version
        return StoredEvent(stream, version, *codec.encode(domain_event.record, stream, version))

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        try:
            record = codec.decode(stored_event.topic, stored_event.state, stream, version)
        except codec.FromNewerVersion as error:
            raise errors.TooNew(self._path) from error
        except ValueError as error:
            cause = _("a record of “{stream}” was altered").format(stream=stream)
            raise errors.Damaged(self._path, cause) from error
        return Envelope(stream, version, record)


class _Recorder(sqlite.SQLiteApplicationRecorder):
    """The copy's transaction commits only if the file's has."""

    def __init__(self, datastore: sqlite.SQLiteDatastore, copy: WorkingCopy) -> None:
        super().__init__(datastore)
        self._copy = copy

    def _insert_events(
        self, c: sqlite.SQLiteCursor, stored_events: Sequence[StoredEvent], **options: Any
    ) -> Sequence[int] | None:
        rows = [
            (str(each.originator_id), each.originator_version, each.topic, each.state)
            for each in stored_events
        ]
        with self._copy.writing_through(rows):
            return super()._insert_events(c, stored_events, **options)


class _Pool(sqlite.SQLiteConnectionPool):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(db_name="", pool_size=1, max_overflow=0)
        connection.row_factory = sqlite3.Row
        self._connection = connection

    def _create_connection(self) -> sqlite.SQLiteConnection:
        return sqlite.SQLiteConnection(self._connection, max_age=None)
