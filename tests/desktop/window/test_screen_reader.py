from PySide6.QtGui import QAccessible

from ansage.views import log

Role, Text = QAccessible.Role, QAccessible.Text


def children(view, role):
    table = QAccessible.queryAccessibleInterface(view)
    assert table.role() == Role.Table
    every = (table.child(index) for index in range(table.childCount()))
    return [child for child in every if child.role() == role]


def rows(view):
    found = {}
    for cell in children(view, Role.Cell):
        found.setdefault(cell.tableCellInterface().rowIndex(), []).append(cell.text(Text.Name))
    return list(found.values())


def test_it_reaches_every_cell_of_the_board(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5")
    gm.press("@groups")
    board = gm.fight_screen.board
    titles = [header.text(Text.Name) for header in children(board, Role.ColumnHeader)]
    assert " | ".join(titles) == ("Init | Combatant | Hit points | Announced | Outcome")
    told = [" | ".join(row) for row in rows(board)]
    assert len(told) == 12
    assert told[7] == (
        "21 | Gordok | 27 of 30 HP | Attacks Gobblin 1 · weak spot"
        " · Offensive: attacks on 6, dodges on 8 | Now"
    )
    assert told[1].startswith("23 | Gobblin 2 | 3 of 8 HP"), "a number that is not painted again"
    assert told[9].startswith("19 | Sniper · hidden | ")


def test_it_is_told_of_each_member_in_a_shared_row(sit_down_at):
    board = sit_down_at("ford", "Orc 4: miss").fight_screen.board
    (orcs,) = (row for row in rows(board) if row[1] == "Orc 1, 2, 4")
    assert orcs[2] == "Orc 1: 3 of 14 HP; Orc 2: 5 of 14 HP; Orc 4: 11 of 14 HP"
    assert orcs[-1] == "Orc 1: ↺ Revoked; Orc 2: ✓ 5 damage; Orc 4: ✗ Missed"


def test_it_follows_the_board_beyond_the_rows_in_view(sit_down):
    gm = sit_down(["fight", *(f"add N{number}x 10 hp 9" for number in range(40))])
    assert len(rows(gm.fight_screen.board)) == 40
    gm.line("damage N39x 4")
    gm.line("add Late 10")
    assert [row[1:3] for row in rows(gm.fight_screen.board)[-2:]] == [
        ["N39x", "5 of 9 HP"],
        ["Late", ""],
    ]


def test_the_arrows_lead_it_to_the_selected_row(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5")
    gm.press("@board ↑")
    (cell,) = (each for each in children(gm.fight_screen.board, Role.Cell) if each.state().focused)
    assert cell.text(Text.Name) == "Mira"
    assert cell.text(Text.Description).startswith("Mira · 14 · 16 of 16 HP · ")


def test_it_reaches_every_line_of_the_log(sit_down_at):
    gm = sit_down_at("evening", "end")
    history, cells = gm.campaign.history, children(gm.fight_screen.log.list, Role.Cell)
    steps = [cell for cell in cells[1::2] if cell.text(Text.Description)]
    assert len(steps) == history.head.number > 100
    for step, cell in zip(history.line, steps, strict=True):
        assert cell.text(Text.Name).startswith(log.sentence(history, step))
        assert cell.text(Text.Description).startswith(f"Step {step.number}")
    told = rows(gm.fight_screen.log.list)
    assert told[0] == ["Round 1", ""] and all(map(any, told))


def test_it_is_told_what_the_log_shows_by_striking_through(sit_down):
    gm = sit_down("fight\nadd Ann 9 hp 9\ndamage Ann 3\nstrike 3")
    assert children(gm.fight_screen.log.list, Role.Cell)[7].text(Text.Description) == (
        "Step 3 is deleted."
    )
