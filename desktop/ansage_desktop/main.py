"""The entry point. Qt is imported only when a window is wanted."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from ansage import AnsageError, explain
from ansage.errors import printable
from ansage.language import system_error, use_language
from ansage_desktop import preferences
from ansage_desktop.cli import parser
from ansage_desktop.startup import faults


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = None
    try:
        try:
            chosen = preferences.load()
            use_language(chosen.language or preferences.system_language())
            arguments = parser.parse(sys.argv[1:] if argv is None else argv)
            if arguments.run is None:
                from ansage_desktop.startup.launch import run_window

                return run_window(arguments.campaign, chosen, example=arguments.example)
            arguments.run(arguments)
            return 0
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except AnsageError as error:
        sentence = explain(error)
    except OSError as error:
        if _is_closed_pipe(error):
            # The reader, such as `head`, has had enough. Python must not complain on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        sentence = printable(f"{error.filename or 'ansage'}: {system_error(error)}")
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if arguments and arguments.run and sys.stderr:
            raise
        sentence = faults.report_failed_start(error)
    faults.complain(sentence, wanted_window=arguments is not None and arguments.run is None)
    return 1


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return bool(sys.stdout) and (isinstance(error, BrokenPipeError) or on_windows)
