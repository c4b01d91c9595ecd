"""A line as a row of words, taken one by one from the front."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import takewhile
from typing import TypeVar

from msgspec import Struct

from ansage.errors import AnsageError, printable
from ansage.language import Keyword, _
from ansage.rules.dice import Amount, read_amount

QUOTES = '"„“”'
_STRAIGHT = r'"((?:[^"]|"")*)"(?!")'
_CURLY = r'[„“”]([^“”"]*)[“”"]'
_TERM = "(?:[0-9]*[dwDW])?[0-9]+"
_SPACED_SUM = rf"{_TERM}(?:\s+[-+−–]\s+{_TERM})+(?![^\s,;])"
_WORD = {
    ends: re.compile(
        rf'\s*+(?:{_STRAIGHT}|{_CURLY}|([{ends}=])|({_SPACED_SUM}|[^\s{ends}="„“”][^\s{ends}]*))'
    )
    for ends in (",:", ",:;")
}
_OVERRULING = re.compile(r"\s*!")
_NUMBER = re.compile(r"[-+−]?[0-9]{1,12}")

T = TypeVar("T")


class Unreadable(AnsageError):
    """A line that is not in the notation."""


class Word(Struct, frozen=True):
    text: str
    is_quoted: bool
    end: int
    is_punctuation: bool = False

    @property
    def is_number(self) -> bool:
        return not self.is_quoted and bool(_NUMBER.fullmatch(self.text))

    def is_sign(self, signs: str) -> bool:
        is_open_target = self.text == "?" and not self.is_quoted
        return (self.is_punctuation or is_open_target) and self.text in signs

    def among(self, keywords: Iterable[Keyword]) -> Keyword | None:
        fitting = (keyword for keyword in keywords if keyword.matches(self.text))
        return None if self.is_quoted else next(fitting, None)


class Words:
    """Reads on demand, because the rest of a shout or a note may hold any quotation marks."""

    def __init__(
        self, line: str, *, splits_effects: bool = True, names_loosely: bool = False
    ) -> None:
        self._line, self.splits_effects, self.names_loosely = line, splits_effects, names_loosely
        self._word = _WORD[",:;" if splits_effects else ",:"]
        self._at = 0
        self.overrules = False
        self.expected: list[str] = []
        """What was looked for at the end of the line. Completion offers these."""

    def ahead(self, most: int) -> list[Word]:
        """The next words, as far as they can be read."""
        words: list[Word] = []
        at = self._at
        while len(words) < most and (found := self._word.match(self._line, at)):
            straight, curly, sign, bare = found.groups()
            text = straight.replace('""', '"') if straight else curly or sign or bare or ""
            words.append(Word(text, not (sign or bare), at := found.end(), bool(sign)))
        return words

    def in_this_effect(self, most: int) -> list[Word]:
        return list(takewhile(lambda word: not word.is_sign(";"), self.ahead(most)))

    def peek(self, expecting: Iterable[str] = ()) -> Word | None:
        if words := self.ahead(1):
            return words[0]
        if rest := self._line[self._at :].strip():
            raise Unreadable(_("A quotation mark is not closed: {text}").format(text=brief(rest)))
        self.expected += expecting
        return None

    def first_readable(self, *readings: Callable[[], T]) -> T:
        """Tries each from the same place. If none works, the first one's complaint stands."""
        start, complaints = self._at, []
        for reading in readings:
            try:
                return reading()
            except Unreadable as complaint:
                self._at = start
                complaints.append(complaint)
        raise complaints[0]

    def pass_over(self, word: Word) -> None:
        self._at = word.end

    def take(self, what: str, expecting: Iterable[str] = ()) -> Word:
        word = self.peek(expecting)
        if word is None or word.is_punctuation:
            raise Unreadable(_("Missing here: {what}.").format(what=what))
        self.pass_over(word)
        return word

    def accept(self, *keywords: Keyword, given: Collection[Keyword] = ()) -> Keyword | None:
        """Takes the next word if it is one of these. One that was `given` already is refused."""
        word = self.peek(keyword.spoken for keyword in keywords if keyword not in given)
        keyword = word.among(keywords) if word else None
        if word and keyword:
            if keyword in given:
                raise self.repeated(keyword.spoken)
            self.pass_over(word)
        return keyword

    @staticmethod
    def repeated(word: str) -> Unreadable:
        return Unreadable(_("“{word}” repeats or contradicts an earlier word.").format(word=word))

    def accept_sign(self, sign: str) -> bool:
        word = self.peek()
        if word and word.is_sign(sign):
            self.pass_over(word)
            return True
        return False

    def accept_fraction(self) -> tuple[int, int] | None:
        """What is left and the maximum, as in 9/30."""
        word = self.peek()
        if not (word and (found := re.fullmatch(r"(-?[0-9]{1,12})/([0-9]{1,12})", word.text))):
            return None
        self.pass_over(word)
        return int(found[1]), int(found[2])

    def accept_overruling(self) -> None:
        if found := _OVERRULING.match(self._line, self._at):
            self._at, self.overrules = found.end(), True

    def number(self, what: str) -> int:
        word = self.take(what)
        if not word.is_number:
            message = _("“{word}” is not a whole number. Expected: {what}.")
            raise Unreadable(message.format(word=brief(word.text), what=what))
        return int(word.text.replace("−", "-"))

    def amount(self, what: str) -> Amount:
        word = self.take(what)
        return amount_or_dice(f'"{word.text}"' if word.is_quoted else word.text, what)

    def several(self, read: Callable[[], T]) -> tuple[T, ...]:
        """With commas between them."""
        found = [read()]
        while self.accept_sign(","):
            found.append(read())
        return tuple(found)

    def rest(self) -> str:
        """The text after a verb. A colon on the verb, as in "note: …", is not part of it."""
        rest, self._at = self._line[self._at :], len(self._line)
        return rest.removeprefix(":").strip()

    def finish(self) -> None:
        if word := self.peek():
            message = _(
                "“{word}” does not belong here. Names take commas between them, and text with "
                "spaces goes in quotation marks."
            )
            raise Unreadable(message.format(word=brief(word.text)))


def brief(text: str) -> str:
    """Somebody's input, short and printable enough to quote in a message."""
    return printable(text if len(text) <= 60 else f"{text[:60]}…")


def quoted(text: str) -> str:
    """Text as one word that reads back as itself."""
    return text if re.fullmatch(r'[^\s,:;="„“”!#?][^\s,:;]*', text) else in_quotes(text)


def in_a_row(words: Iterable[object]) -> str:
    """Writers give None or nothing for what a line leaves out."""
    return " ".join(str(word) for word in words if word not in (None, ""))


def in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def amount(typed: str, what: str) -> int:
    """The rules refuse a result below 0."""
    if not isinstance(found := read_amount(typed), int):
        message = _("“{word}” is not a whole number or a sum such as 9-3. Expected: {what}.")
        raise Unreadable(message.format(word=brief(typed), what=what))
    return found


def amount_or_dice(typed: str, what: str) -> Amount:
    if (found := read_amount(typed)) is None:
        message = _("“{word}” is not a number, a sum such as 9-3, or dice. Expected: {what}.")
        raise Unreadable(message.format(word=brief(typed), what=what))
    return found
