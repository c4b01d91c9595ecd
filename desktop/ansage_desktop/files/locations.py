"""Where campaigns live when the GM names no file."""

import os
from itertools import count
from pathlib import Path

from ansage import Campaign
from ansage.importing.script import create_example
from ansage.language import _
from ansage.store.file import SUFFIX
from ansage_desktop.preferences import DEFAULT_NAME, Preferences, data_folder, default_campaign


def where_left_off(preferences: Preferences) -> Path:
    return next(iter(still_there(preferences.recent[:1])), default_campaign())


def name_of(path: Path) -> str:
    """The file that Ansage named itself keeps its name in every language, and is shown in each."""
    is_default = path.name == DEFAULT_NAME and path.parent == data_folder()
    return _("My campaign") if is_default else path.stem


def still_there(names: list[str]) -> list[Path]:
    # Path.exists would raise for a folder that may no longer be read.
    return [Path(name) for name in names if os.path.exists(name)]  # noqa: PTH110


def opened(path: Path, *, writable: bool = True, create: bool = False) -> Campaign:
    """Reads the open fight alone. The rest is verified with the backup, or the first entry."""
    if create and path.parent == data_folder():
        path.parent.mkdir(parents=True, exist_ok=True)
    return Campaign(path, writable=writable, create=create, verify=False)


def example() -> Campaign:
    """Always a new file, since a GM may have gone on playing in the last one."""
    data_folder().mkdir(parents=True, exist_ok=True)
    return create_example(unused(data_folder() / (_("example") + SUFFIX)))


def unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists()) if path.exists() else path


def backup_folder() -> Path:
    return data_folder() / "backups"
