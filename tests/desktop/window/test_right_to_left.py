import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment, QTextLayout, QTextOption

from ansage.exporting.export import FileType
from ansage.language import left_to_right
from ansage_desktop.controls import brush
from tests.support.exports import render

AVI, ORC, ALI = "אבי", "אורק", "علي"
FIGHT = [
    f"fight {ALI} 2",
    f"add {AVI} 30 hp 20",
    f"add {ORC} 1 hp 14 x2",
    "roll",
    f"{ORC}: attack {AVI}",
    f'{AVI}: attack "{ORC} 2"',
    f"{AVI}: hit 5",
]
HIT = f"{AVI} hits {ORC} 2 for 5 (14 → 9)"


def seen(text):
    """The characters from left to right, as Qt places them when it picks the direction itself."""
    layout, option = QTextLayout(text), QTextOption()
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    shown = (at for at, character in enumerate(text) if character not in "\u2068\u2069")
    left = {at: line.glyphRuns(at, 1)[0].positions()[0].x() for at in shown}
    return "".join(text[at] for at in sorted(left, key=left.get)).replace("\xa0", " ")


def with_names_turned(text):
    for name in (AVI, ORC, ALI):
        text = text.replace(name, name[::-1])
    return text


@pytest.mark.parametrize(
    "sentence", [HIT, f"{ORC} 1–3, {AVI} and {ALI} act.", f"Ann hits {AVI}. {ORC}: 5 → 3"]
)
def test_a_sentence_keeps_its_direction_and_its_numbers(qapp, sentence):
    assert seen(sentence) != with_names_turned(sentence)
    assert seen(left_to_right(sentence)) == with_names_turned(sentence)


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("Ann shouts “{}” at 5.", f"{AVI}, {ORC}!"),
        ("Ann ruft „{}“ bei 5.", f"{AVI}, {ORC}!"),
        ("{} rolls 5.", f"{AVI} 2 {ORC}"),
        ("{}", f"{AVI}, {ORC}!"),
    ],
)
def test_a_users_text_of_several_words_runs_from_the_right(qapp, sentence, text):
    assert seen(left_to_right(sentence.format(text))) == sentence.format(text[::-1])


def test_a_pasted_direction_control_turns_nothing(qapp):
    assert seen(left_to_right("Ann\u202e hits for 12.")) == "Ann hits for 12."


def test_the_window_shows_it_so_everywhere(sit_down, monkeypatch):
    painted, place = [], brush.place
    monkeypatch.setattr(brush, "place", lambda *to: painted.append(to[2].text()) or place(*to))
    gm = sit_down(FIGHT)
    assert {with_names_turned(f"{HIT}."), with_names_turned(f"Attacks {ORC} 2")} <= {
        seen(text) for text in painted
    }
    tip = QTextDocumentFragment.fromHtml(gm.window.header.undo.toolTip()).toPlainText()
    assert seen(tip) == with_names_turned(f"Undo: {HIT}")
    assert seen(gm.window.windowTitle()).startswith(with_names_turned(f"{ALI} 2"))
    gm.press("Ctrl+R")
    assert with_names_turned(f"{HIT}.") in [seen(line) for line in gm.reads().split("\n") if line]


def test_the_web_page_isolates_names_and_the_other_exports_are_left_alone(sit_down):
    history = sit_down(FIGHT).campaign.history
    assert f"\u2068{AVI}\u2069 hits \u2068{ORC}\u2069 2" in render(
        history, FileType.HTML, players=False
    )
    assert f"{AVI} hits {ORC} 2" in render(history, FileType.MARKDOWN, players=False)
    assert "\u2068" not in render(history, FileType.FIGHT, players=False)
