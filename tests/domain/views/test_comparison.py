"""A fight beside a variation of it."""

from ansage.views.comparison import compare
from tests.support.table import acting


def compared(real, varied):
    rows = compare(acting(real).history, acting(varied).history)
    return [(each.label, each.real.text, each.varied.text) for each in rows]


def test_the_outcomes_say_where_they_part_how_long_it_took_and_who_fell():
    parting, *rows = compared("note Rain\nhit 9\nend", "note Rain\nmiss\ndamage Gordok 31")
    assert parting[0] == "After step 11" and "hits" in parting[1] and "misses" in parting[2]
    assert rows[:4] == [
        ("Rounds", "Ended in round 1", "Still open in round 1"),
        ("Party", "2 of 2 are up · 52 of 52 HP", "1 of 2 is up · 22 of 52 HP"),
        ("Enemies", "2 of 3 are up · 16 of 24 HP", "3 of 3 are up · 24 of 24 HP"),
        ("Fallen", "Gobblin 1", "Gordok"),
    ]
    assert [label for label, real, varied in rows[4:] if real != varied] == ["Gordok", "Gobblin 1"]


def test_different_newcomers_are_not_taken_for_one_another():
    fates = compared("add Wolf 9 hp 6", "add Bear 5 hp 20\nadd Wolf 9 hp 6")[5:]
    assert fates[0] == ("Bear", "Not in the fight", "20 of 20 HP")
    assert fates[-1] == ("Wolf", "6 of 6 HP", "6 of 6 HP")


def test_whoever_is_renamed_in_one_of_them_keeps_one_row():
    fates = compared("", "set Gordok name Gorm")[5:]
    assert len(fates) == 5 and not any("Not in the fight" in each for each in fates)


def test_what_a_hero_has_spent_is_a_difference():
    fates = compared("counter Eydan Mana 9", "counter Eydan Mana 9\nspend Eydan Mana 4")[5:]
    assert fates[0] == ("Eydan", "22 of 22 HP · Mana 9/9", "22 of 22 HP · Mana 5/9")
