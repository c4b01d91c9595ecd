"""How a combatant stands among the others: what its cells and its highlight are made from."""

from collections.abc import Collection
from enum import Enum, auto

from msgspec import Struct

from ansage.language import _, ngettext
from ansage.rules import acting
from ansage.rules.state import Combatant, ids
from ansage.rules.values import Id, Lapse, Outcome, Phase, Stance
from ansage.views.board import Board, alike, attackers, target_of
from ansage.wording import actions, terms
from ansage_desktop.theme import Colours

STANCE_SIGNS = {Stance.NORMAL: "●", Stance.OFFENSIVE: "▲", Stance.DEFENSIVE: "▼"}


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

    @property
    def is_warning(self) -> bool:
        return self.text.startswith(("✗", "⚠"))


class Listing:
    """Who is in which row, and what all rows need to know."""

    def __init__(self, board: Board, selection: Id | None, opened: Collection[Id]) -> None:
        self.board, self.attackers = board, attackers(board.shown)
        self.selected = board.shown.find(selection)
        self.rows: list[tuple[tuple[Combatant, ...], Fold]] = []
        for members in alike(board):
            first, *further = members
            if further and first.slot in opened:
                self.rows += [
                    ((first,), Fold.FIRST),
                    *(((each,), Fold.FURTHER) for each in further),
                ]
            else:
                self.rows.append((members, Fold.SHARED if further else Fold.ALONE))
        self.numbers = {each.id: at for at, row in enumerate(self.rows) for each in row[0]}
        cast = [(each.id, each.name, each.side) for each in board.shown.cast]
        self.setting = (board.fight.round, board.fight.phase, board.corrected, board.involved, cast)
        """What a cell may depend on beyond its own row."""

    def members(self, number: int) -> tuple[Combatant, ...]:
        return self.rows[number][0] if 0 <= number < len(self.rows) else ()

    def is_lit(self, number: int) -> bool:
        return any(each.id in self.board.lit for each in self.members(number))


class Row:
    def __init__(self, listing: Listing, number: int, colours: Colours) -> None:
        self.board = board = listing.board
        self.members, self.fold = listing.rows[number]
        self.combatant = lead = self.members[0]
        self.lit = [each for each in self.members if each.id in board.lit]
        self.is_current = bool(self.lit)
        self.targets = [each for each in self.members if each.id in board.targets]
        self.glow = colours.replay if board.involved else colours.accent_text
        self.joins = tuple(self.is_current and listing.is_lit(number + by) for by in (-1, 1))
        """Whether its highlight is one with that of the row above, and with that below."""
        self.repeats_initiative = lead.takes_part and any(
            (above.slot, above.turn.initiative) == (lead.slot, lead.turn.initiative)
            for above in listing.members(number - 1)
        )
        self.selected = next((each for each in self.members if each is listing.selected), None)
        self.is_selected = self.selected is not None
        turns = [each.turn for each in self.members]
        self.is_forfeited = all(
            turn.outcome in (Outcome.REVOKED, Outcome.LAPSED) or turn.interrupted for turn in turns
        )
        is_over = all(turn.outcome for turn in turns) and not board.is_between_rounds
        is_marked = board.involved and (self.lit or self.targets)
        self.ink = colours.muted if (is_over or not lead.is_up) and not is_marked else colours.text
        own = [_status(board, each) for each in self.members]
        self.statuses = own if any(own) else [_aside(listing, self.members)]
        """One for each member, or one for them all."""
        self.status = next((each.text for each in self.statuses if each), "")
        self.relation, self.brief_relation = _relation(listing, self.members)

    @property
    def says(self) -> dict[str, object]:
        """While this and the listing's setting stay equal, so do the row's cells."""
        return vars(self) | {"board": None}


def _status(board: Board, combatant: Combatant) -> Status | None:
    turn, fight = combatant.turn, board.shown
    if not combatant.is_up:
        return Status(terms.standing(combatant.standing))
    if turn.outcome:
        sign = "✓" if turn.came_off else "✗"
        return Status(f"{sign} {actions.outcome(turn)}", f"{sign}{turn.damage or ''}")
    if fight.phase is Phase.ENDED or turn.acted_at:
        return None
    match acting.looming_lapse(fight, combatant):
        case Lapse.TARGET_DOWN:
            return Status("⚠ " + _("Target down"), "⚠")
        case Lapse.TARGET_GONE:
            return Status("⚠ " + _("Target gone"), "⚠")
        case Lapse.INTERRUPTED:
            return Status("⚠ " + _("Interrupted"), "⚠")
    if combatant.id not in board.on_turn:
        return None
    return Status(_("Up next"), "○") if board.involved else Status(_("Now"), "●")


def _aside(listing: Listing, members: tuple[Combatant, ...]) -> Status | None:
    """What is worth knowing of those whose turn is still to come."""
    board, turn = listing.board, members[0].turn
    if board.shown.phase is Phase.ENDED or turn.acted_at:
        return None
    counts = [len(listing.attackers.get(each.id, ())) for each in members]
    if max(counts) > 1:
        text = ngettext("{count} attacker", "{count} attackers", sum(counts))
        return Status("⚠ " + text.format(count=sum(counts)), f"⚠ ×{sum(counts)}")
    if turn.surprised:
        return None
    if turn.rolled is None:
        return Status(_("Next round") if board.shown.phase is Phase.ACTING else _("Has to roll"))
    if turn.delayed_to is not None:
        return Status(_("Delayed from {number}").format(number=turn.rolled))
    tie = next((each.tie for each in board.slots if each.lead is members[0]), None)
    return Status(_("Tie: {why}").format(why=terms.tie_break(tie))) if tie else None


def _relation(listing: Listing, members: tuple[Combatant, ...]) -> tuple[str, str]:
    """To the selected combatant, in full and in brief. Both name it, or they would mislead."""
    if (selected := listing.selected) is None:
        return "", ""
    # Whoever is on turn picks a target by clicking it, and is not to be called the target then.
    is_on_turn = any(each.id in listing.board.on_turn for each in members)
    is_target = target_of(selected) in ids(members) and not is_on_turn
    threatens = any(each.id in ids(members) for each in listing.attackers.get(selected.id, ()))
    if is_target and threatens:
        text, sign = _("fights {name}"), "↔"
    elif is_target:
        text, sign = _("target of {name}"), "←"
    elif threatens:
        text, sign = _("threatens {name}"), "→"
    else:
        return "", ""
    return text.format(name=selected.name), f"{sign} {selected.name}"
