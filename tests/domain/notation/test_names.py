import pytest

from ansage.notation.names import fitting
from ansage.notation.words import Unreadable, quoted
from tests.support.table import CAST, GOBBLINS, Table, acting, announcing


@pytest.mark.parametrize(
    "typed", ['"Gobblin 2"', "Gobblin 2", "Gobblin2", "GOBBLIN2", "gob2", "gob 2", "„gobblin 2“"]
)
def test_the_ways_to_name_a_member(typed):
    assert announcing(f"attack {typed} offensive")["Gordok"]["action"]["target"] == "Gobblin 2"
    assert announcing(f"damage {typed} 3")["Gobblin 2"]["hp"] == 5
    assert announcing(f"pass\n{typed}: pass").current == ["Gobblin 1", "Gobblin 3"]


def test_a_number_is_not_the_beginning_of_a_longer_one():
    assert Table("add Rat 10 x12\ndown r1").told == "Rat 1 is down."


def test_an_exact_name_wins():
    assert Table("add Anna 9\nadd Ann 9\ndown ann").told == "Ann is down."


def test_an_ambiguous_beginning_is_refused_with_the_candidates():
    assert "Gordok, Gobblin" in str(Table(CAST).refuses("down go", Unreadable))


def test_an_unknown_name_is_refused_with_the_cast():
    assert "Gordok, Eydan, Gobblin" in str(Table(CAST).refuses("down Mira", Unreadable))


@pytest.mark.parametrize(
    "line",
    ["attack Gobblin", "interrupt gob", "aim Gobblin", "mark Eydan Dazed until Gobblin"],
)
def test_where_one_is_needed_a_group_is_refused_with_its_members(line):
    assert ", ".join(GOBBLINS) in str(announcing().refuses(line, Unreadable))


@pytest.mark.parametrize("who", ["Gobblin 2, Gobblin 3", "gob2,gob3", "Gobblin 2, 3", "gob3, 2, 2"])
def test_several_can_be_named(who):
    assert acting(f"done\n{who}: done").current == ["Gobblin 1"]
    assert acting(f"down {who}\ndone").current == ["Gobblin 1"]


def test_names_follow_the_cast_through_undo():
    table = Table("add Ann 9\ndown Ann\nundo\nundo\nadd Bo 9")
    table.refuses("down Ann", Unreadable)


def test_a_roll_needs_a_name_unless_only_one_is_missing():
    assert "Gordok, Eydan" in str(Table(CAST).refuses("roll 5", Unreadable))
    assert Table(CAST + "Gordok, Eydan: roll 1\nroll 5")["Gobblin 1"]["rolled"] == 20


@pytest.mark.parametrize(
    "name",
    ["<b>Oger</b>", "R&D", "a|b", "*x*", "{0}", "O'Neil", "K9", "Old Wolf", "Jörg", "竜", "a=b"],
)
def test_a_name_needs_no_quotes_and_stays_as_typed(name):
    table = Table(f"add {name} 30 hp 9\nadd Bo 1\n{name}: roll 1\nroll\nattack {name}")
    assert table.told == f"Bo means to attack {name}."
    assert table.play(f"damage {name} 2")[name]["hp"] == 7


@pytest.mark.parametrize("name", ['Sir "Q": Jr.', "a, b", "#1", "!x", "?x", "7", "x3", "hidden"])
def test_any_other_name_goes_in_quotes(name):
    word = quoted(name)
    table = Table(f"add {word} 30 hp 9\n{word}: roll 1\ndamage {word} 2")
    assert (table[name]["rolled"], table[name]["hp"]) == (31, 7)


@pytest.mark.parametrize("name", ["Mark", "Mark Twain", "Note", "Fight Club", "Ende", "Roll"])
def test_a_combatant_may_be_called_like_a_verb(name):
    table = Table(f"add {name} 10\n{name}: roll 1\nmark {name} Dazed\n{name}: pass")
    assert (table[name]["conditions"], table.current) == (["Dazed"], [name])


def test_a_beginning_that_is_a_verb_is_a_name_before_the_colon():
    assert Table("add Rufus 10\nruf: wurf 1")["Rufus"]["rolled"] == 11


def test_an_umlaut_typed_in_two_parts_is_the_same_letter():
    assert Table("add Jo\u0308rg 10\ndown JÖRG").told == "Jörg is down."


MOOR = "add Moorpriesterin Yrsa 9 hp 9\nadd Éowyn 9 hp 9\nadd Eydan 9 hp 9\nadd Old Wolf 9 x3 hp 9"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("yrsa", ["Moorpriesterin Yrsa"]),
        ("y", ["Moorpriesterin Yrsa"]),
        ("eo", ["Éowyn"]),
        ("é", ["Éowyn"]),
        ("e", ["Eydan"]),
        ("w2", ["Old Wolf 2"]),
        ("wolf 2", ["Old Wolf 2"]),
        ("wolf 1-2, yr", ["Moorpriesterin Yrsa", "Old Wolf 1", "Old Wolf 2"]),
    ],
)
def test_any_word_of_a_name_will_do_with_or_without_its_accents(typed, meant):
    combatants = Table(f"{MOOR}\ndamage {typed} 4").show()["combatants"]
    assert [name for name, each in combatants.items() if each["hp"] == 5] == meant


def test_a_later_word_names_an_actor():
    assert Table(f"{MOOR}\nyrsa: roll 3")["Moorpriesterin Yrsa"]["rolled"] == 12


def test_a_later_word_never_wins_over_a_beginning():
    table = Table(f"{MOOR}\nadd Wolfram 9 hp 9\ndamage wolf 2")
    assert table["Wolfram"]["hp"] == 7
    table.play("set Eydan name Yrsas\ninsert 5 damage yrsa 1")
    assert (table["Yrsas"]["hp"], table["Moorpriesterin Yrsa"]["hp"]) == (8, 9)


def test_a_members_number_is_no_word_of_its_name():
    Table(MOOR).refuses("down 2", Unreadable)


def test_any_list_of_names_is_searched_the_same_way():
    known = ["Dire Wolf", "Werewolf", "Wölfin", "Wolf", "Bjørn"]
    assert fitting("wolf", known) == ["Wolf", "Dire Wolf", "Wölfin"]
    assert fitting("bjo", known) == ["Bjørn"]
