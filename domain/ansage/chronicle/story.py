"""One fight as a story: the cast, a chapter a round, and how everyone was left."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile

from msgspec import Struct

from ansage.chronicle.narrator import Narrator, Paragraph
from ansage.language import _
from ansage.rules import order
from ansage.rules.events import Arrived, Joined, Revealed, RoundBegan
from ansage.rules.evolve import fold
from ansage.rules.profile import ENEMIES, PARTY
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Id, Phase, mentioned
from ansage.views.emblems import Emblem, emblem, side_emblem
from ansage.views.review import Portrait, as_left
from ansage.views.scenes import KnownFight, Scene
from ansage.wording import terms
from ansage.wording.traits import TRAIT_WORDS


class RoundToken(Struct, frozen=True):
    """Those who went together in a round, and where."""

    name: str
    rolled: int
    initiative: int
    emblem: Emblem
    hidden: bool
    shouted: bool
    is_out: bool

    @property
    def numbers(self) -> str:
        delayed = self.initiative != self.rolled
        return f"{self.rolled} → {self.initiative}" if delayed else str(self.rolled)


class Chapter(Struct, frozen=True):
    round: int
    tokens: list[RoundToken]
    """Fastest first."""
    paragraphs: list[Paragraph]

    @property
    def heading(self) -> str:
        return terms.round_title(self.round)


class Side(Struct, frozen=True):
    heading: str
    emblem: Emblem
    portraits: list[tuple[str, Portrait]]
    """Each with the names of those whom it fits."""


class Listing(Struct, frozen=True):
    heading: str
    sides: list[Side]


class Story(Struct, frozen=True):
    cast: Listing
    chapters: list[Chapter]
    ending: Listing


def story(known: KnownFight) -> Story:
    narrator, last_round, chapters = Narrator(known), known.last.last_round, []
    for number, run in groupby(known.scenes, key=lambda scene: min(scene.round, last_round)):
        scenes = list(run)
        tokens = _tokens([scene for scene in scenes if scene.round == number] or scenes)
        chapters.append(Chapter(number, list(tokens), narrator.paragraphs(scenes)))
    end = known.ending
    heading = _("When the dust settles") if end.phase is Phase.ENDED else _("As things stand")
    return Story(
        _cast(known),
        [each for each in chapters if each.paragraphs or each.tokens],
        _listing(heading, end, partial(as_left, end)),
    )


def _tokens(round_: Sequence[Scene]) -> Iterator[RoundToken]:
    """As the round ended, with those who fell in it."""
    last = round_[-1]
    end = fold(last.before, takewhile(lambda each: not isinstance(each, RoundBegan), last.events))
    # Where rolls are kept, those who fell in earlier rounds still have theirs.
    was_out = {each.id for each in round_[0].before.cast if not each.is_up}
    rolled = (each for each in end.cast if each.turn.rolled is not None)
    present = (
        each for each in rolled if each.is_up or each.turn.announced_at or each.id not in was_out
    )
    shouters = {shout.by for _at, shout in end.shouts}
    for members in grouped(sorted(present, key=order.acting_rank), order.acting_rank).values():
        yield RoundToken(
            terms.who(members),
            members[0].turn.rolled or 0,
            members[0].turn.initiative or 0,
            emblem(end, members[0]),
            hidden=all(each.hidden for each in members),
            shouted=any(each.id in shouters for each in members),
            is_out=not any(each.is_up for each in members),
        )


def _cast(known: KnownFight) -> Listing:
    came: dict[Id, Scene] = {}
    """The scene after which each stands as it came."""
    for scene in known.scenes:
        for event in scene.events:
            if scene in known.line_up or event in known.brought_along[scene]:
                came |= dict.fromkeys(mentioned(event), scene)
            elif isinstance(event, Joined | Arrived | Revealed):
                came = dict.fromkeys(event.who, scene) | came
    return _listing(_("The cast"), known.last, lambda each: _as_it_came(each, came[each.id]))


def _as_it_came(combatant: Combatant, scene: Scene) -> Portrait:
    profile, then = combatant.profile, scene.after.find(combatant.id) or combatant
    facts = []
    if then.hp is not None and (most := then.profile.hp):
        text = _("{points} HP") if then.hp == most else _("{left} of {most} HP")
        facts.append(text.format(points=most, left=then.hp, most=most))
    facts += [
        each.mention(profile) for each in TRAIT_WORDS if each.trait.field in ("armour", "alias")
    ]
    facts += [terms.condition(scene.after, each) for each in then.conditions]
    if scene.round > 1:
        facts.append(_("from round {number}").format(number=scene.round))
    if profile.hidden:
        facts.append(_("comes in hidden"))
    return Portrait(" · ".join(filter(None, [*facts, " ".join(profile.notes.split())])))


def _listing(heading: str, fight: Fight, portray: Callable[[Combatant], Portrait]) -> Listing:
    sides = []
    for side in fight.sides:
        members = (each for each in fight.cast if each.side == side)
        alike = grouped(members, lambda each: (each.slot, portray(each)))
        portraits = [(terms.who(who), each) for (_slot, each), who in alike.items()]
        portraits.sort(key=lambda named: named[1].is_out)
        title = {PARTY: _("The party"), ENEMIES: _("The others")}.get(side, side)
        sides += [Side(title, side_emblem(fight, side), portraits)] if portraits else []
    return Listing(heading, sides)
