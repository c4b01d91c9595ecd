"""What is remembered between starts, and which language the system asks for."""

import json
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from ansage_desktop import preferences
from ansage_desktop.preferences import Preferences, data_folder, load, system_language


def stored(content):
    data_folder().mkdir(parents=True)
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    (data_folder() / "preferences.json").write_bytes(raw)
    return load()


def test_they_survive_a_restart():
    chosen = Preferences("de", "light", 150, ["Größe.ansage"], "AAAA", "BBBB")
    chosen.save()
    assert load() == chosen


def test_reading_them_creates_nothing():
    assert load() == Preferences()
    assert not data_folder().exists()


@pytest.mark.parametrize(
    "content",
    [b"", b'{"language": "de', b"\xff\x00\xfe", b"[1]", b"null", b"[" * 100_000],
    ids=["empty", "cut off", "no text", "a list", "null", "bottomless"],
)
def test_a_damaged_file_gives_the_defaults_and_is_replaced(content):
    assert stored(content) == Preferences()
    Preferences(theme="dark").save()
    assert load().theme == "dark"


@pytest.mark.parametrize(
    "wrong",
    [
        {"language": ["de"]},
        {"language": "tlh"},
        {"text_size": "150"},
        {"text_size": True},
        {"text_size": None},
        {"recent": "a.ansage"},
        {"recent": [3, None, ["a.ansage"]]},
        {"geometry": "\ud800"},
        {"splitter": "\ud800"},
        {"save": "no preference"},
    ],
    ids=ascii,
)
def test_a_wrong_value_has_its_default_and_the_others_stay(wrong):
    assert vars(stored({**wrong, "theme": "dark"})) == vars(Preferences(theme="dark"))


def test_they_last_for_the_evening_where_they_cannot_be_saved():
    data_folder().parent.mkdir(parents=True, exist_ok=True)
    data_folder().touch()
    chosen = load()
    chosen.remember(Path("a.ansage"))
    assert chosen.recent == ["a.ansage"]


def test_recent_campaigns_are_few_unique_and_newest_first():
    chosen = Preferences()
    for name in "abcdefghijg":
        chosen.remember(Path(name))
    assert load().recent == list("gjihfedc")


@pytest.fixture
def unset(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.usefixtures("unset")
@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro"}, "de"),
        ({"LANG": "C"}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANGUAGE": "fr:de"}, "de"),
        ({"LANGUAGE": "en_GB:de"}, "en"),
        ({"LANGUAGE": "de", "LANG": "en_US.UTF-8"}, "de"),
        ({"LANGUAGE": "", "LANG": "de_CH.UTF-8"}, "de"),
        ({"LC_ALL": "C", "LANG": "de_DE.UTF-8"}, "en"),
        ({"LC_MESSAGES": "de_DE.UTF-8", "LANG": "en_US.UTF-8"}, "de"),
    ],
    ids=str,
)
def test_the_language_follows_the_variables(variables, code, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == code


@pytest.mark.usefixtures("unset")
@pytest.mark.parametrize(("platform", "code"), [("win32", "de"), ("darwin", "de"), ("linux", "en")])
def test_with_no_variable_windows_and_macos_are_asked(platform, code, monkeypatch):
    locale = Mock()
    locale.system().uiLanguages.return_value = ["fr-CH", "de-Latn-CH", "en-US"]
    monkeypatch.setattr("PySide6.QtCore.QLocale", locale)
    monkeypatch.setattr(preferences, "sys", Mock(platform=platform))
    assert system_language() == code


@pytest.mark.usefixtures("unset")
def test_without_qt_to_ask_it_is_english(monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtCore", None)
    monkeypatch.setattr(preferences, "sys", Mock(platform="win32"))
    assert system_language() == "en"
