"""The `eventsourcing` Application, with a mapper and a recorder of our own."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import (
    ApplicationRecorder,
    IntegrityError,
    JSONTranscoder,
    Mapper,
    Notification,
    NotSupportedError,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from ansage.language import _
from ansage.store import codec, errors
from ansage.store.streams import Stored
from ansage.store.working_copy import WorkingCopy


class Envelope(Struct, frozen=True):
    """A record's place in its stream, which keeps ids and versions off the domain's events."""

    originator_id: str
    originator_version: int
    record: Stored
    position: int = 0
    """Its place among all records of the campaign, once it is saved."""


class CampaignApplication(Application[str]):
    def __init__(self, copy: WorkingCopy) -> None:
        self._copy = copy
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # By default the process's environment joins in, and could name modules to import.
        return Environment(name)

    def construct_mapper(self) -> Mapper[str]:
        return _Mapper(self._copy.path)

    def construct_recorder(self) -> ApplicationRecorder:
        return _Recorder(self._copy)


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
            raise errors.Corrupt(self._path, cause) from error
        position = stored_event.id if isinstance(stored_event, Notification) else 0
        return Envelope(stream, version, record, position)


class _Recorder(ApplicationRecorder):
    """Reads from the working copy, and writes through it to the file."""

    def __init__(self, copy: WorkingCopy) -> None:
        self._copy = copy

    def insert_events(self, stored_events: Sequence[StoredEvent], **options: Any) -> Sequence[int]:
        rows = [
            (str(each.originator_id), each.originator_version, each.topic, each.state)
            for each in stored_events
        ]
        try:
            return self._copy.append(rows)
        except sqlite3.IntegrityError as error:
            raise IntegrityError(error) from error

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[Notification]:
        conditions = {
            "originator_id = ?": str(originator_id),
            "originator_version > ?": gt,
            "originator_version <= ?": lte,
        }
        order = "originator_version DESC" if desc else "originator_version"
        return self._select(conditions, order, limit)

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> list[Notification]:
        conditions = {
            "rowid >= ?" if inclusive_of_start else "rowid > ?": start,
            "rowid <= ?": stop,
            "topic IN (SELECT value FROM json_each(?))": json.dumps(topics) if topics else None,
        }
        return self._select(conditions, "rowid", limit)

    def max_notification_id(self) -> int | None:
        return self._copy.size() or None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> NoReturn:
        raise NotSupportedError("SQLite tells nobody of new rows")

    def _select(
        self, conditions: Mapping[str, int | str | None], order: str, limit: int | None
    ) -> list[Notification]:
        """A condition without a value is left out."""
        given = {clause: value for clause, value in conditions.items() if value is not None}
        where = " AND ".join(given) or "TRUE"
        query = f"SELECT *, rowid FROM stored_events WHERE {where} ORDER BY {order} LIMIT ?"
        values = *given.values(), -1 if limit is None else limit
        return [Notification(*row) for row in self._copy.connection.execute(query, values)]
