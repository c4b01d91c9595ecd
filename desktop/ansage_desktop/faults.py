"""An exception that nobody expected: written down, said calmly, and the fight goes on."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ansage import AnsageError, explain
from ansage.language import _
from ansage_desktop.preferences import data_folder
from ansage_desktop.widgets.notice import Notice

_LARGEST_LOG = 1_000_000


def log_file() -> Path:
    return data_folder() / "faults.log"


def report(error: BaseException, notice: Notice) -> None:
    if isinstance(error, AnsageError):
        notice.say(explain(error), grave=True)
        return
    path = log_file()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(datetime.now().isoformat(timespec="seconds"), file=log)
            traceback.print_exception(error, file=log)
    text = _(
        "Something went wrong in Ansage. All that you entered is saved, and you can carry on. The "
        "details are in {path}."
    )
    notice.say(text.format(path=path), grave=True)
