import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel


def as_shown(markup):
    return QTextDocumentFragment.fromHtml(markup).toPlainText()


@pytest.mark.parametrize("text", ["<b>Oger</b>", "<script>", "R&D", "a|b", "*x*", "{0}%s[*]"])
def test_names_and_shouts_appear_as_typed(sit_down, text):
    gm = sit_down([f"fight {text}", f'add "{text}" 9', "add Ann 30", "roll", f'mark Ann "{text}"'])
    gm.line(f'"{text}": shout {text}')
    gm.press("Esc")
    assert gm.dialog.title == f"{text} announces"
    assert gm.log[-1].startswith(f"{text} shouts “{text}”")
    assert as_shown(gm.token(text).toolTip()).startswith(text)
    assert text in as_shown(gm.window.header.undo.toolTip())
    assert text in gm.window.header.undo.line.text()
    rows = gm.fight_screen.board.model()
    assert as_shown(rows.data(rows.index(1, 0), Qt.ItemDataRole.ToolTipRole)).startswith(text)
    assert gm.window.windowHandle().title().startswith(text)

    gm.press("@board ↓ ⏎")
    entries = [each.text() for each in QApplication.activePopupWidget().actions()]
    assert f"{text.replace('&', '&&')} ends" in entries
    gm.press("Esc Esc s Esc d Esc Ctrl+R @rounds @export")
    assert f"{text} shouts" in gm.overlay.preview.toPlainText()
    formats = {label.textFormat() for label in gm.window.findChildren(QLabel)}
    assert formats == {Qt.TextFormat.PlainText}
