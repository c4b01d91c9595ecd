"""Other people's files and streams: bounded in size, and in whichever encoding they were saved."""

import io
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from ansage.errors import AnsageError
from ansage.language import _, system_error
from ansage.notation.reader import LONGEST_LINE

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MEGABYTES = 10
LARGEST = MEGABYTES * 2**20
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_LONGEST_IN_BYTES = 4 * LONGEST_LINE + 4


class BadFile(AnsageError):
    """A file, or pasted text, that cannot be used."""


class TooLarge(BadFile):
    def __init__(self, source: str) -> None:
        sentence = _("{file} holds more than {most} MB, which is the most that Ansage imports.")
        super().__init__(sentence.format(file=source, most=MEGABYTES))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as opened:
            # A pipe has no size to ask for, so the read itself is bounded.
            content = opened.read(LARGEST + 1)
    except FileNotFoundError as error:
        raise BadFile(_("There is no file at {place}.").format(place=path)) from error
    except OSError as error:
        sentence = _("{file} cannot be opened: {cause}.")
        raise BadFile(sentence.format(file=path, cause=system_error(error))) from error
    if len(content) > LARGEST:
        raise TooLarge(str(path))
    return content


def decode(content: bytes, source: str) -> str:
    match = _recognise(content)
    if match is None or "\0" in str(match):
        sentence = _("{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        raise BadFile(sentence.format(file=source))
    return str(match)


def file_lines(path: Path) -> Iterator[str]:
    """Reads at once, so that a bad file is refused before anything else is opened."""
    return io.StringIO(decode(read_bytes(path), str(path)), newline=None)


def stream_lines(stream: io.BufferedReader, source: str) -> Iterator[str]:
    """Each line as soon as it has arrived. An overlong one is cut off, but stays overlong."""
    opening = _recognise(stream.peek(2)[:2])
    is_wide = opening is not None and opening.encoding == "utf_16"
    # Latin-1 only carries the bytes: the first umlaut may be many lines away.
    reader = io.TextIOWrapper(stream, "utf-16" if is_wide else "latin-1", errors="replace")
    while line := reader.readline(_LONGEST_IN_BYTES):
        is_cut = len(line) == _LONGEST_IN_BYTES
        yield line if is_wide or is_cut else decode(line.encode("latin-1"), source)


def _recognise(content: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes

    # The library's scores are made for prose: they take a table's separators for noise, and prefer
    # "Ã—" to "×" in a short line. So every encoding that fits counts, the strictest first.
    fits = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return min(fits, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
