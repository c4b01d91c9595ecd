"""A fight, or several, as a file to keep or to pass on."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path

from ansage.campaign import Campaign
from ansage.chronicle.edition import Edition
from ansage.chronicle.markdown import as_markdown
from ansage.chronicle.page import as_page
from ansage.chronicle.short import as_short
from ansage.errors import AnsageError
from ansage.exporting.fight_file import fight_file
from ansage.history.history import History
from ansage.language import _, system_error
from ansage.rules.events import Rested
from ansage.store import errors, file, system


class Form(StrEnum):
    """By the ending of its files."""

    HTML = ".html"
    MARKDOWN = ".md"
    FIGHT = ".fight"


class NotExported(AnsageError):
    """Whatever was at that path before is still there."""


def render(history: History, form: Form, *, players: bool) -> str:
    return render_all([history], form, players=players)


def render_all(
    fights: Sequence[History],
    form: Form,
    *,
    players: bool,
    short: bool = False,
    variation: int = 0,
    rests: Sequence[Sequence[Rested]] = (),
) -> str:
    if short and form is not Form.MARKDOWN:
        raise NotExported(_("The short chronicle is Markdown. Name a file that ends in .md."))
    if form is not Form.FIGHT:
        write = as_short if short else as_page if form is Form.HTML else as_markdown
        return write(Edition(fights, players=players, variation=variation))
    if players:
        raise NotExported(
            _("A .fight file holds every secret. For the players, export .html or .md.")
        )
    remark = "# " + _("Variation {number}").format(number=variation) + "\n" if variation else ""
    return remark + fight_file(fights, rests)


def played(campaign: Campaign, numbers: Iterable[int]) -> list[int]:
    """A fight that is only prepared is no part of an evening, and its very title is a secret."""
    prepared = {each.number for each in campaign.fights() if each.state == "prepared"}
    if not (found := [each for each in numbers if each not in prepared]):
        raise NotExported(_("None of these fights has been played yet."))
    return found


def export(
    fights: Sequence[History],
    path: Path,
    *,
    players: bool,
    short: bool = False,
    variation: int = 0,
    rests: Sequence[Sequence[Rested]] = (),
) -> None:
    text = render_all(
        fights, _form_of(path), players=players, short=short, variation=variation, rests=rests
    )
    try:
        # A link stays a link, and the file behind it is replaced.
        target = file.resolved(path)
        if _is_campaign(target):
            message = _("{path} is a campaign and is not overwritten. Choose another name.")
            raise NotExported(message.format(path=path))
        with system.replacing(target) as draft:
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
    except (errors.Corrupt, errors.TooNew):
        pass
    return True
