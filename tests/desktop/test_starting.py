"""Starting where no window can open, or with no console. Qt would abort, so these are processes."""

import ctypes
import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from ansage_desktop.main import main
from ansage_desktop.preferences import data_folder
from ansage_desktop.startup.faults import DEBIAN_PACKAGES
from tests.support.command_line import ANSAGE, as_json

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and LD_LIBRARY_PATH")

DEAD_DISPLAY = ":4711"


@pytest.fixture(autouse=True)
def _no_screen(monkeypatch, tmp_path):
    for variable in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(variable, raising=False)
    # Wayland looks here for a socket even when none is named.
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def spoil(monkeypatch, tmp_path_factory):
    """The loader stops at the first file of a library's name, even at an empty one."""

    def spoil(library):
        folder = tmp_path_factory.mktemp("libraries")
        (folder / library).touch()
        monkeypatch.setenv("LD_LIBRARY_PATH", str(folder), prepend=os.pathsep)

    return spoil


def refusal(*arguments):
    ran = subprocess.run([*ANSAGE, *arguments], capture_output=True, encoding="utf-8")
    assert (ran.returncode, ran.stdout) == (1, ""), ran.stderr
    assert not data_folder().exists()
    assert not list(Path().iterdir())
    (line,) = ran.stderr.splitlines()
    assert "ansage --help" in line
    return line


@on_linux
@pytest.mark.parametrize("arguments", [(), ("--example",), ("new.ansage",)])
def test_without_a_display_it_points_to_the_subcommands(arguments):
    assert "no display" in refusal(*arguments)


@on_linux
def test_a_display_on_which_nothing_runs_is_no_display(monkeypatch):
    monkeypatch.setenv("DISPLAY", DEAD_DISPLAY)
    assert "no display" in refusal()


@on_linux
@pytest.mark.parametrize(
    ("library", "package"),
    [
        pytest.param("libglib-2.0.so.0", "libglib2.0-0", id="importing QtCore"),
        pytest.param("libEGL.so.1", "libegl1", id="importing QtWidgets"),
        pytest.param("libxcb-cursor.so.0", "libxcb-cursor0", id="loading the xcb plugin"),
    ],
)
def test_a_missing_library_is_named_with_what_to_install(library, package, spoil, monkeypatch):
    monkeypatch.setenv("DISPLAY", DEAD_DISPLAY)
    spoil(library)
    cause, remedy = refusal("--example").split("apt install")
    assert library in cause
    assert package in remedy.split()


@on_linux
def test_the_subcommands_work_without_qt(spoil):
    spoil("libglib-2.0.so.0")
    subprocess.run([*ANSAGE, "play", "new.ansage", "-"], input=b"fight Ambush\n", check=True)
    shown = subprocess.check_output([*ANSAGE, "show", "new.ansage"], encoding="utf-8")
    assert "Ambush" in shown


@pytest.mark.parametrize("file", [".ci/run", "docs/installing.md"])
def test_the_same_packages_are_named_everywhere(file, pytestconfig):
    words = (pytestconfig.rootpath / file).read_text(encoding="utf-8").split()
    assert not set(DEBIAN_PACKAGES.split()) - set(words)


def without_console(*arguments, platform=sys.platform):
    """As `ansage-window` runs on Windows."""
    with pytest.MonkeyPatch.context() as patch:
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        patch.setattr(sys, "platform", platform)
        return main(arguments)


def test_a_subcommand_needs_no_console():
    Path("lines.fight").write_text("fight Ambush\n", encoding="utf-8")
    assert without_console("play", "new.ansage", "lines.fight") == 0
    assert "Ambush" in str(as_json("show", "new.ansage"))


def test_without_a_console_windows_shows_the_reason_in_a_box(monkeypatch):
    windll = Mock()
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr("ansage_desktop.preferences.data_folder", Path)
    assert without_console("show", "absent.ansage", platform="win32") == 1
    _owner, text, _title, _style = windll.user32.MessageBoxW.call_args.args
    assert "absent.ansage" in text


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch, capsys):
    monkeypatch.setattr("ansage_desktop.main.sys", system := SimpleNamespace(**vars(sys)))
    with Path("out").open("w") as out:
        system.platform = "win32"
        system.stdout = Mock(fileno=out.fileno, flush=Mock(side_effect=OSError(errno.EINVAL, "")))
        assert main(["--version"]) == 1
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("part", ["preferences.load", "startup.faults.guarded_application"])
def test_a_fault_during_the_start_is_shown_and_written_down(part, monkeypatch):
    monkeypatch.setattr(ctypes, "windll", windll := Mock(), raising=False)
    monkeypatch.setattr("ansage_desktop.startup.launch.gc", Mock())
    monkeypatch.setattr("ansage_desktop.startup.faults.data_folder", Path)
    monkeypatch.setattr("ansage_desktop.preferences.data_folder", Path)
    monkeypatch.setattr(f"ansage_desktop.{part}", lambda: 1 / 0)
    assert without_console(platform="win32") == 1
    text = windll.user32.MessageBoxW.call_args.args[1]
    assert text == "Ansage could not start (ZeroDivisionError). The details are in faults.log."
    assert "1 / 0" in Path("faults.log").read_text("utf-8")


def started(setup, monkeypatch):
    """Prints the window's notice, or the text of a box, in place of waiting for the GM."""
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    script = f"""if True:
        from PySide6.QtCore import QObject
        from PySide6.QtWidgets import QApplication, QMessageBox
        from ansage_desktop.main import main
        from ansage_desktop.main_window.window import MainWindow
        QMessageBox.exec = lambda box: print(box.text())
        QApplication.exec = lambda app: [
            print(each.context.alert.message)
            for each in app.topLevelWidgets() if isinstance(each, MainWindow)
        ]
        {setup}
        main([])
    """
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout


def test_started_from_a_menu_a_fault_is_shown_in_a_box(monkeypatch):
    setup = "MainWindow.present = lambda _: 1 / 0; QApplication.platformName = lambda: 'cocoa'"
    assert "could not start (ZeroDivisionError)" in started(setup, monkeypatch)


def test_a_fault_that_qt_passes_over_during_the_start_is_not_lost(monkeypatch):
    setup = (
        "source = QObject(); source.objectNameChanged.connect(lambda: 1 / 0); "
        "MainWindow.present = lambda _: source.setObjectName('new')"
    )
    assert "Something went wrong" in started(setup, monkeypatch)
    assert "ZeroDivisionError" in (data_folder() / "faults.log").read_text("utf-8")
