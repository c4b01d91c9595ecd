"""PyInstaller's recipe for dist/Ansage, a folder that runs without Python."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import ansage_desktop
import ansage_resources
from ansage.language import LANGUAGES


def windows_icon() -> str:
    drawing = QImageReader(str(ansage_resources.path("icons", "ansage.svg")))
    drawing.setScaledSize(QSize(256, 256))
    icon = str(Path(CONF["workpath"], "ansage.ico"))
    if not drawing.read().save(icon):
        raise SystemExit(f"Cannot write {icon}")
    return icon


def is_used(file: str) -> bool:
    """Qt brings its texts in some forty languages."""
    return not file.endswith(".qm") or Path(file).stem in {f"qtbase_{code}" for code in LANGUAGES}


found = Analysis(
    [str(Path(ansage_desktop.__file__).with_name("__main__.py"))],
    # The metadata is for --version.
    datas=collect_data_files("ansage_resources") + copy_metadata("ansage"),
    excludes=["PySide6.QtNetwork", "tkinter"],
)
modules = PYZ(found.pure)
icon = windows_icon() if sys.platform == "win32" else None
# The same two commands as an installation has. On Windows the second opens no console.
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("ansage", True), ("ansage-window", False))
]
COLLECT(*programs, found.binaries, [row for row in found.datas if is_used(row[0])], name="Ansage")
