"""A key moment, and how the few that are told are chosen."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum

from msgspec import Struct

from ansage.language import _
from ansage.views.summary.unfolded_steps import Place

MOST = 8
_REPETITION = 0.85


class Occasion(Enum):
    """Why a moment is worth telling. The value is its weight."""

    TURNING_POINT = 100
    HERO_FELL = 85
    CUT_SHORT = 75
    FELL = 70
    AIM_PAID_OFF = 65
    GATHERED_IN_VAIN = 62
    DELAY = 60
    BACK_UP = 56
    SURPRISE = 54
    CONDITION = 52
    GOT_AWAY = 50
    ONE_OF_MANY_FELL = 44
    TOO_LATE = 36


class Moment(Struct, frozen=True):
    place: Place
    occasion: Occasion
    text: str
    caption: str = ""
    """A few words for a chart, where there are fewer than the text's."""

    @property
    def is_turning_point(self) -> bool:
        return self.occasion is Occasion.TURNING_POINT

    def labelled(self, text: str) -> str:
        return _("Turning point: {what}").format(what=text) if self.is_turning_point else text


def chosen(moments: Iterable[Moment]) -> list[Moment]:
    """The weightiest, in the order of the story. Each counts less than the last of its kind."""
    seen, weighed = Counter[Occasion](), []
    for moment in moments:
        weighed.append((moment.occasion.value * _REPETITION ** seen[moment.occasion], moment))
        seen[moment.occasion] += 1
    best = [moment for _weight, moment in sorted(weighed, key=lambda pair: -pair[0])[:MOST]]
    return sorted(best, key=lambda moment: (moment.place.fight, moment.place.order))
