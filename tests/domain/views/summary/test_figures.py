"""Who did what, in one fight and in several."""

from collections import defaultdict

import pytest

from ansage.exporting.review import review_json
from ansage.rules import events
from ansage.rules.evolve import evolve
from ansage.views.summary.figures import Figure
from ansage.views.summary.totals import behind
from tests.support.random_play import play_randomly
from tests.support.table import Table, acting, example, summary


def figures(*tables, players=False):
    return review_json(summary(*tables, players=players))["combatants"]


def column(found, key):
    return {name: each[key] for name, each in found.items() if each[key]}


def test_the_ford_gives_the_totals_that_it_states():
    whole = review_json(summary(example("ford")))
    found = whole["combatants"]
    assert (whole["rounds"], whole["turning_point"]) == (3, 39)
    dealt = {"Mira": 30, "Eydan": 19, "Grukk": 12, "Gordok": 11, "Wolf 1": 9}
    assert dealt.items() <= column(found, "dealt").items()
    assert {"Grukk": 23, "Gordok": 11, "Eydan": 9}.items() <= column(found, "taken").items()
    assert column(found, "healed") == {"Odo": 6}
    assert column(found, "felled") == {"Mira": ["Orc 3"], "Eydan": ["Grukk"], "Wolf 1": ["Orc 4"]}
    assert column(found, "felled_by") == {"Orc 3": "Mira", "Grukk": "Eydan", "Orc 4": "Wolf 1"}
    assert column(found, "misses") == {"Orc 3": 1, "Orc 4": 1}
    assert column(found, "lapsed") == {"Odo": 1, "Wolf 2": 1}
    assert column(found, "revoked") == {"Orc 1": 1}


def test_a_number_has_its_steps_and_an_insertion_stands_where_it_belongs():
    ford = summary(example("ford"))
    grukk = [each for each in ford.tallies if each.name == "Grukk"]
    assert [(each.when.step, ford.told(each)) for each in behind(grukk, Figure.DEALT)][:4] == [
        (22, "Grukk deals 3 to Eydan."),
        (22, "Grukk deals 2 to Eydan (“Poisoned”)."),
        (49, "Grukk deals 3 to Odo."),
        (47, "Grukk deals 2 to Eydan (“Poisoned”)."),
    ]


def test_what_is_undone_or_struck_does_not_count():
    table = acting("hit 9\nundo\nhit 2\nGordok: damage Gobblin2 3\nstrike 12")
    assert column(figures(table), "dealt") == {"Eydan": 2}


def test_heroes_add_up_and_namesakes_stay_apart():
    first, second = acting("hit 9"), acting("hit 3\nadd Wolf 3 hp 5\nEydan: damage Wolf 5")
    third = Table("add Eydan 3 hp 9\ndamage Eydan 2")
    found = figures(first, second, third)
    assert (found["Eydan"]["dealt"], found["Eydan"]["felled"]) == (17, ["Gobblin 1 #1", "Wolf"])
    taken = {"Gobblin 1 #1": 9, "Gobblin 1 #2": 3, "Wolf": 5, "Eydan #3": 2}
    assert (column(found, "taken"), len(found)) == (taken, 10)


def test_no_sum_of_the_players_gives_armour_or_hit_points_away():
    def played(traits):
        cast = f"add Ada 20 hp 30 player\nadd Orc 1 {traits}\nAda: roll 1\nOrc: roll 1\n"
        return Table(cast + "attack Ada\nattack Orc\nhit 7\nhit 4\nheal Orc 5\nend")

    plain, tough = played("hp 9"), played("hp 90 armour 7 extra 3")
    assert figures(plain) != figures(tough)
    assert summary(plain, players=True).fights == summary(tough, players=True).fights
    assert figures(tough, players=True)["Ada"]["dealt"] == 7


def test_the_players_get_no_step_numbers():
    whole = review_json(summary(example("ford"), players=True))
    assert {whole["turning_point"], *(each["step"] for each in whole["moments"])} == {None}


def kept_by_hand(history):
    """A sheet of paper, which reads the states between the events and nothing of the summary."""
    names = {each.id: each.name for each in history.fight.cast}
    blank = dict.fromkeys(("dealt", "taken", "healed", "hits", "misses", "lapsed", "revoked"), 0)
    sheet = defaultdict(lambda: {**blank, "felled": [], "felled_by": None})

    def wound(victim, amount, by):
        sheet[victim.id]["taken"] += amount
        sheet[by]["dealt"] += amount
        wounded = max(amount - victim.extra_hp, 0)
        if victim.is_up and wounded and victim.hp is not None and victim.hp <= wounded:
            sheet[victim.id]["felled_by"] = names.get(by)
            sheet[by]["felled"].append(names[victim.id])
        return victim.hurt(amount)

    for played in history.past().played():
        fight = played.before
        for event in played.events:
            after = evolve(fight, event)
            if isinstance(event, events.Damaged):
                victim = fight.combatants[event.whom]
                armour = victim.profile.armour * (event.is_hit and not event.piercing)
                wound(victim, max(event.amount - armour, 0), event.by)
                sheet[event.by]["hits"] += event.is_hit
            elif isinstance(event, events.Healed):
                sheet[event.by]["healed"] += event.amount
            elif isinstance(event, events.Missed):
                sheet[event.by]["misses"] += 1
            elif isinstance(event, events.ActionLapsed | events.Revoked):
                for each in event.who:
                    sheet[each]["revoked" if isinstance(event, events.Revoked) else "lapsed"] += 1
            elif isinstance(event, events.RoundBegan):
                for bearer in fight.cast:
                    for condition in bearer.conditions:
                        if bearer.is_up and condition.damage:
                            bearer = wound(bearer, condition.damage, condition.by)
                        elif bearer.is_up:
                            sheet[condition.by]["healed"] += condition.heal
                            bearer = bearer.healed(condition.heal)
            else:
                for each in fight.cast:
                    if each.is_up and after.combatants[each.id].standing == "down":
                        sheet[each.id]["felled_by"] = None
            fight = after
    return {name: sheet[each] for each, name in names.items()}


@pytest.mark.parametrize("seed", range(12))
def test_random_fights_add_up_as_they_do_on_paper(seed):
    table = Table()
    list(play_randomly(table, seed, 200))
    whole = review_json(summary(table))
    assert whole["combatants"] == kept_by_hand(table.history)
    assert any(each["taken"] for each in whole["combatants"].values())
    for players in (False, True):
        seen = summary(table, players=players)
        assert len(seen.moments) <= 8
        marked = [each.when for each in seen.moments if each.is_turning_point]
        assert marked == ([seen.turning_point] if seen.turning_point else [])
        assert all(0 <= share <= 1 for line in seen.fights[0].curve.lines for share in line.shares)
