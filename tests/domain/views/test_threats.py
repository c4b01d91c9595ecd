from ansage.rules.state import names
from ansage.views.board import board
from ansage.views.emblems import Emblem, Shape, emblem
from ansage.views.threats import arrows
from tests.support.table import Table, acting, announcing, crowd, example


def drawn(table, players=False):
    seen = board(table.history, players=players)
    return [
        (*names(seen.shown.each((arrow.start, arrow.end))), arrow.count, arrow.side)
        for arrow in arrows(seen)
    ]


def test_a_groups_attacks_on_one_slot_are_one_arrow():
    assert drawn(acting()) == [
        ("Eydan", "Gobblin 1", 1, "party"),
        ("Gobblin 1", "Gordok", 3, "enemies"),
        ("Gordok", "Gobblin 1", 1, "party"),
    ]


def test_an_arrow_goes_with_the_turn_and_with_its_target():
    assert drawn(acting("Eydan: hit 8")) == [("Gobblin 2", "Gordok", 2, "enemies")]


def test_an_aim_has_an_arrow_and_an_approach_has_none():
    table = announcing("Gordok: approach Gobblin1\nGobblin: aim Eydan")
    assert drawn(table) == [("Gobblin 1", "Eydan", 3, "enemies")]


def test_the_surprised_are_attacked_on_the_bench():
    table = example("ford", until="Eydan: attack Orc3")
    assert [slot.name for slot in board(table.history).bench] == ["Gordok", "Mira", "Odo", "Wolf"]
    assert ("Orc 1", "Gordok", 2, "enemies") in drawn(table)


def test_an_arrow_concerns_only_the_members_at_its_ends():
    table = crowd()
    (arrow,) = (a for a in arrows(board(table.history)) if a.end == table.id_of("Gordok"))
    assert arrow.count == 3
    assert arrow.concerns([table.id_of("Skeleton 3")])
    assert not arrow.concerns([table.id_of("Skeleton 4")])


def test_the_players_see_no_arrow_of_the_hidden():
    table = announcing("hide Gobblin\nGordok: pass\nGobblin: attack Eydan")
    assert len(drawn(table)) == 1
    assert drawn(table, players=True) == []


def test_an_ally_has_the_partys_emblem_in_outline():
    fight = example("ford", until="add Wolf").fight
    emblems = {each.name: emblem(fight, each) for each in fight.cast}
    assert emblems["Mira"] == Emblem(Shape.CIRCLE, 0)
    assert emblems["Odo"] == Emblem(Shape.CIRCLE, 0, is_hollow=True)
    assert emblems["Grukk"] == emblems["Orc 1"] == Emblem(Shape.SQUARE, 1)
    assert emblems["Wolf 2"] == Emblem(Shape.DIAMOND, 2)


def test_sixteen_further_sides_each_have_an_emblem_of_their_own():
    fight = Table("\n".join(f"add {name} 10 side {name}" for name in "ABCDEFGHIJKLMNOP")).fight
    assert len({emblem(fight, each) for each in fight.cast}) == 16
