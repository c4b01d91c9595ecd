"""A cat on the keyboard. pytest-qt fails a test on any exception in the window."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from ansage import Campaign, show
from ansage.importing.script import lines_of

KEYS = (
    *"⏎" * 25,
    *"aaefczuopksdrxmbtnlihygg0123456789:?⇥⇥⇤↑↓␣",
    *["Esc"] * 4,
    *("Left", "Right", "PgUp", "Home", "End", "Backspace", "Del", "F2", "@board", "F8", "@heal"),
    *(
        "Ctrl+Z",
        "Ctrl+Y",
        "@undo-round",
        "Ctrl+R",
        "@rounds",
        "@summary",
        "Ctrl+F",
        "Ctrl+P @players-full",
    ),
)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_pressed_the_screen_shows_what_is_saved(sit_down, seed):
    chance, lines = random.Random(seed), lines_of("evening")
    gm = sit_down(lines[: chance.randrange(20, len(lines) - 20)])
    before = gm.saved
    gm.press(" ".join(chance.choices(KEYS, k=300)))
    if popup := QApplication.activePopupWidget():
        popup.close()
    if gm.campaign.variation:
        # Only the real fight is what a campaign opens with.
        gm.window.controller.open_fight(gm.campaign.number)
    with Campaign(gm.campaign.path, writable=False) as reopened:
        assert before != show(reopened) == gm.saved
