import pytest

from ansage.rules.announcing import OutOfReach, TargetIsSelf, TargetMissing
from ansage.rules.command import AlreadyActed, OutOfTurn, WrongPhase
from ansage.rules.events import ActionAnnounced
from ansage.rules.limits import TextMissing
from ansage.rules.values import Announcement, Kind, Stance
from tests.support.table import GOBBLINS, acting, announcing


def test_the_slowest_announces_first():
    table = announcing()
    assert table.current == ["Gordok"]
    assert table.play("pass").current == GOBBLINS
    assert table.play("pass").current == ["Eydan"]


def test_announcing_out_of_turn_names_whose_turn_it_is():
    assert announcing().refuses("Eydan: pass", OutOfTurn).current == ("Gordok",)


def test_the_last_announcement_begins_the_acting():
    assert announcing("pass\npass\npass").show()["phase"] == "acting"


def test_an_announcement_holds_an_action_free_actions_a_stance_and_a_note():
    table = announcing('attack Eydan free speak note "weak spot" defensive move free perceive')
    assert table.happened(ActionAnnounced)[0].announcement == Announcement(
        Kind.ATTACK,
        table.id_of("Eydan"),
        move=True,
        stance=Stance.DEFENSIVE,
        free=("speak", "perceive"),
        note="weak spot",
    )


def test_an_attacks_target_may_be_left_open():
    assert announcing("attack ?")["Gordok"]["action"] == {"kind": "attack", "target": None}


@pytest.mark.parametrize("verb", ["aim", "approach"])
def test_no_other_target_may(verb):
    announcing().refuses(f"{verb} ?", TargetMissing)


def test_nobody_attacks_themselves():
    announcing().refuses("! attack Gordok", TargetIsSelf)


@pytest.mark.parametrize("verb", ["sustain", "other"])
def test_a_described_action_needs_words(verb):
    announcing().refuses(f'{verb} " "', TextMissing)


@pytest.mark.parametrize("how", ["distance 5", "distance 6 move", "distance 90 ranged"])
def test_within_reach(how):
    assert announcing(f"attack Gobblin1 {how}")["Gordok"]["action"]["kind"] == "attack"


def test_beyond_five_paces_one_has_to_close_in():
    table = announcing()
    assert table.refuses("attack Gobblin1 distance 6", OutOfReach).reach == 5
    assert table.play("approach Gobblin1 distance 6")["Gordok"]["action"]["kind"] == "approach"


@pytest.mark.parametrize(
    ("stance", "numbers"),
    [("", (7, 7)), ("normal", (7, 7)), ("offensive", (6, 8)), ("defensive", (8, 6))],
)
def test_the_stance_table(stance, numbers):
    gordok = announcing(f"pass {stance}")["Gordok"]
    assert (gordok["attack"], gordok["dodge"]) == numbers


def test_a_stance_holds_until_the_round_ends():
    table = announcing("pass\npass\npass offensive\ndone\ndone")
    assert table["Eydan"]["stance"] == "offensive"
    assert table.play("done")["Eydan"]["stance"] == "normal"


def test_whoever_has_acted_cannot_announce_anew():
    acting("done").refuses("! Eydan: pass", AlreadyActed)


def test_nobody_acts_during_the_announcing():
    announcing("pass").refuses("! Gordok: done", WrongPhase)
