"""Every refusal that the GM can overrule."""

import pytest

from ansage.rules import refusals as no
from ansage.rules.events import Overruled
from ansage.rules.values import Ruling
from tests.support.table import ATTACKS, CAST, ROLLS, Table, announcing

CASES = [
    ("", "Gordok: roll 12", no.DieCannotShow, "initiative 26"),
    (ROLLS, "Eydan: pass", no.OutOfTurn, "Eydan means to do nothing"),
    (ROLLS, "Eydan: skip", no.OutOfTurn, "Eydan is skipped"),
    (ROLLS + ATTACKS, "Gordok: done", no.OutOfTurn, "Gordok attacks Gobblin 1"),
    (ROLLS + ATTACKS, "Gordok: revoke", no.OutOfTurn, "Gordok revokes"),
    (ROLLS + "pass", "Gordok: aim Eydan", no.AlreadyAnnounced, "means to aim at Eydan"),
    (ROLLS, "attack Eydan distance 6", no.OutOfReach, "6 paces"),
    (ROLLS + "down Eydan", "attack Eydan", no.TargetHasFallen, "means to attack Eydan"),
    (ROLLS + "down Gordok\npass\nattack ?", "hit 2 Gordok", no.TargetHasFallen, "30 → 28"),
    (ROLLS + ATTACKS, "hit 2 Gobblin2", no.NewTarget, "hits Gobblin 2"),
    (ROLLS + ATTACKS + "down Gobblin1", "done Gobblin2", no.NewTarget, "shoots at Gobblin 2"),
    (ROLLS + "pass\npass\napproach Gordok", "hit 2", no.NoAttackAnnounced, "30 → 28"),
    (ROLLS + "pass\npass\naim Gordok", "hit 2", no.NoAttackAnnounced, "30 → 28"),
    (ROLLS + "pass\npass\npass", "hit 2 Gordok", no.NoAttackAnnounced, "30 → 28"),
    (ROLLS, "shout a b c d e f", no.ShoutTooLong, "“a b c d e f”"),
    (ROLLS + "pass", "Gordok: shout Wait", no.ShoutTooLate, "“Wait”"),
    (ROLLS + "shout One", "shout Two", no.AlreadyShouted, "“Two”"),
    (ROLLS, "Eydan: delay 12", no.BelowFloor, "from 26 to 12"),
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
