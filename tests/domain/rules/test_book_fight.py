"""Every result stated in book.fight."""

from ansage.rules.announcing import OutOfReach, ShoutTooLong
from ansage.rules.delaying import BelowFloor
from tests.support.table import GOBBLINS, example


def test_gordok_announces_first_and_eydan_last():
    table = example("book", until="Gobblin: roll")
    assert (table.show()["phase"], table.current) == ("announcing", ["Gordok"])
    assert table.show()["announce_order"] == ["Gordok", *GOBBLINS, "Eydan"]
    assert (table["Eydan"]["rolled"], table["Eydan"]["floor"]) == (26, 13)


def test_the_shout_has_five_words_and_only_gordok_understands():
    [shout] = example("book", until="Eydan: shout").show()["shouts"]
    assert (shout["by"], shout["words"], shout["may_react"]) == ("Eydan", 5, ["Gordok"])


def test_a_sixth_word_is_refused():
    table = example("book", until="Gobblin: roll")
    line = "Eydan: shout „ Der vorderste von euch stirbt jetzt“"
    assert table.refuses(line, ShoutTooLong).words == 6


def test_gordok_attacks_on_six_and_dodges_on_eight():
    gordok = example("book", until="Gordok: attack")["Gordok"]
    assert (gordok["attack"], gordok["dodge"]) == (6, 8)


def test_six_paces_are_too_far_for_gordok():
    table = example("book", until="Eydan: shout")
    table.refuses('Gordok: attack Gobblin1 offensive note "weak spot" distance 6', OutOfReach)


def test_eydan_acts_first():
    table = example("book", until="Eydan: attack")
    assert (table.show()["phase"], table.current) == ("acting", ["Eydan"])


def test_eydans_delay_puts_him_behind_gordok():
    table = example("book", until="Eydan: delay")
    assert table.show()["act_order"] == [*GOBBLINS, "Gordok", "Eydan"]
    assert table.current == GOBBLINS


def test_eydan_can_delay_to_thirteen_but_not_twelve():
    table = example("book", until="Eydan: attack")
    table.refuses("delay 12", BelowFloor)
    assert table.play("delay 13")["Eydan"]["initiative"] == 13


def test_the_revoking_gobblin_still_dodges_on_six():
    gobblin = example("book", until="Gobblin 3: revoke")["Gobblin 3"]
    assert (gobblin["outcome"], gobblin["dodge"]) == ("revoked", 6)


def test_the_round_ends_at_step_sixteen_and_can_be_undone_and_redone():
    table = example("book")
    end = table.show()
    assert (end["round"], end["phase"], end["step"]) == (2, "initiative", 16)
    assert table.play("undo round").step == 4
    assert table.play("redo round").show() == end
