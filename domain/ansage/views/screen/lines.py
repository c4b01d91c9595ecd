"""What has been shouted and announced, and how those outside the party fare."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from msgspec import Struct

from ansage.language import ngettext
from ansage.rules import order
from ansage.rules.actions import Announcement
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Phase, Stance, Standing
from ansage.translatable import Plural, plural
from ansage.views.board import threatened
from ansage.views.emblems import Emblem, emblem
from ansage.views.secrets.public import Injury, PublicCombatant
from ansage.wording import actions, events, terms
from ansage.wording.kinds import words_for

_FARING: dict[Injury | Standing, Plural] = {
    Injury.WOUNDED: plural("{who} is wounded", "{who} are wounded"),
    Injury.BADLY_WOUNDED: plural("{who} is badly wounded", "{who} are badly wounded"),
    Injury.BARELY_STANDING: plural("{who} is barely standing", "{who} are barely standing"),
    Standing.DOWN: plural("{who} is down", "{who} are down"),
}


class Tone(Enum):
    PLAIN = auto()
    THREAT = auto()
    ASIDE = auto()


class Line(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    emblem: Emblem | None = None


def shouts(fight: Fight) -> list[Line]:
    return [
        Line(events.shout(fight, shout), emblem=emblem(fight, fight.combatants[shout.by]))
        for _at, shout in fight.shouts
    ]


def announcements(fight: Fight, on_turn: list[Combatant]) -> list[Line]:
    """All that is still to come. First the turn at hand, then any threat to a hero who has it."""
    theirs = {each.id for each in on_turn}
    warned = {each.id for each in on_turn if is_of_the_party(each)}
    alike: dict[object, list[Combatant]] = {}
    for each in order.act_order(fight):
        turn = each.turn
        if turn.announcement and not (turn.outcome or turn.interrupted):
            sort = (each.slot, each.side, each.id in theirs, turn.announcement, each.sustained)
            alike.setdefault(sort, []).append(each)

    def is_threat(actors: list[Combatant]) -> bool:
        return threatened(fight, actors[0]) in warned

    ranked = sorted(alike.values(), key=lambda run: (run[0].id not in theirs, not is_threat(run)))
    return [
        Line(
            _deed(fight, actors, action),
            Tone.THREAT if is_threat(actors) else Tone.PLAIN,
            emblem(fight, actors[0]),
        )
        for actors in ranked
        if (action := actors[0].turn.announcement)
    ]


def others(fight: Fight) -> Iterator[Line]:
    """The party's conditions stand beside its names."""
    present = [each for each in fight.cast if each.standing is not Standing.GONE]
    foes = [each for each in present if not is_of_the_party(each)]
    marked: dict[str, list[Combatant]] = {}
    for each in (each for each in foes if each.is_up):
        for text in burdens(fight, each):
            marked.setdefault(text, []).append(each)
    for text, bearers in marked.items():
        yield Line(f"{terms.who(bearers)}: {text}", Tone.ASIDE)
    for state, sentence in _FARING.items():
        among = foes if state is Standing.DOWN else present
        if found := [each for each in among if state in (each.standing, _injury(each))]:
            yield Line(said_of(found, sentence), Tone.ASIDE)


def is_of_the_party(combatant: Combatant) -> bool:
    return combatant.profile.player or combatant.side == PARTY


def burdens(fight: Fight, combatant: Combatant) -> list[str]:
    """Its conditions, and a sustained action that no announcement tells of yet."""
    held = "" if combatant.turn.announcement else actions.holding(fight, combatant)
    conditions = [terms.condition(fight, each) for each in combatant.conditions]
    return [*conditions, held] if held and fight.phase is not Phase.ENDED else conditions


def said_of(combatants: Iterable[Combatant], sentence: Plural, **facts: str) -> str:
    subjects = list(combatants)
    return ngettext(*sentence, len(subjects)).format(who=terms.who(subjects), **facts)


def _injury(combatant: Combatant) -> Injury | None:
    return combatant.injury if isinstance(combatant, PublicCombatant) else None


def _deed(fight: Fight, actors: list[Combatant], action: Announcement) -> str:
    sentence = words_for(action).told(has_target=action.target is not None).deed
    said = said_of(actors, sentence, target=actions.name(fight, action.target), what=action.what)
    stance = [] if action.stance is Stance.NORMAL else [terms.stance(action.stance).lower()]
    return " · ".join([said, *stance, *actions.particulars(actors[0], action)])
