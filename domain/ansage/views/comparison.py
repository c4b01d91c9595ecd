"""How a fight came out and how a variation of it did, side by side."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import takewhile

from msgspec import Struct

from ansage.history.history import History
from ansage.language import _, ngettext
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Phase, Standing
from ansage.views import log
from ansage.views.review import Portrait, as_left
from ansage.wording import terms


class Beside(Struct, frozen=True):
    """One question, with its answer in the real fight and in the variation."""

    label: str
    real: Portrait
    varied: Portrait

    @property
    def differs(self) -> bool:
        return self.real != self.varied


def compare(real: History, varied: History) -> list[Beside]:
    """Where they part, the totals, and each combatant: first those who differ, the party ahead."""

    def beside(label: str, answer: Callable[[Fight], str]) -> Beside:
        return Beside(label, Portrait(answer(real.fight)), Portrait(answer(varied.fight)))

    casts = _by_first_name(real), _by_first_name(varied)
    manned = {each.side for cast in casts for each in cast.values()}
    sides = [
        each for each in dict.fromkeys(real.fight.sides + varied.fight.sides) if each in manned
    ]
    everyone = sorted((casts[1] | casts[0]).items(), key=lambda each: sides.index(each[1].side))
    fates = (
        Beside(each.name, _fate(real, casts[0].get(key)), _fate(varied, casts[1].get(key)))
        for key, each in everyone
    )
    return [
        _parting(real, varied),
        beside(_("Rounds"), _length),
        *(beside(terms.side(side), partial(_strength, side)) for side in sides),
        beside(_("Fallen"), _fallen),
        *sorted(fates, key=lambda fate: not fate.differs),
    ]


def _parting(*both: History) -> Beside:
    """What was played next in each, after the steps that they have in common."""
    lines = ([(step.events, step.revision) for step in each.in_play] for each in both)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*lines, strict=False))))

    def following(history: History) -> Portrait:
        steps = [step for step in history.in_play[shared:] if not step.revision]
        return Portrait(log.sentence(history, steps[0]) if steps else _("Nothing yet"))

    return Beside(_("After step {number}").format(number=shared), *map(following, both))


def _length(fight: Fight) -> str:
    has_ended = fight.phase is Phase.ENDED
    text = _("Ended in round {number}") if has_ended else _("Still open in round {number}")
    return text.format(number=fight.last_round)


def _strength(side: str, fight: Fight) -> str:
    members = [each for each in fight.cast if each.side == side]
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


def _fate(history: History, combatant: Combatant | None) -> Portrait:
    return as_left(history.fight, combatant) if combatant else Portrait(_("Not in the fight"))
