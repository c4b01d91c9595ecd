"""Random fights in which every name, text and enemy's hit points can be traced."""

import re
from itertools import count

import pytest
from msgspec.structs import replace

from ansage.exporting.export import FileType
from ansage.history.step import Step
from ansage.rules.calls import Reveal
from ansage.rules.events import (
    ActionAnnounced,
    Hid,
    Revealed,
    RoundBegan,
    Shouted,
    TieDecided,
    TraitsSet,
    Withdrawn,
)
from ansage.rules.joining import Join
from ansage.rules.values import Refusal, mentioned
from ansage.views.board import board
from ansage.views.screen import screen
from tests.support.exports import render
from tests.support.handouts import given
from tests.support.random_play import RandomGM
from tests.support.table import Table

TRACE = re.compile(
    r"(?:name|what|free|how|shout|note|notes|secret)\d+x|(?<![\d#])\d+(?=0[45]\d\d\b)"
)


class TracingGM(RandomGM):
    """Hit points are a serial number followed by 0500, so that wounds leave the trace in place."""

    def __init__(self, seed):
        self._serial = count(100)
        super().__init__(seed, text=lambda purpose: f"{purpose}{next(self._serial)}x")
        self._points = count(10)
        self._joined = []

    def next_order(self, history):
        """The riskiest moment for a reveal is when the round holds something to give away."""
        busy = [
            combatant.id
            for combatant in history.fight.cast
            if combatant.hidden and combatant.turn.announcement
        ]
        if busy and self.chance(0.06):
            return Reveal((self._pick(busy),))
        return super().next_order(history)

    def _join(self):
        join = super()._join()
        if self._joined and self.chance(0.25):
            name, base = self._pick(self._joined)
        else:
            name, base = self._text("name"), join.profile.base
            self._joined.append((name, base))
        hp = next(self._points) * 10_000 + 500 if join.profile.hp == 20 else join.profile.hp
        profile = replace(join.profile, name=name, base=base, hp=hp, hidden=self.chance(0.4))
        return Join(profile, join.members)


def played(seed, entries):
    table, gm = Table(), TracingGM(seed)
    while entries:
        try:
            change = table.enter(gm.next_order(table.history), overrule=gm.chance(0.2))
        except Refusal:
            continue
        entries -= 1
        yield table, change


def may_be_known(history):
    """Worked out from the GM's record alone. All other traces are secret, undone ones included."""
    now, known = history.fight, []
    for played in history.past().played():
        for then in (played.before, played.after):
            shown = [each for each in then.cast if not now.combatants[each.id].hidden]
            shown = [
                each
                for each in shown
                if not (each.hidden and played.after.combatants[each.id].hidden)
            ]
            known += [
                f"{each.name} {each.profile.name}"
                for each in shown
                if not (each.profile.alias or now.combatants[each.id].profile.alias)
            ]
            known += [str(each.profile.hp) for each in shown if each.profile.player]
        seen = {
            each.id
            for each in played.before.cast
            if not (each.hidden or now.combatants[each.id].hidden)
        }
        party = {each for each in seen if now.combatants[each].profile.player}
        for event in played.events:
            if isinstance(event, ActionAnnounced) and seen & set(event.who):
                known.append(repr(event.announcement))
            elif isinstance(event, Shouted) and event.by in seen:
                known += [event.text] if party & {event.by, *event.understood_by} else []
    return set(TRACE.findall(" ".join(known)))


@pytest.mark.parametrize("seed", range(7))
def test_nothing_that_players_get_holds_a_secret(seed):
    secrets = set()
    for entry, (table, _change) in enumerate(played(seed, 150), 1):
        if entry % 75 and not any(isinstance(event, Revealed) for event in table.events):
            continue
        known = may_be_known(table.history)
        # Players number for themselves, so a hidden one's name may be their name for a namesake.
        kinds = {each.profile.name for each in table.fight.cast if not each.hidden}
        hidden = {each.name for each in table.fight.cast if each.profile.name not in kinds}
        for form, content in given(table, players=True).items():
            assert set(TRACE.findall(content)) <= known, form
            if "json" in form:
                assert not [name for name in hidden if f'"{name}"' in content], form
        secrets |= set(TRACE.findall(render(table.history, FileType.HTML, players=False))) - known
    assert secrets, "the fight had nothing to keep"


def is_wholly_hidden(step):
    """Done by the hidden and to the hidden, within a round. A tie is decided for a whole group."""
    if step.revision:
        return False
    involved = []
    for event in step.events:
        if isinstance(event, RoundBegan | Hid | Revealed | TieDecided | Withdrawn):
            return False
        involved += [event.by] if isinstance(event, Shouted) else getattr(event, "who", ())
        involved += [each for each in mentioned(event, witnesses=False) if hasattr(event, "whom")]
    is_hidden = involved and all(combatant.hidden for combatant in step.fight.each(involved))
    # A condition that lasts until a hidden turn ends in plain view, and a base is a whole group's.
    return is_hidden and not any(isinstance(each, TraitsSet) for each in step.events)


def test_what_the_hidden_do_among_themselves_leaves_the_players_board_as_it_was():
    checked = 0
    for seed in range(20, 28):
        shown = None
        for table, step in played(seed, 120):
            history = table.history
            was_shown, shown = shown, screen(history)
            if isinstance(step, Step) and is_wholly_hidden(step):
                if any(
                    each.until for bearer in history.before(step).cast for each in bearer.conditions
                ):
                    continue
                earlier = board(history, history.by_id(step.parent), players=True)
                assert board(history, players=True) == earlier, (seed, step.events)
                assert shown == was_shown, (seed, step.events)
                checked += 1
    assert checked > 40, "too few hidden steps to tell"


@pytest.mark.parametrize("seed", range(8))
def test_the_replay_shows_nobody_whom_the_log_leaves_out(seed):
    *_earlier, (table, _change) = played(seed, 120)
    past, left_out = table.history.past(), 0
    for step in table.history.in_play:
        then, now = past.after(step.number), table.fight
        seen = {
            each.id for each in then.cast if not (each.hidden or now.combatants[each.id].hidden)
        }
        # Members that a correction added were not at the table then.
        seen &= set(step.fight.combatants)
        assert set(board(table.history, step, players=True).fight.combatants) == seen
        left_out += len(then.combatants) - len(seen)
    assert left_out or not any(each.hidden for each in table.fight.cast)
