"""What the effects would do to each target, a line for those who fare alike."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.wording.effects import Forecast
from ansage_desktop.controls.basics import ElidedLabel, icon_button
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.theme import Look

_MOST_LINES = 4
"""For one effect."""
_BRIEF = 30
"""So many letters leave room for a button beside them."""


class EffectPreview(QWidget):
    """The signals give an effect's place in the list."""

    edit_wanted = Signal(int)
    removal_wanted = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._lines = look, list[_Line]()
        self.is_brief = True
        self._column = column(spacing=0)
        with_layout(self._column, self)

    def display(self, forecasts: Sequence[Sequence[Forecast]], edited: int | None) -> None:
        """All effects but the `edited` one get buttons."""
        shown = [
            (place, line, index == 0 and place != edited)
            for place, lines in enumerate(forecasts)
            for index, line in enumerate(_at_most(lines))
        ]
        while len(self._lines) < len(shown):
            self._lines.append(_Line(self._look, self))
            self._column.addWidget(self._lines[-1])
        has_buttons = any(has_own for _place, _line, has_own in shown)
        for line, (place, forecast, has_own) in zip(self._lines, shown, strict=False):
            line.display(place, forecast, has_buttons=has_own, leaves_room=has_buttons)
        lines = [forecast for _place, forecast, _has_own in shown]
        whole = [(each.whom, each.cause, each.result) for each in lines if each.result]
        widths = [max(map(len, texts)) + 3 for texts in zip(*whole, strict=True)] or [11, 14, 12]
        for index, line in enumerate(self._lines):
            line.share_out(*widths)
            line.setVisible(index < len(shown))
        letters = sum(len(each.whom + each.cause + each.result) for each in lines)
        self.is_brief = len(lines) <= 1 and letters <= _BRIEF


class _Line(QWidget):
    def __init__(self, look: Look, preview: EffectPreview) -> None:
        super().__init__()
        self._colours, self._place = look.colours, 0
        self._whom = ElidedLabel("", look.cell, look.colours.text)
        self._cause = ElidedLabel("", look.cell, look.colours.muted)
        self._result = ElidedLabel("", look.cell, look.colours.text)
        edit, remove = preview.edit_wanted, preview.removal_wanted
        self._buttons = (
            icon_button(look, "edit", _("Change this effect"), lambda: edit.emit(self._place)),
            icon_button(look, "close", _("Remove this effect"), lambda: remove.emit(self._place)),
        )
        for button in self._buttons:
            button.setFixedWidth(look.px(22))
        self._room = with_layout(row(*self._buttons, spacing=0))
        self._room.setFixedWidth(2 * look.px(22))
        self._row = row(self._whom, self._cause, self._result, self._room)
        with_layout(self._row, self)
        self.setMinimumHeight(look.px(22))

    def share_out(self, whom: int, cause: int, result: int) -> None:
        shares = (whom, cause + result, 0) if self._result.isHidden() else (whom, cause, result)
        for index, share in enumerate(shares):
            self._row.setStretch(index, share)

    def display(self, place: int, line: Forecast, *, has_buttons: bool, leaves_room: bool) -> None:
        self._place = place
        self._whom.set_text(line.whom)
        self._cause.set_text(line.cause)
        self._result.set_text(
            line.result, self._colours.enemy if line.is_fall else self._colours.text
        )
        self._whom.setVisible(bool(line.whom))
        self._result.setVisible(bool(line.result))
        self._room.setVisible(leaves_room)
        for button in self._buttons:
            button.setVisible(has_buttons)


def _at_most(lines: Sequence[Forecast]) -> Sequence[Forecast]:
    if len(lines) <= _MOST_LINES:
        return lines
    rest = lines[_MOST_LINES - 1 :]
    more = Forecast("", "… " + ", ".join(each.whom for each in rest), "", is_fall=False)
    return [*lines[: _MOST_LINES - 1], more]
