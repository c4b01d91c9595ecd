"""How a combatant stands among the others: what its cells and its highlight are made from."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from ansage.language import _, ngettext
from ansage.rules import acting
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Lapse, Outcome, Phase
from ansage.views.board import Board, alike
from ansage.views.threats import attackers, target_of
from ansage.wording import actions, terms
from ansage_desktop.signs import outcome_sign


class Fold(Enum):
    """A row's place among members of a group who do the same."""

    ALONE = auto()
    SHARED = auto()
    FIRST = auto()
    FURTHER = auto()


class Status(Struct, frozen=True):
    text: str
    brief: str = "·"
    """For a shared row whose members fare differently, and for a narrow board."""
    is_warning: bool = False
    is_now: bool = False


class Row:
    def __init__(self, rows: "Rows", number: int) -> None:
        self.board = board = rows.board
        self.setting = rows.setting
        self.members, self.fold = rows.folded[number]
        self.lead = lead = self.members[0]
        self.lit = [each for each in self.members if each.id in board.lit]
        self.targets = [each for each in self.members if each.id in board.targets]
        self.selected = next((each for each in self.members if each is rows.selected), None)
        self.joins = (rows.is_lit(number - 1), rows.is_lit(number + 1)) if self.lit else None
        """Whether its highlight is one with that of the row above, and with that below."""
        self.repeats_initiative = lead.takes_part and any(
            (above.slot, above.turn.initiative) == (lead.slot, lead.turn.initiative)
            for above in rows.members(number - 1)
        )
        beside = (*rows.members(number - 1), *rows.members(number + 1))
        self.is_in_group = self.fold is not Fold.ALONE or any(e.slot == lead.slot for e in beside)
        turns = [each.turn for each in self.members]
        self.is_forfeited = all(
            turn.outcome in (Outcome.REVOKED, Outcome.LAPSED) or turn.interrupted for turn in turns
        )
        is_over = all(turn.outcome for turn in turns) and not board.is_between_rounds
        is_marked = board.involved and (self.lit or self.targets)
        self.is_muted = (is_over or not lead.is_up) and not is_marked
        own = [_status(board, each) for each in self.members]
        self.statuses = own if any(own) else [_aside(rows, self.members)]
        """One for each member, or one for them all."""
        self.relation, self.brief_relation = _relation(rows, self.members)

    @property
    def subject(self) -> Combatant:
        """Whom a click on a shared row means."""
        return self.selected or (self.lit or self.members)[0]

    def looks_like(self, other: "Row") -> bool:
        return vars(self) | {"board": None} == vars(other) | {"board": None}


class Rows(Sequence[Row]):
    """Each is worked out when it is first looked at, so a crowd costs no more than a screenful."""

    def __init__(self, board: Board, selection: Id | None, opened: Collection[Id]) -> None:
        self.board, self.attackers = board, attackers(board.shown)
        self.selected = board.shown.find(selection)
        self.folded: list[tuple[tuple[Combatant, ...], Fold]] = []
        for members in alike(board.rows):
            first, *further = members
            if further and first.slot in opened:
                self.folded.append(((first,), Fold.FIRST))
                self.folded += (((each,), Fold.FURTHER) for each in further)
            else:
                self.folded.append((members, Fold.SHARED if further else Fold.ALONE))
        self.numbers = {each.id: at for at, row in enumerate(self.folded) for each in row[0]}
        cast = [(each.id, each.name, each.side) for each in board.shown.cast]
        self.setting = (board.fight.round, board.fight.phase, board.corrected, board.involved, cast)
        """What a cell may depend on beyond its own row."""
        self._made: dict[int, Row] = {}

    def __len__(self) -> int:
        return len(self.folded)

    def __getitem__(self, number: Any) -> Any:
        if number not in self._made:
            self._made[number] = Row(self, number)
        return self._made[number]

    def members(self, number: int) -> tuple[Combatant, ...]:
        return self.folded[number][0] if 0 <= number < len(self) else ()

    def is_lit(self, number: int) -> bool:
        return any(each.id in self.board.lit for each in self.members(number))


def _status(board: Board, combatant: Combatant) -> Status | None:
    turn, fight = combatant.turn, board.shown
    if not combatant.is_up:
        return Status(terms.standing(combatant.standing))
    if turn.outcome:
        sign, is_failure = outcome_sign(turn)
        return Status(f"{sign} {actions.outcome(turn)}", f"{sign}{turn.damage or ''}", is_failure)
    if fight.phase is Phase.ENDED or turn.acted_at:
        return None
    match acting.looming_lapse(fight, combatant):
        case Lapse.TARGET_DOWN:
            return _warning(_("Target down"))
        case Lapse.TARGET_GONE:
            return _warning(_("Target gone"))
        case Lapse.INTERRUPTED:
            return _warning(_("Interrupted"))
    if combatant.id not in board.on_turn:
        return None
    return Status(_("Up next"), "○") if board.involved else Status(_("Now"), "●", is_now=True)


def _warning(text: str, brief: str = "") -> Status:
    return Status(f"⚠ {text}", f"⚠{brief}", is_warning=True)


def _aside(rows: Rows, members: tuple[Combatant, ...]) -> Status | None:
    """What is worth knowing of those whose turn is still to come."""
    board, turn = rows.board, members[0].turn
    if board.shown.phase is Phase.ENDED or turn.acted_at:
        return None
    counts = [len(rows.attackers.get(each.id, ())) for each in members]
    if max(counts) > 1:
        text = ngettext("{count} attacker", "{count} attackers", sum(counts))
        return _warning(text.format(count=sum(counts)), f" ×{sum(counts)}")
    if turn.surprised:
        return None
    if turn.rolled is None:
        return Status(_("Next round") if board.fight.phase is Phase.ACTING else _("Has to roll"))
    if turn.delayed_to is not None:
        return Status(_("Delayed from {number}").format(number=turn.rolled))
    tie = next((each.tie for each in board.slots if each.lead is members[0]), None)
    return Status(_("Tie: {why}").format(why=terms.tie_break(tie))) if tie else None


def _relation(rows: Rows, members: tuple[Combatant, ...]) -> tuple[str, str]:
    """To the selected combatant, in full and in brief. Both name it, or they would mislead."""
    if (selected := rows.selected) is None:
        return "", ""
    # Whoever is on turn picks a target by clicking it, and is not to be called the target then.
    is_on_turn = any(each.id in rows.board.on_turn for each in members)
    is_target = target_of(selected) in ids(members) and not is_on_turn
    threatens = any(each.id in ids(members) for each in rows.attackers.get(selected.id, ()))
    if is_target and threatens:
        text, sign = _("fights {name}"), "↔"
    elif is_target:
        text, sign = _("target of {name}"), "←"
    elif threatens:
        text, sign = _("threatens {name}"), "→"
    else:
        return "", ""
    return text.format(name=selected.name), f"{sign} {selected.name}"
