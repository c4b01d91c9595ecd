"""Makes the pictures in docs/images by playing the example evening in the real window.

python -m tests.support.screenshots
"""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ansage import Campaign, play
from ansage.importing.examples import lines_of
from ansage.language import LANGUAGES, language, use_language
from ansage_desktop import theme
from ansage_desktop.main_window.window import MainWindow
from ansage_desktop.preferences import Preferences
from tests.support.gm import GM

IMAGES = Path(__file__).parents[2] / "docs" / "images"


@contextmanager
def evening(until, colours="dark"):
    """The window after the line that reads so in English. Its translation has the same place."""
    last = lines_of("evening").index(until)
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(Path(folder, "evening.ansage"), create=True)
        for line in lines_of("evening", language())[: last + 1]:
            play(campaign, line)
        window = MainWindow(campaign, Preferences(theme=colours, language=language()))
        window.resize(theme.USUAL_SIZE)
        window.show()
        gm = GM(window)
        gm.wait()
        yield gm
        window.close()


def pictures():
    with evening("Sila: hit 5") as gm:
        gm.press("9")
        yield "acting", gm.window
    with evening("Wolf: approach Eydan") as gm:
        yield "announcing", gm.window
        gm.press("Ctrl+P")
        gm.window.players.screen.resize(1280, 720)
        gm.wait()
        yield "players", gm.window.players.screen
    with evening("Chief: hit 6") as gm:
        gm.press("Ctrl+F")
        gm.type("27 13")
        gm.press("⏎ c 4")
        yield "correcting", gm.window
    with evening("end", colours="light") as gm:
        gm.press("Ctrl+2 PgUp PgUp PgUp Left Left")
        yield "review", gm.window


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
