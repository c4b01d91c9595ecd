"""The recipe for a stand-alone Ansage, with stand-ins for PyInstaller, which takes minutes."""

import plistlib
import runpy
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from PySide6.QtGui import QImage

STANDALONE = Path(__file__).parents[2] / "desktop" / "standalone"
MODULES = "building.api", "building.build_main", "building.osx", "config", "utils.hooks"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell")


@pytest.fixture
def build(qapp, tmp_path, monkeypatch):
    def built(platform):
        (tmp_path / "Ansage").mkdir()
        tool = MagicMock(CONF={"specpath": STANDALONE, "workpath": tmp_path, "distpath": tmp_path})
        real = metadata.distribution
        with monkeypatch.context() as patch:
            for name in MODULES:
                patch.setitem(sys.modules, f"PyInstaller.{name}", tool)
            patch.setattr(
                metadata, "distribution", lambda n: real(n.replace("pyinstaller", "pytest"))
            )
            patch.setattr(sys, "platform", platform)
            runpy.run_path(str(STANDALONE / "ansage.spec"))
        return tool

    return built


def test_the_licences_of_all_parts_come_along(build, tmp_path):
    build(sys.platform)
    text = (tmp_path / "Ansage" / "Licences.txt").read_text("utf-8").lower()
    licences = "gnu lesser general", "python software foundation", "sil open font"
    for part in (*licences, "\neventsourcing ", "\nmsgspec ", "\nmarkupsafe "):
        assert part in text
    assert "hypothesis" not in text


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX paths for Python's library")
def test_a_mac_gets_an_app_that_opens_campaigns(build):
    tool = build("darwin")
    bundle, window = tool.BUNDLE.call_args.kwargs, tool.EXE.call_args.kwargs
    info = plistlib.loads(plistlib.dumps(bundle["info_plist"]))
    assert (info["CFBundleExecutable"], window["console"]) == (window["name"], False)
    [document], [declared] = info["CFBundleDocumentTypes"], info["UTExportedTypeDeclarations"]
    assert document["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": ["ansage"]}
    assert Path(bundle["icon"]).read_bytes().startswith(b"icns")
    assert QImage(bundle["icon"]).width() == 1024


@on_linux
def test_linux_gets_a_menu_entry_and_can_take_it_back(build, tmp_path):
    build("linux")
    folder = shutil.move(tmp_path / "Ansage", tmp_path / "my $ games")
    subprocess.run([folder / "add-to-menu"], check=True)
    entry = Path.home() / "applications" / "ansage.desktop"
    icon = Path.home() / "icons" / "hicolor" / "scalable" / "apps" / "ansage.svg"
    [command] = (line for line in entry.read_text("utf-8").splitlines() if line.startswith("Exec"))
    assert command == rf'Exec="{tmp_path}/my \\$ games/ansage-window" %f'
    assert icon.exists()
    subprocess.run([folder / "add-to-menu", "--remove"], check=True)
    assert not entry.exists()
    assert not icon.exists()
