"""What every feature is given in place of the window."""

from functools import partial

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QFrame, QWidget

from ansage.language import _
from ansage_desktop.action import Actions, Guard
from ansage_desktop.controller import Controller, Page
from ansage_desktop.controls.basics import Button
from ansage_desktop.controls.notice import HintBubble, Notice
from ansage_desktop.controls.single_acts import SingleActs
from ansage_desktop.theme import Look


class Context:
    def __init__(self, controller: Controller, content: QWidget, look: Look) -> None:
        self.controller, self.content = controller, content
        """All that the window holds. Given the focus, it hands that on to the page."""
        self.bubble = HintBubble(content)
        self.actions = Actions(content.window(), self.bubble.say)
        controller.changed.connect(self.bubble.hide)
        controller.changed.connect(SingleActs(content).spend)
        self.restyle(look)

    def restyle(self, look: Look) -> None:
        """Makes anew what depends on theme, text size or language."""
        controller = self.controller
        self.look = look
        self.alert = Notice(look)
        """The bar at the top, for what concerns the file or the program."""
        self.writable = Guard().also(
            lambda: controller.campaign.writable, _("The campaign is read-only.")
        )
        self.is_live = self.writable.also(
            lambda: not controller.moment, _("Go back to the live fight first.")
        )
        self.has_fight = Guard().also(lambda: controller.has_fight, _("No fight has begun."))
        self.has_steps = self.has_fight.also(
            lambda: controller.moment or not controller.is_prepared, _("Start the fight first.")
        )
        self.shows_play = self.has_steps.also(
            lambda: controller.page is Page.PLAY, _("Go to the tab “Play” first.")
        )
        self.shows_fight = self.has_fight.also(
            lambda: controller.shows_fight, _("Open a fight first.")
        )
        self.can_write = self.shows_play & self.is_live
        self.can_play = self.can_write.also(lambda: controller.can_play, _("The fight is over."))

    def button(
        self, text: str, action_id: str, role: str = "", key: str = "", font: QFont | None = None
    ) -> Button:
        button = Button(text, partial(self.actions.trigger, action_id), key, role, font)
        button.why_not = lambda: self.actions.by_id[action_id].when.why_not()
        return button


class Panel(QFrame):
    """A page, a form or another part of the window. It shows the campaign, and holds none of it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.controller, self.look = context, context.controller, context.look

    def display(self) -> None:
        """Shows how things stand. Its owner calls this after every change."""

    def finish_editing(self) -> bool:
        """Saves what is half typed. False if that was refused, and is still there."""
        return True
