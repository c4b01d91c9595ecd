"""Kept announcements, and the counters that they draw on."""

import pytest

from ansage import Campaign, show
from ansage.notation.abilities import named_with_options
from ansage.notation.words import Unreadable
from ansage.rules import abilities, acting
from tests.support.files import played
from tests.support.table import Table

CAST = """add Ada 20 hp 30 armour 2 player
add Orc 10 x2 hp 12 armour 3
counter Ada Mana 7
rule reroll once
Ada: roll 9
Orc: roll 1
"""


def test_an_ability_fills_in_the_announcement_and_a_typed_word_wins():
    table = Table(CAST + "ability Orc Spear ranged offensive free roars\nOrc 1: attack Ada with sp")
    table.play("Orc 2: attack Ada with Spear defensive")
    said = [table[each]["announcement"] for each in ("Orc 1", "Orc 2")]
    assert [(e["ability"], e["ranged"], e["free"]) for e in said] == [
        ("Spear", True, ["roars"])
    ] * 2
    assert [each["stance"] for each in said] == ["offensive", "defensive"]


def test_changing_an_ability_keeps_what_is_not_said():
    table = Table(CAST + "ability Ada Curse dice 3 damage 1d6 secret\nability Ada curse dice 5")
    [options] = table["Ada"]["abilities"].values()
    assert (options["dice"], options["damage"], options["secret"]) == (5, "1d6", True)
    assert table.play("ability Ada Curse anew heal 2")["Ada"]["abilities"]["Curse"]["dice"] == 0
    assert table.play("ability Ada Curse remove")["Ada"]["abilities"] == {}
    table.refuses("ability Ada Curse remove", abilities.NoAbilities)
    table.refuses("attack Ada with Curse", abilities.NoAbilities)
    table.play("ability Orc Axe").refuses("attack Ada with Curse", abilities.NoSuchAbility)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("ability Orc A{}", abilities.TooManyAbilities),
        ("counter Orc A{} 1", abilities.TooManyCounters),
    ],
)
def test_twenty_are_the_most(line, refusal):
    Table(CAST + "\n".join(map(line.format, range(20)))).refuses(line.format(20), refusal)


def test_a_piercing_hit_ignores_armour():
    table = Table(CAST + "ability Ada Gap piercing\npass\nattack Orc1 with Gap\nhit 5")
    assert table["Orc 1"]["hp"] == 7


def test_an_ability_strikes_as_often_as_it_says_at_any_targets():
    table = Table(CAST + "ability Ada Whirl strikes 2\npass\nattack Orc1 with Whirl")
    table.refuses("hit 5; hit 5; hit 5", acting.SecondTarget)
    table.play("hit 5 Orc2; hit 6 Orc2")
    assert (table["Orc 1"]["hp"], table["Orc 2"]["hp"]) == (12, 7)


@pytest.mark.parametrize(("turn", "left"), [("hit 1", 2), ("miss", 2), ("revoke", 7)])
def test_the_cost_is_spent_when_it_is_carried_out(turn, left):
    table = Table(CAST + f"ability Ada Bolt costs 5 Mana\npass\nattack Orc1 with Bolt\n{turn}")
    assert table["Ada"]["counters"] == {"Mana": {"left": left, "max": 7}}
    assert (
        table.play(f"correct {table.step} {'done' if left == 7 else 'revoke'}")["Ada"]["counters"][
            "Mana"
        ]["left"]
        == 9 - left
    )


def test_a_sustained_ability_costs_when_it_completes_and_too_little_needs_a_ruling():
    table = Table(CAST + "ability Ada Storm rounds 2 costs 5 Mana")
    for left in (7, 2):
        assert (
            table.play("pass\nsustain storm\ndone\ndone")["Ada"]["counters"]["Mana"]["left"] == left
        )
    table.play("pass").refuses("sustain Storm", abilities.TooLittle)
    assert "cannot be paid" in table.play("! sustain Storm").told


def test_spending_carries_a_correction_forward():
    table = Table(CAST + "spend Ada Mana 3\nspend Ada m\ncorrect 4 counter Ada Mana 9/12")
    assert table["Ada"]["counters"] == {"Mana": {"left": 5, "max": 12}}
    table.refuses("spend Ada Mana 6", abilities.TooLittle)
    table.refuses("spend Ada Arrows 1", abilities.NoSuchCounter)


