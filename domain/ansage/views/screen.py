"""One moment as a player needs it: whose turn it is, what is coming, and what just happened.

It is made from the players' state and their scenes alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, islice, takewhile

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Past, Step
from ansage.language import _
from ansage.rules import events, order
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, Fight, grouped
from ansage.rules.values import Announcement, Id, Ids, Phase, Stance, Standing
from ansage.translatable import Plural, plural
from ansage.views.board import Board, Slot, board_of
from ansage.views.emblems import Emblem, emblem, letters, side_emblem
from ansage.views.scenes import Scene, scenes
from ansage.views.secrets.public import Injury, PublicCombatant
from ansage.views.secrets.state import for_players
from ansage.views.threats import arrows, attackers, threatened
from ansage.wording import actions, dice, terms
from ansage.wording.actions import words_for
from ansage.wording.events import sentences, shout

_FARING: dict[Injury | Standing, Plural] = {
    Injury.WOUNDED: plural("{who} is wounded", "{who} are wounded"),
    Injury.BADLY_WOUNDED: plural("{who} is badly wounded", "{who} are badly wounded"),
    Injury.BARELY_STANDING: plural("{who} is barely standing", "{who} are barely standing"),
    Standing.DOWN: plural("{who} is down", "{who} are down"),
}
_LATEST = 2
_SHOWN_ELSEWHERE = (
    events.FightStarted,
    events.HouseRuleSet,
    events.InitiativeRolled,
    events.GroupRollTaken,
    events.ActionAnnounced,
    events.Skipped,
    events.Narrated,
    events.FightEnded,
)
_TURN = events.ActionAnnounced | events.ActionCarriedOut | events.ActionLapsed | events.Revoked


class Tone(Enum):
    PLAIN = auto()
    THREAT = auto()
    ASIDE = auto()


class ScreenLine(Struct, frozen=True):
    text: str
    tone: Tone = Tone.PLAIN
    emblem: Emblem | None = None


class PartyRow(Struct, frozen=True):
    """A hero, or those of a group of allies who fare alike."""

    name: str
    emblem: Emblem
    points: str
    share: float | None
    """Of its hit points, from 0 to 1."""
    state: str
    threats: str
    counters: tuple[str, ...]
    is_up: bool
    is_on_turn: bool


class ScreenToken(Struct, frozen=True):
    name: str
    letters: str
    emblem: Emblem
    initiative: str
    is_current: bool
    has_gone: bool


class Attack(Struct, frozen=True):
    """An arrow, from and to an index of `Screen.tokens`."""

    start: int
    end: int
    count: int
    emblem: Emblem
    is_at_hand: bool
    """From or at those whose turn it is."""
    is_guard: bool


class Screen(Struct, frozen=True):
    title: str
    round: int
    phase: Phase
    headline: str
    up_next: str
    tokens: tuple[ScreenToken, ...]
    """Slowest first, after those who sit the round out."""
    attacks: tuple[Attack, ...]
    lines: tuple[ScreenLine, ...]
    """What matters most comes first."""
    party: tuple[PartyRow, ...]
    news: tuple[str, ...]
    """The latest first. In a replay, the step's sentence."""
    narration: str
    is_replay: bool


def screen(history: History, replayed: Step | None = None) -> Screen | None:
    """None until the players have seen the fight begin, which a hidden roll does not show them."""
    if not history.line:
        return None
    past, step = history.past(), replayed or history.head
    # With all corrections, so that a replay does not bring back what was struck.
    fight = for_players(past.after(step.number), history.fight)
    has_begun = fight.has_begun or fight.round > 1 or fight.has_round_begun
    if history.fight.is_prepared or not (replayed or has_begun):
        return None
    # Where the rolls are kept, the next round's first announcement is due at once.
    board = board_of(fight, lingers=fight.phase is not Phase.ANNOUNCING)
    is_ended = fight.phase is Phase.ENDED
    has_shouts = fight.phase in (Phase.INITIATIVE, Phase.ANNOUNCING) and board.shown is fight
    is_over = board.is_between_rounds
    last_begun = fight.rounds_played if fight.phase is Phase.ANNOUNCING else board.shown.round
    recent = _recent(past, step, board.shown.round - 1)
    # A replay lights those whose turn the step was, and not whoever is next.
    played = _turn_taken(recent, fight) if replayed and board.on_turn else None
    phase, lit = played or (fight.phase, board.on_turn)
    on_turn = list(fight.each(lit))
    told = _narration(recent, last_begun)
    latest = _caption(recent) if replayed else _news(recent, with_shouts=not has_shouts)
    slots = [] if is_ended else _slowest_first(board)
    return Screen(
        fight.title,
        board.shown.round,
        phase if played else board.shown.phase,
        _("The round is over") if is_over else _headline(phase, on_turn),
        _up_next(fight, skipped=0 if played else 1) if on_turn else "",
        tuple(_token(board, slot, lit if played else board.current) for slot in slots),
        _attacks(board, slots, lit) if slots else (),
        (
            *([] if is_over else _yet_to_roll(fight)),
            *(_announcements(fight, on_turn) if on_turn else []),
            *(_shouts(fight) if has_shouts else []),
            *_others(fight),
        ),
        _party(fight, lit),
        latest,
        "" if latest and replayed and latest[0].startswith(told) else told,
        replayed is not None,
    )


