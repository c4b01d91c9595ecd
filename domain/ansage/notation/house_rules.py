"""The arguments of `rule`."""

from collections.abc import Iterable

from ansage.language import _
from ansage.notation.line import Line
from ansage.notation.words import brief
from ansage.rules.calls import SetHouseRule
from ansage.wording.house_rules import HOUSE_RULES
from ansage.wording.keywords import Keyword


def read_house_rule(line: Line) -> SetHouseRule:
    def word(what: str, keywords: Iterable[Keyword]) -> str:
        keyword = line.words.accept(*keywords)
        return keyword.english if keyword else brief(line.words.take(what).text)

    name = word(_("the house rule"), (rule.keyword for rule in HOUSE_RULES.values()))
    choices = HOUSE_RULES[name].choices if name in HOUSE_RULES else ()
    return SetHouseRule(name, word(_("its value"), choices))
