import shutil
from functools import cache
from pathlib import Path
from traceback import walk_stack

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from ansage import Campaign
from ansage.importing.script import lines_of
from ansage.notation.reader import is_blank
from ansage.rules.calls import Start
from ansage.store.store import Store
from ansage_desktop.controller import Controller, Page
from ansage_desktop.files import locations
from ansage_desktop.preferences import Preferences
from tests.support.files import made
from tests.support.gm import GM

_HANDS_ON = pytest.StashKey[bool]()


@pytest.fixture(scope="session")
def _played(tmp_path_factory):
    """Many tests begin with the same lines, which are played only once."""
    return cache(lambda lines: made(tmp_path_factory.mktemp("played") / "c.ansage", lines))


@pytest.fixture
def side_doors(monkeypatch):
    """Whatever any window test does, the desktop writes only through `Controller.enter`."""
    append, found = Store.append, []

    def watched(*arguments):
        stack = [frame for frame, _line in walk_stack(None)]
        ours = [each for each in stack if each.f_globals["__name__"].startswith("ansage_desktop")]
        # The example is a new file, filled before any window has it.
        if ours and ours[0].f_code not in (Controller.enter.__code__, locations.example.__code__):
            found.append(ours[0].f_code.co_name)
        return append(*arguments)

    monkeypatch.setattr(Store, "append", watched)
    yield found
    assert not found


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    """Building a window takes longer than most cases, so the next may get this one's."""
    is_same_test = nextitem and nextitem.function is item.function
    item.stash[_HANDS_ON] = bool(is_same_test and item.get_closest_marker("one_window"))


@pytest.fixture(scope="session")
def windows():
    """Those that are open."""
    return []


@pytest.fixture
def sit_down(request, windows, qtbot, tmp_path, _played, side_doors):
    """Opens the window at 1366×768 on a campaign in which these lines have been played.

    Without lines it opens the file as it is, as after a restart.
    The GM goes on from a finished fight's summary to its board, unless `summary` is asked for,
    and starts a fight that has its combatants, unless it is to stay `prepared`.
    """
    from ansage_desktop.main_window.window import MainWindow

    def opened(lines=(), *, name="campaign", summary=False, prepared=False, **preferred):
        path = tmp_path / f"{name}.ansage"
        if lines:
            shutil.copy(_played(lines if isinstance(lines, str) else "\n".join(lines)), path)
        campaign = Campaign(path, create=True)
        fight = campaign.history.fight
        if fight.is_prepared and fight.combatants and not prepared:
            campaign.enter(Start())
        if windows and request.node.get_closest_marker("one_window"):
            windows[-1].controller.switch_to(campaign)
            windows[-1].pages.current.setFocus()
        else:
            windows.append(MainWindow(campaign, Preferences(**preferred)))
            windows[-1].resize(1366, 768)
            windows[-1].show()
        gm = GM(window := windows[-1])
        gm.wait()
        if window.controller.page is Page.SUMMARY and not summary:
            gm.click(window.header.tabs[Page.PLAY])
        return gm

    yield opened
    if request.node.stash[_HANDS_ON]:
        return
    while windows:
        windows.pop(0).close()
    # Whatever stayed open would keep the keys from the next test's window.
    for window in QApplication.topLevelWidgets():
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def sit_down_at(sit_down):
    """The same, in an example that is played up to and including the first line that starts so."""

    def opened(example, until, **preferred):
        lines = lines_of(example)
        last = next(index for index, line in enumerate(lines) if line.startswith(until))
        return sit_down(lines[: last + 1], **preferred)

    return opened


@pytest.fixture
def sit_down_in_crowd(sit_down):
    """25 combatants with long names. Gordok announces, with three skeletons on him."""
    fight = (Path(__file__).parents[1] / "fixtures" / "crowd.fight").read_text("utf-8")
    played = [line for line in fight.splitlines() if not is_blank(line)]
    return lambda *lines, **preferred: sit_down([*played, *lines], **preferred)


@pytest.fixture
def picks(monkeypatch):
    """Stands in for the system's file dialogs: the GM picks this path."""
    from ansage_desktop.controls import file_dialogs

    def pick(path):
        for name in ("to_open", "to_save"):
            monkeypatch.setattr(file_dialogs, name, lambda *_arguments, **_options: path)
        return path

    return pick
