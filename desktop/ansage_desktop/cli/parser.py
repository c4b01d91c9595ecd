"""Reading the command line."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ansage.errors import printable
from ansage.language import _
from ansage_desktop.cli.subcommands import subcommands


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
        parser.add_argument(
            "campaign", metavar=_("CAMPAIGN"), type=Path, help=_("the campaign file")
        )
        for argument in subcommand.arguments:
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
