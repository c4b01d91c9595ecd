"""Opens the campaign and the window, and runs until the GM quits."""

import gc
import signal
import sys
from contextlib import suppress
from pathlib import Path

from ansage import AnsageError, Campaign
from ansage_desktop.files import locations
from ansage_desktop.preferences import Preferences, default_campaign
from ansage_desktop.startup import faults


def run_window(path: Path | None, preferences: Preferences, *, example: bool) -> int:
    # Starting makes many objects and no garbage, so the collector would only cost time.
    gc.disable()
    app = faults.guarded_application()
    early_faults = faults.collect()
    from ansage_desktop.main_window.window import MainWindow

    app.setApplicationName("Ansage")
    # Wayland takes the icon from the menu entry of this name, and none from the window.
    app.setDesktopFileName("ansage")
    wanted = path or locations.where_left_off(preferences)
    problem: AnsageError | None = None
    try:
        campaign = locations.example() if example else locations.opened(wanted, create=True)
    except AnsageError as error:
        campaign, problem = _instead_of(wanted), error
    window = MainWindow(campaign, preferences)
    if sys.platform == "darwin":
        from ansage_desktop.startup import macos

        macos.adapt(app, window, window.files.open)
    window.present()
    window.files.report_opening(problem)
    faults.catch(window.context, early_faults)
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
