"""Run by the Python of a fresh installation: Ansage works there, in German, with all it ships."""

import os
import subprocess
import sys
from importlib.metadata import entry_points, version
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMainWindow

import ansage_resources

CHECKOUT = Path(__file__).resolve().parent.parent


def files_in(folder: Path) -> set[Path]:
    files = (each for each in folder.rglob("*") if each.is_file() and each.suffix != ".pyc")
    return {each.relative_to(folder) for each in files}


def ansage(*arguments: str | Path) -> str:
    command = [Path(sys.executable).with_name("ansage"), *arguments]
    return subprocess.check_output(command, encoding="utf-8")


def prove_files() -> None:
    installed = ansage_resources.path()
    assert installed.is_relative_to(sys.prefix), installed
    missing = files_in(CHECKOUT / "resources" / "ansage_resources") - files_in(installed)
    assert not missing, missing


def prove_subcommands(home: Path) -> None:
    campaign, page = home / "proof.ansage", home / "proof.html"
    assert ansage("--version") == f"Ansage {version('ansage')}\n"
    ansage("play", campaign, ansage_resources.path("examples", "de", "book.fight"))
    assert "Runde" in ansage("show", campaign)
    ansage("export", campaign, page)
    assert 'lang="de"' in page.read_text(encoding="utf-8")
    assert ansage("roster", campaign, CHECKOUT / "tests" / "fixtures" / "rosters" / "party.xlsx")


def prove_window(home: Path) -> None:
    run_loop = QApplication.exec

    def run_briefly(app: QApplication) -> int:
        QTimer.singleShot(0, lambda: app.exit(0))
        status = run_loop()
        # Ansage's own hook would turn a failure below into a calm notice.
        sys.excepthook = sys.__excepthook__
        (window,) = (each for each in app.topLevelWidgets() if isinstance(each, QMainWindow))
        assert window.windowHandle().isExposed()
        assert app.desktopFileName() == "ansage"
        assert not window.grab().isNull()
        assert "Beispiel" in window.windowTitle().title(), window.windowTitle()
        assert "Hilfe" in [menu.text().replace("&", "") for menu in window.menuBar().actions()]
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        assert buttons.buttons()[0].text().replace("&", "") == "Abbrechen"
        assert all("Inter" in QFontDatabase.applicationFontFamilies(font) for font in (0, 1))
        assert window.windowIcon().pixmap(32).toImage().pixelColor(16, 16).alpha()
        window.close()
        return status

    (script,) = entry_points(group="gui_scripts", name="ansage-window")
    with patch.object(QApplication, "exec", run_briefly):
        assert script.load()(["--example"]) == 0
    faults = home / "Ansage" / "faults.log"
    assert not faults.exists(), faults.read_text(encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ.update(XDG_DATA_HOME=folder, LANGUAGE="de", QT_QPA_PLATFORM="offscreen")
        prove_files()
        prove_subcommands(Path(folder))
        prove_window(Path(folder))
    print("The installed wheel runs in German, with its subcommands and its window.")
