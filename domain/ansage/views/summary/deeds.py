"""The single deeds of which every figure is the sum."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from ansage.language import _, pgettext
from ansage.rules import events
from ansage.rules.values import Id
from ansage.views.summary.passages import Passage, Place
from ansage.wording import terms


class Figure(StrEnum):
    """By its key in JSON."""

    DEALT = "dealt"
    TAKEN = "taken"
    HEALED = "healed"
    HITS = "hits"
    MISSES = "misses"
    FELLED = "felled"
    FELLED_BY = "felled_by"
    LAPSED = "lapsed"
    REVOKED = "revoked"


class Deed(Struct, frozen=True):
    """What one step adds to one figure of `who`."""

    place: Place
    figure: Figure
    who: Id
    other: Id | None = None
    amount: int = 1
    condition: str = ""


def deeds(passage: Passage) -> Iterator[Deed]:
    place = passage.place
    for incident in passage.incidents:
        match event := incident.event:
            case events.Damaged(whom, _, by):
                lost = incident.before.combatants[whom].loss(event)
                yield Deed(place, Figure.TAKEN, whom, by, lost, event.condition)
                if by:
                    yield Deed(place, Figure.DEALT, by, whom, lost, event.condition)
                if by and event.is_hit:
                    yield Deed(place, Figure.HITS, by, whom)
            case events.Healed(whom, amount, by) if by:
                yield Deed(place, Figure.HEALED, by, whom, amount, event.condition)
            case events.Missed(target, actor):
                yield Deed(place, Figure.MISSES, actor, target)
            case events.ActionLapsed(who):
                yield from (Deed(place, Figure.LAPSED, each) for each in who)
            case events.Revoked(who):
                yield from (Deed(place, Figure.REVOKED, each) for each in who)
    for fall in passage.falls:
        author = fall.blow.by if fall.blow else None
        yield Deed(place, Figure.FELLED_BY, fall.whom, author)
        if author:
            yield Deed(place, Figure.FELLED, author, fall.whom)


def heading(figure: Figure) -> str:
    return {
        Figure.DEALT: pgettext("figure", "Dealt"),
        Figure.TAKEN: pgettext("figure", "Taken"),
        Figure.HEALED: pgettext("figure", "Healed"),
        Figure.HITS: pgettext("figure", "Hits"),
        Figure.MISSES: pgettext("figure", "Misses"),
        Figure.FELLED: pgettext("figure", "Felled"),
        Figure.FELLED_BY: pgettext("figure", "Felled by"),
        Figure.LAPSED: pgettext("figure", "Lapsed"),
        Figure.REVOKED: pgettext("figure", "Revoked"),
    }[figure]


def told(deed: Deed, who: str, other: str) -> str:
    """`who` and `other` are the names that the summary gives them."""
    with_other, alone = {
        Figure.DEALT: (_("{who} deals {amount} to {other}"), ""),
        Figure.TAKEN: (_("{who} takes {amount} from {other}"), _("{who} takes {amount} damage")),
        Figure.HEALED: (_("{who} heals {other} by {amount}"), ""),
        Figure.HITS: (_("{who} hits {other}"), ""),
        Figure.MISSES: (_("{who} misses {other}"), _("{who} misses the mark")),
        Figure.FELLED: (_("{who} fells {other}"), ""),
        Figure.FELLED_BY: (_("{who} is felled by {other}"), _("{who} goes down")),
        Figure.LAPSED: ("", _("{who}’s turn lapses")),
        Figure.REVOKED: ("", _("{who} revokes the action")),
    }[deed.figure]
    said = (with_other if other else alone).format(who=who, other=other, amount=deed.amount)
    return f"{said} ({terms.in_quotes(deed.condition)})." if deed.condition else f"{said}."
