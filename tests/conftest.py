import os

import pytest

from ansage.language import use_language
from ansage.store import file

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees the user's campaigns, preferences or language, and nor do its subprocesses."""
    home = tmp_path_factory.mktemp("home")
    for variable in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    use_language("en")


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(request, monkeypatch):
    """Only the store's own tests wait until each entry is safe from a power cut."""
    if request.path.parent.name != "store":
        monkeypatch.setattr(file, "PRAGMAS", (*file.PRAGMAS, "synchronous=OFF"))
