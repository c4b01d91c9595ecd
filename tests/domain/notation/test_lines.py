import pytest

from ansage.notation.reader import is_blank, read
from ansage.notation.words import Unreadable
from tests.support.keywords import KEYWORDS, meanings
from tests.support.table import Table, acting, announcing


def same(line, other):
    history = acting().history
    return read(line, history) == read(other, history)


@pytest.mark.parametrize("line", ["", "  \t", "# remark", "   #: roll"])
def test_blank_lines_and_remarks_are_passed_over(line):
    assert is_blank(line)


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("  EYDAN :\tHIT  3\u00a0Gordok \r", "Eydan: hit 3 Gordok"),
        ("Eydan:done", "done"),
        ("!Eydan: delay 5", "! Eydan: delay 5"),
        ("Eydan: roll = 21", "Eydan: roll =21"),
        ("Eydan: roll=21", "Eydan: roll =21"),
        ("Eydan: WURF= 21", "Eydan: roll =21"),
        ("add Rat +3 X 2 speaks A , B", "add Rat 3 x2 speaks A,B"),
        ("add Rat −3 hidden hp 4 ×2", "add Rat -3 x2 hp 4 hidden"),
        ("other „runs away“", 'other "runs away"'),
        ("other “runs away”", 'other "runs away"'),
        ("mark Eydan AC=5", 'mark Eydan "AC=5"'),
        ("correct 5 ! roll 15", "! correct 5 Eydan: roll 15"),
    ],
)
def test_case_spacing_and_kinds_of_quotes_do_not_matter(line, plain):
    assert same(line, plain)


@pytest.mark.parametrize(
    ("german", "english"),
    [
        ("angriff gob1 fern entfernung 7 offensiv", "attack gob1 ranged distance 7 offensive"),
        ("halten Feuer runden 3 frei x notiz y", "sustain Feuer rounds 3 free x note y"),
        ("Eydan: ruf Lauft", "Eydan: shout Lauft"),
        ("VERZÖGERN nach Gordok", "delay after Gordok"),
        ("verzoegern 20", "delay 20"),
        ("widerruf", "revoke"),
        ("neu Ork 9 lp 5 spieler spricht Ork", "add Ork 9 hp 5 player speaks Ork"),
        ("rückgängig runde", "undo round"),
        ("regel neuwurf einmal", "rule reroll once"),
        ("korrigieren 5 wurf 3", "correct 5 roll 3"),
    ],
)
def test_german_keywords_are_read_in_english_too(german, english):
    assert same(german, english)


def test_no_german_form_stands_for_two_keywords():
    assert len(KEYWORDS) > 60
    # The house rule is read only after `rule`, and the pool only in an ability.
    assert meanings("würfel") == {"die", "dice"}
    for keyword in KEYWORDS:
        forms = keyword.forms - {"wuerfel"}
        assert {each for form in forms for each in meanings(form)} == {keyword.english}


@pytest.mark.parametrize("text", ["Eydan: hit 3", 'an "open quote', "a, b: c", ":) fine", "# 1"])
def test_the_rest_of_the_line_is_the_text(text):
    assert announcing(f"note {text}").events[0].text == text
    assert announcing(f"shout {text}").events[0].text == text
    assert announcing(f"fight {text}").fight.title == text


def test_a_colon_after_such_a_verb_is_passed_over():
    assert Table("fight: Waldweg").fight.title == "Waldweg"
    assert announcing("Eydan: shout: Duck").events[0].text == "Duck"


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("atack Eydan", "Did you mean “attack”?"),
        ("Gordok attack Eydan", "needs a colon"),
        ("Gordok:", "Missing here: a verb"),
        ("!", "Missing here: a verb"),
        ("attack", "a target, or ?"),
        ("other runs away", "quotation marks"),
        ('other "runs away', "not closed"),
        ("pass offensive defensive", "contradicts"),
        ("pass ranged", "does not belong"),
        ("hit many", "not a number"),
        ("hit 2.5", "not a number"),
        ("damage Eydan", "Missing here: the damage"),
        ("add Wolf", "base initiative"),
        ("add Wolf 9 hp 30/9", "then the maximum"),
        ("Gordok: hide Eydan", "no name in front"),
        ("undo twice", "does not belong"),
    ],
)
def test_an_unreadable_line_says_what_is_wrong(line, hint):
    assert hint in str(announcing().refuses(line, Unreadable))
