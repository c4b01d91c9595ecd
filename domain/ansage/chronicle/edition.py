"""One fight or several, for one audience. Every form of the chronicle is made from this alone."""

from collections.abc import Sequence
from functools import cached_property

from ansage.chronicle.story import chronicle
from ansage.history.history import History
from ansage.language import _, ngettext
from ansage.views.scenes import KnownFight
from ansage.views.summary.fight import summary_of
from ansage.views.summary.totals import Summary, without_secret


class Edition:
    def __init__(self, fights: Sequence[History], *, players: bool, variation: int = 0) -> None:
        self.known_fights = without_secret([KnownFight(each, players=players) for each in fights])
        self.stories = [chronicle(each) for each in self.known_fights]
        self.is_evening = len(self.known_fights) > 1
        self._players, self._variation = players, variation

    @cached_property
    def summary(self) -> Summary:
        """A fight's number is its place in the edition, which has no gaps."""
        return Summary(
            [summary_of(each, number) for number, each in enumerate(self.known_fights, 1)]
        )

    @property
    def title(self) -> str:
        if not self.is_evening:
            return with_variation(self.stories[0].title, self._variation)
        count = len(self.stories)
        text = ngettext("The tale of {count} fight", "The tale of {count} fights", count)
        return text.format(count=count)

    @property
    def byline(self) -> str:
        days = dict.fromkeys(self.stories[index].day for index in (0, -1))
        audience = _("Players' edition") if self._players else _("GM's edition")
        return f"{audience} · {' – '.join(days)}"

    @property
    def lead(self) -> str:
        return self.summary.length if self.is_evening else self.stories[0].lead


def with_variation(title: str, variation: int) -> str:
    """So that nobody takes a variation for what happened."""
    label = _("Variation {number}").format(number=variation)
    return f"{label}: {title}" if variation else title
