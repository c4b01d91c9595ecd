"""Which fights a subcommand is about: `--fight N`, `--fights A-B`, or else the newest."""

import re
from argparse import ArgumentTypeError, Namespace

from ansage import AnsageError, Campaign
from ansage.campaign.commands import entry_of
from ansage.history.entries import NoFight
from ansage.language import _


class NoSuchFights(AnsageError): ...


def fight_range(typed: str) -> range:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        message = _("“{typed}” is no range of fights. Give the first and the last, such as 2-4.")
        raise ArgumentTypeError(message.format(typed=typed))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def chosen_fights(campaign: Campaign, arguments: Namespace) -> list[int]:
    """The numbers that `--fight` or `--fights` stand for. Without either, the newest's."""
    wanted: range | None = arguments.fights
    if arguments.fight is not None:
        return [entry_of(campaign.state, arguments.fight).number]
    if not (listed := [each.number for each in campaign.fights()]):
        raise NoFight
    if not wanted:
        return [_last_started(campaign) if arguments.players else listed[-1]]
    numbers = [number for number in listed if number in wanted]
    if not numbers or wanted[-1] > campaign.newest:
        message = _(
            "There are no fights {first} to {last}. The fights go from {oldest} to {newest}."
        )
        raise NoSuchFights(
            message.format(first=wanted[0], last=wanted[-1], oldest=listed[0], newest=listed[-1])
        )
    return numbers


def _last_started(campaign: Campaign) -> int:
    """The players have seen nothing of a fight that is only prepared."""
    started = (each for each in campaign.fights() if each.state != "prepared")
    if last := max(started, key=lambda each: each.place, default=None):
        return last.number
    raise NoSuchFights(_("No fight has started yet, so the players have seen none."))
