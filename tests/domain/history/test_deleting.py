import pytest

from ansage.history.corrections import AlreadyDeleted, DealtWithSince, IsARevision, OnlyCorrectable
from ansage.history.entries import NoSuchStep
from tests.support.table import GOBBLINS, acting, announcing


@pytest.mark.parametrize(
    "line",
    [
        "damage Eydan 30",
        "heal Eydan 2",
        "Eydan: shout Duck",
        "Eydan: delay 14",
        "mark Eydan Blind",
        "unmark Eydan Dazed",
    ],
)
def test_a_deleted_step_is_as_if_it_had_not_been_entered(line):
    table = announcing("damage Eydan 5\nmark Eydan Dazed")
    before = table.show()
    assert table.play(line).show() != before | {"step": 10}
    assert table.play("delete 10").show() == before | {"step": 11}


def test_deleting_a_hit_leaves_the_turn_taken():
    table = acting("hit 8\ndelete 11")
    assert (table["Gobblin 1"]["hp"], table["Eydan"]["outcome"]) == (8, "done")
    assert table.current == GOBBLINS


def test_a_deleted_shout_leaves_room_for_another():
    table = announcing("shout One\ndelete 8\nshout Two")
    assert [shout["text"] for shout in table.show()["shouts"]] == ["Two"]


def test_a_strike_can_be_undone_or_corrected_back():
    assert acting("hit 3\ndelete 11\nundo")["Gobblin 1"]["hp"] == 5
    assert acting("hit 3\ndelete 11\ncorrect 11 hit 3")["Gobblin 1"]["hp"] == 5


@pytest.mark.parametrize(
    ("step", "refusal"),
    [
        (1, OnlyCorrectable),
        (2, DealtWithSince),
        (5, OnlyCorrectable),
        (8, OnlyCorrectable),
        (11, AlreadyDeleted),
        (12, IsARevision),
        (13, NoSuchStep),
    ],
)
def test_what_cannot_be_deleted(step, refusal):
    acting("note Oops\ndelete 11").refuses(f"delete {step}", refusal)


@pytest.mark.parametrize("verb", ["delete", "löschen", "strike", "streichen"])
def test_the_verb_has_four_spellings(verb):
    assert acting(f"hit 3\n{verb} 11")["Gobblin 1"]["hp"] == 8
