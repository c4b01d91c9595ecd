"""One random fight played twice: plainly, and with secrets worked in. Players cannot tell which.

To test a new secret, add a function to `SECRETS`. It is given each command on its way into the
secretive fight, and returns it, perhaps with other secret values. It may first enter whole steps
with `twins.slip_in`. It must change nothing that players would see at the table, such as a fall.
"""

import random

from msgspec import Struct
from msgspec.structs import replace

from ansage.history.entries import ContinueFrom, Correct, DeleteStep, Undo
from ansage.rules import order
from ansage.rules.abilities import Ability, Counter
from ansage.rules.acting import CarryOut
from ansage.rules.announcing import Announce, Shout
from ansage.rules.calls import Declare, Hide, Note, SetHouseRule, SetTraits, Spend
from ansage.rules.command import Command
from ansage.rules.cues import SetCue
from ansage.rules.dice import Dice
from ansage.rules.effects import Apply, Damage, Mark, Unmark
from ansage.rules.events import GroupRollTaken
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.profile import Profile
from ansage.rules.state import ids
from ansage.rules.throwing import Resolve, ThrowDice, ThrowTurn, has_dice
from ansage.rules.values import (
    Announcement,
    Kind,
    Moment,
    Phase,
    Refusal,
    Standing,
    names_combatants,
    refusal,
)
from tests.support.random_play import RandomGM
from tests.support.table import Table

DISGUISED, FOREIGN = "Merchant", "Orcish"
STURDY = 5000
"""Whoever has more hit points than this never falls, like one who has none."""


def hit_points_and_armour(twins, command):
    match command:
        case Join(Profile(hp=None, player=False) as profile):
            values = {"hp": STURDY + twins.number(999), "armour": twins.number(3), "extra_hp": 2}
            return replace(command, profile=replace(profile, **values))
    return command


def notes(twins, command):
    if twins.chance(0.1):
        twins.slip_in(Note("A trapdoor"))
    if isinstance(command, Join):
        return replace(command, profile=replace(command.profile, notes="Fears fire"))
    return command


def a_name_and_a_side_behind_an_alias(twins, command):
    if isinstance(command, Join) and command.profile.name == DISGUISED:
        profile = replace(command.profile, name="Gobblin King", alias=DISGUISED, side="Assassins")
        return replace(command, profile=profile)
    return command


def foreign_shouts(twins, command):
    if isinstance(command, Shout) and command.language == FOREIGN:
        language = twins.pick(("Drow", "Draconic"))
        return Shout(command.by, "zug " * twins.number(7), language)
    if isinstance(command, Join) and not command.profile.player:
        languages = (*(command.profile.languages or ("Common",)), "Drow")
        return replace(command, profile=replace(command.profile, languages=languages))
    return command


def secret_conditions(twins, command):
    cast = list(twins.secretive.fight.cast)
    if cast and twins.chance(0.2):
        bearer = twins.pick(cast)
        length = twins.pick(({}, {"rounds": 2}, {"until": twins.pick(cast).id}))
        damage = twins.number(5) if (bearer.hp or 0) > STURDY / 2 else 0
        mark = Mark((bearer.id,), "Doomed", **length, damage=damage, secret=True)
        twins.slip_in(Apply((mark,), twins.pick((None, twins.pick(cast).id))))
    return command


def hidden_namesakes(twins, command):
    if isinstance(command, Join) and not command.profile.player and twins.chance(0.4):
        twins.slip_in(Join(Profile(command.profile.name, 30, hidden=True, side="Lurkers")))
    return command


def unseen_members(twins, command):
    """They are hidden from the first, or else hide or leave before the start."""
    if isinstance(command, Join) and command.members and not command.profile.player:
        is_prepared = twins.plain.fight.sightings is None and not command.profile.hidden
        way = twins.pick(("hidden", "hide", "leave")) if is_prepared else "hidden"
        who = twins.slip_in(Join(replace(command.profile, hidden=way == "hidden"), 2))
        if way != "hidden":
            twins.slip_in(Hide(who) if way == "hide" else Declare(who, Standing.GONE))
    return command


