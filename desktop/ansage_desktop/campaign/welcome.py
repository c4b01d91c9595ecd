"""What an empty campaign shows: what Ansage is, and what to do next."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage_desktop.action import Action
from ansage_desktop.controls.basics import Button, Label, card, column, row, with_layout
from ansage_desktop.theme import Look


class Welcome(QWidget):
    def __init__(
        self, look: Look, trigger: Callable[[str], None], recent: Sequence[Action]
    ) -> None:
        super().__init__()
        px, muted = look.px, look.colours.muted
        logo = Label()
        logo.setPixmap(look.icon("ansage").pixmap(px(64), px(64)))
        pitch = _(
            "Everyone announces, slowest first. Then everyone acts, fastest first. Each entry is "
            "saved at once, and can be undone."
        )
        texts = [
            logo,
            Label("Ansage", look.font(34, bold=True)),
            Label(pitch, look.font(15), muted, wrap=True),
        ]
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.new_fight = Button(_("Begin a fight"), lambda: trigger("new-fight"), role="primary")
        self.example = Button(_("Look at the example"), lambda: trigger("example"))
        last = [
            Button(_("Back to {campaign}").format(campaign=each.text), each.run)
            for each in recent[:1]
        ]
        buttons = [
            self.new_fight,
            self.example,
            *last,
            Button(_("Open a campaign…"), lambda: trigger("open")),
        ]
        for button in buttons:
            button.setFixedHeight(px(40))
        help_ = Button(_("Keys, notation and rules"), lambda: trigger("help"), "F1", role="flat")
        panel = with_layout(
            column(*texts, Label(), *buttons, help_, spacing=px(10)), card(), (px(40), px(28))
        )
        panel.setFixedWidth(px(480))
        with_layout(column(None, row(None, panel, None), None), self)
        self.setFocusProxy(self.new_fight)
