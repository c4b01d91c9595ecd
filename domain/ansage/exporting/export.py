"""A fight, or several, as a file to keep or to pass on."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path

from ansage.chronicle.edition import Edition
from ansage.chronicle.markdown import as_markdown, as_message
from ansage.chronicle.page import as_page
from ansage.errors import AnsageError
from ansage.exporting.fight_file import fight_file
from ansage.history.history import History
from ansage.language import _, system_error
from ansage.rules.events import Rested
from ansage.store import file, system


class FileType(StrEnum):
    """By the ending of its files."""

    HTML = ".html"
    MARKDOWN = ".md"
    FIGHT = ".fight"


class NotExported(AnsageError):
    """Whatever was at that path before is still there."""


def pieces(
    fights: Iterable[History],
    file_type: FileType,
    *,
    players: bool,
    short: bool = False,
    variation: int = 0,
    rests: Sequence[Sequence[Rested]] = (),
) -> Iterator[str]:
    """It takes one fight at a time, so they need not all be in memory."""
    if short and file_type is not FileType.MARKDOWN:
        raise NotExported(_("The short chronicle is Markdown. Name a file that ends in .md."))
    if file_type is not FileType.FIGHT:
        write = as_message if short else as_page if file_type is FileType.HTML else as_markdown
        return write(Edition(fights, players=players, variation=variation))
    if players:
        raise NotExported(
            _("A .fight file holds every secret. For the players, export .html or .md.")
        )
    remark = "# " + _("Variation {number}").format(number=variation) + "\n" if variation else ""
    return chain([remark], fight_file(fights, rests))


def save(text: Iterable[str], path: Path) -> None:
    try:
        # A link stays a link, and the file behind it is replaced.
        target = file.resolved(path)
        if file.is_campaign(target):
            message = _("{path} is a campaign and is not overwritten. Choose another name.")
            raise NotExported(message.format(path=path))
        with (
            system.replacing(target) as draft,
            draft.open("w", encoding="utf-8", newline="") as out,
        ):
            out.writelines(text)
    except OSError as error:
        message = _("{path} could not be written: {reason}.")
        raise NotExported(message.format(path=path, reason=system_error(error))) from error


def type_of(path: Path) -> FileType:
    try:
        return FileType(path.suffix.lower())
    except ValueError:
        message = _("{path} must end in .html, .md or .fight, which says what to write.")
        raise NotExported(message.format(path=path)) from None
