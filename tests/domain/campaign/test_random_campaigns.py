"""Random campaigns, held after each move against a plain model of the party."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from ansage import Campaign, play, show
from ansage.campaign import commands
from ansage.campaign.soundness import check
from ansage.rules.profile import Profile
from tests.support.files import played, saved


@dataclass
class Plain:
    """A hero, as a GM would keep them on paper."""

    name: str
    most: int
    wounds: int = 0
    notes: str = ""
    conditions: frozenset = frozenset()
    retired: bool = False

    def take(self, what, value):
        match what:
            case "damage":
                self.wounds += value
            case "heal":
                self.wounds = max(self.wounds - value, 0)
            case "mark":
                self.conditions |= {value}
            case "rest":
                self.wounds, self.conditions = 0, frozenset()
            case "most":
                left = self.most - self.wounds
                self.most, self.wounds = value, min(self.wounds, max(value - left, 0))
            case _:
                setattr(self, what, value)


@dataclass
class Happening:
    """A fight, which has a number and heroes as they came in, or a change between fights."""

    deeds: list
    number: int = 0
    cast: dict = field(default_factory=dict)
    counts: bool = True
    corrections: list = field(default_factory=list)
    sheet: dict | None = None
    toggles: "Happening | None" = None


class Paper:
    def __init__(self, campaign, seed):
        self.campaign, self.dice = campaign, random.Random(seed)
        self.first = {name.lower(): Plain(name, 20) for name in ("Ada", "Bo", "Cem")}
        self.timeline, self.changes, self.undone, self.prepared = [], [], [], {}
        self.names = (f"Hero{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
        self._import(self.first)

    def party(self):
        heroes = deepcopy(self.first)
        for each in (each for each in self.timeline if each.counts):
            heroes |= deepcopy(each.cast)
            for hero, what, value in each.deeds:
                heroes[hero].take(what, value)
        return heroes

    def fights(self):
        return [each for each in self.timeline if each.number]

    def prepare(self):
        present = {key: each for key, each in self.party().items() if not each.retired}
        if chosen := self.dice.sample(list(present), min(len(present), self.dice.randint(1, 3))):
            names = ", ".join(present[each].name for each in chosen)
            played(self.campaign, f"fight Next\nparty {names}")
            self.prepared[self.campaign.number] = chosen

    def fight(self):
        if not self.prepared:
            return self.prepare()
        number, party = self.dice.choice(list(self.prepared)), self.party()
        fight = Happening([], number, {each: party[each] for each in self.prepared.pop(number)})
        for hero in fight.cast.values():
            hero.retired = False
        self.timeline.append(fight)
        self.campaign.open_fight(number)
        play(self.campaign, "start")
        for _each in range(self.dice.randint(1, 3)):
            play(self.campaign, self._deed(fight, len(fight.deeds)))
        return play(self.campaign, "end")

    def retype(self):
        """Takes back the corrections, the end and the last deed."""
        if fight := self._old_fight():
            played(self.campaign, "undo\n" * (len(fight.corrections) + 2))
            while fight.corrections:
                hero, what, amount = fight.deeds[index := fight.corrections.pop()]
                fight.deeds[index] = (hero, what, amount - 1)
            played(self.campaign, f"{self._deed(fight, len(fight.deeds) - 1)}\nend")

    def correct(self):
        if fight := self._old_fight():
            index = self.dice.randrange(len(fight.deeds))
            if fight.deeds[index][1] == "damage":
                hero, amount = fight.deeds[index][0], fight.deeds[index][2] + 1
                fight.deeds[index] = (hero, "damage", amount)
                fight.corrections.append(index)
                line = f"correct {FIRST_DEED + index} damage {fight.cast[hero].name} {amount}"
                play(self.campaign, line)

    def rest(self):
        hero, amount = self._hero(), self.dice.choice((None, 3))
        deed = (hero, "heal" if amount else "rest", amount)
        self._change(commands.RestParty((hero,), amount), Happening([deed]))

    def rename(self):
        hero, name = self._hero(), next(self.names)
        changed = self.campaign.party.member(hero).hero.having({"name": name})
        self._change(commands.ChangeHero(changed), Happening([(hero, "name", name)]))

    def retire(self):
        hero = self._hero()
        was = self.party()[hero].retired
        self._change(commands.Retire((hero,), was), Happening([(hero, "retired", not was)]))

    def import_sheet(self):
        sheets = (each.sheet for each in reversed(self.changes) if each.sheet)
        sheet, hero = deepcopy(next(sheets, self.first)), self._hero()
        cell, by = self.dice.choice((("most", self.dice.choice((-3, 5))), ("notes", "x")))
        value = getattr(sheet[hero], cell) + by
        setattr(sheet[hero], cell, value)
        is_news = getattr(self.party()[hero], cell) != value
        self._import(sheet)
        self._note(Happening([(hero, cell, value)] * is_news, sheet=sheet))

    def delete(self):
        if self.fights():
            fight = self.dice.choice(self.fights())
            command = commands.Delete if fight.counts else commands.Restore
            self._change(command(fight.number), Happening([], toggles=fight))
            fight.counts = not fight.counts

    def undo(self):
        self._travel(commands.UndoChange(), self.changes, self.undone)

    def redo(self):
        self._travel(commands.RedoChange(), self.undone, self.changes)

    def restart(self):
        self.campaign.close()
        self.campaign = Campaign(self.campaign.path)

    def _travel(self, entry, source, target):
        if source:
            self.campaign.enter(entry)
            target.append(change := source.pop())
            for each in filter(None, (change, change.toggles)):
                each.counts = not each.counts

    def _hero(self):
        return self.dice.choice(list(self.first))

    def _old_fight(self):
        if kept := [each for each in self.fights() if each.counts]:
            fight = self.dice.choice(kept)
            self.campaign.open_fight(fight.number)
            return fight
        return None

    def _deed(self, fight, index):
        hero, what = self.dice.choice(list(fight.cast)), self.dice.choice(DEEDS)
        value = self.dice.choice(("Ill", "Cursed")) if what == "mark" else self.dice.randint(1, 6)
        fight.deeds[index : index + 1] = [(hero, what, value)]
        return f"{what} {fight.cast[hero].name} {value}"

    def _import(self, sheet):
        rows = (Profile(e.name, 9, e.most, player=True, notes=e.notes) for e in sheet.values())
        saved(self.campaign, *rows)

    def _change(self, command, happening):
        self.campaign.enter(command)
        self._note(happening)

    def _note(self, happening):
        self.timeline.append(happening)
        self.changes.append(happening)
        self.undone.clear()


FIRST_DEED = 4
DEEDS = ("damage", "damage", "heal", "mark")
MOVES = (
    *(Paper.prepare, Paper.fight, Paper.fight, Paper.fight, Paper.retype, Paper.correct),
    *(Paper.rest, Paper.rename, Paper.retire, Paper.import_sheet, Paper.delete),
    *(Paper.undo, Paper.undo, Paper.redo, Paper.restart),
)


def on_paper(campaign):
    found = {}
    for member in campaign.party.members():
        hero, profile = member.hero, member.hero.profile
        conditions = frozenset(each.text for each in hero.conditions)
        values = (profile.hp, profile.wounds, profile.notes, conditions, member.is_retired)
        found[hero.id] = Plain(hero.name, *values)
    return found


@pytest.mark.parametrize("seed", range(12))
def test_the_party_is_what_a_gm_would_have_on_paper(tmp_path, seed):
    paper = Paper(Campaign(tmp_path / "c.ansage", create=True), seed)
    try:
        for _each in range(60):
            (move := paper.dice.choice(MOVES))(paper)
            party = paper.party()
            assert on_paper(paper.campaign) == party, move.__name__
            for number, heroes in paper.prepared.items():
                paper.campaign.open_fight(number)
                waiting = {name: e["hp"] for name, e in show(paper.campaign)["combatants"].items()}
                assert waiting == {party[e].name: party[e].most - party[e].wounds for e in heroes}
    finally:
        paper.campaign.close()
    assert check(paper.campaign.path).fights
