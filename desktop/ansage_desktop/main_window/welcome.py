"""What an empty campaign shows: what Ansage is, and what to do next."""

from PySide6.QtCore import Qt

from ansage.language import _
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls.basics import Label
from ansage_desktop.controls.layouts import card, column, row, with_layout


class Welcome(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        px, muted = look.px, look.colours.muted
        logo = Label()
        logo.setPixmap(look.icon("ansage").pixmap(px(64), px(64)))
        pitch = _(
            "Everyone announces, slowest first. Then everyone acts, fastest first. Each entry is "
            "saved at once, and can be undone."
        )
        name = Label("Ansage", look.font(34, bold=True))
        texts = [logo, name, Label(pitch, look.font(15), muted, wrap=True)]
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.new_fight = context.button(_("Prepare a fight"), "new-fight", role="primary")
        self.example = context.button(_("Look at the example"), "example")
        buttons = [self.new_fight, self.example]
        buttons.append(context.button(_("Open a campaign…"), "open"))
        for button in buttons:
            button.setFixedHeight(px(40))
        help_ = context.button(_("Keys, notation and rules"), "help", "flat", "F1")
        panel = with_layout(
            column(*texts, Label(), *buttons, help_, spacing=px(10)), card(), (px(40), px(28))
        )
        panel.setFixedWidth(px(480))
        with_layout(column(None, row(None, panel, None), None), self)
        self.setFocusProxy(self.new_fight)
