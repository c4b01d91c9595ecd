"""The one kind of list, tried on a list of creatures."""

import random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QAccessible

from ansage.errors import AnsageError
from ansage_desktop import theme
from ansage_desktop.controls import cells
from ansage_desktop.controls.cells import Bar, Muted, Tag, Text, Tick
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.editable_table import EditableTable
from ansage_desktop.controls.table import Heading, Table
from tests.support.gm import GM


class Creatures(EditableTable):
    def __init__(self, names):
        super().__init__(theme.look_for("dark", 100), "Creatures", key=str)
        self.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.points, self.ticked = dict.fromkeys(names, 9), set()
        self.opened, self.worded, self.edits = [], set(), 0
        self.refresh()

    def refresh(self):
        columns = [
            Column("Name", self._name, 1, tick=self._set_ticks, open=self.opened.append),
            Column("HP", lambda name: [Bar(1), str(self.points[name])], edit=self._set_points),
        ]
        self.display(columns, [Heading("Opponents"), *sorted(self.points)])

    def _name(self, name):
        self.worded.add(name)
        return [Tick(name in self.ticked), name, Muted("wild")]

    def _set_ticks(self, names, is_set):
        self.ticked = self.ticked | set(names) if is_set else self.ticked - set(names)
        self.refresh()

    def _set_points(self, name, text):
        if not text.isdecimal():
            raise AnsageError("That is no number.")
        self.points[name], self.edits = int(text), self.edits + 1
        self.refresh()


@pytest.fixture
def shown(qtbot):
    def show(table):
        qtbot.addWidget(table)
        table.resize(500, 300)
        table.show()
        gm = GM(table)
        gm.wait()
        return gm, table

    return show


@pytest.fixture
def beasts(shown):
    return shown(Creatures(["Bat", "Orc", "Wolf"]))


def test_a_screen_reader_gets_headings_words_and_ticks(beasts):
    gm, table = beasts
    gm.click_cell(table, "Orc", "Name", part=0)
    assert gm.table(table)[:2] == [["Opponents", ""], ["Bat · wild", "9"]]
    told = QAccessible.queryAccessibleInterface(table)
    children = map(told.child, range(told.childCount()))
    assert [each.text(QAccessible.Text.Name) for each in children if each.state().checked] == [
        "Orc · wild"
    ]


def test_space_ticks_all_chosen_rows_and_the_arrows_skip_a_heading(beasts):
    gm, table = beasts
    gm.click_cell(table, "Orc", "Name")
    gm.press("Shift+Up Shift+Up ␣")
    assert (table.chosen, table.ticked) == (["Bat", "Orc"], {"Bat", "Orc"})


def test_a_double_click_or_enter_opens_the_row_but_not_on_its_tick(beasts):
    gm, table = beasts
    gm.click_cell(table, "Orc", "Name", part=0, double=True)
    gm.click_cell(table, "Wolf", "Name", double=True)
    gm.press("↑ ⏎")
    assert table.opened == ["Wolf", "Orc"]


def test_a_cell_is_edited_by_a_double_click_or_by_typing_and_taken_once(beasts):
    gm, table = beasts
    gm.click_cell(table, "Bat", "HP", double=True)
    gm.press("1 2 ⏎ ↓ 7 ⏎ ↓ ⏎ ⏎ ⏎ 3 Esc")
    assert (table.points, table.edits) == ({"Bat": 12, "Orc": 7, "Wolf": 9}, 2)


def test_a_refused_text_stays_in_its_cell_with_the_reason(beasts):
    gm, table = beasts
    reasons = []
    table.refused.connect(reasons.append)
    gm.click_cell(table, "Bat", "HP", double=True)
    gm.press("4 x ⏎")
    assert str(reasons[0]) == "That is no number." and not table.finish_editing()
    gm.press("Backspace")
    assert table.finish_editing() and table.points["Bat"] == 4


def test_the_choice_and_a_half_typed_text_stay_with_their_row_when_it_moves(beasts):
    gm, table = beasts
    gm.click_cell(table, "Orc", "HP", double=True)
    gm.press("5")
    table.points["Ant"] = 1
    table.refresh()
    assert table.finish_editing() and table.chosen == ["Orc"]
    assert table.points == {"Ant": 1, "Bat": 9, "Orc": 5, "Wolf": 9}


def test_of_thousands_of_rows_only_those_in_view_are_worded(shown):
    gm, table = shown(Creatures([f"Rat {number:04}" for number in range(5000)]))
    gm.press("↓ Ctrl+End")
    assert "Rat 4999" in table.worded and len(table.worded) < 50


def test_when_the_rows_in_view_go_the_others_are_not_all_worded(shown):
    _gm, table = shown(Table(theme.look_for("dark", 100), "Tales"))
    worded, tales = set(), [f"Tale {number}" for number in range(2000)]
    columns = [Column("", lambda tale: worded.add(tale) or tale, 1, wraps=True)]
    table.display(columns, tales)
    table.reveal(1999)
    table.display(columns, tales[:1900])
    assert "Tale 1899" in worded and len(worded) < 200


def test_wherever_wrapped_rows_are_scrolled_each_is_as_high_as_its_text(shown):
    dice = random.Random(1)
    gm, table = shown(Table(theme.look_for("dark", 100), "Tales"))
    tales = ["word " * dice.randrange(1, 60) for _each in range(300)]
    table.display([Column("", str, 1, wraps=True)], tales)
    for number in (299, *dice.sample(range(300), 20), 0):
        table.reveal(number)
        gm.wait()
        assert table.viewport().rect().contains(table.visualRect(table.model().index(number, 0)))
        for each in table.in_view:
            bottom = table.rowViewportPosition(each) + table.rowHeight(each)
            assert 0 < bottom - table.placed(each, 0)[0][1].bottom() < 12
    assert table.horizontalScrollBar().maximum() == 0


def test_parts_never_leave_their_cell(qapp):
    dice, look = random.Random(2), theme.look_for("dark", 100)
    for _case in range(200):
        tags = [Tag("t" * dice.randrange(1, 30)) for _each in range(dice.randrange(5))]
        room = QRectF(0, 0, dice.randrange(140, 400), 30)
        placed = cells.in_a_line(look, [Tick(True), Text("n" * dice.randrange(1, 60)), *tags], room)
        assert placed[-1][1].right() <= room.right()
        words = [part.text for part, _place in placed[2:]]
        texts = [each.text for each in tags]
        assert words == texts or words == [*texts[: len(words) - 1], "…"]
