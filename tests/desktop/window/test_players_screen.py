from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from ansage.importing.script import lines_of
from ansage.store.errors import Inaccessible
from ansage.store.store import Store
from ansage.views.screen import screen as screen_of
from ansage_desktop.controls import brush
from ansage_desktop.players.picture import Prose
from ansage_desktop.players.screen import PlayersScreen
from ansage_desktop.theme import DARK, Look
from tests.support.random_play import play_randomly
from tests.support.table import Table

CROWD = (Path(__file__).parents[2] / "fixtures" / "crowd.fight").read_text("utf-8").splitlines()[1:]
ALL_ANNOUNCED = """
Gordok: attack Skeleton1
Cultist: attack Mira ranged
Eydan: aim High
Assassin: attack Sila
High: sustain Flood rounds 2
Sila: attack Cultist1 ranged
rule enemy-wounds words
damage Skeleton2 4
down Skeleton6
hit 3
tell Black water rises through the flagstones."""
FIRST = "fight Rats\nadd Ann 10 player\nadd Rat 1\nAnn: roll 5\nRat: roll 5\n"
SIZES = [(1920, 1080), (1280, 720), (1366, 768)]


def with_screen(gm, size=(1280, 720)):
    gm.press("Ctrl+P")
    gm.window.players.screen.resize(*size)
    gm.wait()
    return gm.window.players.screen


class Written(NamedTuple):
    text: str
    pixels: float
    place: QRectF
    is_whole: bool


def written_on(screen):
    """Every text that one painting puts there, with its size and place in the window."""
    found, write, paint = [], brush.write, Prose.paint

    def note(painter, text, pixels, place, is_whole=True):
        scale = painter.transform()
        text = text.replace("\xa0", " ")
        found.append(Written(text, pixels * scale.m11(), scale.mapRect(place), is_whole))

    def writing(painter, rect, text, font, ink, align=brush.LEFT):
        if taken := write(painter, rect, text, font, ink, align):
            pixels, left = font.pixelSize(), rect.left() + (rect.width() - taken) * align
            inked = QRectF(left, rect.center().y() - pixels / 2, taken, pixels)
            note(painter, text, pixels, inked, brush.width_of(text, font) <= rect.width() + 2)
        return taken

    def painting(prose, painter, corner):
        paint(prose, painter, corner)
        pixels = prose.defaultFont().pixelSize() * prose.zoom
        note(painter, prose.toPlainText(), pixels, QRectF(corner, prose.size() * prose.zoom))

    with patch.object(brush, "write", writing), patch.object(Prose, "paint", painting):
        screen.grab()
    return found


def everything_on(screen):
    return " ".join(each.text for each in written_on(screen))


def assert_legible(screen):
    written = written_on(screen)
    assert min(each.pixels for each in written) >= 0.025 * screen.height()
    assert all(QRectF(screen.rect()).contains(each.place) for each in written)
    pairs = combinations(written, 2)
    assert not [(a.text, b.text) for a, b in pairs if a.place.intersects(b.place)]


def share(gm):
    gm.press("Ctrl+K")
    gm.type("share the replay")
    gm.press("⏎")


def test_it_shows_no_secret_all_evening(sit_down):
    lines = lines_of("evening")
    gm = sit_down(lines[:8])
    screen = with_screen(gm)
    seen = ""
    for line in lines[8 : lines.index("reveal Sniper")]:
        gm.line(line)
        seen += everything_on(screen)
    assert "They want Mira" in seen and "27/30" in seen
    for secret in ("Sniper", "hidden", "/8", "/12", "wounded"):
        assert secret not in seen


def test_a_shout_that_no_player_character_understands_has_no_text(sit_down):
    gm = sit_down("fight\nadd Ann 10 player\nadd Rat 1 speaks Squeak\nroll\nRat: shout Cheese")
    assert "Cheese" in repr(gm.fight_screen.timeline.figures)
    seen = everything_on(with_screen(gm))
    assert "Rat shouts something" in seen and "Cheese" not in seen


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
    assert "The round is over" in while_hidden_acts


