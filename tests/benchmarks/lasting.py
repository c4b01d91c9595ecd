"""A campaign of 500 fights beside one of a single fight, by processor time."""

import resource
import time
from statistics import median

from PySide6.QtWidgets import QApplication

from ansage import Campaign
from ansage_desktop.main_window.window import MainWindow
from ansage_desktop.preferences import Preferences
from tests.benchmarks import fights, starting
from tests.support.gm import GM
from tests.support.table import example

RUNS = 9
MEASURES = (("Start", 1.2), ("Party page", 1.2), ("List of fights", 3))


def measure(folder):
    evening = example("evening").history
    paths = [fights.write(folder / f"{count}.ansage", [evening] * count) for count in (500, 1)]
    # In turns, and the first only warms up.
    runs = [[_sample(path) for path in paths] for _run in range(RUNS + 1)][1:]
    for index, (name, most) in enumerate(MEASURES):
        many, one = (median(run[side][index] for run in runs) * 1000 for side in (0, 1))
        yield f"{name} with 500 fights, CPU", many, "one fight", one, "ms", most


def _sample(path):
    before = _time_of_children()
    starting._start([path])
    return _time_of_children() - before, _opening(path, "Ctrl+B"), _opening(path, "Ctrl+J")


def _time_of_children():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _opening(path, key):
    """From the key to the painted window, as the first thing after the start."""
    window = MainWindow(Campaign(path, verify=False), Preferences())
    window.show()
    gm = GM(window)
    while not window.isActiveWindow():
        gm.wait()
    began = time.thread_time()
    gm.press(key)
    while not gm.overlay.windowHandle().isExposed():
        QApplication.processEvents()
    gm.overlay.repaint()
    took = time.thread_time() - began
    gm.press("Esc")
    window.close()
    window.deleteLater()
    return took
