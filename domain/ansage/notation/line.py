"""A verb, and what its arguments are read from and written with."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct

from ansage.history.entries import Begin, Entry
from ansage.language import Keyword, _
from ansage.notation import names
from ansage.notation.words import Unreadable, Words, in_quotes, quoted
from ansage.rules import order
from ansage.rules.abilities import Ability
from ansage.rules.command import Command, Move, NobodyNamed, OneActorOnly
from ansage.rules.dice import read_amount
from ansage.rules.initiative import NobodyLeftToRoll
from ansage.rules.profile import Hero
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids, Phase, Standing
from ansage.wording import terms

_MOST_NAMED = 8

Heroes: TypeAlias = Callable[[], Sequence[Hero]]
"""Gives the party. Few lines need it, and finding it opens other fights."""
E = TypeVar("E", bound=Entry)


class Who(Struct, frozen=True):
    fight: Fight
    named: list[names.Named]
    corrected: Ids = ()
    """In a correction: the step's actors, who stand in for those still to go."""

    def rolling(self) -> Ids:
        if self.named or self.corrected:
            return self._resolve(_yet_to_roll)
        missing = order.yet_to_roll(self.fight)
        if not missing:
            raise NobodyLeftToRoll
        if len({each.slot for each in missing}) > 1:
            message = _("Say who rolled. Still missing: {names}.")
            raise Unreadable(message.format(names=terms.listed(each.name for each in missing)))
        return ids(missing)

    def announcing(self) -> Ids:
        return self._resolve(_yet_to_announce)

    def acting(self) -> Ids:
        return self._resolve(lambda members: order.fastest_slot(_yet_to_act(members)))

    def ability(self) -> Ability | None:
        """The one that those on turn have announced, if it goes off now."""
        actors = self.fight.each(self.acting())
        return next((each.ability for each in actors if each.rounds_to_go <= 1), None)

    def speaker(self) -> Id:
        who = self.announcing()
        if len(who) > 1:
            raise OneActorOnly(names=tuple(each.name for each in self.fight.each(who)))
        if not who:
            raise NobodyNamed
        return who[0]

    def author(self) -> Id | None:
        """Who is credited with a call. A correction that names nobody keeps its step's."""
        if self.named[1:]:
            raise OneActorOnly(names=tuple(each.name for each in self.named))
        return self.named[0].single().id if self.named else next(iter(self.corrected), None)

    def _resolve(self, still_to_go: Callable[[list[Combatant]], list[Combatant]]) -> Ids:
        if not self.named:
            current = order.current(self.fight)
            if self.corrected or self.fight.phase is Phase.INITIATIVE:
                return self.corrected or ids(current)
            return ids(still_to_go(current) or current)
        who: Ids = ()
        for named in self.named:
            members = named.members
            # Where none is left to go, the rules will say why.
            who += ids(
                [each for each in members if each.id in self.corrected]
                or still_to_go(members)
                or _yet_to_act(members)
                or [each for each in members if each.is_up]
                or members
            )
        return tuple(sorted(set(who)))


def _yet_to_roll(members: list[Combatant]) -> list[Combatant]:
    return [each for each in members if each.has_to_roll]


def _yet_to_act(members: list[Combatant]) -> list[Combatant]:
    return [each for each in members if each.takes_part and not each.turn.outcome]


def _yet_to_announce(members: list[Combatant]) -> list[Combatant]:
    silent = [each for each in members if not (each.turn.announcement or each.turn.outcome)]
    silent = [each for each in silent if each.is_up]
    silent = [each for each in silent if each.takes_part] or silent
    return [each for each in silent if not each.turn.skipped] or silent


class Line(Struct, frozen=True):
    """A line that has been read up to its verb."""

    words: Words
    fight: Fight
    by: Who
    read_in_place_of: Callable[[int], Command | Begin]
    """Reads the rest as a line of its own, entered at that earlier step."""
    read_after: Callable[[int], Command | Begin]
    party: Heroes
    corrects: Sequence[Command] = ()
    """In a correction: what its step says. Its secrets stay unless the line lifts them."""

    def name(self, *, leave: int = 0) -> Id:
        """`leave` is the number of words that must remain for later arguments."""
        first, *others = names.take_several(self.words, self.fight, leave=leave)
        if others:
            raise OneActorOnly(names=tuple(each.name for each in (first, *others)))
        return first.single().id

    def names(self, *standings: Standing) -> Ids:
        """With commas between them. A group's name stands for its members who stand so, if any."""
        who: Ids = ()
        for named in names.take_several(self.words, self.fight):
            meant = [each for each in named.members if each.standing in standings]
            who += ids(meant if meant and named.is_group else named.members)
        return who

    def targets(self) -> Ids:
        """The same, for those of its members who are up."""
        return names.targets(names.take_several(self.words, self.fight))

    def has_amount(self) -> bool:
        word = self.words.peek()
        return word is not None and not word.is_quoted and read_amount(word.text) is not None

    def has_name(self) -> bool:
        word = self.words.peek(names.everyone(self.fight))
        return word is not None and not word.is_sign(";")

    def step(self) -> int:
        return self.words.number(_("the number of a step"))


class Speller(Struct, frozen=True):
    """Writes combatants so that they read back."""

    fight: Fight
    corrects: Sequence[Command] = ()
    """In a correction: what its step said, whose secrets have to be lifted in so many words."""

    def name(self, combatant: Id | None) -> str | None:
        return None if combatant is None else quoted(self.fight.combatants[combatant].name)

    def names(self, who: Ids, spell: Callable[[str], str] = quoted) -> str:
        """A crowd is counted on ("Rat 1, 2, 3"), or its names would outgrow a line."""
        parts, group, is_crowd = [], None, len(who) > _MOST_NAMED
        for combatant in self.fight.each(who):
            number = str(combatant.number)
            counts_on = combatant.is_numbered and group and combatant.group == group
            is_short = is_crowd and counts_on and not names.exactly(self.fight, number)
            parts.append(number if is_short else spell(combatant.name))
            group = combatant.group
        return ", ".join(parts)

    def text_after(self, combatant: Id, text: str) -> str:
        """In quotes where it could be read as part of the name before it, as in `Wolf 2`."""
        reads_as_name = names.matches(self.fight, self.fight.combatants[combatant].name + text)
        return in_quotes(text) if reads_as_name else quoted(text)


class Verb(Struct, Generic[E], frozen=True):
    keyword: Keyword
    makes: type[E] | tuple[type[E], ...]
    read: Callable[[Line], E]
    write: Callable[[E, Speller], Iterable[object]] = lambda entry, spell: ()
    writes: Callable[[E], bool] = lambda entry: True
    """Several verbs can make the same kind of entry, and one of them writes it."""
    is_text: bool = False
    """Whether free text follows, in which a colon is no end of `WHO:`."""
    example: tuple[str, str] | None = None
    """A line for the help, and what it means."""

    @property
    def entries(self) -> tuple[type[E], ...]:
        return self.makes if isinstance(self.makes, tuple) else (self.makes,)

    @property
    def has_actors(self) -> bool:
        """Whether `WHO:` can stand in front."""
        return any(issubclass(each, Move) or hasattr(each, "by") for each in self.entries)
