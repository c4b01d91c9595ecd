"""Why Ansage ends, said where it will be seen."""

import sys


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
