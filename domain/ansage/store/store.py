"""Reading and appending the streams of one campaign file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from eventsourcing.persistence import Notification

from ansage.language import _
from ansage.store import errors, file, streams
from ansage.store.application import CampaignApplication, Envelope
from ansage.store.errors import reported
from ansage.store.streams import Stored
from ansage.store.system import writer_lock
from ansage.store.working_copy import WorkingCopy

Batch: TypeAlias = tuple[str, int, Sequence[Stored]]
"""A stream, the version at which it was loaded, and the records to append."""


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
        self._staged: list[Envelope] = []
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
        """The position of the last record."""
        with self._reading():
            return self._app.recorder.max_notification_id() or 0

    def read(self, stream: str) -> list[Envelope]:
        with self._reading():
            found = [each for each in self._app.events.get(stream) if isinstance(each, Envelope)]
        found += (each for each in self._staged if each.originator_id == stream)
        for version, envelope in enumerate(found, 1):
            if envelope.originator_version != version:
                raise errors.gap(self.path, stream, version)
        return found

    def read_checked(self, stream: str) -> list[Envelope]:
        found = self.read(stream)
        streams.check(self.path, stream, [each.record for each in found])
        return found

    def log(self, start: int, stop: int) -> list[Envelope]:
        """A section of the notification log, which numbers all records in the order written."""
        decoded = map(self._app.mapper.to_domain_event, self._notifications(start, stop))
        return [each for each in decoded if isinstance(each, Envelope)]

    def log_after(self, position: int) -> Iterator[tuple[str, int, int]]:
        """Stream, version and position of each later record, without decoding any."""
        for each in self._notifications(position + 1, self.size()):
            yield str(each.originator_id), each.originator_version, each.id

    def stage(self, records: Mapping[str, Sequence[Stored]]) -> None:
        """These are read as if they were stored, and are saved ahead of whatever is first."""
        self._staged = []
        self._staged = self._enveloped((s, len(self.read(s)), new) for s, new in records.items())

    def check_pages(self) -> None:
        with self._reading():
            self._copy.check_pages()

    def append(self, batches: Iterable[Batch]) -> list[Envelope]:
        """All in one transaction, which is on the disk when this returns.

        The library refuses a stream that has grown since it was loaded.
        """
        if not self.writable:
            raise errors.NotSaved(self.path, _("the campaign is open read-only"))
        if self.before_first_write:
            self.before_first_write(self)
            self.before_first_write = None
        envelopes = self._enveloped(batches)
        with reported(self.path, errors.NotSaved):
            self._copy.check_file()
            self._app.save(*self._staged, *envelopes)
        self._staged = []
        return envelopes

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

    def _notifications(self, start: int, stop: int) -> Sequence[Notification]:
        if start > stop:
            return ()
        with self._reading():
            return self._app.recorder.select_notifications(start, stop - start + 1, stop)

    def _enveloped(self, batches: Iterable[Batch]) -> list[Envelope]:
        found: list[Envelope] = []
        first = self.size() + len(self._staged) + 1
        for stream, loaded, records in batches:
            for version, record in enumerate(records, loaded + 1):
                found.append(Envelope(stream, version, record, first + len(found)))
        return found
