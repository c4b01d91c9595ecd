"""Announcing an action, slowest first, and the shout that may come before it."""

from collections.abc import Iterable

from msgspec.structs import replace

from ansage.rules import abilities, limits, profile, sustaining
from ansage.rules.abilities import TooLittle
from ansage.rules.command import Command, Move, NotUp, Referee, during, still_to_act, up
from ansage.rules.events import ActionAnnounced, Event, Shouted, Skipped
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Announcement, Id, Kind, Phase, Refusal, Ruling, Standing, refusal
from ansage.translatable import N_


class Announce(Move, frozen=True):
    recorded_as = ActionAnnounced
    announcement: Announcement

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        during(fight, Phase.ANNOUNCING, Phase.ACTING)
        actors = still_to_act(fight, self.who)
        for combatant in actors:
            if combatant.turn.announcement:
                referee.object(AlreadyAnnounced(name=combatant.name))
        if fight.phase is Phase.ANNOUNCING:
            due = [each for each in actors if not (each.turn.announcement or each.turn.skipped)]
            referee.insist_on_turn(fight, due)
        return announced(fight, actors, self.announcement, referee)


def announced(
    fight: Fight, actors: list[Combatant], wish: Announcement, referee: Referee
) -> list[Event]:
    """The announcement, and the sustained actions that it breaks off."""
    action = _with_ability(actors, _checked(wish), referee)
    if action.target is not None:
        check_target(fight, actors, action.target, referee)
    if objection := objection_to_reach(fight, actors, action):
        referee.object(objection)
    has_fallen = action.target is not None and not fight.combatants[action.target].is_up
    event = ActionAnnounced(ids(actors), action, despite_fall=has_fallen)
    return [event, *sustaining.broken_off(actors, action)]


class Skip(Move, frozen=True):
    recorded_as = Skipped

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        during(fight, Phase.ANNOUNCING)
        actors = still_to_act(fight, self.who)
        for combatant in actors:
            if combatant.turn.announcement or combatant.turn.skipped:
                raise NothingToSkip(name=combatant.name)
        referee.insist_on_turn(fight, actors)
        return [Skipped(ids(actors))]


def check_target(fight: Fight, actors: list[Combatant], target: Id, referee: Referee) -> None:
    victim = fight.combatants[target]
    if target in ids(actors):
        raise TargetIsSelf(name=victim.name)
    if victim.profile.reserve:
        raise NotUp(victim.standing, name=victim.name)
    if not victim.is_up:
        referee.object(TargetHasFallen(victim.standing, name=victim.name))


def objection_to_reach(
    fight: Fight, actors: Iterable[Combatant], action: Announcement
) -> Refusal | None:
    """A distance that the GM gives counts before the places."""
    if "move" not in action.kind.details or action.ranged or action.move:
        return None
    if action.distance is not None:
        is_far = action.distance > fight.rules.reach
        return OutOfReach(distance=action.distance, reach=fight.rules.reach) if is_far else None
    target = fight.find(action.target)
    if target and any(each.is_far_from(target) for each in actors):
        return InAnotherPlace(name=target.name, place=target.profile.place)
    return None


def _with_ability(actors: list[Combatant], action: Announcement, referee: Referee) -> Announcement:
    """An attack names its ability. Any other action uses the one that is called like it."""
    name, used = action.what if action.kind.is_described else action.ability, ""
    for actor in actors if name else ():
        if ability := abilities.called(actor.profile.abilities, name):
            used = ability.name
            if ability.rounds > 1 and action.kind is not Kind.SUSTAIN:
                referee.object(TakesLonger(ability=used, rounds=ability.rounds))
            if not (action.kind.is_sustained and actor.continues(action)):
                check_cost(actor, ability.counter, ability.costs, referee)
        elif action.kind is Kind.ATTACK:
            raise abilities.no_such_ability(actor.name, name, actor.profile.abilities)
    return replace(action, ability=used)


