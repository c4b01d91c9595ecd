"""One moment as a player needs it: whose turn it is, what is coming, and what just happened."""

from itertools import groupby

from msgspec import Struct

from ansage.history.history import History
from ansage.history.step import Step
from ansage.language import _
from ansage.rules import order
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Id, Ids, Phase
from ansage.translatable import plural
from ansage.views.board import Board, Slot, board_of
from ansage.views.emblems import Emblem, emblem, letters, side_emblem
from ansage.views.screen import lines, news
from ansage.views.screen.lines import Line, Tone
from ansage.views.screen.party import Member, party
from ansage.views.secrets.state import for_players
from ansage.views.threats import arrows
from ansage.wording import terms


class Token(Struct, frozen=True):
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


class Screen(Struct, frozen=True):
    title: str
    round: int
    phase: Phase
    headline: str
    up_next: str
    tokens: tuple[Token, ...]
    """Slowest first, after those who sit the round out."""
    attacks: tuple[Attack, ...]
    lines: tuple[Line, ...]
    """What matters most comes first."""
    party: tuple[Member, ...]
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
    if not replayed and fight.round == 1 and not fight.has_round_begun:
        return None
    # Where the rolls are kept, the next round's first announcement is due at once.
    board = board_of(fight, lingers=fight.phase is not Phase.ANNOUNCING)
    is_ended = fight.phase is Phase.ENDED
    has_shouts = fight.phase in (Phase.INITIATIVE, Phase.ANNOUNCING) and board.shown is fight
    is_over = board.is_between_rounds
    last_begun = fight.rounds_played if fight.phase is Phase.ANNOUNCING else board.shown.round
    recent = news.recent(past, step, board.shown.round - 1)
    # A replay lights those whose turn the step was, and not whoever is next.
    played = news.turn_taken(recent, fight) if replayed and board.on_turn else None
    phase, lit = played or (fight.phase, board.on_turn)
    on_turn = list(fight.each(lit))
    told = news.narration(recent, last_begun)
    latest = news.caption(recent) if replayed else news.news(recent, with_shouts=not has_shouts)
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
            *(lines.announcements(fight, on_turn) if on_turn else []),
            *(lines.shouts(fight) if has_shouts else []),
            *lines.others(fight),
        ),
        party(fight, lit),
        latest,
        "" if latest and replayed and latest[0].startswith(told) else told,
        replayed is not None,
    )


def _headline(phase: Phase, on_turn: list[Combatant]) -> str:
    match phase:
        case Phase.ENDED:
            return _("The fight has ended")
        case Phase.ANNOUNCING if on_turn:
            return lines.said_of(on_turn, plural("{who} announces", "{who} announce"))
        case Phase.ACTING if on_turn:
            return lines.said_of(on_turn, plural("{who} acts", "{who} act"))
    return _("Roll for initiative")


def _yet_to_roll(fight: Fight) -> list[Line]:
    waiting = order.yet_to_roll(fight) if fight.phase is Phase.INITIATIVE else []
    heroes = [each for each in waiting if each.profile.player]
    rest = [each for each in waiting if not each.profile.player]
    sentence = plural("{who} has yet to roll.", "{who} have yet to roll.")
    return [
        Line(lines.said_of(who, sentence), tone)
        for who, tone in ((heroes, Tone.PLAIN), (rest, Tone.ASIDE))
        if who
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


def _token(board: Board, slot: Slot, lit: Ids) -> Token:
    turn = slot.lead.turn
    number = "–" if turn.rolled is None else str(turn.rolled)
    return Token(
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
        )
        for arrow in arrows(board)
    )
