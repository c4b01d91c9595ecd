"""The board, the log, the fights and the roster for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ansage.campaign.fights import day_of
from ansage.history.history import History
from ansage.language import _
from ansage.rules.numbers import attack_number, dodge_number
from ansage.rules.profile import Profile, Sort
from ansage.rules.state import Combatant
from ansage.store.streams import IndexEntry
from ansage.views import log
from ansage.views.board import Board
from ansage.views.scenes import scenes
from ansage.views.secrets.state import for_players
from ansage.wording import actions, events, terms
from ansage.wording.traits import TRAIT_WORDS, in_use

_BESIDE_THE_NAME = ("armour", "side", "place", "counters")


def board_text(board: Board) -> Iterator[str]:
    fight = board.fight
    heading = [
        terms.title(fight.title),
        terms.round_title(fight.last_round),
        terms.phase(fight.phase),
    ]
    if board.step is not None:
        heading.append(_("Step {number}").format(number=board.step))
    yield " · ".join(heading)
    columns = ["", _("Init"), _("Combatant"), _("Hit points"), _("Stance"), _("Announced")]
    cast = [fight.combatants[each.id] for each in (*board.rows, *fight.reserve)]
    yield from table([[*columns, _("Outcome")], *(_row(board, each) for each in cast)])
    for _at, shout in fight.shouts:
        yield events.heard(fight, shout)
    for cue in (each.given for each in fight.cues if each.is_due and not each.is_dismissed):
        yield f"{terms.moment(fight, cue)}: {cue.text}"
    yield from filter(None, [log.up_next(fight)])


def log_text(history: History, *, players: bool = False) -> Iterator[str]:
    if players:
        last, seen = for_players(history.fight).last_round, scenes(history.past(), players=True)
        for number, told in groupby(seen, lambda each: min(each.round, last)):
            yield terms.round_title(number)
            yield from (f"  {events.tell(each.events, each.before)}" for each in told)
    else:
        for number, steps in groupby(history.in_play, history.round_of):
            yield terms.round_title(number)
            yield from (f"{each.number:>5}  {log.sentence(history, each)}" for each in steps)


def fights_text(fights: Sequence[IndexEntry]) -> Iterable[str]:
    states = {"prepared": _("Prepared"), "running": _("Running"), "ended": _("Ended")}
    headings = [_("No."), _("Title"), _("State"), _("Rounds"), _("Date")]
    rows = (
        [each.number, terms.title(each.title), states[each.state], each.rounds, day_of(each)]
        for each in fights
    )
    return table([headings, *rows]) if fights else [_("The campaign has no fights.")]


def roster_text(entries: Sequence[Profile]) -> Iterable[str]:
    columns = in_use(entries)
    headings = [
        _(words.column if words.trait.sort is Sort.FLAG else words.label) for words in columns
    ]
    rows = ([words.cell(entry, tick="x") for words in columns] for entry in entries)
    return table([headings, *rows]) if entries else [_("The roster is empty.")]


def table(values: Iterable[Iterable[object]]) -> Iterator[str]:
    rows = [list(map(str, row)) for row in values]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()


def _row(board: Board, combatant: Combatant) -> list[str]:
    turn, stance = combatant.turn, combatant.turn.stance
    numbers = attack_number(board.fight, combatant), dodge_number(combatant)
    traits = (words for words in TRAIT_WORDS if words.trait.field in _BESIDE_THE_NAME)
    marks = [
        *filter(None, (words.mention(combatant.profile) for words in traits)),
        *terms.tags(board.fight, combatant, board.players_names.get(combatant.id, "")),
    ]
    return [
        ">" if combatant.id in board.current else "",
        "–" if turn.initiative is None else str(turn.initiative),
        f"{combatant.name} ({', '.join(marks)})" if marks else combatant.name,
        terms.hit_points(combatant),
        f"{terms.stance(stance)} {numbers[0].total}/{numbers[1].total}",
        actions.announced(board.fight, combatant),
        actions.outcome(turn) if combatant.is_up else terms.standing(combatant.standing),
    ]
