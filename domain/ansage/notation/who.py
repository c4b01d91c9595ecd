"""The `WHO:` of a line: several names, a group's name, or nothing for whoever's turn it is."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from ansage.language import _
from ansage.notation import names
from ansage.notation.keywords import VERBS
from ansage.notation.words import Unreadable, Words
from ansage.rules import order
from ansage.rules import refusals as no
from ansage.rules.limits import COMBATANTS
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids, Phase


class Who(NamedTuple):
    fight: Fight
    named: list[names.Named]
    corrected: Ids = ()
    """In a correction: the step's actors, who stand in for those still to go."""

    def rolling(self) -> Ids:
        missing = order.yet_to_roll(self.fight)
        if self.named or self.corrected:
            return self._resolve(lambda members: [one for one in members if one in missing])
        if not missing:
            raise no.NobodyLeftToRoll
        if len({one.slot for one in missing}) > 1:
            message = _("Say who rolled. Still missing: {names}.")
            raise Unreadable(message.format(names=names.listed(one.name for one in missing)))
        return ids(missing)

    def announcing(self) -> Ids:
        return self._resolve(_yet_to_announce)

    def acting(self) -> Ids:
        return self._resolve(
            lambda members: order.fastest_slot(
                [one for one in members if one.takes_part and not one.turn.outcome]
            )
        )

    def speaker(self) -> Id:
        who = self.announcing()
        if len(who) > 1:
            raise no.OneActorOnly(tuple(one.name for one in self.fight.each(who)))
        if not who:
            raise no.NobodyNamed
        return who[0]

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
                [one for one in members if one.id in self.corrected]
                or still_to_go(members)
                or [one for one in members if one.is_up]
                or members
            )
        return tuple(sorted(set(who)))


def take(words: Words, fight: Fight) -> list[names.Named]:
    """Takes `WHO:` if the line has it. A colon in a title, note or shout is part of the text."""
    ahead = words.ahead(4 * COMBATANTS)
    colon = next((index for index, word in enumerate(ahead) if word.is_sign(":")), 0)
    runs = groupby(ahead[:colon], key=lambda word: word.is_sign(","))
    typed = [names.spelled(run) for is_comma, run in runs if not is_comma]
    begins_with_verb = colon > 1 and ahead[0].keyword in VERBS
    if not typed or (begins_with_verb and not names.exactly(fight, typed[0])):
        return []
    words.pass_over(ahead[colon])
    named = [names.find(fight, typed[0])]
    for name in typed[1:]:
        # "Gobblin 2, 3:" goes on counting in the same group.
        counts_on = name.isdecimal() and not names.exactly(fight, name)
        stem = named[-1].members[0].profile.name if counts_on else ""
        named.append(names.find(fight, f"{stem} {name}".strip()))
    return named


def _yet_to_announce(members: list[Combatant]) -> list[Combatant]:
    silent = [
        one for one in members if one.is_up and not (one.turn.announcement or one.turn.outcome)
    ]
    silent = [one for one in silent if one.takes_part] or silent
    return [one for one in silent if not one.turn.skipped] or silent
