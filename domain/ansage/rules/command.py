"""What the GM can ask for, the checks that rules share, and the GM's last word over them.

Forms and lines of notation produce the same commands.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules import order
from ansage.rules.dice import Amount, Dice, Handful, Throw
from ansage.rules.events import Event, Overruled
from ansage.rules.state import Combatant, Fight, ids, names
from ansage.rules.values import Ids, Phase, Refusal, Ruling, Standing, recast, refusal
from ansage.translatable import N_


def _no_dice(sides: int) -> int:
    raise NotImplementedError("this referee was given no dice")


class Referee:
    """Hears the objections to one command. Those that the GM overrules become rulings."""

    def __init__(
        self,
        *,
        overrule: bool = False,
        granted: Collection[Ruling] = (),
        throw: Throw = _no_dice,
        headcount: int = 0,
        thrown_before: Iterable[Dice] = (),
    ) -> None:
        self.throw, self.headcount = throw, headcount
        """The dice, and the highest id given out so far. Not even a deleted one is used again."""
        self._overrule = overrule
        self._granted = set(granted)
        self._rulings: list[Ruling] = []
        self._thrown_before = [each for dice in thrown_before for each in dice.handfuls]

    def thrown(self, amount: Amount) -> Amount:
        """In a correction, dice that its step has thrown already keep their faces."""
        if not isinstance(amount, Dice):
            return amount
        handfuls = tuple(map(self._as_before, amount.handfuls))
        return replace(amount, handfuls=handfuls).thrown(self.throw)

    def _as_before(self, wanted: Handful) -> Handful:
        for each in self._thrown_before:
            if replace(each, faces=()) == wanted:
                self._thrown_before.remove(each)
                return each
        return wanted

    def grant(self, ruling: Ruling) -> None:
        """Allows it from here on, without recording a ruling."""
        self._granted.add(ruling)

    def object(self, objection: Refusal) -> None:
        if objection.ruling in self._granted:
            return
        if not (self._overrule and objection.ruling):
            raise objection
        if objection.ruling not in self._rulings:
            self._rulings.append(objection.ruling)

    @property
    def rulings(self) -> list[Overruled]:
        return [Overruled(ruling) for ruling in self._rulings]

    def insist_on_turn(self, fight: Fight, actors: list[Combatant]) -> None:
        current = order.current(fight)
        allowed = set(ids(current))
        if early := next((each for each in actors if each.id not in allowed), None):
            self.object(OutOfTurn(fight.phase, name=early.name, current=names(current)))


def named(fight: Fight, who: Ids) -> list[Combatant]:
    if not who:
        raise NobodyNamed
    return list(fight.each(tuple(sorted(set(who)))))


def up(fight: Fight, who: Ids) -> list[Combatant]:
    combatants = named(fight, who)
    for combatant in combatants:
        if not combatant.is_up:
            raise NotUp(combatant.standing, name=combatant.name)
    return combatants


def still_to_act(fight: Fight, who: Ids) -> list[Combatant]:
    """Those named, who must take part in this round and not have had their turn."""
    combatants = up(fight, who)
    for combatant in combatants:
        if combatant.turn.surprised:
            raise IsSurprised(name=combatant.name)
        if combatant.turn.rolled is None:
            late = fight.phase is Phase.ACTING
            raise WaitsForNextRound(name=combatant.name) if late else NotRolled(name=combatant.name)
        if combatant.turn.outcome:
            raise AlreadyActed(name=combatant.name)
    return combatants


def during(fight: Fight, *phases: Phase) -> None:
    if fight.phase not in phases:
        raise FightIsOver if fight.phase is Phase.ENDED else WrongPhase(fight.phase)


class Command(Struct, frozen=True):
    """Each subclass stands in the file of its rule."""

    recorded_as: ClassVar[type[Event] | None] = None
    """The event that its step opens with."""
    works_after_the_end: ClassVar[bool] = False

    @property
    def actors(self) -> Ids:
        """Who does it: one `by` whom it is done, or nobody for the GM's own calls."""
        return (by,) if (by := getattr(self, "by", None)) else ()

    def decide(self, fight: Fight, referee: Referee) -> Sequence[Event]:
        """Its events, or a refusal."""
        raise NotImplementedError

    @classmethod
    def recall(cls, event: Any) -> Self:
        """The command that led to its event. Most events repeat their command's fields."""
        return recast(event, cls)


class Move(Command, frozen=True):
    """What combatants do themselves."""

    who: Ids

    @property
    def actors(self) -> Ids:
        return self.who


FightIsOver = refusal("This fight has ended. Undo its end, or begin a new fight.")
WrongPhase = refusal(
    {
        Phase.INITIATIVE: N_("Initiative comes first: everyone has to roll."),
        Phase.ANNOUNCING: N_("Nobody acts before everyone has announced or been skipped."),
        Phase.ACTING: N_("The announcing is over. With nothing announced, a turn passes empty."),
    }
)
NobodyNamed = refusal("Say who does it.")
OneActorOnly = refusal("That is for one combatant at a time. Name one of them: {names}.")
NotUp = refusal(
    {
        Standing.RESERVE: N_("{name} is still in reserve. Let them arrive first."),
        Standing.DOWN: N_("{name} is down and gets no turn. Heal them or mark them up first."),
        Standing.GONE: N_("{name} has left the fight. Mark them up to bring them back."),
    }
)
NotRolled = refusal("{name} has to roll initiative first.")
WaitsForNextRound = refusal("{name} has no initiative in this round and takes part from the next.")
OutOfTurn = refusal(
    {
        Phase.ANNOUNCING: N_(
            "Not the turn of {name}: the slowest announce first. Next: {current}."
        ),
        Phase.ACTING: N_("Not the turn of {name}: the fastest act first. Next: {current}."),
    },
    Ruling.OUT_OF_TURN,
)
AlreadyActed = refusal("{name} has had their turn in this round. Undo or correct it instead.")
IsSurprised = refusal("{name} is surprised and sits this round out.")
