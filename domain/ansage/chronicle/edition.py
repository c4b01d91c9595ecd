"""One fight or several, for one audience. Every form of the chronicle is made from this alone."""

from collections.abc import Sequence
from functools import cached_property

from ansage.chronicle.story import chronicle
from ansage.history.history import History
from ansage.language import _, ngettext
from ansage.views.scenes import scenes
from ansage.views.secrets.state import for_players
from ansage.views.summary.fight import FightSummary, summarise
from ansage.views.summary.totals import Summary


class Account:
    """Of one fight. Its number is its place in the edition, which has no gaps."""

    def __init__(self, history: History, number: int, *, players: bool) -> None:
        self._history, self._players, self.number = history, players, number
        self.scenes = list(scenes(history.past(), players=players))
        self.last = for_players(history.fight) if players else history.fight
        self.story = chronicle(history, self.scenes, self.last)

    @cached_property
    def summary(self) -> FightSummary:
        return summarise(self._history, self.number, players=self._players)


class Edition:
    def __init__(self, fights: Sequence[History], *, players: bool) -> None:
        self.accounts = [Account(each, n, players=players) for n, each in enumerate(fights, 1)]
        self.is_evening = len(fights) > 1
        self._players = players

    @cached_property
    def summary(self) -> Summary:
        return Summary([each.summary for each in self.accounts])

    @property
    def title(self) -> str:
        if not self.is_evening:
            return self.accounts[0].story.title
        count = len(self.accounts)
        text = ngettext("The tale of {count} fight", "The tale of {count} fights", count)
        return text.format(count=count)

    @property
    def byline(self) -> str:
        days = dict.fromkeys(self.accounts[index].story.day for index in (0, -1))
        audience = _("Players' edition") if self._players else _("GM's edition")
        return f"{audience} · {' – '.join(days)}"

    @property
    def lead(self) -> str:
        return self.summary.length if self.is_evening else self.accounts[0].story.lead
