"""The party: a projection of the fights and the roster, so undo and corrections carry over."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from ansage.campaign.attendance import Attendance
from ansage.campaign.namesakes import gathered, names_borne
from ansage.campaign.play_order import PlacedFight, PlayOrder
from ansage.campaign.roster import Roster
from ansage.rules.events import Event, Joined, Rested, TraitsSet
from ansage.rules.evolve import fold
from ansage.rules.limits import key
from ansage.rules.party import Hero
from ansage.rules.profile import TRAITS, Profile
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id


class Member(Struct, frozen=True):
    hero: Hero
    fight: int = 0
    """The one in which the hero last played, or 0."""
    is_retired: bool = False


class Party:
    def __init__(
        self,
        roster: Roster,
        attendance: Attendance,
        play_order: PlayOrder,
        newest: Callable[[], int],
    ) -> None:
        self._roster, self._attendance, self._play_order = roster, attendance, play_order
        self._newest = newest

    def heroes(self) -> list[Hero]:
        """Without the retired."""
        return [each.hero for each in self.members() if not each.is_retired]

    def members(self) -> list[Member]:
        """In the order in which they first joined a fight, and then the roster's."""
        attended = self._attendance.fights_of_heroes(self._newest())
        listed = {key(each.name): each for each in self._roster.entries() if each.player}
        members: dict[str, Member] = {}
        loose: dict[str, set[str]] = {}
        names = list(attended | listed)
        for name in names:
            fights = self._last_fights(name, attended.get(name, set()))
            if member := self._member(name, fights, attended, listed.get(name)):
                members[name] = member
            # Given up, or only in prepared fights: this may be another name of somebody else.
            if not (member and (member.fight or name in listed)):
                borne = (each for fight in fights for each in names_borne(fight.history).values())
                loose[name] = {other for each in borne if name in each for other in each}
        known_as = gathered(members, loose)
        return [
            _also_called(members[name], known_as[name] - {name})
            for name in sorted(known_as, key=lambda name: min(map(names.index, known_as[name])))
        ]

    def not_left_out(self, absent: Sequence[Hero], number: int) -> list[Hero]:
        """Those who came to the party after a hero last joined that fight, if one has."""
        chosen_at = max(_joinings(self._play_order.fight(number)).values(), default=0)
        attended = self._attendance.fights_of_heroes(self._newest())

        def was_known(name: str) -> bool:
            fights = map(self._play_order.fight, sorted(attended.get(name, ())))
            joined = (_joinings(each).get(name, 0) for each in fights)
            return any(0 < at < chosen_at for at in chain([self._roster.added_at(name)], joined))

        return [hero for hero in absent if not (chosen_at and was_known(hero.key))]

    def _last_fights(self, name: str, attended: set[int]) -> list[PlacedFight]:
        return self._play_order.back_to_last_played(
            attended, lambda each: _player_called(each, name)
        )

    def _member(
        self,
        name: str,
        fights: Sequence[PlacedFight],
        attended: Mapping[str, set[int]],
        listed: Profile | None,
    ) -> Member | None:
        last = next((each for each in reversed(fights) if _player_called(each, name)), None)
        retired_at = self._roster.retired_at(name)
        if listed and not (last and last.played_until):
            return Member(Hero(listed), is_retired=bool(retired_at))
        if last is None or (combatant := _player_called(last, name)) is None:
            return None
        given_at = _values_given_at(last, combatant)
        saved = self._roster.values_saved_after(name, given_at) if listed else {}
        if key(combatant.name) != name:
            # They play on under the new name. Saving the old one again makes a second hero.
            return (
                Member(Hero(listed), is_retired=bool(retired_at))
                if listed and "name" in saved
                else None
            )
        is_retired = retired_at > given_at["player"]
        if not last.played_until:
            return Member(Hero(replace(combatant.profile, hidden=False)), is_retired=is_retired)
        if (names := names_borne(last.history)[combatant.id]) != {name}:
            # The index has a rest under the name of its time.
            numbers = {number for each in names for number in attended.get(each, ())}
            fights = self._play_order.back_to_last_played(numbers, lambda each: each is last)
        hero = Hero.after(_rested_elsewhere(combatant, last, fights))
        profile = replace(hero.profile, **saved)
        profile = replace(profile, wounds=0) if profile.hp is None else profile
        return Member(replace(hero, profile=profile), last.number, is_retired)