def test_it_stays_on_the_live_fight_unless_the_replay_is_shared(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 4")
    screen = with_screen(gm)
    gm.press("Ctrl+R PgUp PgUp")
    assert everything_on(screen).startswith("Round 2")
    share(gm)
    assert everything_on(screen).startswith("Replay Round 1")
    gm.window.context.controller.seek(27)
    gm.wait()
    assert "This step: Gordok hits Gobblin 1 for 9." in everything_on(screen)


def test_a_new_fight_appears_with_its_first_roll_and_the_old_is_not_read_again(
    sit_down, monkeypatch
):
    gm = sit_down(FIRST)
    screen = with_screen(gm)
    live = everything_on(screen)
    gm.line("fight The traitor Bertram strikes")
    loaded, load = [], Store.read
    monkeypatch.setattr(Store, "read", lambda *given: loaded.append(given) or load(*given))
    for line in ("add Dragon 20", "add Bertram 9", "tell Wings beat."):
        gm.line(line)
        assert everything_on(screen) == live
    assert not loaded
    gm.line("Dragon: roll 3")
    assert "The traitor Bertram strikes" in everything_on(screen)


def test_it_follows_the_gm_into_no_old_fight_even_if_a_replay_was_shared(sit_down):
    gm = sit_down(FIRST + "end\n" + FIRST.replace("Rat", "Bat"))
    screen = with_screen(gm)
    live = everything_on(screen)
    share(gm)
    gm.window.context.controller.open_fight(1)
    gm.window.context.controller.seek(4)
    gm.wait()
    assert everything_on(screen) == live
    share(gm)
    assert "Replay" in everything_on(screen) and "Rats" in everything_on(screen)


def test_a_last_fight_that_cannot_be_read_leaves_the_curtain(sit_down, monkeypatch):
    def unreadable(_number):
        raise Inaccessible(gm.campaign.path, "The disk is gone.")

    gm = sit_down(FIRST + "fight Bats")
    monkeypatch.setattr(gm.campaign, "read_fight", unreadable)
    assert everything_on(with_screen(gm)) == ""


def test_a_variation_never_shows(sit_down):
    gm = sit_down(FIRST)
    screen = with_screen(gm)
    live = everything_on(screen)
    gm.campaign.begin_variation(gm.campaign.history.head)
    gm.window.context.controller.return_to_fight()
    gm.line("Rat: attack Ann")
    assert gm.campaign.variation and everything_on(screen) == live


def test_the_curtain_hides_all_until_it_is_opened(sit_down):
    gm = sit_down(FIRST)
    screen = with_screen(gm)
    gm.press("F4")
    assert gm.window.context.bubble.text() == "The curtain is drawn. F4 opens it."
    gm.line("Rat: attack Ann")
    assert everything_on(screen) == ""
    gm.press("F4")
    assert "Rat attacks Ann" in everything_on(screen)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("then", ["", ALL_ANNOUNCED], ids=["announcing", "acting"])
def test_a_crowd_is_shown_whole_and_in_large_type(sit_down, size, then):
    screen = with_screen(sit_down([*CROWD, *then.splitlines()[1:]]), size)
    assert_legible(screen)
    content, whole = (
        screen.content,
        " ".join(each.text for each in written_on(screen) if each.is_whole),
    )
    assert len(content.party) == 5 and len(content.tokens) == 11 and len(content.lines) >= 9
    for text in (
        *(content.headline, content.up_next, content.narration, *content.news[:1]),
        *(line.text for line in content.lines),
        *(text for each in content.party for text in (each.name, each.points, each.threats)),
        *(f"{token.letters} {token.initiative}" for token in content.tokens),
    ):
        assert text in whole


@pytest.mark.parametrize("size", [*SIZES, (1024, 768), (640, 400)])
def test_a_party_of_fourteen_is_in_view_among_many_enemies(sit_down, size):
    heroes = [f"add H{n}ro 10 hp 9 player" for n in range(14)]
    gm = sit_down(["fight", *heroes, *(f"add R{n}t 1" for n in range(13)), "roll"])
    screen = with_screen(gm, size)
    assert_legible(screen)
    assert everything_on(screen).count("9/9") == 14


def test_the_longest_narration_is_shown_to_its_end(sit_down):
    screen = with_screen(sit_down(FIRST + "tell " + "The rats come. " * 132 + "Finis."))
    assert_legible(screen)
    assert "Finis." in everything_on(screen)


def test_what_finds_no_room_is_counted(sit_down):
    foes = [f"add F{n}oe 1" for n in range(70)]
    marks = [f'mark F{n}oe "Bewitched in the {n}th way"' for n in range(70)]
    screen = with_screen(sit_down(["fight", "add Ann 10 player", *foes, "roll", *marks]))
    assert_legible(screen)
    seen = everything_on(screen)
    listed = seen.count("oe: Bewitched")
    assert listed > 10 and f"and {70 - listed} more lines" in seen


def test_markup_in_a_name_or_a_narration_stays_text(sit_down):
    screen = with_screen(sit_down(FIRST + 'tell <b>Rats</b> &amp; <img src="x">'))
    assert '<b>Rats</b> &amp; <img src="x">' in everything_on(screen)


def test_no_line_ends_within_a_sum_or_a_change_of_hit_points():
    unbreakable = brush.unbroken("Grukk hits Mira for 9 (11 − 2 armour, 16 → 7).").split(" ")
    assert unbreakable[-3:] == ["(11\xa0−\xa02", "armour,", "16\xa0→\xa07)."]


@pytest.fixture
def second_display(monkeypatch):
    """The list of displays beside the GM's. Qt's one real display stands in for another."""
    others = [QApplication.primaryScreen()]
    monkeypatch.setattr(PlayersScreen, "other_displays", lambda _self: others)
    return others


def test_on_a_second_display_it_leaves_the_keyboard_to_the_gm(sit_down, second_display):
    gm = sit_down(FIRST)
    gm.window.context.actions.trigger("players")
    QApplication.processEvents()
    screen = gm.window.players.screen
    assert screen.isFullScreen() and screen.isVisible()
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert QApplication.activeWindow() is gm.window


def test_a_display_that_is_plugged_in_again_gets_it_back(sit_down, second_display, qapp):
    gm = sit_down(FIRST)
    screen = with_screen(gm)
    qapp.screenRemoved.emit(display := second_display.pop())
    gm.line("Rat: attack Ann")
    assert not screen.isVisible()
    second_display.append(display)
    qapp.screenAdded.emit(display)
    gm.wait()
    assert screen.isVisible() and screen.isFullScreen()
    assert "Rat attacks Ann" in everything_on(screen)
    gm.press("Ctrl+P")
    qapp.screenAdded.emit(display)
    gm.wait()
    assert not screen.isVisible()


def test_its_keys_also_work_while_it_has_the_focus(sit_down):
    screen = with_screen(sit_down(FIRST))
    QTest.keyClick(screen, Qt.Key.Key_F4)
    assert everything_on(screen) == ""
    QTest.keyClick(screen, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    assert not screen.isVisible()


def test_f11_in_the_gms_window_switches_it(sit_down_at):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("Ctrl+P @players-full")
    assert gm.window.players.screen.isFullScreen()


@pytest.mark.parametrize("seed", range(4))
def test_random_fights_are_legible_at_every_step(qapp, seed):
    table, window = Table(seed=seed), PlayersScreen(Look(DARK), QWidget())
    window.resize(*[*SIZES, (1024, 768)][seed])
    painted = 0
    for _change in play_randomly(table, seed, entries=80):
        if content := screen_of(table.history):
            window.display(content, Look(DARK))
            assert_legible(window)
            painted += 1
    assert painted