def _headline(phase: Phase, on_turn: list[Combatant]) -> str:
    match phase:
        case Phase.ENDED:
            return _("The fight has ended")
        case Phase.ANNOUNCING if on_turn:
            return terms.said_of(on_turn, plural("{who} announces", "{who} announce"))
        case Phase.ACTING if on_turn:
            return terms.said_of(on_turn, plural("{who} acts", "{who} act"))
    return _("Roll for initiative")


def _yet_to_roll(fight: Fight) -> list[ScreenLine]:
    waiting = order.yet_to_roll(fight) if fight.phase is Phase.INITIATIVE else []
    found = grouped(waiting, lambda each: Tone.PLAIN if each.profile.player else Tone.ASIDE)
    sentence = plural("{who} has yet to roll.", "{who} have yet to roll.")
    return [
        ScreenLine(terms.said_of(found[tone], sentence), tone) for tone in Tone if tone in found
    ]


def _up_next(fight: Fight, skipped: int) -> str:
    if fight.phase is Phase.ANNOUNCING:
        waiting = groupby(order.slowest_first(order.yet_to_announce(fight)), order.rolled_rank)
    else:
        waiting = groupby(order.as_played(order.yet_to_act(fight)), order.acting_rank)
    match [terms.who(run) for _rank, run in waiting][skipped:]:
        case [who, others, *_later]:
            return _("Next: {who}, then {others}").format(who=who, others=others)
        case [who]:
            return _("Next: {who}").format(who=who)
    return ""


def _slowest_first(board: Board) -> list[Slot]:
    playing = sorted(board.slots, key=lambda slot: order.acting_rank(slot.lead), reverse=True)
    return [*board.bench, *playing]


def _token(board: Board, slot: Slot, lit: Ids) -> ScreenToken:
    turn = slot.lead.turn
    number = "–" if turn.rolled is None else str(turn.rolled)
    return ScreenToken(
        slot.name,
        letters(board)[slot.lead.id],
        emblem(board.shown, slot.lead),
        number if turn.initiative == turn.rolled else f"{turn.initiative} ← {number}",
        board.shown is board.fight and any(each.id in lit for each in slot.members),
        slot.has_gone or turn.rolled is None,
    )


def _attacks(board: Board, slots: list[Slot], lit: Ids) -> tuple[Attack, ...]:
    place: dict[Id, int] = {slot.lead.id: index for index, slot in enumerate(slots)}
    return tuple(
        Attack(
            place[arrow.start],
            place[arrow.end],
            arrow.count,
            side_emblem(board.shown, arrow.side),
            arrow.concerns(lit),
            arrow.is_guard,
        )
        for arrow in arrows(board)
    )


# What has been shouted and announced, and how everybody fares


def _shouts(fight: Fight) -> list[ScreenLine]:
    return [
        ScreenLine(shout(fight, each), emblem=emblem(fight, fight.combatants[each.by]))
        for _at, each in fight.shouts
    ]


def _announcements(fight: Fight, on_turn: list[Combatant]) -> list[ScreenLine]:
    """All that is still to come. First the turn at hand, then any threat to a hero who has it."""
    theirs = {each.id for each in on_turn}
    warned = {each.id for each in on_turn if _is_of_the_party(each)}
    coming = (each for each in order.act_order(fight) if not each.turn.interrupted)

    def sort(each: Combatant) -> object:
        return each.slot, each.side, each.id in theirs, each.turn.announcement, each.sustained

    def is_threat(actors: list[Combatant]) -> bool:
        return threatened(fight, actors[0]) in warned

    alike = grouped((e for e in coming if e.turn.announcement and not e.turn.outcome), sort)
    ranked = sorted(alike.values(), key=lambda run: (run[0].id not in theirs, not is_threat(run)))
    return [
        ScreenLine(
            _deed(fight, actors, action),
            Tone.THREAT if is_threat(actors) else Tone.PLAIN,
            emblem(fight, actors[0]),
        )
        for actors in ranked
        if (action := actors[0].turn.announcement)
    ]


def _others(fight: Fight) -> Iterator[ScreenLine]:
    """The party's conditions stand beside its names."""
    present = [each for each in fight.cast if each.standing is not Standing.GONE]
    foes = [each for each in present if not _is_of_the_party(each)]
    marked: dict[str, list[Combatant]] = {}
    for each in (each for each in foes if each.is_up):
        for text in _burdens(fight, each):
            marked.setdefault(text, []).append(each)
    for text, bearers in marked.items():
        yield ScreenLine(f"{terms.who(bearers)}: {text}", Tone.ASIDE)
    placed = (each for each in present if each.is_up and each.profile.place)
    for place, there in grouped(placed, lambda each: each.profile.place).items():
        yield ScreenLine(f"{place}: {terms.who(there)}", Tone.ASIDE)
    for state, sentence in _FARING.items():
        among = foes if state is Standing.DOWN else present
        if found := [each for each in among if state in (each.standing, _injury(each))]:
            yield ScreenLine(terms.said_of(found, sentence), Tone.ASIDE)


