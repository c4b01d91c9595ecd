"""`ansage play`."""

import sys
from argparse import Namespace
from pathlib import Path

from ansage import Campaign
from ansage.exchange.script import play_all


def play(wish: Namespace) -> None:
    lines = sys.stdin if wish.file == "-" else Path(wish.file).read_text("utf-8-sig").split("\n")
    with Campaign(wish.campaign, create=True) as campaign:
        if campaign.newest:
            campaign.open_fight(campaign.newest)
        for answer in play_all(campaign, lines, wish.file):
            print(answer, flush=True)
