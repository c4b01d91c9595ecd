import shutil

import pytest

from tests.support.files import made


@pytest.fixture(scope="session")
def _two_fights(tmp_path_factory):
    return made(tmp_path_factory.mktemp("made") / "two.ansage")


@pytest.fixture
def path(_two_fights, tmp_path):
    """A closed campaign of `TWO_FIGHTS`, alone in its folder."""
    return shutil.copy(_two_fights, tmp_path / "camp.ansage")
