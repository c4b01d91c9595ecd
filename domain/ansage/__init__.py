"""Ansage without its window. These names are the public interface; docs/notation.md shows them.

with Campaign("evening.ansage", create=True) as campaign:
    play(campaign, "fight Ambush")
    play(campaign, "add Eydan 16 player")
    print(show(campaign)["current"])
"""

from ansage.campaign import Campaign
from ansage.errors import AnsageError
from ansage.exporting.as_json import show
from ansage.importing.script import play
from ansage.wording.refusals import explain

__all__ = ["AnsageError", "Campaign", "explain", "play", "show"]
