import pytest
from msgspec.structs import astuple
from PySide6.QtCore import QPoint

from ansage import explain, show
from ansage.history import corrections
from ansage_desktop.play.mending import MendForm
from tests.support.table import example


def test_from_one_combatants_history_with_a_preview(sit_down_at):
    gm = sit_down_at("evening", "Chief: hit 6")
    gm.press("@history c h")
    assert all("Chief" in line or line.startswith("Round") for line in gm.log)
    gm.press("↑")
    while "for 14" not in gm.reads():
        gm.press("↑")
    gm.press("c 4")
    assert "Gordok: hit points -1/30 → 9/30" in gm.reads()
    assert gm["Gordok"]["hp"] == -1, "a preview saves nothing"
    gm.press("⏎")
    assert (gm["Gordok"]["hp"], gm.saved["current"]) == (9, ["Gordok"])
    gm.press("Ctrl+Z")
    assert gm["Gordok"]["state"] == "down"


def test_the_preview_lists_what_no_longer_fits(sit_down_at):
    gm = sit_down_at("evening", "Sniper: done")
    gm.click_log("Gordok hits Gobblin 1")
    gm.press("c 2")
    assert "lapsed though its target was up" in gm.reads()


def test_deleting_from_the_log(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 5")
    gm.click_log("Gobblin 1 hits Gordok")
    gm.click("Correct…")
    gm.click("Delete")
    assert "27/30 → 30/30" in gm.reads()
    gm.click("Delete it")
    assert (gm["Gordok"]["hp"], gm["Gobblin 1"]["outcome"]) == (30, "done")


@pytest.mark.one_window
@pytest.mark.parametrize("name", ["evening", "ford", "moor"])
def test_every_sort_of_step_opens_with_its_own_values(sit_down_at, name):
    gm = sit_down_at(name, "end")
    past = gm.campaign.history.past()
    sorts = {_sort(past.events(number)): number for number in past.numbers}
    for number in sorts.values():
        objection = corrections.objection_to_correcting(past, number)
        gm.window.controller.seek(number)
        gm.press("c")
        said = explain(objection) if objection else f"Step {number} says that already."
        if objection and not corrections.objection_to_deleting(past, number):
            said = f"Delete step {number}"
        assert isinstance(gm.dialog, MendForm) and said in gm.reads(), number
    assert len(sorts) > 20


def _sort(events):
    """Steps are alike if their events are of the same types and fill in the same fields."""
    return frozenset(
        (type(each), *map(bool, astuple(getattr(each, "announcement", each)))) for each in events
    )


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("words", "keys", "fact", "value"),
    [
        ("Eydan rolls", "3", "rolled", 19),
        ("Eydan joins", "⇥ 1 2", "rolled", 22),
        ("Eydan means", "g 2 ↓", "stance", "defensive"),
        ("Eydan delays", "1 5", "initiative", 15),
    ],
)
def test_values_are_corrected_in_their_own_fields(sit_down_at, words, keys, fact, value):
    gm = sit_down_at("book", "Eydan: delay")
    gm.press("Ctrl+F")
    gm.type(words)
    gm.press("⏎")
    while not gm.dialog.sentence.text().startswith(words):
        gm.press("↑")
    gm.press(f"c {keys} ⏎")
    assert gm["Eydan"][fact] == value


def test_one_die_of_several_that_ansage_rolled(sit_down):
    gm = sit_down("fight\nadd Ann 10\nadd Bob 20\nrule die d1\nroll")
    gm.press("Ctrl+R c")
    gm.choose(gm.dialog.part, "Bob")
    gm.click(gm.dialog.fields.line)
    gm.press("Ctrl+A 5 ⏎")
    assert "cannot show 5" in gm.reads()
    gm.press("F8")
    assert (gm["Ann"]["rolled"], gm["Bob"]["rolled"]) == (11, 25)


def test_the_log_keeps_the_step_in_view_under_a_tall_dialog(sit_down_at):
    gm = sit_down_at("evening", "Sila: hit 4")
    gm.press("Ctrl+R Home Right c")
    gm.wait()
    log = gm.fight_screen.log.list
    assert log.lines.number_of(gm.window.controller.moment) in log.in_view


def open_at(gm, words):
    gm.press("Ctrl+R")
    while words not in gm.dialog.sentence.text():
        assert gm.window.controller.position > 1
        gm.press("Left")
    return gm.window.controller.position


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("words", "keys", "line"),
    [
        ("Eydan misses", "c 8", "correct {} Eydan: hit 8"),
        ("Orc 2 hits Gordok", "c Backspace", "correct {} Orc 2: miss"),
        ("Orc 2 hits Gordok", "c ; * W e t", "correct {} Orc 2: hit 8; mark Gordok Wet"),
        ("Orc 2 hits Gordok", "c ⇥ ⇥ ⇥ ␣", "correct {} Orc 2: revoke"),
        ("Orc 1 revokes", "c ␣ 5", "correct {} Orc 1: hit 5"),
        ("Mira completes", "c ⇥ o 1 , 2", "correct {} Mira: hit 11 Orc 1, 2; hit 5 Orc 4"),
        (
            "Wolf 1 and 2 join",
            "c ⇥ ⇥ ⇥ ⇥ 3",
            "correct {} add Wolf 15 x3 hp 10 side Pack speaks none",
        ),
        ("from now on", "c 3 ⇤ ⇤ 1", "correct {} set Grukk extra 3 armour 1"),
        ("Eydan misses", "i e ␣ 2 ; * W e t", "insert {} damage Eydan 2; mark Eydan Wet"),
        ("Gordok hits", "i ⇤ ⇤ ⇤ ↓ ⇥", "insert {} unmark Orc1 Stunned"),
        ("Eydan rolls 2", "i ⇤ ⇤ ⇤ ↓ ↓ ↓ ⇥ ⇥ e : H o", "insert {} Eydan: shout Ho"),
        ("Eydan misses", "i ⇤ ⇤ ⇤ End ↑ ⇥ H m", "insert {} note Hm"),
    ],
)
def test_mending_does_what_its_line_does(sit_down_at, words, keys, line):
    gm, table = sit_down_at("ford", "Odo: done; heal"), example("ford", until="Odo: done; heal")
    table.play(line.format(open_at(gm, words)))
    gm.press(f"{keys} ⏎")
    assert gm.campaign.history.head.revision == table.history.head.revision, gm.reads()
    assert gm.window.controller.moment is None


