"""Every result stated in evening.fight."""

from ansage.importing.script import lines_of
from ansage.rules.events import ActionCarriedOut, ActionLapsed
from ansage.rules.values import Lapse
from tests.support.table import Table


def evening(until, round_):
    """Up to and including the first line of that round that starts so."""
    table = Table()
    for line in lines_of("evening"):
        is_last = table.fight.round == round_ and line.startswith(until)
        table.play(line)
        if is_last:
            return table
    raise AssertionError(f"no {until!r} in round {round_}")


def test_sila_wins_the_tie_by_her_base():
    table = evening("Sniper: roll", 1)
    assert table["Gordok"]["rolled"] == table["Sila"]["rolled"] == 21
    assert table.show()["announce_order"][3:5] == ["Gordok", "Sila"]
    assert table.show()["act_order"][7:9] == ["Sila", "Gordok"]


def test_eydans_attack_lapses_because_his_target_is_down():
    table = evening("Eydan: done", 1)
    assert (table["Gobblin 1"]["state"], table["Eydan"]["outcome"]) == ("down", "lapsed")


def test_each_shout_reaches_those_who_speak_its_language():
    chief, sila = evening("Sila: shout", 2).show()["shouts"]
    assert chief["may_react"] == ["Sila", *(f"Gobblin {n}" for n in range(2, 7)), "Sniper"]
    assert sila["may_react"] == ["Gordok", "Eydan", "Mira", "Chief"]


def test_the_wolf_announces_at_once_and_gordok_is_next():
    table = evening("Wolf: roll", 2)
    assert table.current == ["Wolf"]
    assert table.play("Wolf: approach Eydan").current == ["Gordok"]


def test_the_typing_mistake_is_step_54():
    table = evening("Chief: hit 14", 2)
    assert (table.step, table["Gordok"]["hp"]) == (54, 13)


def test_three_have_gathered_something():
    table = evening("Sniper: attack", 3)
    assert [table[name]["sustained"] for name in ("Sniper", "Eydan", "Mira")] == [2, 1, 2]


def test_eydans_interrupted_aim_lapses():
    assert evening("interrupt Eydan", 3)["Eydan"]["sustained"] == 0
    assert evening("Eydan: done", 3)["Eydan"]["outcome"] == "lapsed"


def test_the_spell_takes_effect():
    table = evening("Mira: hit", 3)
    assert table.happened(ActionCarriedOut)[0].took_effect
    assert table["Mira"]["sustained"] == 0


def test_bertram_takes_part_from_round_four():
    table = evening("add Bertram", 3)
    assert table.current == ["Gobblin 3", "Gobblin 6"]
    assert "Bertram" not in table.show()["act_order"]
    assert "Bertram" in evening("Bertram: roll", 4).show()["act_order"]


def test_gordoks_attack_lapses_because_his_target_is_gone():
    assert evening("Gordok: done", 3).happened(ActionLapsed)[0].reason is Lapse.TARGET_GONE


def test_the_mistake_fells_gordok():
    table = evening("Chief: hit 6", 4)
    assert (table["Gordok"]["hp"], table["Gordok"]["state"]) == (-1, "down")
    assert table.current == ["Sniper"]


def test_the_correction_gives_gordok_his_turn():
    table = evening("correct 54", 4)
    assert (table["Gordok"]["hp"], table["Gordok"]["state"]) == (9, "up")
    assert table.current == ["Gordok"]
    assert table["Gordok"]["action"] == {"kind": "attack", "target": "Chief"}


def test_the_chief_wins_the_full_tie_by_joining_first():
    table = evening("Bertram: roll", 5)
    order = table.show()["act_order"]
    assert table["Chief"]["rolled"] == table["Bertram"]["rolled"] == 17
    assert order.index("Chief") + 1 == order.index("Bertram")


def test_how_the_evening_ends():
    end = evening("end", 5).show()
    cast = end["combatants"]
    up = {name: combatant["hp"] for name, combatant in cast.items() if combatant["state"] == "up"}
    assert up == {"Gordok": 9, "Eydan": 17, "Mira": 13, "Sila": 20, "Bertram": 18, "Chief": 6}
    assert [name for name, combatant in cast.items() if combatant["state"] == "gone"] == [
        "Gobblin 3"
    ]
    assert (end["phase"], cast["Chief"]["conditions"]) == ("ended", ["Bleeding"])
