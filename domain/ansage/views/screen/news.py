"""What just happened, and what the GM told. Only the last two rounds are read."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from ansage.history.past import Past
from ansage.history.step import Step
from ansage.rules import events
from ansage.rules.state import Fight
from ansage.rules.values import Ids, Phase
from ansage.views.scenes import Scene, scenes
from ansage.wording.events import sentences

_LATEST = 2
_SHOWN_ELSEWHERE = (
    events.FightStarted,
    events.HouseRuleSet,
    events.InitiativeRolled,
    events.GroupRollTaken,
    events.ActionAnnounced,
    events.Skipped,
    events.Narrated,
    events.FightEnded,
)
_TURN = events.ActionAnnounced | events.ActionCarriedOut | events.ActionLapsed | events.Revoked


def recent(past: Past, step: Step, since_round: int) -> list[Scene]:
    """The players' scenes from that round up to the step, the latest first."""
    earlier = range(step.number, 0, -1)
    places = list(takewhile(lambda each: past.step(each).round >= since_round, earlier))
    within = range(step.number - len(places) + 1, step.number + 1)
    return list(scenes(past, players=True, within=within))[::-1]


def news(latest_first: Iterable[Scene], *, with_shouts: bool) -> tuple[str, ...]:
    """The latest first. How the fight was prepared is no news."""
    left_out = _SHOWN_ELSEWHERE if with_shouts else (*_SHOWN_ELSEWHERE, events.Shouted)
    eventful = (
        scene
        for scene in latest_first
        if not all(isinstance(event, left_out) for event in scene.events)
    )
    played = takewhile(lambda scene: not scene.before.is_prepared, eventful)
    return tuple(islice(filter(None, (_told(each, left_out) for each in played)), _LATEST))


def caption(latest_first: Iterable[Scene]) -> tuple[str, ...]:
    """A secret step keeps the caption of the one before it."""
    return tuple(islice(filter(None, (_told(each, ()) for each in latest_first)), 1))


def turn_taken(latest_first: Sequence[Scene], fight: Fight) -> tuple[Phase, Ids] | None:
    """The phase and those still in view, if the latest scene is an announcement or a turn."""
    turns = [e for scene in latest_first[:1] for e in scene.events if isinstance(e, _TURN)]
    who = tuple(each for turn in turns for each in turn.who if each in fight.combatants)
    if not who:
        return None
    phase = Phase.ANNOUNCING if isinstance(turns[0], events.ActionAnnounced) else Phase.ACTING
    return phase, who


def narration(latest_first: Iterable[Scene], since_round: int) -> str:
    """The latest stays until the next round has begun."""
    told = (
        event.text
        for scene in latest_first
        for event in scene.events
        if isinstance(event, events.Narrated) and scene.round >= since_round
    )
    return next(told, "")


def _told(scene: Scene, left_out: tuple[type, ...]) -> str:
    said = sentences(scene.events, scene.before)
    return " ".join(sentence for event, sentence in said if not isinstance(event, left_out))
