import gc
import os
import shutil
import tempfile

import pytest

from ansage.language import use_language
from ansage.store import file

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Or each subprocess would compile all of Ansage anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """As after a real start, the collector need not go through all that is imported."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees the user's campaigns, preferences or language, and nor do its subprocesses."""
    # Not `mktemp`, which goes through all earlier folders for each new one.
    home = tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp())
    for variable in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, home)
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    use_language("en")
    shutil.rmtree(home, ignore_errors=True)


@pytest.fixture(autouse=True, scope="module")
def _no_waiting_for_the_disk(request):
    """Only the tests of durability, and subprocesses, wait until all is safe from a power cut."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.stem not in ("test_traps", "test_power_cut"):
            patch.setattr(file, "PRAGMAS", (*file.PRAGMAS, "synchronous=OFF"))
            patch.setattr(os, "fsync", lambda descriptor: None)
        yield
