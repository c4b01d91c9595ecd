"""What a verb's arguments are read from, and written with."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from ansage.history.entries import Begin
from ansage.language import _
from ansage.notation import names
from ansage.notation.who import Who
from ansage.notation.words import Words, in_quotes, quoted
from ansage.rules.command import Command
from ansage.rules.hero import Hero
from ansage.rules.referee import OneActorOnly
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id, Ids, Standing

_MOST_NAMED = 8

Heroes: TypeAlias = Callable[[], Sequence[Hero]]
"""Gives the party. Few lines need it, and finding it opens other fights."""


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
            raise OneActorOnly(tuple(each.name for each in (first, *others)))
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
        parts, group = [], None
        for combatant in self.fight.each(who):
            number = str(combatant.number)
            counts_on = (
                len(who) > _MOST_NAMED
                and combatant.is_numbered
                and group
                and combatant.group == group
            )
            is_short = counts_on and not names.exactly(self.fight, number)
            parts.append(number if is_short else spell(combatant.name))
            group = combatant.group
        return ", ".join(parts)

    def text_after(self, combatant: Id, text: str) -> str:
        """In quotes where it could be read as part of the name before it, as in `Wolf 2`."""
        reads_as_name = names.matches(self.fight, self.fight.combatants[combatant].name + text)
        return in_quotes(text) if reads_as_name else quoted(text)
