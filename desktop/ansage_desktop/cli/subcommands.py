"""What each subcommand does.

Every start imports this, so a function imports what is slow to load only when it runs.
"""

import json
from argparse import Namespace
from pathlib import Path

from ansage import AnsageError, Campaign
from ansage.campaign.commands import NoneStarted, entry_of
from ansage.errors import printable
from ansage.exporting.as_json import board_json, fights_json, log_json, roster_json
from ansage.exporting.as_text import board_text, fights_text, log_text, roster_text
from ansage.history.entries import NoFight
from ansage.history.history import History
from ansage.importing import user_files
from ansage.importing.script import play_all
from ansage.language import _, ngettext
from ansage.store import integrity
from ansage.views.board import board


def play(arguments: Namespace) -> None:
    is_piped = arguments.file == "-"
    lines = user_files.input_lines() if is_piped else user_files.file_lines(Path(arguments.file))
    with Campaign(arguments.campaign, create=True) as campaign:
        try:
            if arguments.fight is not None:
                campaign.open_fight(arguments.fight)
            elif fights := campaign.fights():
                campaign.open_fight(fights[-1].number)
            for answer in play_all(campaign, lines, arguments.file):
                print(answer, flush=True)
        except BaseException:
            campaign.discard_if_unused()
            raise


def fights(arguments: Namespace) -> None:
    with _reading(arguments) as campaign:
        listed = campaign.fights()
    print(_json(fights_json(listed)) if arguments.json else "\n".join(fights_text(listed)))


def show(arguments: Namespace) -> None:
    history = _chosen_fight(arguments)
    seen = board(history, history.past(arguments.step).last, players=arguments.players)
    print(_json(board_json(seen)) if arguments.json else "\n".join(board_text(seen)))


def log(arguments: Namespace) -> None:
    history = _chosen_fight(arguments)
    if arguments.json:
        print(_json(log_json(history, players=arguments.players)))
    else:
        print("\n".join(log_text(history, players=arguments.players)))


def review(arguments: Namespace) -> None:
    from ansage.exporting.review import review_json, review_text
    from ansage.views.summary.fight import summarise
    from ansage.views.summary.totals import Summary

    with _reading(arguments) as campaign:
        players = arguments.players
        numbers = _chosen(campaign, arguments, only_played=players)
        summary = Summary([summarise(campaign.read_fight(n), n, players=players) for n in numbers])
    if arguments.json:
        print(_json(review_json(summary, with_fights=bool(arguments.fights))))
    else:
        print("\n".join(review_text(summary)))


def export(arguments: Namespace) -> None:
    from ansage.exporting.export import pieces, save, type_of

    with _reading(arguments) as campaign:
        numbers = _chosen(campaign, arguments, only_played=True)
        chosen, rests = map(campaign.read_fight, numbers), campaign.state.rests_around(numbers)
        form, players = type_of(arguments.out), arguments.players
        text = pieces(chosen, form, players=players, short=arguments.short, rests=rests)
        save(text, arguments.out)


def roster(arguments: Namespace) -> None:
    if arguments.file:
        from ansage_desktop.cli.roster_import import import_roster

        import_roster(arguments)
    elif arguments.column or arguments.skip_bad_rows or arguments.encoding:
        raise AnsageError(_("These options are for an import. Name the file to import."))
    with _reading(arguments) as campaign:
        entries = campaign.roster.entries()
    print(_json(roster_json(entries)) if arguments.json else "\n".join(roster_text(entries)))


def check(arguments: Namespace) -> None:
    fights, steps, records = integrity.check(arguments.campaign)
    sentence = _("{file} is sound: {fights}, {steps}, {records}.").format(
        file=arguments.campaign.name,
        fights=ngettext("{count} fight", "{count} fights", fights).format(count=fights),
        steps=ngettext("{count} step", "{count} steps", steps).format(count=steps),
        records=ngettext("{count} record", "{count} records", records).format(count=records),
    )
    print(printable(sentence))


def _reading(arguments: Namespace) -> Campaign:
    """Read-only, so that it works while the window has the file open."""
    return Campaign(arguments.campaign, writable=False)


def _chosen_fight(arguments: Namespace) -> History:
    with _reading(arguments) as campaign:
        return campaign.read_fight(*_chosen(campaign, arguments))


def _chosen(campaign: Campaign, arguments: Namespace, *, only_played: bool = False) -> list[int]:
    """The numbers that `--fight` or `--fights` stand for. Without either, the newest's."""
    wanted: range | None = arguments.fights
    if arguments.fight is not None:
        return [entry_of(campaign.state, arguments.fight).number]
    if not (listed := [each.number for each in campaign.fights()]):
        raise NoFight
    if not wanted and arguments.players and not campaign.last_played:
        raise NoneStarted
    if not wanted:
        return [campaign.last_played if arguments.players else listed[-1]]
    numbers = [number for number in listed if number in wanted]
    if not numbers or wanted[-1] > campaign.newest:
        message = _(
            "There are no fights {first} to {last}. The fights go from {oldest} to {newest}."
        )
        there = {"oldest": listed[0], "newest": listed[-1]}
        raise AnsageError(message.format(first=wanted[0], last=wanted[-1], **there))
    # A fight that is only prepared is no part of an evening, and its very title is a secret.
    prepared = {each.number for each in campaign.fights() if each.state == "prepared"}
    if only_played and not (numbers := [each for each in numbers if each not in prepared]):
        raise AnsageError(_("None of these fights has been played yet."))
    return numbers


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)
