"""The entry point. Qt is imported only when a window is wanted."""

import io
import os
import sys
from collections.abc import Sequence

from ansage import AnsageError, explain
from ansage.language import use_language
from ansage_desktop import preferences
from ansage_desktop.cli import arguments


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    chosen = preferences.load()
    use_language(chosen.language or preferences.system_language())
    wish = arguments.parse(sys.argv[1:] if argv is None else argv)
    try:
        if wish.command is None:
            from ansage_desktop.startup import run_window

            return run_window(wish.campaign, chosen, example=wish.example)
        from ansage_desktop.cli import commands

        commands.RUN[wish.command](wish)
        sys.stdout.flush()
    except AnsageError as error:
        print(explain(error), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not complain on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"{error.filename or 'ansage'}: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
