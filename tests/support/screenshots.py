"""Makes the pictures in docs/images by playing the examples in the real window.

python -m tests.support.screenshots
"""

import os
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ansage import Campaign, play
from ansage.importing.script import lines_of
from ansage.language import LANGUAGES, language, use_language
from ansage_desktop import theme
from ansage_desktop.main_window.window import MainWindow
from ansage_desktop.preferences import Preferences
from tests.support.gm import GM

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def table_clock():
    """An entry every 15 seconds, so that the summary shows the times of a table."""
    moments = (datetime.now(UTC) + timedelta(seconds=15 * each) for each in count())
    return lambda: next(moments).isoformat(timespec="seconds")


@contextmanager
def example(name, until):
    """The window after the line that reads so in English. Its translation has the same place."""
    last = lines_of(name).index(until)
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder, f"{name}.ansage"), create=True, clock=table_clock())
        for line in lines_of(name, language())[: last + 1]:
            play(campaign, line)
        window = MainWindow(campaign, Preferences(theme="dark", language=language()))
        window.resize(theme.USUAL_SIZE)
        window.show()
        gm = GM(window)
        gm.wait()
        yield gm
        window.close()


def pictures():
    with example("ford", "Mira: hit 11 Orc 1-3; hit 5 Orc 4") as gm:
        gm.press("9")
        yield "acting", gm.window
    with example("evening", "Wolf: approach Eydan") as gm:
        yield "announcing", gm.window
        gm.press("Ctrl+P")
        gm.window.players.screen.resize(1280, 720)
        gm.wait()
        yield "players", gm.window.players.screen
    with example("moor", "cue Yrsa completes The ground opens") as gm:
        gm.click_cell(gm.page.table, "Yrsa", 0)
        yield "preparing", gm.window
    with example("moor", "Hound 2: throw 6,6,1") as gm:
        yield "throwing", gm.window
    with example("ford", "end") as gm:
        yield "summary", gm.window


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"XDG_DATA_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        _app = QApplication(["ansage", "-style", "fusion"])
        for code in LANGUAGES:
            use_language(code)
            for name, window in pictures():
                QTest.qWait(300)  # Until the tokens have come to rest.
                assert window.grab().save(str(IMAGES / f"{name}-{code}.png"))


if __name__ == "__main__":
    main()
