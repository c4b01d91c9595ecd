"""From launching the process to the painted window."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks import fights
from tests.support.table import example

RUNS = 15


def measure(folder):
    evening = example("evening").history
    campaigns = {
        "bare": [],
        "one": [fights.write(folder / "one.ansage", [evening])],
        "running": [fights.write(folder / "running.ansage", [fights.brawl(12, 100)])],
        "many": [fights.write(folder / "many.ansage", [evening] * 500)],
    }
    # In turns, so that a busy moment of the machine falls on them all. The first only warms up.
    runs = [{name: _start(each) for name, each in campaigns.items()} for _ in range(RUNS + 1)][1:]
    ms, mib = ({name: median(run[name][i] for run in runs) for name in campaigns} for i in (0, 1))
    most = max(mib["one"], mib["running"])
    yield "Start to a finished fight's summary", ms["one"], "bare window", ms["bare"], "ms", 2.5
    yield "Start to a running fight", ms["running"], "bare window", ms["bare"], "ms", 2.5
    yield "Memory, the larger of the two", most, "bare window", mib["bare"], "MiB", 1.8
    yield "Start with 500 fights", ms["many"], "one fight", ms["one"], "ms", 1.2


def _start(arguments):
    command = [sys.executable, Path(__file__).with_name("first_paint.py"), *arguments]
    # An installed program has its bytecode; here the first run writes it.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        kib = int(process.stdout.readline())
        return (time.perf_counter() - began) * 1000, kib / 1024
