"""A game master at the window: presses keys, clicks, and reads what is on the screen."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from ansage import show
from ansage.rules.events import Missed
from ansage.rules.state import names
from ansage_desktop.controls.basics import ElidedLabel
from ansage_desktop.play.quick_line import QuickLine
from ansage_desktop.timeline.arrows import Bow

_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_SIGNS = {"⏎": "Return", "⇥": "Tab", "⇤": "Shift+Backtab", "↑": "Up", "↓": "Down", "␣": "Space"}


def but_misses(step):
    """Its events as a file has them that says "done" where the window records a miss."""
    return tuple(event for event in step.events if not isinstance(event, Missed))


def bows(gm):
    return [each for each in gm.fight_screen.timeline.figures if isinstance(each, Bow)]


class GM:
    def __init__(self, window):
        self.window, self.keys = window, 0

    # Doing

    def press(self, keys):
        """Keys with spaces between them. Each counts as one. "@end" picks that from a menu."""
        for key in keys.split():
            self.keys += 1
            if len(key) > 1 and key.startswith("@"):
                self.menu(key[1:])
                continue
            if len(key) == 1 and key not in _SIGNS:
                self.type(key)
                continue
            chord = QKeySequence(_SIGNS.get(key, key))[0]
            QTest.keyClick(self._listener, chord.key(), chord.keyboardModifiers())
            self.wait()

    def type(self, text):
        """Free text, which the key budgets leave aside."""
        for letter in text:
            if letter.isascii():
                key = Qt.Key(ord(letter.upper()))
                QTest.sendKeyEvent(QTest.KeyAction.Click, self._listener, key, letter, _PLAIN)
            else:
                # In PySide6 6.9, QTest garbles such a letter.
                event = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_unknown, _PLAIN, letter)
                QApplication.sendEvent(self._listener, event)
        self.wait()

    def line(self, text):
        if not any(each.field.hasFocus() for each in self.window.findChildren(QuickLine)):
            self.press("/")
        self.type(text)
        self.press("⏎")

    def click(self, widget, at=None):
        """A widget, or a button by its name."""
        widget = self.button(widget) if isinstance(widget, str) else widget
        assert widget.isVisible()
        QTest.mouseClick(widget, _LEFT, _PLAIN, at or widget.rect().center())
        self.wait()

    def double_click(self, widget, at=None):
        """As a mouse sends it: a click, then the double click in place of the second press."""
        at = at or widget.rect().center()
        QTest.mouseClick(widget, _LEFT, _PLAIN, at)
        QTest.mouseDClick(widget, _LEFT, _PLAIN, at)
        self.wait()

    def click_cell(self, table, row, column, *, part=None, double=False):
        """In the first row with a cell that begins so. The column is a title or a number."""
        told = self.table(table)
        number = next(n for n, cells in enumerate(told) if any(c.startswith(row) for c in cells))
        at = column if isinstance(column, int) else [c.title for c in table.columns].index(column)
        table.reveal(number)
        place = table.visualRect(table.model().index(number, at))
        if part is not None:
            place = table.placed(number, at)[part][1].toRect()
        (self.double_click if double else self.click)(table.viewport(), place.center())

    def go_to(self, title):
        """Clicks that row of the sidebar, after opening it if it is folded."""
        if self.window.sidebar.is_folded:
            self.click("Show the fights")
        self.click_cell(self.window.sidebar.finder.fights, title, 0)

    def fill(self, field, text):
        """Clicks into a field, and types in place of what it holds."""
        self.click(field)
        self.press("Ctrl+A Backspace")
        self.type(text)

    def pick_for_fight(self, title, entry):
        """Opens that fight, and picks from the menu behind the dots in its row."""
        self.go_to(title)
        number = next(at for at, each in enumerate(self.listed) if each.startswith(title))
        fights = self.window.sidebar.finder.fights
        place = fights.visualRect(fights.model().index(number, 0))
        self.click(fights.viewport(), QPoint(place.right() - 14, place.center().y()))
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text().startswith(entry))
        self.click(menu, menu.actionGeometry(action).center())

    def menu(self, action_id):
        """Picks that entry from its menu."""
        self.window.context.actions.qt_actions[action_id].trigger()
        self.wait()

    def click_row(self, name):
        view = self.fight_screen.board
        index = view.model().index(self._own_row(name), 1)
        self.click(view.viewport(), view.visualRect(index).center())

    def click_log(self, words):
        log = self.fight_screen.log.list
        shown = (log.model().index(line, 1) for line in reversed(log.in_view))
        index = next(each for each in shown if words in each.data())
        log.reveal(index.row())
        self.click(log.viewport(), log.visualRect(index).center())

    def choose(self, dropdown, label):
        self.click(dropdown)
        view = dropdown.view()
        index = dropdown.model().index(dropdown.findText(label), 0)
        view.scrollTo(index)
        spot = view.visualRect(index).center()
        # The list ignores a release that follows the opening click without a move in between.
        QTest.mouseMove(view.viewport(), spot + QPoint(30, 0))
        QTest.mouseMove(view.viewport(), spot)
        QTest.mouseClick(view.viewport(), _LEFT, _PLAIN, spot)
        self.wait()
        assert dropdown.currentText() == label

    def pick(self, label, field=None):
        """From the list behind a field's arrow, by default the card's first."""
        buttons = (field or self.dialog).findChildren(QAbstractButton)
        self.click(next(e for e in buttons if e.isVisible() and e.text() == "Pick from the list"))
        menu = QApplication.activePopupWidget()
        entry = next(each for each in menu.actions() if each.text() == label)
        self.click(menu, menu.actionGeometry(entry).center())

    def drag(self, widget, start, end):
        QTest.mousePress(widget, _LEFT, _PLAIN, start)
        there = widget.mapToGlobal(end)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, _LEFT, _PLAIN, widget.mapFromGlobal(there))
        self.wait()

    def wait(self):
        """Lets Qt catch up and, like a window manager, hands the keys to the topmost window."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        top = QApplication.activeModalWidget() or self.window
        if QApplication.activeWindow() is not top:
            top.activateWindow()
        QApplication.processEvents()

    @contextmanager
    def within(self, budget):
        before = self.keys
        yield
        assert self.keys - before <= budget

    # Looking

    @property
    def fight_screen(self):
        return self.window.fight_screen

    @property
    def page(self):
        return self.window.pages.current

    @property
    def listed(self):
        """The rows of the sidebar, which is opened for that."""
        if self.window.sidebar.is_folded:
            self.click("Show the fights")
        return [words for (words,) in self.table(self.window.sidebar.finder.fights)]

    @property
    def alert(self):
        return self.window.context.alert

    @property
    def overlay(self):
        return QApplication.activeModalWidget()

    @property
    def dialog(self):
        return self.fight_screen.card.form

    @property
    def campaign(self):
        return self.window.controller.campaign

    @property
    def saved(self):
        return show(self.campaign)

    def __getitem__(self, name):
        return self.saved["combatants"][name]

    def table(self, table):
        """The words of every cell, as a screen reader gets them."""
        model = table.model()
        columns = range(model.columnCount())
        return [[model.index(n, at).data() for at in columns] for n in range(model.rowCount())]

    def row(self, name):
        number = self._own_row(name)
        return self.fight_screen.board.rows[number]

    def cell(self, name, title):
        view = self.fight_screen.board
        titles = [column.title for column in view.columns]
        return view.model().index(self._own_row(name), titles.index(title)).data()

    def token(self, name):
        return next(
            t for t in self.fight_screen.timeline.tokens.values() if t.slot.lead.name == name
        )

    @property
    def log(self):
        return [sentence or heading for heading, sentence in self.table(self.fight_screen.log.list)]

    def reads(self, widget=None):
        """All text that is visible in it, by default in the card."""
        shown = (
            each
            for each in (widget or self.fight_screen.card).findChildren(QWidget)
            if each.isVisible()
        )
        return "\n".join(each.text() for each in shown if isinstance(each, QLabel | ElidedLabel))

    def button(self, name):
        top = QApplication.activePopupWidget() or self.overlay or self.window
        shown = (each for each in top.findChildren(QAbstractButton) if each.isVisible())
        return next(each for each in shown if name in (each.accessibleName(), each.text()))

    def _own_row(self, name):
        """A member's shared row is opened first."""
        view = self.fight_screen.board
        combatant = view.board.rows[names(view.board.rows).index(name)].id
        if len(view.rows.members(view.rows.numbers[combatant])) > 1:
            view.toggle(combatant)
            self.wait()
        return view.rows.numbers[combatant]

    @property
    def _listener(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
