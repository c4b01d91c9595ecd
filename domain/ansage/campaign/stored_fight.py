"""One fight's stream as it was loaded: its history, and when in the campaign it took place."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ansage.history import records
from ansage.history.history import HeadMove, History
from ansage.history.step import Step
from ansage.rules import events
from ansage.rules.events import Event
from ansage.rules.profile import HeroId
from ansage.rules.values import Id, Phase
from ansage.store import errors, streams
from ansage.store.application import Envelope
from ansage.store.store import Store
from ansage.store.streams import IndexEntry

_OF_THE_CAMPAIGN = events.Joined | events.Rested | events.HouseRuleSet
_NO_PLAY = events.Remark | events.Bookkeeping | events.HouseRuleSet | events.ConditionMarked
"""Entering these into a fight that was left open does not bring it back to the table."""


class Span(Struct, frozen=True):
    """When a fight was played, as positions in the notification log."""

    start: int
    place: int
    """Its last play before it first ended. This is the order of play."""
    end: int | None
    """Its first end, be that undone or not."""


class StoredFight:
    def __init__(
        self, store: Store, number: int, variation: int, updates: records.Updates | None = None
    ) -> None:
        """`updates` stand in for those that a start records."""
        self.number, self.variation = number, variation
        self.stream = streams.fight_stream(number, variation)
        envelopes = store.read(self.stream)
        if not envelopes:
            raise errors.gap(store.path, self.stream, 1)
        stored = [each.record for each in envelopes]
        self.history: History = streams.replayed(store.path, number, stored, updates)
        self.version = len(envelopes)
        self._positions: list[int] = []
        self._notable: list[Step] = []
        """The steps that the index looks into."""
        self._ends: list[tuple[int, Step]] = []
        self._head: Step | None = None
        self._worked_on = self._taken_at = 0
        self._keeps_its_start = self._is_deleted = False
        self._note(envelopes)

    def adopt(self, change: Step | HeadMove, saved: Sequence[Envelope]) -> None:
        self.history.adopt(change)
        self.version = saved[-1].originator_version
        self._note(saved)

    @property
    def has_started(self) -> bool:
        return self._keeps_its_start or not self.history.fight.is_prepared

    def span(self) -> Span | None:
        if not self.has_started:
            return None
        past, end = self.history.past(), None
        first = past.first_played()
        for position, step in self._ends:
            until_then = self.history.past_until(step)
            # In older formats, an end that was undone with its start left no other trace.
            if self._keeps_its_start or until_then.first_played() is first:
                past, end = until_then, position
                break
        first = past.first_played() or past.last
        later = (past.step(each) for each in range(past.last.number, first.number, -1))
        last = next((step for step in later if _is_play(step)), first)
        start = max(self._position(first), self._taken_at)
        return Span(start, max(self._position(last), start), end)

    def time_of(self, step: Step, span: Span) -> int:
        """What is prepared counts from the start, and what is retyped counts at the first end."""
        time = max(self._position(step), self._taken_at)
        return time if span.end is None or step.has_ended else min(time, span.end)

    def entry(self) -> IndexEntry:
        past, span, fight = self.history.past(), self.span(), self.history.fight
        first = past.first_played()
        heroes, rests, rules = dict[HeroId, int](), [], []
        for step, event in self.campaign_events():
            match event:
                case events.Joined(who):
                    joined = filter(None, (each.hero for each in fight.each(who)))
                    heroes |= dict.fromkeys(joined, self._position(step))
                case events.Rested(present, _, amount, absent) if span:
                    resting = (*filter(None, (each.hero for each in fight.each(present))), *absent)
                    time = max(self.time_of(step, span), span.start)
                    rests.append((time, events.Rested((), (), amount, resting)))
                case events.HouseRuleSet():
                    rules.append((self._position(step), event))
        return IndexEntry(
            self.number,
            self.variation,
            fight.title,
            "ended" if fight.phase is Phase.ENDED else "running" if first else "prepared",
            fight.last_round,
            fight.rounds_played if first else 0,
            begun_at=past.step(1).at,
            played_at=first.at if first else "",
            worked_on=self._worked_on,
            place=span.place if span else 0,
            heroes=heroes,
            rests=tuple(rests),
            rules=tuple(rules),
            is_deleted=self._is_deleted,
        )

    def campaign_events(self) -> Iterator[tuple[Step, Event]]:
        """The joinings, rests and house rules in play, as corrected."""
        past = self.history.past()
        for step in filter(self.history.is_in_play, self._notable):
            said = past.events(step.number)
            yield from ((step, each) for each in said if isinstance(each, _OF_THE_CAMPAIGN))

    def joining(self, combatant: Id) -> tuple[Step, events.Joined]:
        return next(
            (step, event)
            for step, event in self.campaign_events()
            if isinstance(event, events.Joined) and combatant in event.who
        )

    def _position(self, step: Step) -> int:
        return self._positions[step.id - 1]

    def _note(self, envelopes: Sequence[Envelope]) -> None:
        for envelope in envelopes:
            match envelope.record:
                case records.StepTaken():
                    self._positions.append(envelope.position)
                    step = self.history.by_id(len(self._positions))
                    if any(isinstance(each, _OF_THE_CAMPAIGN) for each in step.events):
                        self._notable.append(step)
                    self._move_head(step, envelope.position)
                case records.HeadMoved(_, to):
                    self._move_head(self.history.by_id(to), envelope.position)
                case records.CampaignTaken():
                    self._taken_at, self._ends = envelope.position, []
                case records.StartKept():
                    self._keeps_its_start = True
                case records.FightDeleted() | records.FightRestored() as status:
                    self._is_deleted = isinstance(status, records.FightDeleted)

    def _move_head(self, step: Step, position: int) -> None:
        if step.has_ended and not (self._head and self._head.has_ended):
            self._ends.append((position, step))
        self._head, self._worked_on = step, position


def _is_play(step: Step) -> bool:
    return not (step.revision or step.has_ended or isinstance(step.events[0], _NO_PLAY))
