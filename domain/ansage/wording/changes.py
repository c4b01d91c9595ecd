"""A change of traits, or a rest, in words."""

from collections.abc import Iterator

from ansage.language import _, ngettext
from ansage.rules.events import Rested, TraitsSet
from ansage.rules.state import Fight
from ansage.wording import terms
from ansage.wording.traits import TRAIT_WORDS


def changes(event: TraitsSet, before: Fight, after: Fight) -> Iterator[str]:
    count, values = len(event.who), event.values
    who = terms.who(after.each(event.who))
    if "name" in values:
        text = ngettext("{old} is now called {new}.", "{old} are now called {new}.", count)
        yield text.format(old=terms.who(before.each(event.who)), new=who)
    if values.get("alias") == "":
        yield _("The players now know {who} by name.").format(who=who)
    if told := [each for each in _values(event, after) if each]:
        yield _("{who}, from now on: {values}.").format(who=who, values=", ".join(told))


def rest(event: Rested, after: Fight) -> str:
    names = [*(each.name for each in after.each(event.present)), *event.absent]
    if event.amount is None:
        text = ngettext("{who} is fully rested.", "{who} are fully rested.", len(names))
    else:
        text = ngettext(
            "{who} rests and regains {amount} HP.",
            "{who} rest and regain {amount} HP each.",
            len(names),
        )
    return text.format(who=terms.series(names), amount=event.amount)


def _values(event: TraitsSet, after: Fight) -> Iterator[str]:
    first = after.combatants[event.who[0]]
    for words in TRAIT_WORDS:
        match words.trait.field, event.values.get(words.trait.field):
            case (_, None) | ("name", _) | ("alias", ""):
                continue
            case "hp", _ if "wounds" in event.values:
                yield words.phrased(f"{first.hp}/{first.profile.hp}")
            case "hp", int(most):
                yield _("at most {points} HP").format(points=most)
            case "base", int(base) if first.next_base is not None:
                yield _("base {value} in the next round").format(value=base)
            case "side", "":
                yield words.phrased(terms.side(first.side))
            case "languages", _:
                yield _("speaks {languages}").format(languages=words.text(first.languages))
            case "notes", "":
                yield _("no notes")
            case _, value:
                yield words.phrased(words.text(value))