def hidden_deeds(twins, command):
    fight = twins.secretive.fight
    if (lurking := twins.lurking()) and twins.chance(0.3) and order.current(twins.plain.fight):
        lurker = twins.pick(lurking)
        deeds = (Shout(lurker.id, "Boo", "Common"), Apply((Damage((lurker.id,), 1),)))
        is_alone = twins.strangers.issuperset(ids(fight.members(lurker.slot)))
        can_move = is_alone or fight.phase is not Phase.INITIATIVE
        twins.slip_in(
            twins.move_of(lurker) if can_move and twins.chance(0.7) else twins.pick(deeds)
        )
    return command


def mistakes(twins, command):
    if twins.secretive.fight.cast and twins.chance(0.1):
        victim = (twins.pick(twins.secretive.fight.cast).id,)
        twins.slip_in(Apply((Mark(victim, "Wrong"),)))
        step, secret = twins.secretive.step, Apply((Mark(victim, "Right", secret=True),))
        twins.slip_in(twins.pick((Undo(), DeleteStep(step), Correct(step, secret))))
    return command


def pools_and_counters(twins, command):
    """Of opponents. Their abilities' names are announced, and so no secret."""
    if isinstance(command, Join) and not command.profile.player:
        kept = (
            replace(each, dice=1 + twins.number(8), damage="4d8", heal="")
            for each in command.profile.abilities
        )
        counters = (Counter("Mana", 20 + twins.number(9), 30), Counter("Darts", 3, 3))
        values = {"abilities": (*kept, Ability("Never used")), "counters": counters}
        return replace(
            command, profile=replace(command.profile, dodge_pool=twins.number(6), **values)
        )
    return command


def thrown_dice_and_cues(twins, command):
    fight = twins.secretive.fight
    if fight.phase is not Phase.ENDED and twins.chance(0.15):
        entries = [ThrowDice(Dice.read("2d6")), SetCue("The roof falls in", Moment.ROUND, number=1)]
        entries += (ThrowTurn((each.id,)) for each in order.current(fight) if has_dice(fight, each))
        entries += (Spend(each.id, "Darts") for each in fight.cast if each.counter("Darts"))
        twins.slip_in(twins.pick(entries))
    return command


def secret_actions(twins, command):
    if isinstance(command, Announce) and (action := command.announcement).secret:
        what = (
            f"Dark {action.what}"
            if action.kind is Kind.OTHER and not action.ability
            else action.what
        )
        return replace(command, announcement=replace(action, what=what, note="By blood"))
    return command


def a_reserve_that_never_comes(twins, command):
    if isinstance(command, Join) and not command.profile.player and twins.chance(0.3):
        twins.slip_in(Join(Profile(command.profile.name, 30, side="Lurkers", reserve=2)))
    return command


def second_thoughts_while_preparing(twins, command):
    fight = twins.secretive.fight
    if fight.is_prepared and fight.cast and twins.chance(0.3):
        each = twins.pick(fight.cast)
        twins.slip_in(SetTraits((each.id,), {"place": "Crypt"}))
        twins.slip_in(Apply((Mark((each.id,), "Undecided"),)))
        twins.slip_in(SetTraits((each.id,), {"place": each.profile.place}))
        twins.slip_in(Unmark((each.id,), "Undecided"))
    return command


SECRETS = (
    second_thoughts_while_preparing,
    pools_and_counters,
    thrown_dice_and_cues,
    secret_actions,
    a_reserve_that_never_comes,
    hit_points_and_armour,
    notes,
    a_name_and_a_side_behind_an_alias,
    foreign_shouts,
    secret_conditions,
    hidden_namesakes,
    unseen_members,
    hidden_deeds,
    mistakes,
)


class PlainGM(RandomGM):
    """Leaves room for the secrets, and enters nothing that would bring them to light."""

    def next_order(self, history):
        fight = history.fight
        enemies = [each for each in fight.cast if not each.profile.player]
        if enemies and self.chance(0.04):
            return Shout(self._pick(enemies).id, "Grishnak", FOREIGN)
        if fight.sightings is None and len(fight.combatants) < 5:
            return self._join()
        while not (isinstance(wish := super().next_order(history), Command) and _fits(wish, fight)):
            if fight.phase is Phase.ENDED:
                return None
        return wish

    def _join(self):
        join = super()._join()
        if self.chance(0.2):
            return Join(Profile(DISGUISED, 12), join.members)
        hp = join.profile.hp if join.profile.player or self.chance(0.5) else None
        return replace(join, profile=replace(join.profile, hp=hp, hp_dice=""))


