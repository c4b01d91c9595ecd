"""A campaign that lasts, by keyboard. Each of a hero's numbers is typed once."""

from datetime import date

from ansage import Campaign
from ansage.campaign.fights import evenings
from ansage.rules.profile import Profile

BESTIARY = [Profile("Orc", 9, 10), Profile("Wolf", 14, 6), Profile("Troll", 5, 40)]


def points(gm):
    return {name: each["hp"] for name, each in gm.saved["combatants"].items()}


def fill(gm, *texts, then="⇥"):
    for text in texts:
        gm.type(text)
        gm.press(then)


def prepare(gm, title, note, *opponents):
    gm.press("Ctrl+J Ctrl+N")
    fill(gm, title, note)
    fill(gm, *opponents, then="⏎")
    gm.press("⏎")


def test_three_evenings(sit_down, tmp_path):
    gm = sit_down()

    def evening(day):
        """The campaign is closed in between, and opened anew."""
        gm.campaign.close()
        now = f"2026-03-{day:02}T12:00:00+00:00"
        gm.window.controller.switch_to(Campaign(tmp_path / "campaign.ansage", clock=lambda: now))
        gm.wait()

    evening(1)
    gm.campaign.roster.save(BESTIARY)
    gm.press("Ctrl+B")
    for hero in (("Gordok", "12", "30"), ("Mira", "15", "20"), ("Eydan", "16", "24")):
        fill(gm, *hero)
        gm.press("⏎")
    gm.press("Esc Ctrl+N")
    fill(gm, "Bridge", "They want a toll")
    gm.press("⇥")
    fill(gm, "orc", "3", then="⏎")
    gm.press("Ctrl+Return")
    prepare(gm, "Cave", "It is dark", "wo", "2", "tr", "1")
    prepare(gm, "Tower", "", "tr", "1")
    assert [each.state for each in gm.campaign.fights()] == ["prepared"] * 3

    evening(6)
    with gm.within(5):
        gm.press("Ctrl+J b ⏎ F5")
    orcs = {"Orc 1": 10, "Orc 2": 10, "Orc 3": 10}
    assert points(gm) == orcs | {"Gordok": 30, "Mira": 20, "Eydan": 24}
    assert "They want a toll" in gm.reads(gm.fight_screen.fight_bar)
    gm.press("a")
    for line in ("damage Gordok 21", "damage Mira 7", "mark Mira cursed", "damage Orc 2 10"):
        gm.line(line)
    gm.press("Esc @end")

    # Mira's player cannot come, and Gordok has had his wounds dressed.
    evening(13)
    gm.press("Ctrl+B ⇥ 5 Shift+R Esc")
    gm.press("Ctrl+J ⏎ Shift+F5 ↓ ␣ ⏎")
    assert points(gm) == {"Wolf 1": 6, "Wolf 2": 6, "Troll": 40, "Gordok": 14, "Eydan": 24}
    assert "Mira" not in gm.reads(gm.fight_screen.fight_bar)
    gm.press("a")
    gm.line("damage Eydan 4")
    gm.press("Esc @end")
    gm.press("Ctrl+B ⏎ 1 3 ⇥ 3 5 ⏎ Esc")

    # The tower is never reached, and the orcs are back.
    evening(20)
    gm.press("Ctrl+J Del b Ctrl+D")
    fill(gm, "Revenge", then="⏎")
    assert points(gm) == {"Gordok": 19, "Mira": 13, "Eydan": 20} | orcs
    gordok, mira = (gm.campaign.history.fight.combatants[each] for each in (1, 2))
    assert (gordok.profile.base, gordok.profile.hp) == (13, 35)
    assert [each.text for each in mira.conditions] == ["cursed"]
    gm.press("a @end Ctrl+B r Esc")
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
