"""A word of the notation. Its German forms are read in either interface language."""

from ansage.language import language

_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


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
