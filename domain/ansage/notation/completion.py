"""What could come next in a line that is being typed: whatever the reader looked for there."""

import re
from contextlib import suppress

from ansage.errors import AnsageError
from ansage.history.history import History
from ansage.notation import names
from ansage.notation.line import Heroes
from ansage.notation.reader import LONGEST_LINE, read_words
from ansage.notation.words import QUOTES, Words
from ansage.rules.limits import key


def complete(typed: str, history: History, party: Heroes = tuple) -> tuple[str, list[str]]:
    """The line without the word being typed, and the words that may replace that one."""
    if len(typed) > LONGEST_LINE:
        return typed, []
    begun = re.split(r"[\s:,;!]", typed)[-1]
    words = Words(head := typed.removesuffix(begun), names_loosely=True)
    with suppress(AnsageError):
        read_words(words, history, party)
    offered, wanted = dict.fromkeys(words.expected), key(begun.lstrip(QUOTES))
    fitting = [word for word in offered if key(word.strip('"')).startswith(wanted)]
    # A name typed short, as in "gob2", completes as it would be read.
    short = (names.as_word(each.name) for each in names.matches(history.fight, begun, loosely=True))
    return head, fitting or [
        word for name in short for word in (name, f"{name}:") if word in offered
    ]
