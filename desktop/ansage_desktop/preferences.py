"""What is remembered between starts. None of it is part of a campaign."""

import json
import os
import re
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from ansage.language import LANGUAGES
from ansage.store.file import SUFFIX
from ansage.store.system import replacing

MOST_RECENT = 8
DEFAULT_NAME = f"campaign{SUFFIX}"


@dataclass
class Preferences:
    language: str = ""
    """Empty to follow the system, like `theme`."""
    theme: str = ""
    text_size: int = 0
    """In percent, or 0 to suit whichever screen the window is on."""
    recent: list[str] = field(default_factory=list)
    geometry: str = ""
    splitter: str = ""

    def remember(self, campaign: Path) -> None:
        if self.recent[:1] == [str(campaign)]:
            return
        others = [each for each in self.recent if each != str(campaign)]
        self.recent = [str(campaign), *others][:MOST_RECENT]
        self.save()

    def save(self) -> None:
        # A preference that cannot be kept must not get in the way of a fight.
        with suppress(OSError), replacing(_file()) as draft:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")


def load() -> Preferences:
    """Whatever is missing or unreadable has its default."""
    loaded = Preferences()
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        for name, value in json.loads(_file().read_bytes()).items():
            if type(value) is type(vars(loaded).get(name, NotImplemented)):
                setattr(loaded, name, value)
    if loaded.language not in LANGUAGES:
        loaded.language = ""
    loaded.recent = [each for each in loaded.recent if isinstance(each, str)]
    if not (loaded.geometry + loaded.splitter).isascii():
        loaded.geometry = loaded.splitter = ""
    return loaded


def data_folder() -> Path:
    return user_data_path("Ansage", appauthor=False)


def default_campaign() -> Path:
    return data_folder() / DEFAULT_NAME


def system_language() -> str:
    """The first wish that Ansage can meet, in gettext's order of variables."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    named = next(filter(None, variables), None)
    wishes = named.split(":") if named else _display_languages()
    codes = (re.split(r"[-_.@]", each)[0].lower() for each in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


def _display_languages() -> list[str]:
    """Windows and the Finder set no variable, and Python's `locale` knows only their formats."""
    if sys.platform in ("win32", "darwin"):
        with suppress(ImportError):
            from PySide6.QtCore import QLocale

            return QLocale.system().uiLanguages()
    return []


def _file() -> Path:
    return data_folder() / "preferences.json"
