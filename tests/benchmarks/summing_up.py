"""Opening the summary of a fight, and that of a long campaign."""

import gc
import time
from itertools import pairwise
from statistics import median

from PySide6.QtCore import QEventLoop, Qt, QTimer

from ansage import Campaign
from ansage.rules.calls import Note
from ansage_desktop.main_window.window import MainWindow
from ansage_desktop.preferences import Preferences
from tests.benchmarks import fights
from tests.benchmarks.entering import CONTROL, PASSES, Seat, _raised
from tests.support.table import example

FIGHTS = 200


def measure(folder):
    evening = example("evening").history
    seat, steps, openings = Seat(folder / "summary.ansage", evening), [], []
    _raised(seat.window)
    for _pass in range(3 * PASSES):
        # After an entry, nothing of the last summary can be used again.
        seat.window.controller.enter(Note("Loot"))
        seat._press(Qt.Key.Key_R, CONTROL)
        seat._press(Qt.Key.Key_PageUp)
        steps += [seat._press(Qt.Key.Key_Left) for _step in range(20)]
        openings.append(seat.choose("summary"))
        assert seat.window.pages.current.summary
    yield "Summary of the evening's fight", median(openings), "replay step", median(steps), "ms", 3
    seat.window.close()
    waits = _waits(fights.write(folder / "summaries.ansage", [evening] * FIGHTS))
    whole = f"Summary of {FIGHTS} fights, ready in {sum(waits) / 1000:.1f} s"
    yield f"{whole}: longest wait for a key", max(waits), "felt as at once", 100, "ms", 1


def _waits(path):
    """The times between turns of the event loop, until the campaign's summary is painted."""
    window = MainWindow(Campaign(path), Preferences())
    _raised(window)
    screen, loop, clock, turns = window.pages.current, QEventLoop(), QTimer(), []

    def turn():
        turns.append(time.perf_counter() * 1000)
        if screen.summary and len(screen.summary.fights) == FIGHTS:
            QTimer.singleShot(50, loop.quit)

    # As the start does, so that the collector need not go through Qt's bindings.
    gc.freeze()
    clock.timeout.connect(turn)
    clock.start()
    turn()
    window.context.actions.trigger("campaign-summary")
    assert screen.progress.isVisible()
    loop.exec()
    clock.stop()
    gc.unfreeze()
    window.close()
    return [later - earlier for earlier, later in pairwise(turns)]
