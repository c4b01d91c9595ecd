"""Reading the command line."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ansage.errors import printable
from ansage.language import _
from ansage_desktop.cli import subcommands as run

Argument: TypeAlias = tuple[str, dict[str, Any]]


class Subcommand(NamedTuple):
    run: Callable[[argparse.Namespace], None]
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
    fights = _value("--fights", "A-B", _("all fights from A to B"), type=_fight_range)
    step = _value("--step", "N", _("what the table saw after that step"), type=int)
    players = _flag("--players", _("leave out all that players may not see"))
    short = _flag("--short", _("Markdown of at most 2,000 characters, for a chat"))
    in_json = _flag("--json", _("print JSON"))
    some = [fight, fights]
    return {
        "play": Subcommand(run.play, _("apply lines of notation to a fight"), [lines, fight]),
        "fights": Subcommand(run.fights, _("list the fights"), [in_json]),
        "show": Subcommand(run.show, _("print the board"), [fight, players, step, in_json]),
        "log": Subcommand(run.log, _("print the steps as sentences"), [fight, players, in_json]),
        "review": Subcommand(
            run.review,
            _("print who did what, and the key moments"),
            [some, players, in_json],
        ),
        "export": Subcommand(
            run.export,
            _("write a fight or an evening as .html, .md or .fight"),
            [out, some, players, short],
        ),
        "roster": Subcommand(
            run.roster,
            _("import a spreadsheet into the roster, and list it"),
            [*importing, in_json],
        ),
        "check": Subcommand(run.check, _("verify every event in the file"), []),
    }


class _Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str, epilog: str = "") -> None:
        # An abbreviation would become a promise, and break with the next flag.
        super().__init__(name, description=description, epilog=epilog, allow_abbrev=False)
        self.formatter_class = argparse.RawDescriptionHelpFormatter

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The arguments, and as `run` the subcommand's function, or None for the window."""
    # Python ships no translation of argparse's own words, so Ansage's catalog has them.
    vars(argparse)["_"] = _
    table = subcommands()
    if argv and (subcommand := table.get(argv[0])):
        parser = _Parser(f"ansage {argv[0]}", subcommand.summary)
        campaign = _value("campaign", _("CAMPAIGN"), _("the campaign file"), type=Path)
        for argument in [campaign, *subcommand.arguments]:
            is_choice = isinstance(argument, list)
            group = parser.add_mutually_exclusive_group() if is_choice else parser
            for name, options in argument if isinstance(argument, list) else [argument]:
                group.add_argument(name, **options)
        return parser.parse_args(argv[1:], argparse.Namespace(run=subcommand.run, fights=None))
    parser = _Parser(
        "ansage",
        _("Runs tabletop combat: everyone announces, slowest first, then acts, fastest first."),
        _("subcommands, each with its own --help:")
        + "".join(f"\n  {name:<8}{each.summary}" for name, each in table.items()),
    )
    either = parser.add_mutually_exclusive_group().add_argument
    to_open = _("the file to open in the window; by default, where you left off")
    either("campaign", metavar=_("CAMPAIGN"), nargs="?", type=Path, help=to_open)
    either("--example", action="store_true", help=_("open a fresh copy of the examples"))
    parser.add_argument("--version", action="store_true", help=_("print the version"))
    arguments = parser.parse_args(argv, argparse.Namespace(run=None))
    if arguments.version:
        # Imported on use, since it slows the start.
        from importlib.metadata import version

        print(f"Ansage {version('ansage')}")
        parser.exit()
    return arguments


def _fight_range(typed: str) -> range:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", typed)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        message = _("“{typed}” is no range of fights. Give the first and the last, such as 2-4.")
        raise argparse.ArgumentTypeError(message.format(typed=typed))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _value(name: str, metavar: str, help: str, **options: object) -> Argument:
    return name, {"metavar": metavar, "help": help, **options}


def _flag(name: str, help: str) -> Argument:
    return name, {"action": "store_true", "help": help}
