"""The start and a key in this checkout, in turns with another checkout."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

RUNS = 15
HERE = Path(__file__).parents[2]
MEASURES = (
    ("Start to a running fight", "ms"),
    ("Memory", "MiB"),
    ("Key to repaint, 12 combatants, median", "ms"),
    ("The same, 95th percentile", "ms"),
)

# Runs on the benchmarks of either checkout, so it uses only what release 1.0.0 has too.
SAMPLE = """
import pathlib, statistics, sys, tempfile
from PySide6.QtWidgets import QApplication
from tests.benchmarks import entering, fights, starting

folder = pathlib.Path(tempfile.mkdtemp(dir=sys.argv[1]))
start, mib = starting._start([fights.write(folder / "one.ansage", [fights.brawl(12, 100)])])
app = QApplication(["ansage", "-style", "fusion"])
seat = entering.Seat(folder / "keys.ansage", fights.brawl(12, 100))
seat.play(2 * entering.ROUND)
keys = seat.times["entry"]
print(start, mib, statistics.median(keys), statistics.quantiles(keys, n=20)[-1])
"""


def measure(folder, other):
    both = (HERE, other.resolve())
    # The first turn only writes the bytecode.
    turns = [[_sample(each, folder.resolve()) for each in both] for _turn in range(RUNS + 1)][1:]
    for index, (name, unit) in enumerate(MEASURES):
        ours, theirs = (median(turn[side][index] for turn in turns) for side in (0, 1))
        yield name, ours, both[1].name, theirs, unit, 1


def _sample(checkout, folder):
    sources = (str(checkout / each) for each in ("domain", "desktop", "resources"))
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sources),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        # Neither may find the other's preferences.
        "XDG_DATA_HOME": str(folder / ("ours" if checkout == HERE else "theirs")),
    }
    command = [sys.executable, "-c", SAMPLE, folder]
    return [*map(float, subprocess.check_output(command, cwd=checkout, env=environment).split())]
