"""Measures Ansage beside its floors, and prints the table of docs/performance.md. Linux only.

xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.speed [PART ...] [--beside CHECKOUT]
"""

import argparse
import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks import comparing, entering, exporting, growing, lasting, starting, summing_up

PARTS = {
    "starting": starting,
    "entering": entering,
    "growing": growing,
    "lasting": lasting,
    "summing-up": summing_up,
    "exporting": exporting,
}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--beside", type=Path, help="also compare start and keys with that checkout"
    )
    arguments = parser.parse_args()
    names = arguments.parts or PARTS
    # Beside the project, since /tmp may be in memory and would flatter the commits.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        os.environ |= {"XDG_DATA_HOME": str(Path(folder).resolve()), "LANGUAGE": "en"}
        _app = QApplication(["ansage", "-style", "fusion"])
        print("| Measure | Ansage | Beside | Ratio | Target | |\n|---|--:|---|--:|--:|---|")
        parts = [PARTS[name].measure(Path(tempfile.mkdtemp(dir=folder))) for name in names]
        if arguments.beside:
            parts.append(comparing.measure(Path(folder), arguments.beside))
        for part in parts:
            for measure, ours, floor, theirs, unit, most in part:
                cells = (measure, f"{ours:.1f} {unit}", f"{floor}: {theirs:.1f} {unit}")
                ratio = ours / theirs
                print("|", " | ".join([*cells, f"{ratio:.2f}", *_verdict(ratio, most)]), "|")


def _verdict(ratio, most):
    return (f"≤ {most}", "met" if ratio <= most else "**missed**") if most else ("", "")


if __name__ == "__main__":
    main()
