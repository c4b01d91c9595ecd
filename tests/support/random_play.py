"""Seeded random play: mostly the move that is due, and now and then anything that a table does."""

import random

from msgspec.structs import replace

from ansage.history import corrections, entries
from ansage.rules import house_rules, order
from ansage.rules.abilities import Ability, Counter, Removed
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce, Shout, Skip
from ansage.rules.calls import (
    Declare,
    End,
    Hide,
    Note,
    Reveal,
    SetHouseRule,
    SetTraits,
    Spend,
    Start,
    Tell,
)
from ansage.rules.cues import Dismiss, SetCue
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.dice import Dice
from ansage.rules.effects import Apply, Damage, Heal, Hit, Mark, Miss, Unmark
from ansage.rules.initiative import PutFirst, Roll, Surprise
from ansage.rules.joining import Arrive, CallParty, Join, Rest, Withdraw
from ansage.rules.profile import WHEN_CALLED, Hero, LastingCondition, Profile, first_id
from ansage.rules.state import ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.throwing import Resolve, ThrowDice, ThrowTurn
from ansage.rules.values import Announcement, Blow, Kind, Moment, Phase, Refusal, Stance, Standing

NAMES = (
    "Gordok",
    "Eydan",
    "Gobblin",
    "Old Wolf",
    "<b>Oger</b>",
    "R&D",
    "a|b",
    "*x*",
    'Sir "Q": Jr.',
)
TEXTS = ("Fireball", "runs away", "<script>", "it's „odd“", "(a) b", "note")
ABILITIES = ("Axe", "Dark call", "2 claws")


def play_randomly(target, seed, entries=120, names=NAMES, text=None):
    """Enters legal orders into a Table or Campaign, and yields each with its change."""
    gm = RandomGM(seed, names, text)
    while entries:
        wish = gm.next_order(target.history)
        try:
            change = target.enter(wish, overrule=gm.chance(0.2))
        except Refusal:
            continue
        entries -= 1
        yield wish, change


