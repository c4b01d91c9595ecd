"""An exception that nobody expected: written down, said calmly, and the fight goes on."""

import sys
from contextlib import closing, suppress
from pathlib import Path

from ansage import AnsageError, explain
from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls.notice import Notice
from ansage_desktop.preferences import data_folder

_LARGEST_LOG = 1_000_000


def log_file() -> Path:
    return data_folder() / "faults.log"


def catch(context: Context) -> None:
    sys.excepthook = lambda _kind, error, _traceback: _report(error, context.alert)


def _report(error: BaseException, notice: Notice) -> None:
    if isinstance(error, AnsageError):
        notice.warn(explain(error))
        return
    path = log_file()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _write_down(error, path)
    text = _(
        "Something went wrong in Ansage. All that you entered is saved, and you can carry on. The "
        "details are in {path}."
    )
    notice.warn(text.format(path=path))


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
