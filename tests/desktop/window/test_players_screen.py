import pytest
from PySide6.QtWidgets import QWidget

from ansage.importing.examples import lines_of


def with_screen(gm):
    gm.press("Ctrl+P")
    return gm.window.players.screen


def everything_on(screen):
    rows = (screen.board.row(index) for index in range(screen.board.model().rowCount()))
    told = [f"{cell.text} {cell.spoken}" for _row, cells in rows for cell in cells]
    shown = (each for each in screen.findChildren(QWidget) if each.isVisible())
    named = (f"{each.accessibleName()} {each.toolTip()}" for each in shown)
    pictures = (repr(screen.timeline.scenery), repr(screen.timeline.overhead))
    return "\n".join([*told, *named, *pictures])


def test_it_shows_no_secret_all_evening(sit_down):
    lines = lines_of("evening")
    gm = sit_down(lines[:8])
    screen = with_screen(gm)
    seen = ""
    for line in lines[8 : lines.index("reveal Sniper")]:
        gm.line(line)
        seen += everything_on(screen)
    assert "They want Mira" in seen and "27 of 30" in seen
    for secret in ("Sniper", "hidden", "of 8 HP", "of 12 HP"):
        assert secret not in seen


def test_a_shout_that_no_player_character_understands_has_no_text(sit_down):
    gm = sit_down("fight\nadd Ann 10 player\nadd Rat 1 speaks Squeak\nroll\nRat: shout Cheese")
    assert "Cheese" in repr(gm.fight_screen.timeline.overhead)
    assert "Cheese" not in everything_on(with_screen(gm))


@pytest.mark.parametrize("total", [30, 15, 1])
def test_a_hidden_combatant_changes_no_pixel(sit_down, total):
    """Whether it is the first to act, in the middle, or the last."""
    cast = "fight\nadd Ann 10 player\nadd Rat 10\n{}Ann: roll 10\nRat: roll 2"
    played = "\n! Rat: pass\n! Ann: pass\n! Ann: done"
    plain = with_screen(sit_down(cast.format("") + played, name="plain"))
    lurking = cast.format(f"add Spy 9 hidden\nSpy: roll ={total}\n") + "\n! Spy: aim Ann" + played
    other = with_screen(sit_down(lurking, name="lurking"))
    assert plain.grab().toImage() == other.grab().toImage()


def test_a_hidden_last_turn_looks_like_the_rounds_end(sit_down):
    gm = sit_down("fight\nadd Ann 10 player\nadd Spy 1 hidden\nroll\n! Spy: pass\nAnn: pass")
    screen = with_screen(gm)
    gm.line("! Ann: done")
    while_hidden_acts = everything_on(screen)
    gm.line("Spy: done")
    assert everything_on(screen) == while_hidden_acts
    assert screen.turn.text() == "The round is over"


def test_it_stays_on_the_live_fight_unless_the_replay_is_shared(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 4")
    screen = with_screen(gm)
    gm.press("Ctrl+R PgUp PgUp")
    assert screen.round.text() == "Round 2"
    gm.press("Ctrl+K")
    gm.type("share")
    gm.press("⏎")
    assert (screen.round.text(), screen.title.text()) == ("Round 1", "Replay")


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (1366, 768), (1024, 768)])
def test_all_fourteen_of_a_large_fight_are_in_view(sit_down, size):
    gm = sit_down(["fight", "add Ann 10 player", *(f"add R{n}t 1" for n in range(13)), "roll"])
    screen = with_screen(gm)
    screen.resize(*size)
    gm.wait()
    assert screen.board.model().rowCount() == 14
    assert screen.board.verticalScrollBar().maximum() == 0


def test_f11_in_the_gms_window_switches_it(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("Ctrl+P F11")
    assert gm.window.players.screen.isFullScreen()
