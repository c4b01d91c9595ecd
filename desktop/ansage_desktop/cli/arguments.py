"""What the command line accepts."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ansage.language import _


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """A first word that names no subcommand is a campaign for the window."""
    # argparse looks for a system catalog, which Python does not ship.
    vars(argparse)["_"] = _argparse_text
    summaries = _summaries()
    if argv and argv[0] in summaries:
        return _subcommand(argv[0], summaries[argv[0]]).parse_args(argv[1:])
    listed = "\n".join(f"  {name:<8}{summary}" for name, summary in summaries.items())
    parser = _parser(
        "ansage",
        _("Runs tabletop combat: everyone announces, slowest first, then acts, fastest first."),
        epilog=_("subcommands, each with its own --help:") + f"\n{listed}",
    )
    parser.set_defaults(command=None)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "campaign", metavar=_("CAMPAIGN"), nargs="?", type=Path,
        help=_("the file to open in the window; by default, where you left off"),
    )  # fmt: skip
    choice.add_argument(
        "--example", action="store_true", help=_("open a fresh copy of the examples")
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=_("print the version"))
    return parser.parse_args(argv)


def _argparse_text(message: str) -> str:
    """All of argparse's words that these parsers can print. None of them has a plural."""
    return {
        "usage: ": _("usage: "),
        "positional arguments": _("positional arguments"),
        "options": _("options"),
        "show this help message and exit": _("show this help message and exit"),
        "%(prog)s: error: %(message)s\n": _("%(prog)s: error: %(message)s\n"),
        "argument %(argument_name)s: %(message)s": _("argument %(argument_name)s: %(message)s"),
        "unrecognized arguments: %s": _("unrecognized arguments: %s"),
        "the following arguments are required: %s": _("the following arguments are required: %s"),
        "not allowed with argument %s": _("not allowed with argument %s"),
        "ignored explicit argument %r": _("ignored explicit argument %r"),
        "expected one argument": _("expected one argument"),
        "invalid %(type)s value: %(value)r": _("invalid %(type)s value: %(value)r"),
    }.get(message, message)


def _summaries() -> dict[str, str]:
    return {
        "play": _("apply lines of notation to the newest fight"),
        "show": _("print the board"),
        "log": _("print the steps as sentences"),
        "export": _("write a fight as .html, .md or .fight"),
        "roster": _("import a spreadsheet into the roster, and list it"),
        "check": _("verify every event in the file"),
    }


def _subcommand(name: str, summary: str) -> argparse.ArgumentParser:
    parser = _parser(f"ansage {name}", summary)
    parser.set_defaults(command=name)
    add = parser.add_argument
    add("campaign", metavar=_("CAMPAIGN"), type=Path, help=_("the campaign file"))
    if name == "play":
        add("file", metavar=_("FILE"), help=_("the lines, or - for standard input"))
    if name == "export":
        add(
            "out",
            metavar=_("OUT"),
            type=Path,
            help=_("the file to write; its ending picks the form"),
        )
    if name == "roster":
        add("file", metavar=_("FILE"), type=Path, nargs="?", help=_("a CSV, TSV, xlsx or ods file"))
    if name in ("show", "log", "export"):
        add("--fight", metavar="N", type=int, help=_("which fight, from 1; by default the newest"))
        add("--players", action="store_true", help=_("leave out all that players may not see"))
    if name == "show":
        add("--step", metavar="N", type=int, help=_("what the table saw after that step"))
    if name in ("show", "log", "roster"):
        add("--json", action="store_true", help=_("print JSON"))
    return parser


def _parser(name: str, description: str, epilog: str = "") -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=name,
        description=description,
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # An abbreviation would become a promise, and break with the next flag.
        allow_abbrev=False,
    )


class _Version(argparse.Action):
    """Looks the version up only when asked, since that slows the start."""

    def __call__(self, parser: argparse.ArgumentParser, *_unused: Any, **_also: Any) -> None:
        from importlib.metadata import version

        print(f"Ansage {version('ansage')}")
        parser.exit()
