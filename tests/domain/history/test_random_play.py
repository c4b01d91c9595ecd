"""What holds after any legal entry, with joining, leaving, falling and correcting at any point."""

from collections import Counter

import pytest

from ansage.history import entries
from ansage.history.step import Step
from ansage.rules import events, order
from ansage.rules.decide import settle
from ansage.rules.evolve import evolve, fold
from ansage.rules.state import Fight, ids
from ansage.rules.values import Phase, Ruling
from tests.support.random_play import play_randomly
from tests.support.table import Table

TURNS = (events.ActionCarriedOut, events.ActionLapsed, events.Revoked)
seeds = pytest.mark.parametrize("seed", range(12))


def steps(table, seed):
    return (change for _order, change in play_randomly(table, seed) if isinstance(change, Step))


@seeds
def test_undo_then_redo_changes_nothing(seed):
    table = Table(seed=seed)
    for step in steps(table, seed):
        table.enter(entries.Undo())
        assert table.history.head.id == step.parent
        table.enter(entries.Redo())
        assert table.history.head is step
    head = table.history.head
    table.play("undo round")
    while table.step < head.number:
        table.play("redo round")
    assert table.history.line[head.number - 1] is head


@seeds
def test_nobody_is_skipped_or_goes_twice(seed):
    """Counts turns from the events alone, so that the state cannot vouch for itself."""
    table = Table(seed=seed)
    for _step in steps(table, seed):
        pass
    turns, asked, fight = Counter(), set(), Fight()
    for step in table.history.line[: table.step]:
        fight = table.history.past(step.number).after(step.number - 1) if step.revision else fight
        for event in step.events:
            playing = ids(combatant for combatant in fight.cast if combatant.takes_part)
            if isinstance(event, TURNS):
                turns.update((fight.round, combatant) for combatant in event.who)
            elif isinstance(event, events.ActionAnnounced | events.Skipped):
                asked.update((fight.round, combatant) for combatant in event.who)
            elif isinstance(event, events.ActingBegan):
                assert all((fight.round, combatant) in asked for combatant in playing)
            elif isinstance(event, events.RoundBegan):
                assert all((fight.round, combatant) in turns for combatant in playing)
            fight = evolve(fight, event)
    assert set(turns.values()) == {1}


@seeds
def test_nobody_acts_before_somebody_faster_without_a_ruling(seed):
    table, checked = Table(seed=seed), 0
    for step in steps(table, seed):
        before = table.history.before(step)
        turns = [event for event in step.events if isinstance(event, TURNS)]
        if turns and events.Overruled(Ruling.OUT_OF_TURN) not in step.events:
            waiting = (
                combatant
                for combatant in before.cast
                if combatant.takes_part and not combatant.turn.outcome
            )
            initiatives = {
                combatant.turn.initiative for turn in turns for combatant in before.each(turn.who)
            }
            assert initiatives == {max(combatant.turn.initiative for combatant in waiting)}
            checked += 1
    assert checked


@seeds
def test_the_fight_never_stalls(seed):
    for step in steps(Table(seed=seed), seed):
        fight = step.fight
        assert settle(fight) == []
        can_go_on = fight.phase is not Phase.ENDED and any(
            combatant.is_up for combatant in fight.cast
        )
        assert bool(order.current(fight)) == can_go_on


@seeds
def test_the_announcing_order_mirrors_the_acting_order_before_any_delay(seed):
    for step in steps(Table(seed=seed), seed):
        undelayed = [
            combatant
            for combatant in step.fight.cast
            if combatant.takes_part and not combatant.turn.delayed_at
        ]
        announcing = [combatant.slot for combatant in order.slowest_first(undelayed)]
        assert announcing[::-1] == [
            combatant.slot for combatant in sorted(undelayed, key=order.acting_rank)
        ]


@seeds
def test_the_corrected_account_is_the_fold_of_the_corrected_events(seed):
    table = Table(seed=seed)
    for _step in steps(table, seed):
        pass
    past, fight = table.history.past(), Fight()
    for played in past.played():
        assert played.before == fight
        fight = fold(fight, played.events)
        assert played.after == fight
    assert fight == table.fight
