"""`ansage check`."""

from argparse import Namespace

from ansage.language import _, ngettext


def check(wish: Namespace) -> None:
    # Imported here, so that the other subcommands do not pay for what a rescue needs.
    from ansage.campaign import soundness

    fights, steps, records = soundness.check(wish.campaign)
    print(
        _("{file} is sound: {fights}, {steps}, {records}.").format(
            file=wish.campaign.name,
            fights=ngettext("{count} fight", "{count} fights", fights).format(count=fights),
            steps=ngettext("{count} step", "{count} steps", steps).format(count=steps),
            records=ngettext("{count} record", "{count} records", records).format(count=records),
        )
    )
