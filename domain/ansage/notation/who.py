"""The `WHO:` of a line: several names, a group's name, or nothing for whoever's turn it is."""

from collections.abc import Callable

from msgspec import Struct

from ansage.language import _
from ansage.notation import names
from ansage.notation.words import Unreadable
from ansage.rules import order
from ansage.rules.initiative import NobodyLeftToRoll
from ansage.rules.referee import NobodyNamed, OneActorOnly
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids, Phase
from ansage.wording import terms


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

    def speaker(self) -> Id:
        who = self.announcing()
        if len(who) > 1:
            raise OneActorOnly(tuple(each.name for each in self.fight.each(who)))
        if not who:
            raise NobodyNamed
        return who[0]

    def author(self) -> Id | None:
        """Who is credited with a call. A correction that names nobody keeps its step's."""
        if self.named[1:]:
            raise OneActorOnly(tuple(each.name for each in self.named))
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
    silent = [
        each for each in members if each.is_up and not (each.turn.announcement or each.turn.outcome)
    ]
    silent = [each for each in silent if each.takes_part] or silent
    return [each for each in silent if not each.turn.skipped] or silent
