"""The interface language. Nothing that is stored depends on it."""

import gettext
import io

import ansage_resources

LANGUAGES = {"en": "English", "de": "Deutsch"}

_code = "en"
_catalog = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _code, _catalog
    _code, _catalog = code, gettext.NullTranslations()
    if code != "en":
        import polib

        compiled = polib.pofile(str(ansage_resources.path("locale", f"{code}.po"))).to_binary()
        _catalog = gettext.GNUTranslations(io.BytesIO(compiled))


def language() -> str:
    return _code


def _(message: str) -> str:
    return _catalog.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalog.pgettext(context, message)
