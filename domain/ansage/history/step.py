"""One entry by the GM, and the states that the fight has under each set of corrections."""

from collections.abc import Mapping

from msgspec import Struct

from ansage.history.records import Revision
from ansage.rules.events import Event, RoundBegan
from ansage.rules.evolve import fold
from ansage.rules.state import Fight


class Step(Struct, frozen=True):
    id: int
    """Counts steps in the order entered."""
    number: int
    """Counts them along the line of play. After an undo, two steps can have the same."""
    parent: int
    at: str
    round: int
    events: tuple[Event, ...]
    revisions: "Revisions"
    """Those made up to and including this step."""
    revision: Revision | None = None
    replaced: tuple[Event, ...] = ()
    """With a revision: what the revised step said until then."""

    @property
    def fight(self) -> Fight:
        """What the table saw after this step."""
        return self.revisions.after(self)

    @property
    def round_after(self) -> int:
        return self.round + sum(isinstance(event, RoundBegan) for event in self.events)


class Revised(Struct, frozen=True):
    by: int
    """The number of the step that did it."""
    revision: Revision


class Revisions:
    """The corrections made up to some step. All steps until the next correction share them.

    A state is folded when it is first asked for, and kept by the latest revision that affects it.
    So opening a fight folds each step once, however many corrections there are.
    """

    def __init__(
        self, steps: list[Step], earlier: "Revisions | None" = None, latest: Revised | None = None
    ) -> None:
        self.steps, self._earlier = steps, earlier
        self._first_affected = latest.revision.step if latest else 0
        self._fights: dict[int, Fight] = {}
        self.by_step: Mapping[int, Revised] = {
            **(earlier.by_step if earlier else {}),
            **({latest.revision.step: latest} if latest else {}),
        }
        """For the number of each revised step, its last revision."""

    def and_then(self, latest: Revised) -> "Revisions":
        return Revisions(self.steps, self, latest)

    def events(self, step: Step) -> tuple[Event, ...]:
        revised = self.by_step.get(step.number)
        return revised.revision.events if revised else step.events

    def after(self, step: Step) -> Fight:
        """Nothing is decided again: later events are folded as they were played."""
        keeper, fight, unfolded = self, Fight(), []
        while True:
            while keeper._earlier and step.number < keeper._first_affected:
                keeper = keeper._earlier
            # A draft has the id that the next step will get, so its state is not kept.
            is_adopted = step.id <= len(self.steps) and self.steps[step.id - 1] is step
            if is_adopted and step.id in keeper._fights:
                fight = keeper._fights[step.id]
                break
            unfolded.append((step, keeper._fights if is_adopted else {}))
            if not step.parent:
                break
            step = self.steps[step.parent - 1]
        for step, kept in reversed(unfolded):
            fight = kept[step.id] = fold(fight, self.events(step))
        return fight

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Revisions) and self.by_step == other.by_step
