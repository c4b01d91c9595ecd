"""Campaigns to measure with. They are played in memory and written in one go."""

from contextlib import closing

from ansage.campaign.fights import Fights
from ansage.history.campaign_changes import CampaignBegan
from ansage.history.entries import Correct
from ansage.history.history import records_of
from ansage.rules import order
from ansage.rules.acting import CarryOut
from ansage.rules.announcing import Announce
from ansage.rules.effects import Hit
from ansage.rules.events import Damaged
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.profile import Profile
from ansage.rules.values import Announcement, Kind, Phase
from ansage.store import streams
from ansage.store.store import Store
from tests.support.table import Table

EVENING = 141
"""Steps."""


def brawl(combatants, steps, *, corrects=False):
    """No groups, so each has a token. Everyone rolls, attacks and hits; nobody ever falls."""
    table = Table()
    for number in range(combatants):
        name = f"{chr(65 + number % 26)}{'aeiouy'[number // 26]}rwin"
        table.enter(Join(Profile(name, 10 + number % 9, hp=9_000, player=number % 3 == 0)))
    for entry in range(steps - table.history.head.number):
        # Like the evening, it may hold one correction for each evening's length.
        if corrects and entry % EVENING == 100:
            table.enter(correction(table.history, after=table.history.head.number - 60))
        else:
            table.enter(_due(table.fight, entry))
    return table.history


def horde(attackers):
    """One group that has announced an attack with dice on a hero who dodges, and is on turn."""
    return Table(
        f"""
        add Ada 1 hp 9000 dodge 4 player
        add Orc 20 x{attackers} hp 9
        ability Orc Axe dice 4 damage 1d6
        roll
        Ada: pass
        Orc: attack Ada with Axe
        """
    ).history


def steps_of(combatants, rounds):
    """The title, everyone's joining, and in each round everyone's roll, announcement and turn."""
    return 1 + combatants + rounds * 3 * combatants


def correction(history, after, damage=2):
    step = next(s for s in history.line[after:] if any(isinstance(e, Damaged) for e in s.events))
    return Correct(step.number, CarryOut(step.events[0].who, effects=(Hit(damage),)))


def write(path, histories):
    with closing(Store(path, writable=True, create=True)) as store:
        batches = [(streams.CAMPAIGN, 0, [CampaignBegan({}, {})])]
        for number, history in enumerate(histories, 1):
            records = [record for step in history.line for record in records_of(step)]
            batches.append((streams.fight_stream(number), 0, records))
        store.append(batches)
        store.append([(streams.INDEX, 0, [Fights(store).index_update(None)])])
    return path


def _due(fight, entry):
    combatant = order.current(fight)[0].id
    if fight.phase is Phase.INITIATIVE:
        return Roll((combatant,), die=1 + entry * 7 % 10)
    if fight.phase is Phase.ANNOUNCING:
        return Announce(
            (combatant,), Announcement(Kind.ATTACK, combatant % len(fight.combatants) + 1)
        )
    return CarryOut((combatant,), effects=(Hit(1),))
