from PySide6.QtWidgets import QLineEdit

from ansage.rules.events import Narrated

FIGHT = "fight\nadd Ann 10 player\nadd Rat 1\nroll"


def with_an_eye(gm):
    fields = (each for each in gm.dialog.findChildren(QLineEdit) if each.isVisible())
    return {
        each.accessibleName() for each in fields if "Players see" in each.accessibleDescription()
    }


def test_narration_by_keyboard(sit_down):
    gm = sit_down(FIGHT)
    gm.press("@tell")
    gm.type("Wolves howl.")
    gm.press("⏎")
    assert gm.campaign.history.head.events == (Narrated("Wolves howl."),)


def test_narration_by_mouse_after_the_end(sit_down):
    gm = sit_down(FIGHT + "\nend")
    gm.click("Tell the players…")
    assert "Players read this" in gm.reads()
    gm.type("The rat gives up.")
    gm.click("Tell it")
    assert gm.campaign.history.head.events == (Narrated("The rat gives up."),)


def test_narration_is_corrected_like_a_note(sit_down):
    gm = sit_down(FIGHT + "\ntell Wolves howl\nRat: pass")
    gm.click_log("Wolves howl")
    gm.press("c")
    gm.type(" twice")
    gm.press("⏎")
    assert gm.campaign.history.head.revision.events == (Narrated("Wolves howl twice"),)


def test_an_eye_marks_the_fields_that_players_read(sit_down):
    gm = sit_down(FIGHT)
    gm.click("+ Note")
    assert "Note on how" in with_an_eye(gm)
    gm.press("Esc")
    for key, fields in {
        "s": {"What is shouted"},
        "m": {"Condition"},
        "@tell": {"Narration"},
    }.items():
        gm.press(key)
        assert with_an_eye(gm) == fields
        gm.press("Esc")
    gm.press("t")
    assert not with_an_eye(gm) and "Players never see" in gm.reads()


def test_a_secret_condition_has_no_eye(sit_down):
    gm = sit_down(FIGHT)
    gm.press("m")
    gm.click("Secret")
    assert not with_an_eye(gm)
