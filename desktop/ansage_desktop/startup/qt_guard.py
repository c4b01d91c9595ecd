"""A sentence and status 1, where Qt would abort the process for want of a display or library."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ansage import AnsageError
from ansage.language import _

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-xkb1"
)


def application() -> "QApplication":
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