def check_cost(spender: Combatant, counter: str, amount: int, referee: Referee) -> None:
    if amount > (left := kept.left if (kept := spender.counter(counter)) else 0):
        referee.object(TooLittle(name=spender.name, counter=counter, amount=amount, left=left))


def _checked(wish: Announcement) -> Announcement:
    """Keeps only the details that belong to the kind of action."""
    kind = wish.kind
    action = Announcement(kind, **{name: getattr(wish, name) for name in kind.details})
    if kind.has_target and action.target is None and kind is not Kind.ATTACK:
        raise TargetMissing
    return replace(
        action,
        what=limits.required_text(action.what) if kind.is_described else "",
        distance=None if action.distance is None else limits.number(action.distance),
        rounds=None if action.rounds is None else limits.number(action.rounds, least=1),
        stance=wish.stance,
        free=limits.names(wish.free),
        note=limits.text(wish.note),
        ability=limits.text(wish.ability, limits.NAME) if kind is Kind.ATTACK else "",
        secret=wish.secret,
    )


class Shout(Command, frozen=True):
    recorded_as = Shouted
    by: Id
    text: str = ""
    language: str = ""

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        [shouter] = up(fight, (self.by,))
        if shouter.turn.announcement or shouter.turn.outcome:
            referee.object(ShoutTooLate(name=shouter.name))
        if any(earlier.by == shouter.id for _, earlier in fight.shouts):
            referee.object(AlreadyShouted(name=shouter.name))
        return [shouted(fight, self, referee)]


def shouted(fight: Fight, command: Shout, referee: Referee) -> Shouted:
    text = limits.text(command.text)
    words = count_words(text)
    if words > fight.rules.shout_words:
        referee.object(ShoutTooLong(words=words, most=fight.rules.shout_words))
    named = profile.language(limits.text(command.language, limits.NAME))
    language = named or fight.combatants[command.by].profile.spoken[0]
    language = profile.COMMON if limits.key(language) in profile.EVERY_LANGUAGE else language
    present = (each for each in fight.cast if each.id != command.by and each.is_up)
    listeners = [each for each in present if each.profile.understands(language)]
    silent = (each for each in listeners if not (each.turn.announcement or each.turn.outcome))
    undecided = (each for each in silent if not each.turn.surprised)
    language = limits.among(languages(fight), language)
    return Shouted(command.by, text, language, words, ids(listeners), ids(undecided))


def count_words(text: str) -> int:
    """A lone quotation mark or dash is no word."""
    return sum(any(character.isalnum() for character in run) for run in text.split())


def languages(fight: Fight) -> list[str]:
    return list(dict.fromkeys(each for one in fight.cast for each in one.profile.spoken))


AlreadyAnnounced = refusal(
    "{name} has announced, and that cannot be changed, only revoked.", Ruling.CHANGED_ANNOUNCEMENT
)
NothingToSkip = refusal("{name} has announced or been skipped already.")
TargetMissing = refusal("Name the target.")
TargetIsSelf = refusal("Name someone other than {name}.")
TargetHasFallen = refusal(
    {
        Standing.DOWN: N_("{name} is down. Choose another target."),
        Standing.GONE: N_("{name} has left the fight. Choose another target."),
    },
    Ruling.FALLEN_TARGET,
)
OutOfReach = refusal(
    "{distance} paces are beyond the reach of {reach}. Move up to the target, or spend "
    "the round closing in.",
    Ruling.REACH,
)
InAnotherPlace = refusal(
    "{name} is in another place ({place}). Move up to the target, or spend the round closing in.",
    Ruling.REACH,
)
TakesLonger = refusal("{ability} takes {rounds} rounds. Sustain it.", Ruling.TOO_SOON)
ShoutTooLong = refusal(
    "That is {words} words, and a shout has {most} at most.", Ruling.SHOUT_LENGTH
)
ShoutTooLate = refusal(
    "A shout comes before one's own announcement, and {name} is past that.", Ruling.LATE_SHOUT
)
AlreadyShouted = refusal("{name} has shouted already: one shout a round.", Ruling.SECOND_SHOUT)
