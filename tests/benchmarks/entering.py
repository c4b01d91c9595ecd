"""From a key to the saved entry and the repainted window."""

import sqlite3
import time
from collections import defaultdict
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from ansage import Campaign
from ansage.rules.values import Phase
from ansage.store import file
from ansage_desktop.main_window.window import MainWindow
from ansage_desktop.preferences import Preferences
from tests.benchmarks import fights

CONTROL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier
PASSES, ROUND = 10, 36


def measure(folder):
    floor = Floor(folder)
    early, late, crowd = (
        Seat(folder / f"{name}.ansage", fights.brawl(*size))
        for name, size in (("early", (12, 100)), ("late", (12, 5000)), ("crowd", (120, 481)))
    )
    watched = Seat(folder / "watched.ansage", fights.brawl(12, 100))
    watched.open_players_screen()
    horde = Seat(folder / "horde.ansage", fights.horde(100))
    # In turns, so that a busy moment of the machine falls on all of them.
    for _pass in range(PASSES):
        floor.sample(ROUND)
        crowd.play(ROUND)
        watched.play(ROUND)
        horde.throw(3)
        for seat in (early, late):
            seat.play(ROUND)
            seat.go_back(ROUND)
    keys = early.times["entry"]
    usual, slow = median(keys), quantiles(keys, n=20)[-1]
    yield "Key to repaint, 12 combatants, median", usual, "commit + repaint", floor.ms, "ms", 6
    yield "The same, 95th percentile", slow, "the median", usual, "ms", 1.3
    yield "The same, 120 combatants", median(crowd.times["entry"]), "12", usual, "ms", 2
    both = median(watched.times["entry"])
    yield "The same, and the players' screen painted", both, "without", usual, "ms", None
    yield "A throw for 100 attackers", median(horde.times["throw"]), "a key", usual, "ms", 3
    for name in early.times:
        then, now = (median(seat.times[name]) for seat in (early, late))
        yield f"At step 5,000: {name}", now, "step 100", then, "ms", 1.3


def _raised(window):
    window.resize(1366, 768)
    window.show()
    window.raise_()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QTest.qWait(50)


class Seat:
    def __init__(self, path, history):
        self.window = MainWindow(Campaign(fights.write(path, [history])), Preferences())
        self.times = defaultdict(list)

    def open_players_screen(self):
        _raised(self.window)
        self._press(Qt.Key.Key_P, CONTROL)
        self.window.players.screen.resize(1920, 1080)

    def play(self, entries):
        """A die and Enter, Enter for the same again, a point of damage and Enter."""
        _raised(self.window)
        history = self.window.controller.history
        for _entry in range(entries):
            step = history.head.number
            if history.fight.phase is not Phase.ANNOUNCING:
                self._press(str(1 + step * 7 % 9))
            self.times["entry"].append(self._press(Qt.Key.Key_Return))
            assert history.head.number == step + 1

    def throw(self, times):
        """For the whole group on turn, and back again."""
        _raised(self.window)
        history = self.window.controller.history
        for _throw in range(times):
            self.times["throw"].append(self._press(Qt.Key.Key_W))
            assert all(each.turn.throws for each in history.fight.cast[1:])
            self._press(Qt.Key.Key_Z, CONTROL)

    def go_back(self, entries):
        """Ends where `play` began, so every pass is at the same step."""
        for _twice in range(2):
            self.times["undo round"].append(self.choose("undo-round"))
            self._press(Qt.Key.Key_Y, CONTROL)
        controller = self.window.controller
        while controller.position < len(controller.history.line):
            self._press(Qt.Key.Key_Y, CONTROL)
        self._press(Qt.Key.Key_R, CONTROL)
        self.times["replay seek"] += [self._press(Qt.Key.Key_Left) for _ in range(entries)]
        self._press(Qt.Key.Key_Escape)
        self.times["undo"] += [self._press(Qt.Key.Key_Z, CONTROL) for _ in range(entries)]

    def choose(self, action_id):
        return self._timed(self.window.context.actions.trigger, action_id)

    def _press(self, key, modifiers=PLAIN):
        return self._timed(QTest.keyClick, QApplication.focusWidget(), key, modifiers)

    def _timed(self, run, *arguments):
        began = time.perf_counter()
        run(*arguments)
        # The first pass lays out and paints; the second catches what that has asked for.
        QApplication.processEvents()
        QApplication.processEvents()
        return (time.perf_counter() - began) * 1000


class Floor:
    """One raw commit with Ansage's pragmas, and one repaint of an empty window."""

    def __init__(self, folder):
        self._window, self._times = QMainWindow(), []
        self._file = sqlite3.connect(folder / "floor.db", isolation_level=None)
        for statement in (*(f"PRAGMA {each}" for each in file.PRAGMAS), file.TABLE):
            self._file.execute(statement)

    def sample(self, count):
        _raised(self._window)
        for _sample in range(count):
            row, began = ("floor", len(self._times), "Topic.1", bytes(100)), time.perf_counter()
            self._file.execute("INSERT INTO stored_events VALUES (?,?,?,?)", row)
            self._window.update()
            QApplication.processEvents()
            self._times.append((time.perf_counter() - began) * 1000)

    @property
    def ms(self):
        return median(self._times)
