"""How much a fight can hold. All limits lie far above real play."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ansage.rules.values import refusal

COMBATANTS = 1_000
DICE = 100
SIDES = 1_000
NUMBER = 1_000_000
NAME = 100
TITLE = 200
LIST = 20
CUES = 100
TEXT = 2_000


def number(value: int, least: int = 0) -> int:
    if not least <= value <= NUMBER:
        raise NumberOutOfRange(value=value, least=least, most=NUMBER)
    return value


def text(typed: str, longest: int = TEXT) -> str:
    """One spelling for text that looks the same, so that it compares and exports as one line."""
    tidy = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(tidy) > longest:
        raise TextTooLong(length=len(tidy), most=longest)
    for character in tidy:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise ControlCharacter(code=ord(character))
    return tidy


def required_text(typed: str, longest: int = TEXT) -> str:
    if tidy := text(typed, longest):
        return tidy
    raise TextMissing


def name(typed: str) -> str:
    tidy = text(typed, NAME)
    if tidy in ("", "?"):
        raise NameMissing
    return tidy


def names(typed: tuple[str, ...]) -> tuple[str, ...]:
    """A short list, such as languages or free actions, without blanks and repeats."""
    if len(typed) > LIST:
        raise ListTooLong(most=LIST)
    spellings: dict[str, str] = {}
    for each in typed:
        spellings.setdefault(key(each), text(each, NAME))
    return tuple(each for each in spellings.values() if each)


def among(known: Iterable[str], typed: str) -> str:
    """In the spelling that it has there, if it is one of them."""
    return next((each for each in known if key(each) == key(typed)), typed)


@lru_cache(maxsize=4 * COMBATANTS)
def key(spelled: str) -> str:
    """Names are the same whatever their letter case and spaces."""
    return "".join(unicodedata.normalize("NFC", spelled).casefold().split())


NumberOutOfRange = refusal("{value} is out of range: it must be from {least} to {most}.")
TextTooLong = refusal("That text has {length} characters, and {most} are the most here.")
ListTooLong = refusal("That list can hold {most} entries at most.")
ControlCharacter = refusal("The text holds a control character (U+{code:04X}). Remove it.")
NameMissing = refusal("A name is needed.")
TextMissing = refusal("A few words are needed: say what it is.")