@pytest.mark.one_window
@pytest.mark.parametrize(
    "values",
    [
        "Ann hp 9",
        "Ann hp 4/9",
        "Ann hp -2/12 armour 0",
        "Ann name Anna speaks Elvish,Orcish",
        "Ann speaks none side party",
        "Rat base 3 name Mouse",
        'Ann, Spy alias "" notes "Sly, and quick"',
    ],
)
def test_a_change_of_values_opens_as_it_was_entered(sit_down, values):
    gm = sit_down(f"{RATS}\nadd Spy 2 alias Beggar\nset {values}")
    gm.press("Ctrl+R c")
    assert "says that already" in gm.reads()


def test_a_forgotten_change_of_name_is_inserted(sit_down):
    gm = sit_down(RATS)
    gm.press("Ctrl+R Left i")
    gm.choose(gm.dialog.forgotten, "Values")
    gm.click_row("Bob")
    gm.click("More…")
    gm.press("X ⏎")
    assert "Inserted" in gm.log[-1] and gm.campaign.history.fight.combatants[2].name == "X"


def test_a_change_of_values_is_moved_to_somebody_else(sit_down):
    gm = sit_down(f"{RATS}\ndamage Bob 2\nset Ann hp 4/9")
    gm.press("Ctrl+R c")
    gm.click_row("Ann")
    gm.click_row("Bob")
    gm.click("Correct it")
    assert (gm["Ann"]["hp"], gm["Bob"]["hp"]) == (9, 4)


RATS = (
    "fight\nadd Ann 1 hp 9\nadd Bob 1 hp 9\nadd Rat 9 x3\nrule die d1\nroll\npass\npass\nattack Ann"
)


def test_one_members_miss_within_the_groups_step_becomes_a_hit(sit_down):
    gm = sit_down(RATS)
    gm.press("a Shift+C r 2 ⏎ 4 ⏎")
    turns = [gm[f"Rat {number}"]["effects"][0]["kind"] for number in (1, 2, 3)]
    assert (turns, gm["Ann"]["hp"]) == (["miss", "hit", "miss"], 5)


def test_a_hit_is_moved_by_mouse(sit_down):
    gm = sit_down(f"{RATS}\nRat 1: hit 4")
    gm.click_log("Rat 1 hits")
    gm.click("Correct…")
    gm.click_row("Bob")
    gm.click("Correct it")
    assert (gm["Ann"]["hp"], gm["Bob"]["hp"]) == (9, 5)


def test_damage_out_of_turn_becomes_somebodys_healing(sit_down):
    gm = sit_down(f"{RATS}\ndamage Ann 5\ndamage Bob 2")
    gm.press("Ctrl+R c + ⇥ a ⇥ ⇥ b ⏎")
    assert (gm["Ann"]["hp"], gm["Bob"]["hp"]) == (6, 9)
    assert "Bob heals Ann" in gm.log[-1]


def test_another_condition_was_lifted(sit_down):
    gm = sit_down(f"{RATS}\nmark Ann Wet; mark Bob Cold\nunmark Ann Wet")
    gm.press("Ctrl+R c ↓ ⏎")
    assert (gm["Ann"]["conditions"], gm["Bob"]["conditions"]) == (["Wet"], [])


def test_an_add_is_deleted_unless_a_later_step_needs_it(sit_down):
    gm = sit_down(f"{RATS}\nadd Ghost 3")
    gm.press("Ctrl+R")
    gm.click("Delete")
    gm.press("⏎")
    assert "Ghost" not in gm.saved["combatants"]
    gm.press("Ctrl+R Home Right")
    gm.click("Delete")
    assert "Mend that step first, or have them leave the fight." in gm.reads()


@pytest.mark.one_window
@pytest.mark.parametrize(
    ("lines", "words", "box", "secret"),
    [
        ("add Lurker 3 hidden", "Lurker joins", "Hidden", "Lurker"),
        ("mark Ada Hexed secret\nmark Ada Hexed rounds 2", "2 rounds", "Secret", "Hexed"),
    ],
)
def test_an_unticked_box_lifts_a_secret(sit_down, lines, words, box, secret):
    gm = sit_down(f"fight\nadd Ada 9 player\n{lines}\nroll")
    gm.click_log(words)
    gm.press("c")
    gm.click(gm.button(box), at=QPoint(8, gm.button(box).height() // 2))
    assert secret not in str(show(gm.campaign, players=True))
    gm.click("Correct it")
    assert secret in str(show(gm.campaign, players=True))
