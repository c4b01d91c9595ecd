"""Two fights that differ only in secrets give the players the same bytes in every output."""

import pytest

from ansage.exporting.as_text import log_text
from tests.support.handouts import outputs
from tests.support.twins import Twins


@pytest.mark.parametrize("seed", range(8))
def test_players_cannot_tell_twins_apart(seed):
    twins = Twins(seed)
    for entries in (12, 30, 30):
        twins.play(entries)
        plain, secretive = outputs(twins.plain), outputs(twins.secretive)
        for form in plain:
            assert secretive[form] == plain[form], form
    assert list(log_text(twins.secretive.history)) != list(log_text(twins.plain.history))