def _is_of_the_party(combatant: Combatant) -> bool:
    return combatant.profile.player or combatant.side == PARTY


def _burdens(fight: Fight, combatant: Combatant) -> list[str]:
    """Its conditions, and a sustained action that no announcement tells of yet."""
    held = "" if combatant.turn.announcement else actions.holding(fight, combatant)
    conditions = [terms.condition(fight, each) for each in combatant.conditions]
    return [*conditions, held] if held and fight.phase is not Phase.ENDED else conditions


def _injury(combatant: Combatant) -> Injury | None:
    return combatant.injury if isinstance(combatant, PublicCombatant) else None


def _deed(fight: Fight, actors: list[Combatant], action: Announcement) -> str:
    sentence = words_for(action).told(has_target=action.target is not None).deed
    said = terms.said_of(
        actors, sentence, target=actions.name(fight, action.target), what=actions.what(action)
    )
    stance = [] if action.stance is Stance.NORMAL else [terms.stance(action.stance).lower()]
    return " · ".join([said, *stance, *actions.particulars(actors[0], action)])


def _party(fight: Fight, on_turn: Ids) -> tuple[PartyRow, ...]:
    """In the order of joining, so that each player's row stays where it is."""
    party = sorted(filter(_is_of_the_party, fight.cast), key=lambda each: not each.profile.player)
    alike = grouped(party, lambda e: (e.profile.player and e.id, e.slot, _state(fight, e)))
    foes = attackers(fight)
    return tuple(
        PartyRow(
            terms.who(run),
            emblem(fight, lead := run[0]),
            terms.hit_points(lead),
            None if lead.hp is None else min(max(lead.hp / (lead.profile.hp or 1), 0), 1),
            _state(fight, lead),
            terms.who(foe for each in run if each.is_up for foe in foes.get(each.id, ())),
            tuple(map(dice.counter, lead.profile.counters)),
            lead.is_up,
            any(each.id in on_turn for each in run),
        )
        for run in alike.values()
    )


def _state(fight: Fight, combatant: Combatant) -> str:
    standing = [] if combatant.is_up else [terms.standing(combatant.standing)]
    surprise = [_("Surprised")] if combatant.turn.surprised else []
    return ", ".join([*standing, *surprise, *_burdens(fight, combatant)])


# What just happened, and what the GM told. Only the last two rounds are read.


def _recent(past: Past, step: Step, since_round: int) -> list[Scene]:
    """The players' scenes from that round up to the step, the latest first."""
    earlier = range(step.number, 0, -1)
    places = list(takewhile(lambda each: past.step(each).round >= since_round, earlier))
    within = range(step.number - len(places) + 1, step.number + 1)
    return list(scenes(past, players=True, within=within))[::-1]


def _news(latest_first: Iterable[Scene], *, with_shouts: bool) -> tuple[str, ...]:
    """The latest first. How the fight was prepared is no news."""
    left_out = _SHOWN_ELSEWHERE if with_shouts else (*_SHOWN_ELSEWHERE, events.Shouted)
    eventful = (each for each in latest_first if not each.holds_only(*left_out))
    played = takewhile(lambda scene: not scene.before.is_prepared, eventful)
    return tuple(islice(filter(None, (_told(each, left_out) for each in played)), _LATEST))


def _caption(latest_first: Iterable[Scene]) -> tuple[str, ...]:
    """A secret step keeps the caption of the one before it."""
    return tuple(islice(filter(None, (_told(each, ()) for each in latest_first)), 1))


def _turn_taken(latest_first: Sequence[Scene], fight: Fight) -> tuple[Phase, Ids] | None:
    """The phase and those still in view, if the latest scene is an announcement or a turn."""
    turns = [e for scene in latest_first[:1] for e in scene.events if isinstance(e, _TURN)]
    who = tuple(each for turn in turns for each in turn.who if each in fight.combatants)
    if not who:
        return None
    phase = Phase.ANNOUNCING if isinstance(turns[0], events.ActionAnnounced) else Phase.ACTING
    return phase, who


def _narration(latest_first: Iterable[Scene], since_round: int) -> str:
    """The latest stays until the next round has begun."""
    told = (
        event.text
        for scene in latest_first
        for event in scene.events
        if isinstance(event, events.Narrated) and scene.round >= since_round
    )
    return next(told, "")


def _told(scene: Scene, left_out: tuple[type, ...]) -> str:
    said = sentences(scene.events, scene.before)
    return " ".join(sentence for event, sentence in said if not isinstance(event, left_out))
