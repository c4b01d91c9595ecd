from typing import get_type_hints

import pytest

from ansage.rules.announcing import OutOfReach
from ansage.rules.initiative import DieCannotShow
from ansage.rules.values import Phase, Refusal, Standing
from ansage.wording.refusals import explain
from tests.support.table import CAST, Table, announcing

SAMPLES = {
    int: [7, 7, 7],
    str: ["{<b>}"] * 3,
    Phase: [Phase.INITIATIVE, Phase.ANNOUNCING, Phase.ACTING],
    Standing: list(Standing),
    tuple[str, ...]: [(), ("a",), ("a",) * 500],
}
REFUSALS = Refusal.__subclasses__()


@pytest.mark.parametrize("refusal", REFUSALS)
def test_every_refusal_has_a_sentence(refusal):
    fields = {
        name: kind
        for name, kind in get_type_hints(refusal).items()
        if name not in ("ruling", "sentence")
    }
    for index in range(3):
        sentence = explain(refusal(**{name: SAMPLES[kind][index] for name, kind in fields.items()}))
        assert sentence.endswith(".")
        assert 10 < len(sentence) < 200


def test_a_refusal_names_the_rule_and_the_way_out():
    too_far = announcing().refuses("attack Eydan distance 6", OutOfReach)
    assert explain(too_far) == (
        "6 paces are beyond the reach of 5. Move up to the target, or spend the round closing in."
    )
    total = Table(CAST).refuses("Gordok: roll 21", DieCannotShow)
    assert explain(total) == "A d12 cannot show 21. If that is the total, enter =21."
