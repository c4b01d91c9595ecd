"""What is remembered between starts. None of it is part of a campaign."""

import json
import locale
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from ansage.language import LANGUAGES
from ansage.store.file import SUFFIX, whole

MOST_RECENT = 8


@dataclass
class Preferences:
    language: str = ""
    """Empty to follow the system, like `theme`."""
    theme: str = ""
    text_size: int = 100
    recent: list[str] = field(default_factory=list)
    geometry: str = ""
    splitter: str = ""

    def remember(self, campaign: Path) -> None:
        others = [each for each in self.recent if each != str(campaign)]
        self.recent = [str(campaign), *others][:MOST_RECENT]
        self.save()

    def save(self) -> None:
        # A preference that cannot be kept must not get in the way of a fight.
        with suppress(OSError), whole(_file()) as draft:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")


def load() -> Preferences:
    """Whatever is missing or unreadable has its default."""
    loaded = Preferences()
    with suppress(OSError, ValueError, AttributeError):
        for name, value in json.loads(_file().read_bytes()).items():
            if type(value) is type(vars(loaded).get(name, NotImplemented)):
                setattr(loaded, name, value)
    if loaded.language not in LANGUAGES:
        loaded.language = ""
    return loaded


def data_folder() -> Path:
    return user_data_path("Ansage", appauthor=False)


def default_campaign() -> Path:
    return data_folder() / f"campaign{SUFFIX}"


def system_language() -> str:
    """In gettext's order of variables. Windows sets none of them and names its locale in words."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    codes = (locale.normalize(each.split("_")[0]).split("_")[0] for each in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def _file() -> Path:
    return data_folder() / "preferences.json"
