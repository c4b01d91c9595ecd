"""The memory that `ansage export` takes for a web page of many fights."""

import subprocess
import sys
import time

from tests.benchmarks import fights
from tests.support.table import example

FEW, MANY = 40, 400

# Not getrusage, whose peak a process inherits from the one that started it.
EXPORT = """
import sys
from ansage_desktop.main import main

assert main(sys.argv[1:]) == 0
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def measure(folder):
    (few, _seconds), (many, seconds) = (_export(folder, count) for count in (FEW, MANY))
    name = f"Web page of {MANY} fights, ready in {seconds:.0f} s: peak memory"
    yield name, many, f"{FEW} fights", few, "MiB", 1.5


def _export(folder, count):
    path = fights.write(folder / f"{count}.ansage", [example("evening").history] * count)
    arguments = ["export", path, path.with_suffix(".html"), "--fights", f"1-{count}"]
    began = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", EXPORT, *arguments])
    return int(printed.split()[-1]) / 1024, time.perf_counter() - began
