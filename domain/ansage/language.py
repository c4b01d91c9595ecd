"""The interface language. Nothing that is stored depends on it."""

import errno
import gettext

import ansage_resources

LANGUAGES = {"en": "English", "de": "Deutsch"}

_code = "en"
_catalog = gettext.NullTranslations()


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
