"""The example fights that ship with Ansage."""

from pathlib import Path

import ansage_resources
from ansage.campaign import Campaign
from ansage.history.entries import Undo
from ansage.language import language
from ansage.notation.reader import is_blank, read

EXAMPLES = ("evening", "ford", "book")


def lines_of(example: str, code: str = "en") -> list[str]:
    text = ansage_resources.path("examples", code, f"{example}.fight").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not is_blank(line)]


def create_example(path: Path) -> Campaign:
    """A new campaign with all examples, open in the middle of the short one's acting phase."""
    campaign = Campaign(path, create=True)
    for example in EXAMPLES:
        for line in lines_of(example, language()):
            entry, overrule = read(line, campaign.history)
            campaign.enter(entry, overrule=overrule)
    for _turn in range(2):
        campaign.enter(Undo())
    return campaign
