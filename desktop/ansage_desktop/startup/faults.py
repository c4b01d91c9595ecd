"""Whatever keeps the window from opening, or goes wrong in it, said where it will be seen.

An exception that nobody expected is written down and said calmly, and the fight goes on.
"""

import os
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
    from PySide6.QtWidgets import QApplication

    from ansage_desktop.context import Context

_LARGEST_LOG = 1_000_000

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-xkb1"
)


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
    from logging import Formatter, handlers, makeLogRecord

    path, raised = log_file(), (type(error), error, error.__traceback__)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        log = handlers.RotatingFileHandler(
            path, maxBytes=_LARGEST_LOG, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
        log.setFormatter(Formatter("%(asctime)s"))
        with closing(log):
            log.handle(makeLogRecord({"exc_info": raised}))
    return path


def guarded_application() -> "QApplication":
    """A sentence and status 1, where Qt would abort for want of a display or library."""
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise AnsageError(_library_missing(error)) from error

    def on_message(kind: QtMsgType, _context: object, _text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(_diagnosis(), file=sys.stderr, flush=True)
            # Qt aborts as soon as this returns, and no exception can pass through it.
            os._exit(1)

    earlier = qInstallMessageHandler(on_message)
    app = QApplication(["ansage", "-style", "fusion"])
    qInstallMessageHandler(earlier)
    return app


def _diagnosis() -> str:
    import ctypes

    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms/libqxcb.so")
    if os.environ.get("DISPLAY") and plugin.exists():
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            return _library_missing(error)
    return _(
        "Ansage found no display for its window. The subcommands, such as play, show and log, "
        "need none: see ansage --help."
    )


def _library_missing(error: Exception) -> str:
    return _(
        "Ansage cannot open its window, because a library of Qt's is missing ({cause}). On Debian "
        "or Ubuntu: sudo apt install {packages}. The subcommands work without: see ansage --help."
    ).format(cause=error, packages=DEBIAN_PACKAGES)


def complain(sentence: str, *, wanted_window: bool) -> None:
    if sys.stderr:
        print(sentence, file=sys.stderr, flush=True)
        # Started from the Finder or a menu, the stream leads to a log that nobody reads.
        if wanted_window and not sys.stderr.isatty() and "PySide6.QtWidgets" in sys.modules:
            _show_box(sentence)
    elif sys.platform == "win32":
        # `ansage-window` has no console, and Qt may be the very thing that failed.
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, sentence, "Ansage", 0)


def _show_box(sentence: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    if QApplication.instance() and QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Critical, "Ansage", sentence)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