def _also_called(member: Member, names: set[str]) -> Member:
    return replace(member, hero=replace(member.hero, other_keys=frozenset(names)))


def _player_called(fight: PlacedFight, name: str) -> Combatant | None:
    """By the name that they go by, or else by one that they have given up in this fight."""
    players = [each for each in fight.history.fight.cast if each.profile.player]
    if present := next((each for each in players if key(each.name) == name), None):
        return present
    given = [naming for _position, event in _events(fight) if (naming := _naming(event))]
    for player in players:
        names = [each for who, each in given if who == player.id]
        # Whoever has their first name back was only renamed by mistake.
        if name in names and names[0] != key(player.name):
            return player
    return None


def _naming(event: Event) -> tuple[Id, str] | None:
    if isinstance(event, Joined):
        return event.who[0], key(event.profile.name)
    if isinstance(event, TraitsSet) and "name" in event.values:
        return event.who[0], key(str(event.values["name"]))
    return None


def _joinings(fight: PlacedFight) -> dict[str, int]:
    """The position at which each hero joined, by the name that they go by."""
    cast = fight.history.fight.combatants
    return {
        key(cast[event.who[0]].name): position
        for position, event in _events(fight)
        if isinstance(event, Joined) and event.profile.player
    }


def _values_given_at(fight: PlacedFight, combatant: Combatant) -> dict[str, int]:
    """For each trait, the position at which this fight last gave it a value."""
    given: dict[str, int] = {}
    for position, event in _events(fight):
        if isinstance(event, Joined | TraitsSet) and combatant.id in event.who:
            given |= dict.fromkeys(TRAITS if isinstance(event, Joined) else event.values, position)
    return given


def _rested_elsewhere(
    combatant: Combatant, last: PlacedFight, fights: Sequence[PlacedFight]
) -> Combatant:
    """A rest is for the whole party, also for those whose last fight was another one."""
    rests: list[tuple[int, Event]] = [
        (position, Rested((combatant.id,), (), rest.amount))
        for fight in fights
        if fight.played_until and fight is not last
        for position, rest in _events(fight)
        if position > last.played_until and isinstance(rest, Rested)
        if _name_at(position, last, combatant) in _resting(fight, rest)
    ]
    if not rests:
        return combatant
    # Entries keep their order in the fight, where an insertion stands before later positions.
    own = list(_events(last))
    for position, rested in sorted(rests, key=itemgetter(0)):
        place = max(index for index, (at, _event) in enumerate(own) if at < position)
        own.insert(place + 1, (position, rested))
    return fold(Fight(), (event for _position, event in own)).combatants[combatant.id]


def _name_at(position: int, fight: PlacedFight, combatant: Combatant) -> str:
    past = fight.history.past()
    steps = map(past.step, reversed(past.numbers))
    then = next(step for step in steps if fight.position(step) < position)
    return key((then.fight.find(combatant.id) or combatant).name)


def _resting(fight: PlacedFight, rest: Rested) -> set[str]:
    present = (each for each in fight.history.fight.each(rest.present) if each.profile.player)
    return set(map(key, (*rest.absent, *(each.name for each in present))))


def _events(fight: PlacedFight) -> Iterator[tuple[int, Event]]:
    """With all corrections, each at the position of the step that it was entered in."""
    past = fight.history.past()
    for played in past.played():
        yield from ((fight.position(past.step(played.number)), event) for event in played.events)
