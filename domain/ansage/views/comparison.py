"""How a fight came out and how a variation of it did, side by side."""

from collections import Counter
from itertools import takewhile

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Step
from ansage.language import _, ngettext
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Phase, Standing
from ansage.views import log, review
from ansage.wording import terms


class Beside(Struct, frozen=True):
    """One question, with its answer in the real fight and in the variation."""

    label: str
    real: str
    varied: str

    @property
    def differs(self) -> bool:
        return self.real != self.varied


class Fate(Struct, frozen=True):
    """One combatant. It is None in the fight that it never joined."""

    real: Combatant | None
    varied: Combatant | None
    told: Beside


class Comparison(Struct, frozen=True):
    shared: int
    """How many steps the two have in common."""
    parting: Beside
    """What was played next in each."""
    totals: list[Beside]
    fates: list[Fate]
    """Those that differ first, and among them the party."""


def compare(real: History, varied: History) -> Comparison:
    both = zip(real.in_play, varied.in_play, strict=False)
    shared = sum(1 for _pair in takewhile(lambda pair: _is_same(*pair), both))
    fights = real.fight, varied.fight
    sides = dict.fromkeys(side for fight in fights for side in fight.sides)
    manned = [side for side in sides if any(_of(fight, side) for fight in fights)]
    totals = [
        Beside(_("Rounds"), *map(length, fights)),
        *(
            Beside(terms.side(side), _strength(fights[0], side), _strength(fights[1], side))
            for side in manned
        ),
        Beside(_("Fallen"), *map(_fallen, fights)),
    ]
    casts = _by_first_name(real), _by_first_name(varied)
    everyone = sorted((casts[1] | casts[0]).items(), key=lambda each: manned.index(each[1].side))
    fates = [
        _fate(each.name, fights, casts[0].get(key), casts[1].get(key)) for key, each in everyone
    ]
    fates.sort(key=lambda fate: not fate.told.differs)
    step = _("After step {number}").format(number=shared)
    return Comparison(
        shared, Beside(step, _after(real, shared), _after(varied, shared)), totals, fates
    )


def length(fight: Fight) -> str:
    has_ended = fight.phase is Phase.ENDED
    text = _("Ended in round {number}") if has_ended else _("Still open in round {number}")
    return text.format(number=fight.last_round)


def _is_same(one: Step, other: Step) -> bool:
    return (one.events, one.revision) == (other.events, other.revision)


def _after(history: History, shared: int) -> str:
    following = [step for step in history.in_play[shared:] if not step.revision]
    return log.sentence(history, following[0]) if following else _("Nothing yet")


def _of(fight: Fight, side: str) -> list[Combatant]:
    return [each for each in fight.cast if each.side == side]


def _strength(fight: Fight, side: str) -> str:
    members = _of(fight, side)
    up = [each for each in members if each.is_up]
    text = ngettext("{up} of {count} is up", "{up} of {count} are up", len(up))
    parts = [text.format(up=len(up), count=len(members))]
    if most := sum(each.profile.hp or 0 for each in members):
        left = sum(max(each.hp or 0, 0) for each in up)
        parts.append(_("{left} of {most} HP").format(left=left, most=most))
    return " · ".join(parts) if members else "–"


def _fallen(fight: Fight) -> str:
    fallen = [each for each in fight.cast if each.standing is Standing.DOWN]
    return terms.who(fallen) if fallen else _("Nobody")


def _by_first_name(history: History) -> dict[tuple[str, int], Combatant]:
    """Once the two have parted, an id can go to different newcomers, and a name can change."""
    past, seen, keys = history.past(), Counter[str](), dict[Id, tuple[str, int]]()
    for number in past.numbers:
        for each in past.after(number).cast:
            if each.id not in keys:
                seen[each.name] += 1
                keys[each.id] = each.name, seen[each.name]
    return {keys[each.id]: each for each in history.fight.cast}


def _fate(
    name: str, fights: tuple[Fight, Fight], real: Combatant | None, varied: Combatant | None
) -> Fate:
    states = (
        review.state_of(fight, each) if each else _("Not in the fight")
        for fight, each in zip(fights, (real, varied), strict=True)
    )
    return Fate(real, varied, Beside(name, *states))
