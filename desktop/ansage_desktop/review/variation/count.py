"""The button by which kept variations are found again."""

from ansage import Campaign
from ansage.language import ngettext
from ansage_desktop.controls.basics import Button


def display_count(button: Button, campaign: Campaign) -> None:
    count = len(campaign.variations(campaign.number))
    button.set_text(ngettext("{count} variation", "{count} variations", count).format(count=count))
    button.setVisible(bool(count))
