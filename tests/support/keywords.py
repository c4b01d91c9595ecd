"""Every keyword of the notation, gathered from the tables that hold them."""

import gc

from ansage.language import Keyword
from ansage.notation.verbs import VERBS

VERB_WORDS = [verb.keyword.english for verb in VERBS]
KEYWORDS = sorted(
    (each for each in gc.get_objects() if type(each) is Keyword),
    key=lambda keyword: keyword.english,
)


def meanings(word):
    return {keyword.english for keyword in KEYWORDS if keyword.matches(word)}
