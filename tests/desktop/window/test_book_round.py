"""The rulebook's round, entered in the card. Every result stated in book.fight holds."""

from ansage.importing.script import lines_of
from tests.support.gm import but_misses
from tests.support.table import example

GOBBLINS = ["Gobblin 1", "Gobblin 2", "Gobblin 3"]


def test_the_books_round_in_the_card(sit_down):
    gm = sit_down([each for each in lines_of("book") if each.startswith(("fight", "add"))])
    gm.press("e 1 0 ⏎ = 2 1 ⏎ = 2 3 ⏎")
    assert gm.saved["phase"] == "announcing"
    assert gm.saved["announce_order"] == ["Gordok", *GOBBLINS, "Eydan"]
    assert gm["Eydan"]["floor"] == 13

    gm.press("s e ⇥")
    gm.type("„ Der vorderste von euch stirbt“")
    assert "5 of 5 words" in gm.reads()
    gm.type(" jetzt")
    gm.press("⏎")
    assert "That is 6 words" in gm.reads()
    gm.press("Backspace " * 6 + "⏎")
    [shout] = gm.saved["shouts"]
    assert (shout["words"], shout["may_react"]) == (5, ["Gordok"])
    assert "Der vorderste von euch stirbt" in gm.reads()

    gm.press("a g 1 ↑ ⇥ 6")
    assert "6 paces are beyond the reach of 5" in gm.reads()
    gm.press("⏎")
    assert "beyond the reach of 5" in gm.reads()
    gm.press("Backspace")
    gm.click("+ Note")
    gm.type("weak spot")
    gm.press("⏎")
    assert (gm["Gordok"]["attack"], gm["Gordok"]["dodge"]) == (6, 8)

    assert "Der vorderste" not in gm.reads(), "the gobblins did not understand it"
    gm.press("↓")
    gm.click("+ Free action")
    gm.type("perceive")
    gm.press("⇥")
    gm.type("if there is an opening")
    gm.press("⏎ f g 1 ⏎")
    assert (gm.saved["phase"], gm.saved["current"]) == ("acting", ["Eydan"])

    gm.press("d 1 2 ⏎")
    assert "Eydan can delay down to 13" in gm.reads()
    gm.press("1 3 ⏎")
    assert gm["Eydan"]["initiative"] == 13
    gm.press("Ctrl+Z d 2 0")
    assert "Acting before that: Gobblin 1–3 and Gordok." in gm.reads()
    gm.press("⏎")
    assert gm.saved["act_order"] == [*GOBBLINS, "Gordok", "Eydan"]

    members = gm.dialog.members
    gm.click(members.viewport(), members.visualItemRect(members.item(1)).center())
    gm.click("Carry out")
    gm.click("Revoke")
    assert "no other takes its place" in gm.reads()
    gm.click("Forfeit the action")
    assert (gm["Gobblin 3"]["outcome"], gm["Gobblin 3"]["dodge"]) == ("revoked", 6)

    gm.press("⏎ ⏎")
    end = gm.saved
    assert (end["round"], end["phase"], end["step"]) == (2, "initiative", 17)
    gm.press("@undo-round")
    assert gm.saved["step"] == 5
    gm.press("Ctrl+Shift+Z")
    assert gm.saved == end

    # Heroes get their ids from the campaign, so the steps in which they join are left out.
    line, written = gm.campaign.history.line[5:], example("book").history.line[4:]
    assert [but_misses(step) for step in line] == [step.events for step in written]


def test_a_round_by_mouse_alone(sit_down):
    gm = sit_down("fight Duel\nadd Ann 12 hp 9 player\nadd Rat 10 hp 4")
    gm.click("7")
    gm.click("3")
    assert (gm["Ann"]["rolled"], gm["Rat"]["rolled"]) == (19, 13)

    gm.click("Attack")
    gm.click_row("Ann")
    gm.click("▲ Offensive")
    gm.click("Announce")
    assert (gm["Rat"]["action"]["target"], gm["Rat"]["stance"]) == ("Ann", "offensive")
    gm.click("Shoot")
    gm.pick("Rat")
    gm.click("Announce")

    gm.click("Delay")
    gm.click_cell(gm.dialog.later, "Rat", 0)
    gm.click("Delay")
    gm.click("One more")
    gm.click("One more")
    gm.click("Carry out")
    assert gm["Ann"]["hp"] == 7
    gm.click("Carry out")
    assert gm.saved["round"] == 2
