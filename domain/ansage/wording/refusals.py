"""A refusal as a sentence that names the rule and the way out."""

from ansage.errors import AnsageError, printable
from ansage.language import _
from ansage.rules.house_rules import BadHouseRule, UnknownHouseRule
from ansage.rules.initiative import DieCannotShow
from ansage.rules.values import Refusal
from ansage.wording import terms
from ansage.wording.house_rules import spoken


def explain(error: AnsageError) -> str:
    """The sentence for anything that Ansage turned down."""
    if not isinstance(error, Refusal):
        return printable(str(error))
    facts = {name: _spelled(value) for name, value in vars(error).items()}
    if isinstance(error, DieCannotShow):
        facts["die"] = terms.die(error.die)
    elif isinstance(error, UnknownHouseRule | BadHouseRule):
        facts = {name: _as_typed(value) for name, value in vars(error).items()}
    return printable(_(error.fitting_sentence()).format(**facts))


def _spelled(value: object) -> object:
    return terms.listed(value) if isinstance(value, tuple) else value


def _as_typed(words: object) -> object:
    return _spelled(tuple(map(spoken, words))) if isinstance(words, tuple) else spoken(str(words))
