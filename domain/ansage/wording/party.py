"""Heroes between fights, and the campaign's own changes."""

from collections.abc import Iterable, Iterator

from ansage.history import campaign_changes as changes
from ansage.history.campaign_changes import CampaignEvent, Change, HeroChanged
from ansage.history.records import FightDeleted, FightRestored
from ansage.language import _
from ansage.rules.events import HouseRuleSet, Rested
from ansage.rules.profile import Hero, LastingCondition
from ansage.rules.state import Condition, Fight
from ansage.rules.values import recast
from ansage.wording import terms
from ansage.wording.house_rules import HOUSE_RULES
from ansage.wording.traits import TRAIT_WORDS


def hit_points(hero: Hero) -> str:
    return "" if hero.hp is None else f"{hero.hp}/{hero.profile.hp}"


def condition(each: LastingCondition) -> str:
    return terms.condition(Fight(), recast(each, Condition))


def hero_changes(events: Iterable[CampaignEvent]) -> Iterator[str]:
    """Such as "Ada, from now on: base 13, at most 40 HP."."""
    for event in events:
        if isinstance(event, HeroChanged):
            told = ", ".join(_changes(event))
            yield _("{who}, from now on: {values}.").format(who=event.name, values=told)


def _changes(event: HeroChanged) -> Iterator[str]:
    for words in TRAIT_WORDS:
        if (field := words.trait.field) not in event.values:
            continue
        value = event.values[field]
        if field == "name":
            yield _("called {name}").format(name=value)
        elif field == "hp" and value:
            yield _("at most {points} HP").format(points=value)
        elif value in (None, "", ()):
            yield _("nothing under “{field}”").format(field=_(words.label))
        else:
            yield words.phrased(words.text(value))
    if isinstance(wounds := event.values.get("wounds"), int):
        yield _("{points} HP below the maximum").format(points=wounds) if wounds else _("unhurt")
    yield from (each.text for each in event.marked)
    kept = {each.text for each in event.marked}
    lifted = (each for each in event.lifted if each not in kept)
    yield from (_("no longer {condition}").format(condition=each) for each in lifted)


def headline(change: Change) -> str:
    """What a change of the campaign did, short enough for the Undo button."""
    removed = [each for each in change.events if isinstance(each, changes.RosterEntryRemoved)]
    saved = [each for each in change.events if isinstance(each, changes.RosterEntrySaved)]
    match first := (saved or change.events)[0]:
        case changes.RosterEntrySaved() if saved[1:]:
            return _("saving {count} entries").format(count=len(saved))
        case changes.RosterEntrySaved(profile):
            return _("saving {name}").format(name=profile.name)
        case changes.RosterEntryRemoved():
            return _("removing {names}").format(names=terms.listed(each.name for each in removed))
        case HeroChanged(name):
            return f"{name}: {', '.join(_changes(first))}"
        case Rested(_present, names, amount, dice=dice):
            told = _("the rest of {names}").format(names=terms.listed(names))
            return f"{told} ({terms.die(dice)} = {amount})" if dice else told
        case changes.HeroRetired(name):
            return _("retiring {name}").format(name=name)
        case changes.HeroReturned(name):
            return _("calling {name} back").format(name=name)
        case HouseRuleSet(name, value):
            return ": ".join((_(HOUSE_RULES[name].title), HOUSE_RULES[name].label(value)))
        case FightDeleted(_fight, variation):
            return _("deleting a variation") if variation else _("deleting a fight")
        case FightRestored(_fight, variation):
            return _("restoring a variation") if variation else _("restoring a fight")
