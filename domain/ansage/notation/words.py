"""A line as a row of words, taken one by one from the front."""

import re

from msgspec import Struct

from ansage.errors import AnsageError
from ansage.language import _
from ansage.notation.keywords import keyword

QUOTES = '"„“”'
_STRAIGHT = r'"((?:[^"]|"")*)"(?!")'
_CURLY = r'[„“”]([^“”"]*)[“”"]'
_BARE = r'([,:=]|[^\s,:="„“”][^\s,:]*)'
_WORD = re.compile(rf"\s*+(?:{_STRAIGHT}|{_CURLY}|{_BARE})")
_NUMBER = re.compile(r"[-+−]?[0-9]{1,12}")


class Unreadable(AnsageError):
    """A line that is not in the notation."""


class Word(Struct, frozen=True):
    text: str
    is_quoted: bool
    end: int

    @property
    def keyword(self) -> str | None:
        return None if self.is_quoted else keyword(self.text)

    @property
    def is_number(self) -> bool:
        return not self.is_quoted and bool(_NUMBER.fullmatch(self.text))

    def is_sign(self, signs: str) -> bool:
        return not self.is_quoted and self.text in signs


class Words:
    """Reads on demand, because the rest of a shout or a note may hold any quotation marks."""

    def __init__(self, line: str) -> None:
        self._line = line
        self._at = 0

    def ahead(self, most: int) -> list[Word]:
        """The next words, as far as they can be read."""
        words: list[Word] = []
        at = self._at
        while len(words) < most and (found := _WORD.match(self._line, at)):
            straight, curly, bare = found.groups()
            text = straight.replace('""', '"') if straight is not None else curly or bare or ""
            words.append(Word(text, bare is None, at := found.end()))
        return words

    def peek(self) -> Word | None:
        if words := self.ahead(1):
            return words[0]
        if rest := self._line[self._at :].strip():
            raise Unreadable(_("A quotation mark is not closed: {text}").format(text=brief(rest)))
        return None

    def pass_over(self, word: Word) -> None:
        self._at = word.end

    def take(self, what: str) -> Word:
        word = self.peek()
        if word is None or word.is_sign(",:="):
            raise Unreadable(_("Missing here: {what}.").format(what=what))
        self.pass_over(word)
        return word

    def accept(self, *keywords: str) -> str | None:
        word = self.peek()
        if word is None or word.keyword not in keywords:
            return None
        self.pass_over(word)
        return word.keyword

    def accept_sign(self, sign: str) -> bool:
        word = self.peek()
        if word and word.is_sign(sign):
            self.pass_over(word)
            return True
        return False

    def number(self, what: str) -> int:
        word = self.take(what)
        if not word.is_number:
            message = _("“{word}” is not a whole number. Expected: {what}.")
            raise Unreadable(message.format(word=brief(word.text), what=what))
        return int(word.text.replace("−", "-"))

    def rest(self) -> str:
        """The text after a verb. A colon on the verb, as in "note: …", is not part of it."""
        rest, self._at = self._line[self._at :], len(self._line)
        return rest.removeprefix(":").strip()

    def finish(self) -> None:
        if word := self.peek():
            message = _("“{word}” does not belong here. Text with spaces goes in quotation marks.")
            raise Unreadable(message.format(word=brief(word.text)))


def brief(text: str) -> str:
    """Somebody's input, short and printable enough to quote in a message."""
    shown = "".join(each if each.isprintable() else "�" for each in text[:60])
    return shown if len(text) <= 60 else f"{shown}…"


def quoted(text: str) -> str:
    """Text as one word that reads back as itself."""
    if re.fullmatch(r'[^\s,:="„“”!#?][^\s,:]*', text) and not keyword(text):
        return text
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))
