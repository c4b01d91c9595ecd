"""A fight as a file to keep or to pass on."""

from enum import StrEnum
from pathlib import Path

from ansage.chronicle.markdown import as_markdown
from ansage.chronicle.page import as_page
from ansage.chronicle.story import chronicle
from ansage.errors import AnsageError
from ansage.exporting.fight_file import fight_lines
from ansage.history.history import History
from ansage.language import _, system_error
from ansage.store import atomic, errors, file


class Form(StrEnum):
    """By the ending of its files."""

    HTML = ".html"
    MARKDOWN = ".md"
    FIGHT = ".fight"


class NotExported(AnsageError):
    """Whatever was at that path before is still there."""


def render(history: History, form: Form, *, players: bool) -> str:
    if form is not Form.FIGHT:
        story = chronicle(history, players=players)
        return as_page(story) if form is Form.HTML else as_markdown(story)
    if players:
        raise NotExported(
            _("A .fight file holds every secret. For the players, export .html or .md.")
        )
    return "".join(f"{line}\n" for line in fight_lines(history))


def export(history: History, path: Path, *, players: bool) -> None:
    text = render(history, _form_of(path), players=players)
    try:
        # A link stays a link, and the file behind it is replaced.
        target = file.resolved(path)
        if _is_campaign(target):
            message = _("{path} is a campaign and is not overwritten. Choose another name.")
            raise NotExported(message.format(path=path))
        with atomic.replacing(target) as draft:
            draft.write_bytes(text.encode("utf-8"))
    except OSError as error:
        message = _("{path} could not be written: {reason}.")
        raise NotExported(message.format(path=path, reason=system_error(error))) from error


def _form_of(path: Path) -> Form:
    try:
        return Form(path.suffix.lower())
    except ValueError:
        message = _("{path} must end in .html, .md or .fight, which says what to write.")
        raise NotExported(message.format(path=path)) from None


def _is_campaign(path: Path) -> bool:
    """Goes by the content, since a campaign can have any name."""
    try:
        file.recognise(path)
    except (errors.Missing, errors.Foreign):
        return False
    except (errors.Damaged, errors.TooNew):
        pass
    return True
