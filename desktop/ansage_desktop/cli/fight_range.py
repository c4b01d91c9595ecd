"""Which fights a subcommand is about: `--fight N`, `--fights A-B`, or else the newest."""

import re
from argparse import ArgumentTypeError, Namespace

from ansage import AnsageError, Campaign
from ansage.history.refusals import NoFight
from ansage.language import _
from ansage_desktop.cli.remark import remark


class NoSuchFights(AnsageError): ...


def fight_range(typed: str) -> range:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        message = _("“{typed}” is no range of fights. Give the first and the last, such as 2-4.")
        raise ArgumentTypeError(message.format(typed=typed))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def chosen_fights(campaign: Campaign, arguments: Namespace) -> list[int]:
    """The numbers that `--fight` or `--fights` stand for. Without either, the newest fight's."""
    wanted: range | None = arguments.fights
    if arguments.fight is not None:
        return [arguments.fight]
    if not (newest := campaign.newest_kept()):
        raise NoFight
    if not wanted:
        if arguments.players:
            _warn_if_prepared(campaign, newest)
        return [newest]
    listed = sorted(each.number for each in campaign.fights())
    numbers = [number for number in listed if number in wanted]
    if not numbers or wanted[-1] > campaign.newest:
        message = _(
            "There are no fights {first} to {last}. The fights go from {oldest} to {newest}."
        )
        raise NoSuchFights(
            message.format(first=wanted[0], last=wanted[-1], oldest=listed[0], newest=newest)
        )
    return numbers


def _warn_if_prepared(campaign: Campaign, number: int) -> None:
    """A GM who has prepared ahead most likely means the fight that was played."""
    if campaign.read_fight(number).fight.is_prepared and campaign.last_played not in (0, number):
        message = _(
            "This is fight {number}, which is only prepared: the players have not seen it. "
            "For the one last played, add --fight {played}."
        )
        remark(message.format(number=number, played=campaign.last_played))
