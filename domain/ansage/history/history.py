"""Every step ever entered in one fight, and which of them are in play."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ansage.history import records
from ansage.history.entries import NoFight, NoSuchStep
from ansage.history.records import HeadMoved, Record, Revision, StepInserted, StepTaken, Updates
from ansage.history.step import Past, Revised, Revisions, Step, joining
from ansage.rules.decide import settle
from ansage.rules.events import Event, FightEnded, FightStarted, RoundBegan, Withdrawn
from ansage.rules.state import Fight
from ansage.rules.values import Phase


class HeadMove(Struct, frozen=True):
    """What an undo or redo does. It is stored as `HeadMoved`."""

    at: str
    origin: Step
    to: Step


class History:
    """Steps form a tree: an entry after an undo starts a branch, and the old branch stays.

    A change is first drafted, which alters nothing, then saved by the caller, then adopted.
    """

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._children: defaultdict[int, list[Step]] = defaultdict(list)
        self._line: list[Step] = []
        self._head = 0
        self._left: dict[int, Step] = {}
        """By the id of a step that an undo arrived at: the step from which it set out."""
        self.updates: Updates = {}
        self._entered: dict[int, tuple[Event, ...]] = {}
        self.shared_steps = 0
        """Of a variation: how many steps it took over from the real fight."""

    @property
    def steps(self) -> Sequence[Step]:
        """All of them, in the order entered."""
        return self._steps

    @property
    def line(self) -> Sequence[Step]:
        """The steps in play, followed by those that redo would bring back."""
        return self._line

    @property
    def in_play(self) -> Sequence[Step]:
        return self._line[: self._head]

    @property
    def head(self) -> Step:
        if not self._head:
            raise NoFight
        return self._line[self._head - 1]

    @property
    def fight(self) -> Fight:
        return self.head.fight if self._head else Fight()

    @property
    def last_undone(self) -> Step | None:
        """Where the undo that led to the head set out, if redo can still get there."""
        left = self._left.get(self.head.id)
        if left and self._is_on_line(left):
            return left
        return next(iter(self._line[self._head : self._head + 1]), None)

    def round_of(self, step: Step) -> int:
        """What is entered between a fight's last round and its end belongs to that round."""
        return min(step.round, self.fight.last_round) if self.is_in_play(step) else step.round

    def is_in_play(self, step: Step) -> bool:
        return step.number <= self._head and self._is_on_line(step)

    def by_id(self, step_id: int) -> Step:
        if not 1 <= step_id <= len(self._steps):
            raise NoSuchStep(number=step_id, last=len(self._steps))
        return self._steps[step_id - 1]

    def past(self, number: int | None = None) -> Past:
        """What was known at that step, by default the head."""
        now = Past(self._line, self.head)
        return now if number is None else Past(self._line, now.step(number))

    def past_until(self, step: Step) -> Past:
        """The same for a step that is undone, or only drafted."""
        branch = self._branch(step)
        is_near = len(branch) <= 1
        return Past(self._line if is_near else [*self._line[: branch[0].number - 1], *branch], step)

    def as_entered(self, step: Step) -> tuple[Event, ...]:
        """The step's events, or its revision's, without the updates."""
        return self._entered.get(step.id, step.revision.events if step.revision else step.events)

    def before(self, step: Step) -> Fight:
        """What the table saw before the step, be it undone or not."""
        return self.by_id(step.parent).fight if step.parent else Fight()

    def undone_after(self, step: Step) -> list[list[Step]]:
        """The runs of undone steps that once followed this one."""
        in_play = self._line[step.number].id if step.number < self._head else None
        return [self._run(child) for child in self._children[step.id] if child.id != in_play]

    def all_undone_after(self, step: Step) -> list[Step]:
        """Those of the runs, and of whatever branched off from them, in the order entered."""
        found = [child for child in self._children[step.id] if not self.is_in_play(child)]
        for undone in found:
            found += self._children[undone.id]
        return sorted(found, key=lambda each: each.id)

    def draft(self, at: str, events: tuple[Event, ...], revision: Revision | None = None) -> Step:
        if not self._head:
            return Step(1, 1, 0, at, 1, 1, events, Revisions([]))
        head, number = self.head, self._head + 1
        revisions, replaced = head.revisions, tuple[Event, ...]()
        if revision:
            revised = self.past().events(revision.step)
            replaced = () if isinstance(revision, StepInserted) else revised
            revisions = revisions.and_then(Revised(number, revision, replaced))
        elif events and isinstance(events[0], Withdrawn):
            revisions = revisions.without(events[0].who)
        return Step(
            id=len(self._steps) + 1,
            number=number,
            parent=head.id,
            at=at,
            round=head.round_after,
            round_after=head.round_after + sum(isinstance(each, RoundBegan) for each in events),
            events=events,
            revisions=revisions,
            headcount=max((head.headcount, *joining(revision.events if revision else events))),
            has_ended=head.has_ended or any(isinstance(each, FightEnded) for each in events),
            revision=revision,
            replaced=replaced,
        )

    def adopt(self, change: Step | HeadMove) -> None:
        if isinstance(change, Step):
            if not change.parent:
                # A first step is drafted before its history exists, so it brings the list along.
                self._steps = change.revisions.steps
            self._steps.append(change)
            self._children[change.parent].append(change)
        elif change.to.number < change.origin.number and self._is_on_line(change.to):
            self._left[change.to.id] = change.origin
        step = change if isinstance(change, Step) else change.to
        if branch := self._branch(step):
            self._line[branch[0].number - 1 :] = branch
        self._head = step.number

    def replay(self, stored: Sequence[Record], updates: Updates | None = None) -> None:
        """Adopts stored records. A ValueError means that they do not form whole steps.

        The last start's updates count, unless others are given. Any before a start always do.
        """
        lasting = taken = dict[int, tuple[Event, ...]]()
        for record in stored:
            if isinstance(record, records.CampaignTaken):
                taken = {}
            elif isinstance(record, records.StepUpdated):
                taken[record.step] = record.events
        self.updates = updates if updates is not None else {} if taken is lasting else taken
        stream = iter(stored)
        for record in stream:
            if isinstance(record, HeadMoved):
                self.adopt(HeadMove(record.at, self.head, self.by_id(record.to)))
            elif isinstance(record, StepTaken):
                self.adopt(self._restore(record, list(islice(stream, record.size)), lasting))
            elif isinstance(record, records.VariationBegan):
                self.shared_steps = self.head.number
            elif not isinstance(record, records.Status):
                raise ValueError(f"{type(record).__name__} outside a step")

    def _restore(self, opening: StepTaken, parts: list[Record], lasting: Updates) -> Step:
        revision = parts[0] if parts and isinstance(parts[0], Revision) else None
        events = tuple(part for part in parts if isinstance(part, Event))
        starts = bool(events) and isinstance(events[0], FightStarted)
        if len(events) + bool(revision) != opening.size or not parts or starts == bool(self._head):
            raise ValueError(f"incomplete step after {len(self._steps)}")
        new = len(self._steps) + 1
        entered = lasting.get(new, revision.events if revision else events)
        if new in self.updates:
            self._entered[new], entered = entered, self.updates[new]
        if revision:
            return self.draft(opening.at, events, replace(revision, events=entered))
        return self.draft(opening.at, entered)

    def _branch(self, step: Step) -> list[Step]:
        """The steps from where its branch leaves the line up to this one."""
        branch = []
        while not self._is_on_line(step):
            branch.append(step)
            if not step.parent:
                break
            step = self.by_id(step.parent)
        return branch[::-1]

    def _is_on_line(self, step: Step) -> bool:
        return step.number <= len(self._line) and self._line[step.number - 1] is step

    def _run(self, first: Step) -> list[Step]:
        if self._is_on_line(first):
            return self._line[first.number - 1 :]
        run = [first]
        while children := self._children[run[-1].id]:
            run.append(children[-1])
        return run


