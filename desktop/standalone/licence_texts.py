"""The licences of what a stand-alone Ansage is made of, as one text."""

import json
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

import ansage_resources

_NAMES = ("LICEN", "COPYING", "NOTICE")
# Qt's wheels bring no licence text.
_QT = """\
Ansage uses Qt and Qt for Python {version}, copyright The Qt Company Ltd. and other contributors,
under the GNU Lesser General Public License, version 3. It follows, with the General Public License
to which it refers. The libraries are unchanged and are separate files, which you may replace.
Their source: https://download.qt.io/official_releases/
Other people's code within Qt: https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def licence_texts() -> str:
    parts = [*_qt(), *_python(), *_packages()]
    parts.append(("Inter", _read(ansage_resources.path("fonts", "LICENSE.txt"))))
    return "\n\n".join(f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{text}" for name, text in parts)


def _qt() -> Iterator[tuple[str, str]]:
    texts = (Path(__file__).with_name("qt-licences") / f"{n}-3.0.txt" for n in ("LGPL", "GPL"))
    notice = _QT.format(version=distribution("PySide6-Essentials").version)
    yield "Qt, PySide6 and Shiboken", "\n".join([notice, *map(_read, texts)])


def _python() -> Iterator[tuple[str, str]]:
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    found = [file for folder in folders for file in folder.glob("LICENSE*.txt")]
    if not found:
        raise SystemExit(f"Python's licence is in neither {folders[0]} nor {folders[1]}.")
    yield "Python", _read(found[0])
    # In python.org's build that text covers OpenSSL and the like. conda has a package for each.
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        files = (each for each in sorted(folder.rglob("*")) if each.is_file())
        texts = [_read(file) for file in files if file.suffix.lower() not in (".docx", ".rtf")]
        yield f"{package['name']}, with Python", "\n".join(texts) or package.get("license", "")


def _packages() -> Iterator[tuple[str, str]]:
    # PyInstaller's own code starts the program.
    packages = {each.name: each for each in (*_needed_by("ansage"), distribution("pyinstaller"))}
    for name, package in sorted(packages.items()):
        if name.lower().startswith(("pyside6", "shiboken6")):
            continue
        files = [file for file in package.files or () if file.name.upper().startswith(_NAMES)]
        if not files:
            raise SystemExit(f"{name} brings no licence text.")
        texts = (_read(Path(file.locate())) for file in files)
        yield f"{name} {package.version}", "\n".join(texts)


def _needed_by(name: str) -> Iterator[Distribution]:
    for requirement in map(Requirement, distribution(name).requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield distribution(requirement.name)
            yield from _needed_by(requirement.name)


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
