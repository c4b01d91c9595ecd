"""What a subcommand says beside its result."""

import sys

from ansage.errors import printable


def remark(sentence: str) -> None:
    if sys.stderr:
        print(printable(sentence), file=sys.stderr)
