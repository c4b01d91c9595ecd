"""What the campaign has to say about the open fight: the live one, the party, and the notes."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ansage.campaign import preparing
from ansage.language import _, ngettext
from ansage.rules.hero import Hero
from ansage.wording import terms
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import Label, tooltip
from ansage_desktop.controls.layouts import column, row, with_layout

_LONGEST_NOTES = 400


class FightBar(QFrame):
    """Its lines come and go by themselves. While the live fight is open, it is out of sight."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._controller = context, context.controller
        self._lines: list[tuple[Label, QWidget]] = []
        self.setProperty("card", True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def display(self) -> None:
        texts = (self._notes(), self._offer(), self._live())
        if any(texts) and not self._lines:
            self._build()
        for (label, line), text in zip(self._lines, texts, strict=False):
            is_long = len(text) > _LONGEST_NOTES
            label.set_text(f"{text[:_LONGEST_NOTES]}…" if is_long else text)
            label.setToolTip(tooltip(text) if is_long else "")
            line.setVisible(bool(text))
        self.setVisible(any(texts))

    def _build(self) -> None:
        context, look = self._context, self._context.look
        offers: tuple[list[tuple[str, str, str]], ...] = (
            [],
            [
                (_("Choose…"), "choose-party", "flat"),
                (_("Bring in as they stand"), "call-party", ""),
            ],
            [(_("Back to it"), "live-fight", "")],
        )
        for offered in offers:
            label = Label("", look.body, wrap=True)
            buttons = (
                context.button(text, action, role, context.actions.key_of(action))
                for text, action, role in offered
            )
            self._lines.append((label, with_layout(row((label, 1), *buttons, spacing=look.px(8)))))
        lines = column(*(line for _label, line in self._lines), spacing=look.px(6))
        with_layout(lines, self, (look.px(12), look.px(7)))

    def _notes(self) -> str:
        controller = self._controller
        if controller.moment or not controller.fight.is_prepared:
            return ""
        notes = "  ·  ".join(preparing.notes(controller.history).values())
        return notes and _("Your notes: {notes}").format(notes=notes)

    def _offer(self) -> str:
        controller = self._controller
        due = controller.heroes_due if controller.can_play else []
        changed = [each for each in due if controller.fight.hero(each.id)]
        missing = [each for each in due if each not in changed]
        absent = ngettext("{names} is not here yet.", "{names} are not here yet.", len(missing))
        stale = ngettext(
            "{names} has changed since joining.",
            "{names} have changed since joining.",
            len(changed),
        )
        told = ((absent, missing), (stale, changed))
        return " ".join(text.format(names=_names(heroes)) for text, heroes in told if heroes)

    def _live(self) -> str:
        if (live := self._controller.live_elsewhere) is None:
            return ""
        text = _("“{title}” is still running, in round {number}.")
        return text.format(title=terms.title(live.title), number=live.round)


def _names(heroes: Sequence[Hero]) -> str:
    return terms.series([each.name for each in heroes])
