"""A campaign that lasts. Each of a hero's numbers is typed once."""

from datetime import date

from ansage import Campaign
from ansage.campaign.commands import SaveToRoster
from ansage.campaign.fights import evenings
from ansage.rules.profile import Profile

BESTIARY = [Profile("Orc", 9, 10), Profile("Wolf", 14, 6), Profile("Troll", 5, 40)]


def points(gm):
    return {name: each["hp"] for name, each in gm.saved["combatants"].items()}


def enter(gm, *texts):
    for text in texts:
        gm.type(text)
        gm.press("⏎")


def name_it(gm, title):
    gm.click("Rename the fight")
    enter(gm, title)


def prepare(gm, title, *opponents):
    gm.press("Ctrl+N")
    name_it(gm, title)
    enter(gm, *opponents)


def test_three_evenings(sit_down, tmp_path):
    gm = sit_down()

    def evening(day):
        """The campaign is closed in between, and opened anew."""
        gm.campaign.close()
        now = f"2026-03-{day:02}T12:00:00+00:00"
        gm.window.controller.switch_to(Campaign(tmp_path / "campaign.ansage", clock=lambda: now))
        gm.wait()

    evening(1)
    gm.window.controller.enter(SaveToRoster(tuple(BESTIARY)))
    gm.press("Ctrl+B")
    for name, base, hp in (("Gordok", "12", "30"), ("Mira", "15", "20"), ("Eydan", "16", "24")):
        enter(gm, name)
        gm.type(base)
        gm.press("⇥")
        enter(gm, hp)
    prepare(gm, "Bridge", "3 orc")
    prepare(gm, "Cave", "2 wo", "tr")
    prepare(gm, "Tower", "tr")
    assert [each.state for each in gm.campaign.fights()] == ["prepared"] * 3

    evening(6)
    with gm.within(3):
        gm.press("Ctrl+J ⏎ Ctrl+Return")
    orcs = {"Orc 1": 10, "Orc 2": 10, "Orc 3": 10}
    assert points(gm) == orcs | {"Gordok": 30, "Mira": 20, "Eydan": 24}
    for line in ("damage Gordok 21", "damage Mira 7", "mark Mira cursed", "damage Orc 2 10"):
        gm.line(line)
    gm.press("Esc @end")

    # Mira's player cannot come, and Gordok has had his wounds dressed.
    evening(13)
    gm.press("Ctrl+B")
    gm.click_cell(gm.page.table, "Gordok", 0)
    gm.fill(gm.page.sheet.fields["points"], "14")
    gm.press("Ctrl+J ⏎")
    gm.click_cell(gm.page.table, "Mira", 0, part=0)
    gm.press("Ctrl+Return")
    assert points(gm) == {"Wolf 1": 6, "Wolf 2": 6, "Troll": 40, "Gordok": 14, "Eydan": 24}
    gm.line("damage Eydan 4")
    gm.press("Esc @end Ctrl+B")
    gm.fill(gm.page.sheet.fields["base"], "13")
    gm.press("⇥ 3 5 ⏎")

    # The tower is never reached, and the orcs are back.
    evening(20)
    gm.press("Ctrl+J Del")
    gm.pick_for_fight("Bridge", "Use the opponents again")
    name_it(gm, "Revenge")
    assert points(gm) == {"Gordok": 19, "Mira": 13, "Eydan": 20} | orcs
    gordok, mira = (gm.campaign.history.fight.combatants[each] for each in (1, 2))
    assert (gordok.profile.base, gordok.profile.hp) == (13, 35)
    assert [each.text for each in mira.conditions] == ["cursed"]
    gm.press("Ctrl+Return @end Ctrl+B")
    gm.click("Rest the ticked heroes")
    party = {each.name: (each.hp, each.conditions) for each in gm.campaign.party.heroes()}
    assert party == {"Gordok": (35, ()), "Mira": (20, ()), "Eydan": (24, ())}
    played = [
        (each.date, [(fight.number, fight.title) for fight in each.fights])
        for each in evenings(gm.campaign.fights())
    ]
    assert played == [
        (date(2026, 3, 6), [(1, "Bridge")]),
        (date(2026, 3, 13), [(2, "Cave")]),
        (date(2026, 3, 20), [(4, "Revenge")]),
    ]
    assert [each.title for each in gm.campaign.fights(deleted=True)] == ["Tower"]
