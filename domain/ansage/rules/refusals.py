"""How the rules say no. Each refusal stands beside the rule that raises it."""

from typing import ClassVar, dataclass_transform

from ansage.errors import AnsageError
from ansage.rules.values import Ruling


@dataclass_transform(eq_default=False)
class Refusal(AnsageError):
    """A subclass lists its facts as fields. With a `ruling`, the GM can overrule it."""

    sentence: ClassVar[str]
    """Names the rule and the way out. `ansage.explain` translates it and fills the facts in."""
    ruling: ClassVar[Ruling | None] = None

    def __init__(self, *facts: object, **named: object) -> None:
        super().__init__(*facts)
        unnamed = (name for name in type(self).__annotations__ if name not in named)
        vars(self).update(zip(unnamed, facts, strict=True), **named)

    def fitting_sentence(self) -> str:
        """Overridden where the facts choose among several."""
        return self.sentence