def _fits(command, fight):
    match command:
        case Resolve():
            # Other dice would give other wounds.
            return False
        case SetHouseRule(name):
            return name not in ("enemy-wounds", "damage-interrupts")
        case SetTraits(who, values):
            is_disguised = any(each.profile.name == DISGUISED for each in fight.each(who))
            has_points = all(each.hp is not None for each in fight.each(who))
            return not is_disguised and (has_points or "hp" not in values)
    return True


class _LoadedDice:
    def randint(self, least, most):
        return least


class Twins:
    def __init__(self, seed):
        self.plain, self.secretive = Table(), Table()
        self.plain._dice = self.secretive._dice = _LoadedDice()
        self.strangers = set()
        """Those who are in the secretive fight alone."""
        self._gm, self._random = PlainGM(seed), random.Random(seed)

    def play(self, entries):
        """An entry that cannot go alike in both is undone in both."""
        while entries and (command := self._gm.next_order(self.plain.history)):
            steps, strangers = (self.plain.step, self.secretive.step), set(self.strangers)
            overrule = self._gm.chance(0.2)
            try:
                self.plain.plan(command, overrule)
                twin = self._with_secrets(command)
                self.plain.enter(command, overrule)
                self.secretive.enter(twin, overrule=True)
                # Falling in with unseen mates is an initiative that all can see.
                if self.secretive.happened(GroupRollTaken) and not self.plain.happened(
                    GroupRollTaken
                ):
                    raise _Parted
                self._catch_up()
                entries -= 1
            except Refusal:
                self.strangers = strangers
                for table, step in zip((self.plain, self.secretive), steps, strict=True):
                    if table.step != step:
                        table.enter(ContinueFrom(step))
        return self

    def slip_in(self, entry):
        """Enters it in the secretive fight alone, and returns whom it brought in."""
        before = set(self.secretive.fight.combatants)
        self.secretive.enter(entry, overrule=True)
        newcomers = set(self.secretive.fight.combatants) - before
        self.strangers |= newcomers
        return tuple(sorted(newcomers))

    def lurking(self):
        cast = self.secretive.fight.cast
        return [each for each in cast if each.id in self.strangers and each.is_up]

    def move_of(self, lurker):
        who, fight = (lurker.id,), self.secretive.fight
        if fight.phase is Phase.INITIATIVE:
            return Roll(who, total=10 + self.number(9))
        if fight.phase is Phase.ACTING:
            return CarryOut(who)
        kind, target = self.pick((Kind.ATTACK, Kind.AIM)), self.pick(fight.combatants)
        return Announce(who, Announcement(kind, target, ranged=kind is Kind.ATTACK))

    def chance(self, probability):
        return self._random.random() < probability

    def number(self, most):
        return self._random.randint(1, most)

    def pick(self, choices):
        return self._random.choice(list(choices))

    def _with_secrets(self, command):
        fight = self.secretive.fight
        shared = (each for each in fight.combatants if each not in self.strangers)
        command = _with_ids(command, dict(zip(self.plain.fight.combatants, shared, strict=True)))
        if isinstance(command, SetTraits) and "name" not in command.values:
            # What is set for a whole group is set for its unseen members too.
            members = ids(fight.members(fight.combatants[command.who[0]].slot))
            is_whole = set(members) - self.strangers == set(command.who)
            command = replace(command, who=members if is_whole else command.who)
        for secret in SECRETS:
            command = secret(self, command)
        return command

    def _catch_up(self):
        """The strangers do what the secretive fight still waits for."""
        while _stage(self.secretive.fight) != _stage(self.plain.fight):
            waiting = order.current(self.secretive.fight)
            if not (waiting and self.strangers.issuperset(ids(waiting))):
                raise _Parted
            self.slip_in(self.move_of(waiting[0]))


_Parted = refusal("The strangers have changed what happens at the table.")


def _stage(fight):
    return fight.round, fight.phase


def _with_ids(value, new_ids):
    if isinstance(value, tuple):
        return tuple(_with_ids(each, new_ids) for each in value)
    if not isinstance(value, Struct):
        return new_ids.get(value)
    fields = (name for name in value.__struct_fields__ if names_combatants(type(value), name))
    return replace(value, **{name: _with_ids(getattr(value, name), new_ids) for name in fields})
