"""The `eventsourcing` Application, with the library's defaults changed where they lose data."""

from collections.abc import Sequence
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import InfrastructureFactory, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
)
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from ansage.store import codec
from ansage.store.topics import Stored

PRAGMAS = ("synchronous=EXTRA", "trusted_schema=OFF", "cell_size_check=ON")


class Envelope(Struct, frozen=True):
    """A record's place in its stream, which keeps ids and versions off the domain's events."""

    originator_id: str
    originator_version: int
    record: Stored


class CampaignApplication(Application[str]):
    def __init__(self, uri: str, *, writable: bool = True) -> None:
        self.pool = _Pool(uri, writable=writable)
        super().__init__({"SQLITE_DBNAME": uri, "CREATE_TABLE": "n", "ORIGINATOR_ID_TYPE": "text"})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # By default the process's environment joins in, and could make the store memory-only.
        return Environment(name, dict(env or {}))

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        factory = SQLiteFactory(env)
        factory.datastore.pool = self.pool
        self.datastore: SQLiteDatastore = factory.datastore
        return factory

    def construct_mapper(self) -> Mapper[str]:
        return _Mapper(JSONTranscoder())

    def construct_recorder(self) -> SQLiteApplicationRecorder:
        return _Recorder(self.datastore)


class _Recorder(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any
    ) -> Sequence[int] | None:
        needed = max(codec.format_of(each.topic, each.state) for each in stored_events)
        c.execute("PRAGMA user_version")
        if needed > c.fetchone()[0]:
            c.execute(f"PRAGMA user_version={needed}")
        return super()._insert_events(c, stored_events)


class _Mapper(Mapper[str]):
    """The stock mapper would import any module that a file names."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Envelope)
        stream, version = domain_event.originator_id, domain_event.originator_version
        return StoredEvent(stream, version, *codec.encode(domain_event.record, stream, version))

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        record = codec.decode(stored_event.topic, stored_event.state, stream, version)
        return Envelope(stream, version, record)


class _Pool(SQLiteConnectionPool):
    def __init__(self, uri: str, *, writable: bool) -> None:
        super().__init__(db_name=uri, pool_size=1)
        # Unlike `mode=ro`, this lets a reader roll back what a killed writer left unfinished.
        self._pragmas = PRAGMAS if writable else (*PRAGMAS, "query_only=ON")

        # Told so, the library leaves SQLite's own journal mode, DELETE, alone. Under WAL the
        # newest events lie in a second file, and a copy of the campaign would silently lack them.
        self.is_journal_mode_wal = True

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        try:
            with connection.cursor() as cursor:
                for pragma in self._pragmas:
                    cursor.execute(f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection

    def put_connection(self, conn: SQLiteConnection) -> None:
        # The library leaves a failed COMMIT open, and every later save would fail too.
        try:
            conn.rollback()
        finally:
            super().put_connection(conn)
