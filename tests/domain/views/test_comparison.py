"""A fight beside a variation of it."""

from ansage.views.comparison import Beside, compare
from tests.support.table import acting


def compared(real, varied):
    return compare(acting(real).history, acting(varied).history)


def test_the_outcomes_say_where_they_part_how_long_it_took_and_who_fell():
    both = compared("note Rain\nhit 9\nend", "note Rain\nmiss\ndamage Gordok 31")
    assert (both.shared, both.parting.label) == (11, "After step 11")
    assert "hits" in both.parting.real and "misses" in both.parting.varied
    assert [(each.real, each.varied) for each in both.totals] == [
        ("Ended in round 1", "Still open in round 1"),
        ("2 of 2 are up · 52 of 52 HP", "1 of 2 is up · 22 of 52 HP"),
        ("2 of 3 are up · 16 of 24 HP", "3 of 3 are up · 24 of 24 HP"),
        ("Gobblin 1", "Gordok"),
    ]
    assert [each.told.label for each in both.fates if each.told.differs] == ["Gordok", "Gobblin 1"]


def test_different_newcomers_are_not_taken_for_one_another():
    fates = compared("add Wolf 9 hp 6", "add Bear 5 hp 20\nadd Wolf 9 hp 6").fates
    assert [each.told for each in (fates[0], fates[-1])] == [
        Beside("Bear", "Not in the fight", "unhurt, 20 HP"),
        Beside("Wolf", "unhurt, 6 HP", "unhurt, 6 HP"),
    ]


def test_whoever_is_renamed_in_one_of_them_keeps_one_row():
    fates = compared("", "set Gordok name Gorm").fates
    assert len(fates) == 5 and all(each.real and each.varied for each in fates)
