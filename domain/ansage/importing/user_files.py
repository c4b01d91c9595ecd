"""The user's files and streams: bounded in size, and in whichever encoding they were saved."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from ansage.errors import AnsageError
from ansage.language import _, system_error
from ansage.notation.reader import LONGEST_LINE
from ansage.notation.words import brief

MEGABYTES = 10
LARGEST = MEGABYTES * 2**20
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16"]
USUAL_ENCODINGS = (
    "UTF-8",
    "Windows-1252",
    "MacRoman",
    "CP850",
    "ISO-8859-15",
    "Windows-1250",
    "Windows-1251",
    "UTF-16",
)
_LONGEST_IN_BYTES = 4 * LONGEST_LINE + 4


class BadFile(AnsageError):
    """A file, or pasted text, that cannot be used."""


class NotText(BadFile):
    """In the encoding that was assumed or named. Another may fit."""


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


def decoded(content: bytes, source: str, named: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that was assumed if it is not Unicode and none was named."""
    with suppress(UnicodeError):
        encoding = known_encoding(named) if named else _encoding(content)
        if "\0" not in (text := content.decode(encoding)):
            is_sure = named or content.isascii() or codecs.lookup(encoding).name.startswith("utf")
            return text, "" if is_sure else "Windows-1252"
    if named:
        raise NotText(_("{file} is not text in {encoding}.").format(file=source, encoding=named))
    sentence = _("{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    raise NotText(sentence.format(file=source))


def known_encoding(name: str) -> str:
    try:
        "A".encode(name)
    except (LookupError, ValueError) as error:
        sentence = _("There is no encoding “{name}”. Usual ones are {names}.")
        names = ", ".join(USUAL_ENCODINGS)
        raise BadFile(sentence.format(name=brief(name), names=names)) from error
    return name


def file_lines(path: Path) -> Iterator[str]:
    """Reads at once, so that a bad file is refused before anything else is opened."""
    return io.StringIO(decoded(read_bytes(path), str(path))[0], newline=None)


def input_lines() -> Iterator[str]:
    """Each line as soon as it has arrived. An overlong one is cut off, but stays overlong."""
    if sys.stdin is None:
        raise BadFile(_("There is no standard input to read from."))
    return _lines(cast(io.BufferedReader, sys.stdin.buffer), _("The input"))


def _lines(stream: io.BufferedReader, source: str) -> Iterator[str]:
    is_wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # Latin-1 only carries the bytes: the first umlaut may be many lines away.
    reader = io.TextIOWrapper(stream, "utf-16" if is_wide else "latin-1", errors="replace")
    while line := reader.readline(_LONGEST_IN_BYTES):
        is_cut = len(line) == _LONGEST_IN_BYTES
        yield line if is_wide or is_cut else decoded(line.encode("latin-1"), source)[0]


def _encoding(content: bytes) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=LARGEST, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"
