"""The interface language. Nothing that is stored depends on it."""

import errno
import gettext
import re

import ansage_resources

LANGUAGES = {"en": "English", "de": "Deutsch"}

_code = "en"
_catalog = gettext.NullTranslations()
_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"
_DIRECTION_CONTROLS = "\u202a-\u202e\u2066-\u2069"
# Unicode's blocks for right-to-left scripts, and the right-to-left mark.
_LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_HAS_DIRECTION = re.compile(f"[{_LETTERS}{_DIRECTION_CONTROLS}]")
_RUN = (
    f"(?<=[“„])[{_LETTERS}][^“”\n]*(?=[“”])"  # a whole quotation
    f"|^[{_LETTERS}][^A-Za-z0-9]*$"  # a user's text with no sentence round it
    f"|[{_LETTERS}](?:[-'\"\u200c\u200d 0-9]*[{_LETTERS}])*"  # words in a row
)


def use_language(code: str) -> None:
    global _code, _catalog
    _code, _catalog = code, gettext.NullTranslations()
    if code != "en":
        with ansage_resources.path("locale", f"{code}.mo").open("rb") as compiled:
            _catalog = gettext.GNUTranslations(compiled)


def language() -> str:
    return _code


def _(message: str) -> str:
    return _catalog.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalog.pgettext(context, message)


def system_error(error: OSError) -> str:
    """Python has the system's reasons in English only."""
    usual = {
        errno.ENOENT: _("No such file or directory"),
        errno.EACCES: _("Permission denied"),
        errno.EPERM: _("Operation not permitted"),
        errno.EISDIR: _("Is a directory"),
        errno.ENOTDIR: _("Not a directory"),
        errno.ENOSPC: _("No space left on device"),
        errno.EROFS: _("Read-only file system"),
        errno.ENAMETOOLONG: _("File name too long"),
        errno.EIO: _("Input/output error"),
    }
    return usual.get(error.errno or 0) or error.strerror or str(error)


class Keyword:
    def __init__(self, english: str, *german: str) -> None:
        self.english, self.german = english, german
        self.forms = {folded(form) for form in (english, *german)}

    def matches(self, word: str) -> bool:
        return folded(word) in self.forms

    @property
    def spoken_forms(self) -> tuple[str, ...]:
        return (language() == "de" and self.german) or (self.english,)

    @property
    def spoken(self) -> str:
        """In the interface language, for suggestions and messages."""
        return self.spoken_forms[0]

    def __str__(self) -> str:
        return self.english


def folded(word: str) -> str:
    return word.casefold().translate(_WITHOUT_UMLAUTS)


def left_to_right(text: str) -> str:
    """For display only. An isolated run can neither turn the sentence nor draw in its numbers."""
    if not _HAS_DIRECTION.search(text):
        return text
    isolated = rf"{_FIRST_STRONG_ISOLATE}\g<0>{_POP_ISOLATE}"
    return re.sub(_RUN, isolated, re.sub(f"[{_DIRECTION_CONTROLS}]", "", text))
