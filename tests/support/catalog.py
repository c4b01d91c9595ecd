"""Updates and compiles the German catalog: `python -m tests.support.catalog`."""

from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[2]
GERMAN = ROOT / "resources" / "ansage_resources" / "locale" / "de.po"
COMPILED = GERMAN.with_suffix(".mo")

_KEYWORDS = {
    **dict.fromkeys(("_", "N_", "refusal")),
    **dict.fromkeys(("plural", "ngettext"), (1, 2)),
    "pgettext": ((1, "c"), 2),
}
_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_HEADER = {
    "Project-Id-Version": "Ansage",
    "Language": "de",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}

# The command line has argparse look its own words up in Ansage's catalog. These can be printed.
_ARGPARSE = (
    "usage: ",
    "positional arguments",
    "options",
    "show this help message and exit",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "unrecognized arguments: %s",
    "the following arguments are required: %s",
    "not allowed with argument %s",
    "ignored explicit argument %r",
    "expected one argument",
    "invalid %(type)s value: %(value)r",
)

Key = tuple[str, str, str]


def key(entry: polib.POEntry) -> Key:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def messages() -> Iterator[tuple[str, Key]]:
    """Every translatable string in the source, with the file that holds it."""
    yield from (("argparse.py", ("", message, "")) for message in _ARGPARSE)
    for folder in ("domain", "desktop", "resources"):
        found = extract_from_dir(ROOT / folder, _SOURCES, keywords=_KEYWORDS)
        for file, _line, message, _comments, context in found:
            singular, plural = (message, "") if isinstance(message, str) else message
            yield file, (context or "", singular, plural)


def update() -> polib.POFile:
    """Adds what is new, untranslated. What is gone stays as obsolete, to be reused or deleted."""
    entries = {key(entry): entry for entry in polib.pofile(str(GERMAN))}
    used = {message for _file, message in messages()}
    for context, singular, plural in used - entries.keys():
        entries[context, singular, plural] = polib.POEntry(
            msgctxt=context or None,
            msgid=singular,
            msgid_plural=plural,
            msgstr_plural={0: "", 1: ""} if plural else {},
        )
    catalog = polib.POFile(wrapwidth=0)
    catalog.metadata = _HEADER
    for message in sorted(entries, key=lambda message: (message[1].casefold(), message)):
        entries[message].obsolete = message not in used
        catalog.append(entries[message])
    catalog.save(str(GERMAN), newline="\n")
    catalog.save_as_mofile(str(COMPILED))
    return catalog


if __name__ == "__main__":
    updated = update()
    for missing in updated.untranslated_entries():
        print(f"untranslated: {missing.msgid}")
    for obsolete in updated.obsolete_entries():
        print(f"obsolete: {obsolete.msgid}")
