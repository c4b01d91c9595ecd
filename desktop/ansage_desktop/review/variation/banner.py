"""The band across the window that says that this is not the real fight."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from ansage.language import _
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import ElidedLabel, Label
from ansage_desktop.controls.layouts import row, with_layout


class VariationBanner(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("variation")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def display(self) -> None:
        campaign = self._context.controller.campaign
        if campaign.variation:
            if self.layout() is None:
                self._build()
            text = _("Begun after step {number}. The real fight stays as it was.")
            self._name.set_text(_("Variation {number}").format(number=campaign.variation))
            self._explanation.set_text(text.format(number=campaign.history.shared_steps))
            self._discard.setEnabled(campaign.writable)
        self.setVisible(bool(campaign.variation))

    def _build(self) -> None:
        context, look = self._context, self._context.look
        ink, key_of = look.colours.on_token, context.actions.key_of
        self._name, self._explanation = (
            Label("", look.heading, ink),
            ElidedLabel("", look.body, ink),
        )
        compare = context.button(_("Compare…"), "variations")
        self._discard = context.button(_("Throw away"), "discard-variation")
        leave = context.button(
            _("Keep, and back to the real fight"), "leave-variation", key=key_of("leave-variation")
        )
        words = row(self._name, (self._explanation, 1), spacing=look.px(14))
        parts = row((with_layout(words), 1), compare, self._discard, leave)
        with_layout(parts, self, (look.px(12), look.px(3)))
