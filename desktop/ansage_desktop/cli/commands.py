"""The subcommands by name."""

from argparse import Namespace
from collections.abc import Callable

from ansage_desktop.cli import checking, exporting, playing, reading, roster

RUN: dict[str, Callable[[Namespace], None]] = {
    "play": playing.play,
    "show": reading.show,
    "log": reading.log,
    "export": exporting.export,
    "roster": roster.roster,
    "check": checking.check,
}
