"""From the command line to a window on the fight."""

import gc
import signal
from contextlib import suppress
from pathlib import Path

from ansage import AnsageError, Campaign
from ansage_desktop import qt_guard
from ansage_desktop.campaign import locations
from ansage_desktop.preferences import Preferences, default_campaign


def run_window(path: Path | None, preferences: Preferences, *, example: bool) -> int:
    # Starting makes many objects and no garbage, so the collector would only cost time.
    gc.disable()
    app = qt_guard.application()
    from ansage_desktop.main_window import GmWindow

    app.setApplicationName("Ansage")
    wanted = path or locations.where_left_off(preferences)
    trouble: AnsageError | None = None
    try:
        campaign = locations.example() if example else locations.opened(wanted, create=True)
    except AnsageError as error:
        campaign, trouble = _instead_of(wanted), error
    window = GmWindow(campaign, preferences)
    window.present()
    window.files.announce(trouble)
    window.catch_faults()
    # Every entry is saved already, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()
    gc.enable()
    return app.exec()


def _instead_of(path: Path) -> Campaign:
    """Something to show beside the message: the file read-only, or else another campaign."""
    with suppress(AnsageError):
        return locations.opened(path, writable=False)
    with suppress(AnsageError):
        return locations.opened(default_campaign(), create=True)
    return locations.opened(locations.unused(default_campaign()), create=True)
