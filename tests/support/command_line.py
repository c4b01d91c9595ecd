"""Running `ansage`: in this process where that shows the same, since a start takes a while."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from ansage_desktop.main import main

ANSAGE = (sys.executable, "-m", "ansage_desktop")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def ansage(*arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    piped = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", piped):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())


def as_json(*arguments):
    ran = ansage(*arguments, "--json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)
