"""Every refusal that the GM can overrule."""

import pytest

from ansage.rules.abilities import TooLittle
from ansage.rules.acting import NewTarget, NoAttackAnnounced, SecondTarget
from ansage.rules.announcing import (
    AlreadyAnnounced,
    AlreadyShouted,
    OutOfReach,
    ShoutTooLate,
    ShoutTooLong,
    TakesLonger,
    TargetHasFallen,
)
from ansage.rules.command import OutOfTurn
from ansage.rules.delaying import BelowFloor
from ansage.rules.events import Overruled
from ansage.rules.initiative import DieCannotShow
from ansage.rules.values import Ruling
from tests.support.table import ATTACKS, CAST, ROLLS, Table, announcing

CASES = [
    ("", "Gordok: roll 13", DieCannotShow, "initiative 27"),
    (ROLLS, "Eydan: pass", OutOfTurn, "Eydan means to do nothing"),
    (ROLLS, "Eydan: skip", OutOfTurn, "Eydan is skipped"),
    (ROLLS + ATTACKS, "Gordok: done", OutOfTurn, "Gordok attacks Gobblin 1"),
    (ROLLS + ATTACKS, "Gordok: revoke", OutOfTurn, "Gordok revokes"),
    (ROLLS + "pass", "Gordok: aim Eydan", AlreadyAnnounced, "means to aim at Eydan"),
    (ROLLS, "attack Eydan distance 6", OutOfReach, "6 paces"),
    (ROLLS + "down Eydan", "attack Eydan", TargetHasFallen, "means to attack Eydan"),
    (ROLLS + "down Gordok\npass\nattack ?", "hit 2 Gordok", TargetHasFallen, "30 → 28"),
    (ROLLS + ATTACKS, "hit 2 Gobblin2", NewTarget, "hits Gobblin 2"),
    (ROLLS + ATTACKS + "down Gobblin1", "done Gobblin2", NewTarget, "shoots at Gobblin 2"),
    (ROLLS + ATTACKS, "hit 2 Gobblin 1, 2", SecondTarget, "hits Gobblin 1 and 2"),
    (ROLLS + ATTACKS, "hit 2; miss", SecondTarget, "misses Gobblin 1"),
    (ROLLS + "pass\npass\napproach Gordok", "hit 2", NoAttackAnnounced, "30 → 28"),
    (ROLLS + "pass\npass\naim Gordok", "hit 2", NoAttackAnnounced, "30 → 28"),
    (ROLLS + "pass\npass\npass", "hit 2 Gordok", NoAttackAnnounced, "30 → 28"),
    (ROLLS, "shout a b c d e f", ShoutTooLong, "“a b c d e f”"),
    (ROLLS + "pass", "Gordok: shout Wait", ShoutTooLate, "“Wait”"),
    (ROLLS + "shout One", "shout Two", AlreadyShouted, "“Two”"),
    ("counter Eydan Mana 2", "spend Eydan Mana 3", TooLittle, "2 → 0"),
    (ROLLS + "ability Gordok Rite rounds 2", "other Rite", TakesLonger, "announces: Rite"),
    (ROLLS, "Eydan: delay 12", BelowFloor, "from 26 to 12"),
]


@pytest.mark.parametrize(("history", "line", "refusal", "result"), CASES)
def test_it_is_refused_and_then_allowed_as_a_ruling(history, line, refusal, result):
    table = Table(CAST + history)
    table.refuses(line, refusal)
    assert table.play(f"! {line}").happened(Overruled) == [Overruled(refusal.ruling)]
    assert result in table.told


def test_the_cases_cover_every_ruling():
    assert {refusal.ruling for _history, _line, refusal, _result in CASES} == set(Ruling)


def test_a_legal_move_is_no_ruling():
    assert announcing("! pass").happened(Overruled) == []


def test_one_entry_can_need_several_rulings():
    rulings = announcing("! Eydan: attack Gordok distance 9").happened(Overruled)
    assert rulings == [Overruled(Ruling.OUT_OF_TURN), Overruled(Ruling.REACH)]
