"""Run by `starting`: opens Ansage on a campaign, or with no argument a bare window.

Once the window is painted, it prints the resident memory in KiB and ends.
"""

import os
import sys

if sys.argv[1:]:
    # Before Qt, as at a real start: PySide reads the source of each module that comes after it.
    from ansage_desktop.main import main
    from ansage_desktop.startup import launch  # noqa: F401

from PySide6.QtWidgets import QApplication, QMainWindow


def until_painted(*_app):
    window = next(each for each in QApplication.topLevelWidgets() if each.isVisible())
    # Qt paints a window while it handles its exposure.
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    with open("/proc/self/status") as status:  # noqa: PTH123 (the floor must not import pathlib)
        print(next(line.split()[1] for line in status if line.startswith("VmRSS")), flush=True)
    os._exit(0)


if sys.argv[1:]:
    QApplication.exec = until_painted
    sys.exit(main(sys.argv[1:]))
app = QApplication([])
bare = QMainWindow()
bare.resize(1366, 768)
bare.show()
until_painted()
