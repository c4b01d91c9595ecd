"""A refusal as a sentence that names the rule and the way out."""

from ansage.errors import AnsageError, printable
from ansage.language import _
from ansage.rules.house_rules import BadHouseRule, NotANumber, UnknownHouseRule
from ansage.rules.initiative import DieCannotShow
from ansage.rules.values import Refusal
from ansage.wording import terms
from ansage.wording.house_rules import spoken


def explain(error: AnsageError) -> str:
    """The sentence for anything that Ansage turned down."""
    if not isinstance(error, Refusal):
        return printable(str(error))
    facts = {name: _spelled(value, error) for name, value in vars(error).items()}
    return printable(_(error.sentence).format(**facts))


def _spelled(fact: object, error: Refusal) -> object:
    if isinstance(fact, tuple):
        return terms.listed(str(_spelled(each, error)) for each in fact)
    if isinstance(error, DieCannotShow):
        return terms.die(str(fact))
    is_typed = isinstance(error, UnknownHouseRule | BadHouseRule | NotANumber)
    return spoken(str(fact)) if is_typed else fact
