"""The table of subcommands, and what each does.

Every start builds the table, so a function imports what is slow to load only when it runs.
"""

import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct

from ansage import Campaign
from ansage.errors import printable
from ansage.exporting.as_json import board_json, log_json, roster_json
from ansage.exporting.as_text import board_text, log_text, roster_text
from ansage.history.history import History
from ansage.importing.user_files import BadFile
from ansage.language import _, ngettext
from ansage.views.board import board
from ansage_desktop.cli.fight_range import chosen_fights, fight_range
from ansage_desktop.cli.playing import play

Argument: TypeAlias = tuple[str, dict[str, Any]]


class Subcommand(Struct, frozen=True):
    run: Callable[[Namespace], None]
    summary: str
    arguments: list[Argument | list[Argument]]
    """Those after CAMPAIGN, which every subcommand takes. Of an inner list, only one is allowed."""


def subcommands() -> dict[str, Subcommand]:
    lines = _value("file", _("FILE"), _("the lines, or - for standard input"))
    out = _value("out", _("OUT"), _("the file to write; its ending picks the form"), type=Path)
    sources = _("a CSV, TSV, xlsx or ods file, or another campaign")
    column = _("take a field from the column with that heading or letter; can be repeated")
    importing = [
        _value("file", _("FILE"), sources, type=Path, nargs="?"),
        _value("--column", _("FIELD=HEADING"), column, action="append", default=[]),
        _flag("--skip-bad-rows", _("name the rows that cannot be read, and take the others")),
        _value("--encoding", _("NAME"), _("the file's encoding, such as MacRoman")),
    ]
    fight = _value("--fight", "N", _("which fight, from 1; by default the newest"), type=int)
    fights = _value("--fights", "A-B", _("all fights from A to B"), type=fight_range)
    step = _value("--step", "N", _("what the table saw after that step"), type=int)
    players = _flag("--players", _("leave out all that players may not see"))
    short = _flag("--short", _("Markdown of at most 2,000 characters, for a chat"))
    in_json = _flag("--json", _("print JSON"))
    return {
        "play": Subcommand(play, _("apply lines of notation to a fight"), [lines, fight]),
        "fights": Subcommand(list_fights, _("list the fights"), [in_json]),
        "show": Subcommand(show, _("print the board"), [fight, players, step, in_json]),
        "log": Subcommand(log, _("print the steps as sentences"), [fight, players, in_json]),
        "review": Subcommand(
            review,
            _("print who did what, and the key moments"),
            [[fight, fights], players, in_json],
        ),
        "export": Subcommand(
            export,
            _("write a fight or an evening as .html, .md or .fight"),
            [out, [fight, fights], players, short],
        ),
        "roster": Subcommand(
            roster, _("import a spreadsheet into the roster, and list it"), [*importing, in_json]
        ),
        "check": Subcommand(check, _("verify every event in the file"), []),
    }


def list_fights(arguments: Namespace) -> None:
    from ansage.exporting.fight_list import fights_json, fights_text

    with Campaign(arguments.campaign, writable=False) as campaign:
        fights = campaign.fights()
    print(_json(fights_json(fights)) if arguments.json else "\n".join(fights_text(fights)))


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

    with Campaign(arguments.campaign, writable=False) as campaign:
        summary = Summary(
            [
                summarise(campaign.read_fight(number), number, players=arguments.players)
                for number in chosen_fights(campaign, arguments)
            ]
        )
    if arguments.json:
        print(_json(review_json(summary, with_fights=bool(arguments.fights))))
    else:
        print("\n".join(review_text(summary)))


def export(arguments: Namespace) -> None:
    from ansage.exporting.export import export, played

    with Campaign(arguments.campaign, writable=False) as campaign:
        numbers = chosen_fights(campaign, arguments)
        numbers = played(campaign, numbers) if arguments.fights else numbers
        fights, rests = map(campaign.read_fight, numbers), campaign.state.rests_around(numbers)
        export(fights, arguments.out, players=arguments.players, short=arguments.short, rests=rests)


def roster(arguments: Namespace) -> None:
    if arguments.file:
        from ansage_desktop.cli.roster_import import import_roster

        import_roster(arguments)
    elif arguments.column or arguments.skip_bad_rows or arguments.encoding:
        raise BadFile(_("These options are for an import. Name the file to import."))
    with Campaign(arguments.campaign, writable=False) as campaign:
        entries = campaign.roster.entries()
    print(_json(roster_json(entries)) if arguments.json else "\n".join(roster_text(entries)))


def check(arguments: Namespace) -> None:
    from ansage.store import integrity

    fights, steps, records = integrity.check(arguments.campaign)
    sentence = _("{file} is sound: {fights}, {steps}, {records}.").format(
        file=arguments.campaign.name,
        fights=ngettext("{count} fight", "{count} fights", fights).format(count=fights),
        steps=ngettext("{count} step", "{count} steps", steps).format(count=steps),
        records=ngettext("{count} record", "{count} records", records).format(count=records),
    )
    print(printable(sentence))


def _chosen_fight(arguments: Namespace) -> History:
    """Read-only, so that it works while the window has the file open."""
    with Campaign(arguments.campaign, writable=False) as campaign:
        [number] = chosen_fights(campaign, arguments)
        return campaign.read_fight(number)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2)


def _value(name: str, metavar: str, help: str, **options: object) -> Argument:
    return name, {"metavar": metavar, "help": help, **options}


def _flag(name: str, help: str) -> Argument:
    return name, {"action": "store_true", "help": help}
