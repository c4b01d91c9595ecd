"""A campaign of 500 fights beside one of a single fight, by processor time."""

import time
from statistics import median

from ansage import Campaign
from ansage_desktop.main_window.window import MainWindow
from ansage_desktop.preferences import Preferences
from tests.benchmarks import fights
from tests.support.gm import GM
from tests.support.table import example

RUNS = 9
MEASURES = (("Party page", 1.2), ("List of fights", None))


def measure(folder):
    evening = example("evening").history
    paths = [fights.write(folder / f"{count}.ansage", [evening] * count) for count in (500, 1)]
    # In turns, and the first only warms up.
    runs = [[_sample(path) for path in paths] for _run in range(RUNS + 1)][1:]
    for index, (name, most) in enumerate(MEASURES):
        many, one = (median(run[side][index] for run in runs) * 1000 for side in (0, 1))
        yield f"{name} with 500 fights, CPU", many, "one fight", one, "ms", most


def _sample(path):
    return _opening(path, "Ctrl+B"), _opening(path, "Ctrl+J")


def _opening(path, key):
    """From the key to the painted window, as the first thing after the start."""
    window = MainWindow(Campaign(path, verify=False), Preferences())
    window.show()
    gm = GM(window)
    while not window.isActiveWindow():
        gm.wait()
    began = time.thread_time()
    gm.press(key)
    window.repaint()
    took = time.thread_time() - began
    window.close()
    window.deleteLater()
    return took
