"""`ansage export`."""

from argparse import Namespace

from ansage_desktop.cli.reading import chosen_fight


def export(wish: Namespace) -> None:
    # Imported on use, so that the other subcommands start without the chronicle.
    from ansage.exporting.export import export

    export(chosen_fight(wish), wish.out, players=wish.players)
