"""Finding steps, undone ones too, and seeing who acted in them."""

from ansage_desktop.timeline.view import Halo
from tests.support.gm import bows
from tests.support.table import ATTACKS, CAST, ROLLS

ACTING = f"fight Bridge\n{CAST}{ROLLS}{ATTACKS}"


def test_replay_marks_who_acted_and_on_whom(sit_down):
    gm = sit_down(ACTING + "delay 20\nGobblin1: hit 4\nGobblin2: miss\nGobblin3: hit 2")
    assert gm.token("Gordok").face.halo is Halo.ON_TURN
    gm.click_log("Eydan delays")
    assert (gm.token("Eydan").face.halo, gm.token("Gobblin 1").face.halo) == (Halo.ACTOR, Halo.NONE)
    gm.press("Right")
    assert (gm.token("Gobblin 1").face.halo, gm.token("Gordok").face.halo) == (
        Halo.ACTOR,
        Halo.TARGET,
    )
    assert gm.cell("Gordok", "Combatant") == "Gordok · target"
    assert [bool(gm.row(name).lit) for name in ("Gobblin 1", "Gobblin 2")] == [True, False]
    assert gm.cell("Gobblin 2", "Outcome") == "Up next"
    assert [bow.colour for bow in bows(gm) if bow.is_strong] == [None]
    gm.press("Esc")
    assert gm.cell("Gordok", "Combatant") == "Gordok"


def test_the_log_finds_a_step_in_the_middle_of_an_undone_run(sit_down):
    gm = sit_down(ACTING + "hit 5\nnote A raven\nnote Rain\nundo\nundo\nundo\nmiss")
    gm.press("Ctrl+F")
    gm.type("raven")
    assert gm.log == ["Undone: Note: “A raven”."]
    gm.press("⏎")
    gm.click("Bring back")
    assert (gm.saved["step"], gm["Gobblin 1"]["hp"]) == (12, 3)


def test_the_rulings_lead_to_what_was_undone(sit_down):
    gm = sit_down(ACTING + "hit 5\nundo\nmiss")
    gm.click("Rulings and notes")
    gm.click_log("Undone: Eydan hits")
    assert "Undone steps" in gm.reads(gm.page) and gm.cell("Gobblin 1", "Hit points") == "3 of 8 HP"


def test_a_search_of_all_fights_leads_into_replay(sit_down, qtbot):
    gm = sit_down(ACTING + "note A raven\nundo\nend\nfight Cave\nstart\nnote Two ravens\nnote Rain")
    gm.press("Ctrl+F")
    gm.type("RAVEN")
    gm.click("All fights…")
    qtbot.waitUntil(lambda: "2 steps found." in gm.reads(gm.page))
    assert [(fight, sentence) for fight, *_, sentence in gm.table(gm.page.list)] == [
        ("Cave", "Note: “Two ravens”."),
        ("Bridge", "Undone: Note: “A raven”."),
    ]
    gm.press("↓ ↓ ⏎")
    assert gm.campaign.number == 1 and "A raven" in gm.reads()


def test_the_sidebars_field_finds_titles_and_steps(sit_down, qtbot):
    gm = sit_down(ACTING + "note A cave bear\nend\nfight Cave")
    gm.click(gm.window.sidebar.finder.search)
    gm.type("cave")
    qtbot.waitUntil(lambda: "2 steps found." in gm.reads(gm.page))
    assert gm.listed == ["Prepared", "Cave"]
    gm.click_cell(gm.page.list, "Bridge", "What happened")
    assert "A cave bear" in gm.reads() and len(gm.listed) == 4
    gm.click(gm.window.sidebar.finder.search)
    gm.press("x y z ⏎ ⏎")
    assert "0 steps found." in gm.reads(gm.page)
    gm.press("Esc")
    assert gm.page is gm.fight_screen