def records_of(change: Step | HeadMove) -> list[Record]:
    if isinstance(change, HeadMove):
        return [HeadMoved(change.at, change.to.id)]
    parts: list[Record] = [change.revision, *change.events] if change.revision else [*change.events]
    return [StepTaken(change.at, len(parts)), *parts]


def branch_off(history: History, step: Step, at: str) -> list[Record]:
    """The steps up to that one, and then whatever later mended them.

    Otherwise a slip that was corrected long ago would count as a difference between the outcomes.
    """
    # Nothing can be played after the end.
    while step.fight.phase is Phase.ENDED:
        step = history.by_id(step.parent)
    past = history.past_until(step)
    stored = [record for number in past.numbers for record in records_of(past.step(number))]
    stored.append(records.VariationBegan(at))
    copy = History()
    copy.replay(stored)
    numbers = {number: number for number in past.numbers}
    for later in history.in_play[step.number :] if history.is_in_play(step) else ():
        # What was inserted after a later step lies beyond the branch, even after a copied one.
        reach = past.numbers if isinstance(later.revision, StepInserted) else numbers
        if later.revision and later.revision.step in reach:
            revision = replace(later.revision, step=numbers[later.revision.step])
            draft = copy.draft(at, (), revision)
            copy.adopt(replace(draft, events=tuple(settle(draft.fight))))
            stored += records_of(copy.head)
            numbers[later.number] = copy.head.number
    return stored