class RandomGM:
    """`text(purpose)` supplies free text, for tests that want to trace it."""

    def __init__(self, seed, names=NAMES, text=None):
        self._random = random.Random(seed)
        self._names = names
        self._text = text or (lambda purpose: self._random.choice(TEXTS))

    def chance(self, probability):
        return self._random.random() < probability

    def next_order(self, history):
        fight = history.fight
        if fight.phase is Phase.ENDED:
            aftermath = (self._rest(fight), self._call(fight)) if fight.combatants else ()
            return self._pick((entries.Undo(), entries.Undo(), *aftermath))
        if (
            sum(combatant.is_up for combatant in fight.cast) < 3 and self.chance(0.5)
        ) or not fight.combatants:
            return self._join()
        if fight.is_prepared and self.chance(0.15):
            return Withdraw(ids(fight.members(self._pick(fight.everyone).slot)))
        if self.chance(0.14):
            return self._revision(history)
        if self.chance(0.04):
            return self._travel(history)
        return self._aside(fight) if self.chance(0.3) else self._due(fight)

    def _pick(self, choices):
        return self._random.choice(list(choices))

    def _number(self, most):
        return self._random.randint(0, most)

    def _join(self):
        profile = Profile(
            self._pick(self._names),
            base=self._pick((12, 13, 14)),
            hp=self._pick((None, 6, 20)),
            player=self.chance(0.35),
            hidden=self.chance(0.25),
            languages=self._pick(((), ("Goblin",), ("Goblin", "Common"), ("none",))),
            armour=self._pick((0, 0, 2)),
            extra_hp=self._pick((0, 0, 3)),
            side=self._pick(("", "", "party", "Pack")),
            alias=self._text("alias") if self.chance(0.15) else "",
            notes=self._text("notes") if self.chance(0.2) else "",
            hp_dice="2d6+1" if self.chance(0.15) else "",
            dodge_pool=self._pick((0, 2)),
            place=self._pick(("", "", "Path", "Old mill")),
            reserve=self._pick((2, WHEN_CALLED)) if self.chance(0.15) else 0,
            abilities=(self._ability(),) if self.chance(0.6) else (),
            counters=self._pick(((), (Counter("Mana", 4, 9),))),
        )
        return Join(profile, self._pick((None, None, 1, 3)))

    def _amount(self, most):
        return Dice.read(self._pick(("1d6", "2d4-1"))) if self.chance(0.25) else self._number(most)

    def _ability(self):
        does = self._pick(({}, {"damage": "1d6+2"}, {"damage": "3"}, {"heal": "1d4"}))
        extras = (
            *({}, {"ranged": True}, {"rounds": 2}, {"strikes": 2}, {"piercing": True}),
            *({"attacks_on": 2, "dodges_on": -1}, {"costs": 3, "counter": "Mana"}),
            *({"stance": Stance.OFFENSIVE, "free": ("roars",)}, {"secret": True}),
        )
        options = does | self._pick(extras) | self._pick(extras)
        return Ability(self._pick(ABILITIES), dice=self._pick((0, 3, 5)), **options)

    def _announcement(self, fight, combatant):
        action, kept = self._action(fight), combatant.profile.abilities
        if not kept or self.chance(0.25):
            return action
        ability = self._pick(kept)
        if self.chance(0.2):
            return replace(action, ability=ability.name, what=ability.name)
        return replace(ability.announcement(ability.kind), target=action.target, move=action.move)

    def _throw(self, fight, who):
        target = self._pick(fight.combatants)
        given = (Blow(target), Blow(dice=(12, 3)), Blow(target, (9,), (2, 8), "4"))
        return ThrowTurn(who, (self._pick(given),) if self.chance(0.3) else ())

    def _cue(self, fight):
        return SetCue(
            self._text("note"), self._pick(Moment), self._some(fight), 1 + self._number(4)
        )

    def _action(self, fight, kind=None):
        return Announcement(
            kind or self._pick((*Kind, Kind.ATTACK, Kind.ATTACK)),
            target=self._pick((None, *fight.combatants)),
            what=self._text("what"),
            rounds=self._pick((None, 2, 3)),
            ranged=self.chance(0.3),
            distance=self._pick((None, None, 5, 9)),
            move=self.chance(0.3),
            stance=self._pick(Stance),
            free=(self._text("free"),) if self.chance(0.2) else (),
            note=self._text("how") if self.chance(0.2) else "",
            secret=self.chance(0.1),
        )

    def _due(self, fight):
        current = order.current(fight) or list(fight.everyone)
        combatant = self._pick(current)
        who = ids(current) if self.chance(0.5) else (combatant.id,)
        if fight.phase is Phase.INITIATIVE:
            own = (Roll((combatant.id,), die=1 + self._number(3)), Roll((combatant.id,), total=15))
            return self._pick((*own, Roll()))
        if fight.phase is Phase.ANNOUNCING:
            if combatant.sustained and self.chance(0.7):
                return Announce((combatant.id,), combatant.sustained.action)
            return (
                Skip(who)
                if self.chance(0.1)
                else Announce(who, self._announcement(fight, combatant))
            )
        if combatant.turn.throws and self.chance(0.8):
            spared, targets = self._pick(((), (), (1,))), self._pick(((), self._some(fight)))
            return Resolve(who, targets, spared)
        if combatant.ability and self.chance(0.7):
            return self._throw(fight, who)
        return self._turn(fight, who, combatant.id)

    def _turn(self, fight, who, actor):
        target = self._pick(fight.combatants) if self.chance(0.3) else None
        targets = self._some(fight) if self.chance(0.4) else ()
        more = tuple(self._effect(fight) for _each in range(self._pick((0, 0, 1, 2))))
        hit = CarryOut((actor,), None, (Hit(self._amount(7), targets), *more))
        others = (CarryOut(who, target), CarryOut((actor,), target, more), Revoke(who))
        return self._pick((*others, CarryOut(who), CarryOut(who, None, (Miss(targets),)), hit, hit))

    def _some(self, fight):
        return tuple(
            sorted({self._pick(fight.combatants) for _each in range(self._pick((1, 1, 3)))})
        )

    def _effect(self, fight):
        targets, is_secret = self._some(fight), self.chance(0.3)
        length = self._pick(
            ({}, {"rounds": 1}, {"rounds": 2}, {"until": self._pick(fight.combatants)})
        )
        recurring = self._pick(({}, {"damage": self._amount(2)}, {"heal": 1}))
        holder = {"holder": self._pick(fight.combatants)}
        more = self._pick(
            ({}, {}, {"attacks_on": 1}, {"dodges_on": -2}, {"this_fight": True}, holder)
        )
        text = self._text("secret") if is_secret else self._pick(("Bleeding", "a <b> c", "x;y"))
        mark = Mark(targets, text, secret=is_secret, **length, **recurring, **more)
        return self._pick((Damage(targets, self._amount(9)), Heal(targets, self._amount(9)), mark))

    def _call(self, fight):
        author = self._pick(fight.combatants) if self.chance(0.4) else None
        return Apply(tuple(self._effect(fight) for _each in range(self._pick((1, 1, 2)))), author)

    def _changes(self, fight):
        combatant = self._pick(fight.everyone)
        who = ids(fight.members(combatant.slot)) if self.chance(0.5) else (combatant.id,)
        values = (
            *({"armour": self._number(3)}, {"extra_hp": 4}, {"base": 11}, {"side": "Pack"}),
            *({"hp": 9}, {"hp": 12, "wounds": self._number(13)}, {"languages": ()}),
            *({"alias": self._text("alias")}, {"alias": ""}, {"notes": self._text("notes")}),
            *({"name": self._text("name")}, {"place": self._pick(("", "Path"))}, {"dodge_pool": 3}),
            *({"abilities": (self._ability(),)}, {"abilities": (Removed("Axe"), self._ability())}),
            *({"counters": (Counter("Mana", 9, 9),)}, {"reserve": self._pick((0, 3))}),
        )
        return SetTraits(who, self._pick(values) | self._pick(values))

    def _rest(self, fight):
        return Rest(self._some(fight), amount=self._pick((None, self._amount(3))))

    def _party(self):
        names = sorted({self._pick(self._names) for _each in range(2)})
        cursed = self._pick(((), (LastingCondition("Cursed", damage=1),)))
        profiles = (Profile(name, 12, 20, player=True, wounds=self._number(4)) for name in names)
        return CallParty(tuple(Hero(first_id(each.name), each, cursed) for each in profiles))

    def _aside(self, fight):
        combatant, other = self._pick(fight.combatants), self._pick(fight.combatants)
        rule, values = self._pick(house_rules.CHOICES.items())
        return self._pick(
            (
                self._join(),
                Roll((combatant,)),
                PutFirst((combatant,)),
                Shout(combatant, self._text("shout"), self._pick(("", "Goblin"))),
                Announce((combatant,), self._action(fight)),
                CarryOut((combatant,)),
                Delay((combatant,), 6 + self._number(12)),
                DelayAfter((combatant,), other),
                *(self._call(fight), self._call(fight), self._call(fight)),
                *(self._changes(fight), self._changes(fight)),
                Surprise(self._some(fight)),
                Interrupt(combatant),
                Arrive(ids(fight.reserve[:2])),
                self._pick((self._cue(fight), Dismiss(), Spend(combatant, "Mana", 2))),
                ThrowDice(Dice.read("3d12"), self._pick((None, 7)), self._pick((None, other))),
                self._pick((self._rest(fight), self._party(), Tell("It rains"))),
                Declare((combatant,), self._pick((Standing.UP, Standing.DOWN, Standing.GONE))),
                Hide((combatant,)) if self.chance(0.3) else Reveal((combatant,)),
                Unmark((combatant,), "Bleeding"),
                Note(self._text("note"), self._pick((None, 2))),
                SetHouseRule(rule, self._pick(values)),
                End() if self.chance(0.1) else Roll(),
                Start(),
            )
        )

    def _travel(self, history):
        earlier = history.line[self._number(history.head.number - 1)]
        undone = [entries.BringBack(run[-1].id) for run in history.undone_after(earlier)]
        near = (entries.Undo(), entries.Redo(), entries.Redo(whole_round=True))
        return self._pick(undone or (*near, entries.Undo(whole_round=self.chance(0.4))))

    def _revision(self, history):
        number = 1 + self._number(history.head.number - 1)
        past = history.past()
        if self.chance(0.25) and (then := past.after(number)).combatants:
            forgotten = (self._call(then), self._changes(then), self._aside(then))
            return entries.Insert(number, self._pick(forgotten))
        entered = (
            []
            if corrections.objection_to_correcting(past, number)
            else corrections.entered(past, number)
        )
        if not entered or self.chance(0.3):
            return entries.DeleteStep(number)
        return entries.Correct(number, self._altered(self._pick(entered), past.before(number)))

    def _altered(self, command, fight):
        # The same values again can still be a correction, if what they add up to has changed.
        if self.chance(0.15):
            return command
        match command:
            case Join(profile, members):
                new = self._join().profile
                return Join(
                    replace(new, name=profile.name) if self.chance(0.7) else new,
                    members if self.chance(0.6) else self._pick((None, 2, 4)),
                )
            case Roll(who):
                return Roll(who, die=1 + self._number(9))
            case Announce(who, action):
                new = self._action(fight, action.kind)
                return Announce(
                    who, replace(new, target=action.target) if self.chance(0.6) else new
                )
            case Delay(who, to):
                return Delay(who, to - 1)
            case CarryOut(who) | Revoke(who):
                return self._turn(fight, who, who[0])
            case ThrowTurn(who):
                return self._throw(fight, who)
            case SetCue():
                return self._cue(fight)
            case Spend():
                return replace(command, amount=1)
            case Apply():
                return self._call(fight)
            case SetTraits():
                return self._changes(fight)
            case Shout():
                return replace(command, text=self._text("shout"))
            case Note():
                return replace(command, text=self._text("note"))
        return command
