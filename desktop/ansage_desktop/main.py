"""The entry point. Qt is imported only when a window is wanted."""

import io
import os
import sys
from collections.abc import Sequence

from ansage import AnsageError, explain
from ansage.errors import printable
from ansage.language import system_error, use_language
from ansage_desktop import preferences
from ansage_desktop.cli import parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    chosen = preferences.load()
    use_language(chosen.language or preferences.system_language())
    arguments = parser.parse(sys.argv[1:] if argv is None else argv)
    try:
        if arguments.run is None:
            from ansage_desktop.startup.launch import run_window

            return run_window(arguments.campaign, chosen, example=arguments.example)
        arguments.run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except AnsageError as error:
        _complain(explain(error))
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not complain on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        _complain(printable(f"{error.filename or 'ansage'}: {system_error(error)}"))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _complain(sentence: str) -> None:
    if sys.stderr:
        print(sentence, file=sys.stderr)
    elif sys.platform == "win32":
        # `ansage-window` has no console, and Qt may be the very thing that failed.
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, sentence, "Ansage", 0)
