"""PyInstaller's recipe for dist/Ansage, which runs without Python, and on macOS dist/Ansage.app."""

import shutil
import sys
from importlib.metadata import version
from pathlib import Path
from runpy import run_path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import ansage_desktop
import ansage_resources
from ansage.language import LANGUAGES
from ansage.store.file import SUFFIX

HERE, WORK, FOLDER = (
    Path(CONF["specpath"]),
    Path(CONF["workpath"]),
    Path(CONF["distpath"], "Ansage"),
)
DRAWING = ansage_resources.path("icons", "ansage.svg")
CAMPAIGN_TYPE = "app.ansage.campaign"
INFO_PLIST = {
    # PyInstaller would start the first program that it finds.
    "CFBundleExecutable": "ansage-window",
    "CFBundleLocalizations": list(LANGUAGES),
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Ansage campaign",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [CAMPAIGN_TYPE],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": CAMPAIGN_TYPE,
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {"public.filename-extension": [SUFFIX.removeprefix(".")]},
        }
    ],
}


def icon(name: str, size: int) -> str:
    drawing = QImageReader(str(DRAWING))
    drawing.setScaledSize(QSize(size, size))
    if not drawing.read().save(str(WORK / name)):
        raise SystemExit(f"Cannot write {WORK / name}")
    return str(WORK / name)


def is_used(file: str) -> bool:
    """Qt brings its texts in some forty languages, and 20 MB of OpenGL for Windows."""
    # The second notes where the builder's checkout lies.
    if file.endswith(("opengl32sw.dll", "direct_url.json")):
        return False
    return not file.endswith(".qm") or Path(file).stem in {f"qtbase_{code}" for code in LANGUAGES}


licences = WORK / "Licences.txt"
licences.write_text(run_path(str(HERE / "licence_texts.py"))["licence_texts"](), encoding="utf-8")
found = Analysis(
    [str(Path(ansage_desktop.__file__).with_name("__main__.py"))],
    # The metadata is for --version.
    datas=collect_data_files("ansage_resources") + copy_metadata("ansage"),
    # The library names its default in a string.
    hiddenimports=["eventsourcing.popo"],
    excludes=["PySide6.QtNetwork", "setuptools", "tkinter"],
)
modules = PYZ(found.pure)
look = {"icon": icon("ansage.ico", 256)} if sys.platform == "win32" else {}
# The same two commands as an installation has. The second opens no console. It comes last, since
# an .app takes after the last one, and with a console would have no Dock icon and no menu.
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, **look)
    for name, console in (("ansage", True), ("ansage-window", False))
]
files = [row for row in (*found.binaries, *found.datas) if is_used(row[0])]
folder = COLLECT(*programs, files, name=FOLDER.name)
shutil.copy(licences, FOLDER)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(licences.name, str(licences), "DATA")],
        name="Ansage.app",
        icon=icon("ansage.icns", 1024),
        bundle_identifier="app.ansage",
        version=version("ansage"),
        info_plist=INFO_PLIST,
    )
elif sys.platform == "linux":
    for file in (DRAWING, *(HERE / "linux").iterdir()):
        shutil.copy(file, FOLDER)
