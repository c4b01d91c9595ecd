"""What each step contributes to the figures, such as the damage that somebody has dealt."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from ansage.language import _, pgettext
from ansage.rules import events
from ansage.rules.incidents import Incident
from ansage.rules.values import Id
from ansage.views.scenes import When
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


class Contribution(Struct, frozen=True):
    """What one step adds to one figure of `who`."""

    when: When
    figure: Figure
    who: Id
    other: Id | None = None
    amount: int = 1
    condition: str = ""


def contributions(when: When, step: list[Incident]) -> Iterator[Contribution]:
    for incident in step:
        event, amount = incident.event, incident.amount
        author = event.by if isinstance(event, events.Damaged) else None
        match event:
            case events.Damaged(whom):
                yield Contribution(when, Figure.TAKEN, whom, author, amount, event.condition)
                if author:
                    yield Contribution(when, Figure.DEALT, author, whom, amount, event.condition)
                if author and event.is_hit:
                    yield Contribution(when, Figure.HITS, author, whom)
            case events.Healed(whom, _, by) if by:
                yield Contribution(when, Figure.HEALED, by, whom, amount, event.condition)
            case events.Missed(target, actor):
                yield Contribution(when, Figure.MISSES, actor, target)
            case events.ActionLapsed(who):
                yield from (Contribution(when, Figure.LAPSED, each) for each in who)
            case events.Revoked(who):
                yield from (Contribution(when, Figure.REVOKED, each) for each in who)
        for victim in incident.fallen:
            yield Contribution(when, Figure.FELLED_BY, victim, author)
            if author:
                yield Contribution(when, Figure.FELLED, author, victim)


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


def told(contribution: Contribution, who: str, other: str) -> str:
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
    }[contribution.figure]
    text = (with_other if other else alone).format(who=who, other=other, amount=contribution.amount)
    condition = contribution.condition
    return f"{text} ({terms.in_quotes(condition)})." if condition else f"{text}."
