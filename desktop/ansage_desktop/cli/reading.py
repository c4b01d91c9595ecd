"""`ansage show` and `ansage log`, which work while the window has the file open."""

import json
from argparse import Namespace

from ansage import Campaign
from ansage.exporting.as_json import board_json, log_json
from ansage.exporting.as_text import board_text, log_text
from ansage.history.history import History
from ansage.views.board import board


def show(wish: Namespace) -> None:
    history = chosen_fight(wish)
    seen = board(history, history.past(wish.step).last, players=wish.players)
    print(as_json(board_json(seen)) if wish.json else "\n".join(board_text(seen)))


def log(wish: Namespace) -> None:
    history = chosen_fight(wish)
    if wish.json:
        print(as_json(log_json(history, players=wish.players)))
    else:
        print("\n".join(log_text(history, players=wish.players)))


def chosen_fight(wish: Namespace) -> History:
    with Campaign(wish.campaign, writable=False) as campaign:
        campaign.open_fight(campaign.newest if wish.fight is None else wish.fight)
        return campaign.history


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)
