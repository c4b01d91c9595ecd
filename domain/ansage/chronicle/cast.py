"""Who takes part, before the story and after it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ansage.chronicle.line_up import brought_along, line_up
from ansage.chronicle.parts import Entry, Listing, Side
from ansage.language import _
from ansage.rules.events import Joined, Revealed
from ansage.rules.profile import ENEMIES, PARTY
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Phase, Standing, mentioned
from ansage.views.emblems import side_emblem
from ansage.views.scenes import Scene
from ansage.wording import actions, terms
from ansage.wording.traits import TRAIT_WORDS


def introduced(scenes: Sequence[Scene], last: Fight) -> Listing:
    first_round: dict[Id, int] = {}
    arrivals: dict[Id, Scene] = {}
    """The scene after which each stands as it came."""
    for scene in line_up(scenes):
        arrivals |= {each: scene for event in scene.events for each in mentioned(event)}
    for scene in scenes:
        for event in scene.events:
            if isinstance(event, Joined | Revealed):
                for combatant in event.who:
                    first_round.setdefault(combatant, scene.round)
                    arrivals.setdefault(combatant, scene)
    for scene, marks in brought_along(scenes).items():
        arrivals |= {each.whom: scene for each in marks}

    def entry(combatant: Combatant) -> Entry:
        profile = combatant.profile
        then = arrivals[combatant.id].after if combatant.id in arrivals else last
        came = then.find(combatant.id) or combatant
        facts = (
            [_points(came.hp, came.profile.hp)] if came.hp is not None and came.profile.hp else []
        )
        traits = (words for words in TRAIT_WORDS if words.trait.field in ("armour", "alias"))
        facts += filter(None, (words.mention(profile) for words in traits))
        facts += [terms.condition(then, each) for each in came.conditions]
        if (round_ := first_round.get(combatant.id, 1)) > 1:
            facts.append(_("from round {number}").format(number=round_))
        if profile.hidden:
            facts.append(_("comes in hidden"))
        return Entry("", " · ".join(facts))

    return _listing(_("The cast"), last, entry)


def left_as(last: Fight) -> Listing:
    def entry(combatant: Combatant) -> Entry:
        facts, health = [], None
        if not combatant.is_up:
            facts.append(terms.standing(combatant.standing))
        if (
            combatant.hp is not None
            and combatant.profile.hp
            and combatant.standing is not Standing.DOWN
        ):
            health = max(combatant.hp, 0) / combatant.profile.hp
            facts.append(
                _("{left} of {most} HP").format(left=combatant.hp, most=combatant.profile.hp)
            )
        elif combatant.is_up:
            facts.append(_("Still standing"))
        facts += [terms.condition(last, each) for each in combatant.conditions]
        if combatant.sustained:
            facts.append(actions.holding(last, combatant))
        if combatant.hidden:
            facts.append(_("hidden"))
        return Entry("", " · ".join(facts), health, not combatant.is_up)

    heading = _("When the dust settles") if last.phase is Phase.ENDED else _("As things stand")
    sides = _listing(heading, last, entry).sides
    for side in sides:
        side.entries.sort(key=lambda each: each.is_out)
    return Listing(heading, sides)


def _listing(heading: str, fight: Fight, entry: Callable[[Combatant], Entry]) -> Listing:
    sides = []
    for side in fight.sides:
        title = {PARTY: _("The party"), ENEMIES: _("The others")}.get(side, side)
        alike: dict[tuple[Id, Entry], list[Combatant]] = {}
        for combatant in fight.cast:
            if combatant.side == side:
                alike.setdefault((combatant.slot, entry(combatant)), []).append(combatant)
        entries = [replace(said, name=terms.who(who)) for (_slot, said), who in alike.items()]
        if entries:
            sides.append(Side(title, side_emblem(fight, side), entries))
    return Listing(heading, sides)


def _points(left: int, most: int) -> str:
    text = _("{points} HP") if left == most else _("{left} of {most} HP")
    return text.format(points=most, left=left, most=most)
