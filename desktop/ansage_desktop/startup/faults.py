"""An exception that nobody expected: written down, said calmly, and the fight goes on."""

import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ansage import AnsageError, explain
from ansage.errors import printable
from ansage.language import _
from ansage_desktop.preferences import data_folder

# Qt may be the very thing that failed.
if TYPE_CHECKING:
    from ansage_desktop.context import Context

_LARGEST_LOG = 1_000_000


def log_file() -> Path:
    return data_folder() / "faults.log"


def collect() -> list[str]:
    """What to say once there is a window. Qt carries on after an exception in a slot."""
    sentences: list[str] = []
    sys.excepthook = lambda _kind, error, _traceback: sentences.append(_report(error))
    return sentences


def catch(context: "Context", earlier: Iterable[str] = ()) -> None:
    sys.excepthook = lambda _kind, error, _traceback: context.alert.warn(_report(error))
    for sentence in earlier:
        context.alert.warn(sentence)


def report_failed_start(error: Exception) -> str:
    text = _("Ansage could not start ({cause}). The details are in {path}.")
    return printable(text.format(cause=type(error).__name__, path=_logged(error)))


def _report(error: BaseException) -> str:
    if isinstance(error, AnsageError):
        return explain(error)
    text = _(
        "Something went wrong in Ansage. All that you entered is saved, and you can carry on. The "
        "details are in {path}."
    )
    return text.format(path=_logged(error))


def _logged(error: BaseException) -> Path:
    path = log_file()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _write_down(error, path)
    return path


def _write_down(error: BaseException, path: Path) -> None:
    from logging import Formatter, Logger, handlers

    log = handlers.RotatingFileHandler(
        path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8", errors="backslashreplace"
    )
    log.setFormatter(Formatter("%(asctime)s"))
    logger = Logger("faults")
    logger.addHandler(log)
    with closing(log):
        logger.error("", exc_info=error)
