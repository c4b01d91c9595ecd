"""Which fights a summary or an export covers."""

from enum import Enum
from itertools import chain

from ansage import Campaign
from ansage.campaign.evenings import evenings
from ansage.language import _
from ansage.translatable import N_


class Scope(Enum):
    FIGHT = N_("This fight")
    EVENING = N_("The evening")
    CAMPAIGN = N_("The campaign")

    @property
    def label(self) -> str:
        return _(self.value)

    def numbers(self, campaign: Campaign) -> list[int]:
        """Prepared fights are in no evening. Where that leaves none, it is the open fight."""
        played = [] if self is Scope.FIGHT else evenings(campaign.fights())
        groups = ([fight.number for fight in evening.fights] for evening in played)
        covered = (each for each in groups if self is Scope.CAMPAIGN or campaign.number in each)
        return sorted(chain.from_iterable(covered)) or [campaign.number]
