"""Columns such as Attack, Damage and Dodge become an ability and a dodge pool."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ansage import AnsageError
from ansage.importing.spreadsheet import pasted_sheet
from ansage.rules.abilities import Ability
from ansage.rules.profile import Profile, checked
from tests.support.sheets import account, imported


def sheet(**cells):
    headings = (heading.replace("_", " ") for heading in cells)
    return pasted_sheet(
        "\t".join(["Name", "INI", *headings]) + "\n" + "\t".join(["Orc", "9", *cells.values()])
    )


def orc(known=(), **cells):
    [entry] = imported(sheet(**cells), known)
    return entry


def test_pools_and_dice_in_either_language():
    assert orc(Attack="6", Dodge="3", Damage="2d6+1") == Profile(
        "Orc", 9, dodge_pool=3, abilities=(Ability("Attack", 6, "2d6+1"),)
    )
    assert orc(Waffe="Axt", Angriff="6W12", Ausweichen="3 Würfel", Schaden="2W6 + 1") == Profile(
        "Orc", 9, dodge_pool=3, abilities=(Ability("Axt", 6, "2d6+1"),)
    )


@pytest.mark.parametrize(
    ("attack", "damage", "abilities", "notes"),
    [
        ("Axe 6", "2d6", [("Axe", 6, "2d6")], ""),
        ("Short bow: 4d12 (1d6+1)", "", [("Short bow", 4, "1d6+1")], ""),
        ("Bite", "3", [("Bite", 0, "3")], ""),
        ("Axe 6; Bow 4", "2d6; 1d6", [("Axe", 6, "2d6"), ("Bow", 4, "1d6")], ""),
        ("6; 4", "-; 1d6", [("Attack", 6, ""), ("Attack 2", 4, "1d6")], ""),
        ("+5", "1d8+3", [("Attack", 0, "1d8+3")], "Attack: +5"),
        ("1d20", "7 (2d6)", [("Attack", 0, "2d6")], "Attack: 1d20; Damage: 7 (2d6)"),
        ("5", "1d6 fire", [("Attack", 5, "1d6")], "Damage: 1d6 fire"),
        ("5 (poison)", "", [("Attack", 5, "")], "Attack: 5 (poison)"),
        ("bite", "", [], "Attack: bite"),
        ("", "12", [], "Damage: 12"),
        ("500", "500d6", [], "Attack: 500; Damage: 500d6"),
        ("-", "", [], ""),
    ],
)
def test_what_cannot_be_read_goes_into_the_notes(attack, damage, abilities, notes):
    entry = orc(Attack=attack, Damage=damage)
    assert (entry.abilities, entry.notes) == (tuple(Ability(*each) for each in abilities), notes)
    assert ("goes into the notes" in account(sheet(Attack=attack, Damage=damage))) == bool(notes)


def test_a_row_is_reported_once_for_all_such_cells():
    assert account(sheet(Attack="+5", Dodge="good")).endswith(
        "row 2: “+5” under “Attack” is not just dice, so it goes into the notes. Likewise: “good”."
    )


def test_numbered_columns_give_an_ability_each():
    entry = orc(Attack_1="6", Damage_1="2d6", Attack_2="Bow 4", Damage_2="1d6", Dodge="good")
    assert entry.abilities == (Ability("Attack 1", 6, "2d6"), Ability("Bow", 4, "1d6"))
    assert (entry.dodge_pool, entry.notes) == (0, "Dodge: good")


def test_importing_again_keeps_what_the_gm_has_added_and_repeats_nothing():
    roar = Ability("Roar", rounds=2)
    known = Profile("Orc", 9, notes="shy", abilities=(Ability("Attack", 2, piercing=True), roar))
    once = orc([known], Attack="6", Dodge="+2")
    assert once.abilities == (Ability("Attack", 6, piercing=True), roar)
    assert once.notes == "shy; Dodge: +2"
    assert orc([once], Attack="6", Dodge="+2") == once
    assert orc([once], Attack="").abilities == (roar,)


def test_a_formulas_error_among_them_is_a_bad_cell():
    with pytest.raises(AnsageError, match="“#REF!” does not fit under “Damage”"):
        orc(Attack="6", Damage="#REF!")


texts = st.lists(st.sampled_from([*"06dw+-(); :", "12", "Axe", "999"]), max_size=8).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(texts, texts, texts)
def test_any_cells_give_a_sound_entry_and_lose_no_word(attack, damage, dodge):
    entry = orc(Attack=attack, Damage=damage, Dodge=dodge)
    assert checked(entry) == entry
    assert repr(entry).count("Axe") >= (attack + damage + dodge).count("Axe")


def test_hit_points_may_be_dice_until_a_number_takes_their_place():
    thrown = orc(HP="2W8+2")
    assert (thrown.hp, thrown.hp_dice) == (None, "2d8+2")
    assert orc([thrown], HP="11") == Profile("Orc", thrown.base, 11)