def test_reinforcements_have_their_groups_abilities():
    table = Table(CAST + "ability Orc Axe dice 3\nadd Orc 10 x1")
    assert list(table["Orc 3"]["abilities"]) == ["Axe"]


def test_a_secret_action_stays_secret_while_it_is_kept_up():
    table = Table(
        CAST + 'sustain "Dark rite" rounds 3 secret\npass\ndone\ndone\nsustain "Dark rite"'
    )
    seen = table.show(players=True)["combatants"]["Orc 1"]["announcement"]
    assert (seen["kind"], seen["what"], seen["rounds"]) == ("sustain", None, None)


def test_players_see_only_the_heroes_counters():
    seen = Table(CAST + "counter Orc Darts 3").show(players=True)["combatants"]
    assert (list(seen["Ada"]["counters"]), seen["Orc 1"]["counters"]) == (["Mana"], {})


def test_a_hero_carries_abilities_and_counters_on_and_a_full_rest_refills(tmp_path):
    with Campaign(tmp_path / "c.ansage", create=True) as campaign:
        played(campaign, f"fight A\n{CAST}ability Ada Bolt\nspend Ada Mana 4\nend\nrest 3")
        played(campaign, "fight B\nparty")
        ada = show(campaign)["combatants"]["Ada"]
        assert (list(ada["abilities"]), ada["counters"]["Mana"]["left"]) == (["Bolt"], 3)
        assert show(played(campaign, "rest"))["combatants"]["Ada"]["counters"]["Mana"]["left"] == 7


@pytest.mark.parametrize("own", ["dodge 1", "counter Rage 2", "ability Bow"])
def test_reinforcements_have_of_their_group_what_their_line_does_not_give(own):
    table = Table(f"add Orc 10 x2 dodge 3 ability Axe counter Arrows 4\nadd Orc 10 x1 {own}")
    late = table["Orc 3"]
    assert late["dodge_pool"] == (1 if "dodge" in own else 3)
    assert [*late["counters"]] == ["Rage" if "counter" in own else "Arrows"]
    assert [*late["abilities"]] == ["Bow" if "ability" in own else "Axe"]


def test_only_an_attack_may_go_to_a_guard_without_a_ruling():
    table = Table(CAST + "Orc 1: guard Orc 2\nOrc 2: pass\nAda: approach Orc 2")
    table.refuses("Ada: done Orc 1", acting.NewTarget)


def test_a_change_for_several_gives_nobody_the_values_of_another():
    table = Table(CAST + "ability Orc Axe dice 2\nability Ada Axe dice 5")
    table.refuses("ability Ada, Orc Axe piercing", Unreadable)
    table.play("ability Ada, Orc Axe dice 3 piercing")
    assert table["Ada"]["abilities"] == table["Orc 2"]["abilities"]
    table.play("ability Ada Axe remove\nability Ada, Orc Axe damage 4")
    assert table["Orc 1"]["abilities"]["Axe"]["dice"] == 3


def test_an_ability_that_a_line_names_twice_keeps_both_parts():
    axe = Table(CAST + "set Ada ability Axe dice 3 ability Axe damage 4")["Ada"]["abilities"]["Axe"]
    assert (axe["dice"], axe["damage"]) == (3, "4")


@pytest.mark.parametrize(
    ("typed", "name", "options"),
    [
        ("Mend heal 2d6 costs 3 Mana", "Mend", {"heal": "2d6", "costs": 3, "counter": "Mana"}),
        ("Big bite · 3 dice · 1d6", "Big bite", {"dice": 3, "damage": "1d6"}),
        ("Biss 3 Würfel 1W6+1", "Biss", {"dice": 3, "damage": "1d6+1"}),
        ("Bow ranged dice 4 1d8", "Bow", {"ranged": True, "dice": 4, "damage": "1d8"}),
        ("The secret", "The secret", {}),
        ("Plan 9", "Plan 9", {}),
        ('Odd "one', 'Odd "one', {}),
    ],
)
def test_a_new_abilitys_name_may_have_its_options_behind_it(typed, name, options):
    assert named_with_options(typed) == abilities.Ability(name, **options)
