"""What is on screen, a fight's three tabs, Undo and Redo, and the fight's start or end."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from ansage.language import _
from ansage.wording import terms
from ansage_desktop.action import ActionMenu
from ansage_desktop.context import Context
from ansage_desktop.controller import TABS
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, restyle, tooltip
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.main_window.undo import Undoing


class Header(QWidget):
    def __init__(self, context: Context, undoing: Undoing) -> None:
        super().__init__()
        look, px, colours = context.look, context.look.px, context.look.colours
        self._context, self._controller, self._undoing = context, context.controller, undoing
        self.heading = ElidedLabel("", look.large, colours.text)
        self.mark = Label("", look.small_strong)
        self.mark.setObjectName("mark")
        self.mark.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title = ElidedLabel("", look.body, colours.muted)
        self.tabs = {page: context.button(page.label, page.action_id, "tab") for page in TABS}
        self.undo = _UndoButton(context)
        self.undo_more = self._icon_button("chevron", _("More to undo"), "undo-more")
        self.undo_more.clicked.connect(self._offer_more)
        self.redo = self._icon_button("redo", _("Redo"), "")
        self.redo.clicked.connect(lambda: context.actions.trigger("redo"))
        self.redo.why_not = lambda: context.actions.by_id["redo"].when.why_not()
        self.end = context.button(_("End the fight"), "end")
        self.export = context.button(_("Export…"), "export")
        left = row((self.heading, 100), self.mark, (self.title, 1), spacing=px(12))
        undo = with_layout(row((self.undo, 1), self.undo_more, spacing=0))
        undo.setMaximumWidth(px(330))
        right = row(None, (undo, 100), self.redo, self.end, self.export, spacing=px(6))
        # Whatever they hold, both sides keep their share, and so the tabs their place.
        sides = [with_layout(left), with_layout(right)]
        for side in sides:
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            side.setFixedHeight(px(38))
        self._tabs = with_layout(row(*self.tabs.values(), spacing=px(2)))
        with_layout(row((sides[0], 4), self._tabs, (sides[1], 5), spacing=px(16)), self)

    def display(self) -> None:
        controller, actions = self._controller, self._context.actions
        self._display_titles()
        self._tabs.setVisible(controller.shows_fight)
        for page, tab in self.tabs.items():
            restyle(tab, "open", page is controller.page)
        can_undo = actions.by_id["undo"].is_enabled
        self.undo.display(self._undoing.label(), possible=can_undo)
        self.undo_more.setEnabled(can_undo)
        self.redo.setEnabled(actions.by_id["redo"].is_enabled)
        self.redo.setToolTip(tooltip(self._undoing.redo_label()))
        is_summary = controller.page is TABS[-1] and controller.has_fight
        self.export.setVisible(is_summary)
        self.end.setVisible(controller.shows_fight and not is_summary and not controller.has_ended)
        self.end.setEnabled(actions.by_id["end"].is_enabled)

    def _display_titles(self) -> None:
        controller, history, moment = (
            self._controller,
            self._controller.history,
            self._controller.moment,
        )
        heading, mark, title = terms.title(controller.fight.title), "", ""
        if not controller.shows_fight:
            heading = (controller.overview and controller.overview.title) or ""
            heading = heading if controller.page in TABS else controller.page.label
        elif moment and not history.is_in_play(moment):
            mark = _("Replay: an undone step")
        elif moment:
            text = _("Replay: step {number} of {last}")
            # The last turn of a fight opens a round that is never played.
            heading = _round(min(controller.fight.last_round, history.fight.last_round))
            mark = text.format(number=moment.number, last=history.head.number)
        elif controller.is_prepared:
            mark = _("Prepared")
        elif not controller.has_ended:
            heading, title = _round(controller.fight.last_round), heading
        if controller.shows_fight and (variation := controller.campaign.variation):
            name = _("Variation {number}").format(number=variation)
            mark, title = (mark, name) if moment else (name, title)
        self.heading.set_text(heading)
        self.heading.setMaximumWidth(brush.width_of(heading, self._context.look.large) + 2)
        self.mark.set_text_or_hide(mark)
        restyle(self.mark, "replay", moment is not None)
        restyle(self.mark, "variation", bool(controller.campaign.variation) and not moment)
        self.title.set_text(title)

    def _icon_button(self, icon: str, name: str, role: str) -> Button:
        look, button = self._context.look, Button("", lambda: None, role=role)
        button.setIcon(look.icon(icon))
        button.setIconSize(QSize(look.px(16), look.px(16)))
        button.setAccessibleName(name)
        return button

    def _offer_more(self) -> None:
        actions = self._context.actions
        menu = ActionMenu(actions, self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([actions.qt_actions[each] for each in ("undo", "undo-round")])
        menu.popup(self.undo.mapToGlobal(self.undo.rect().bottomLeft()))


class _UndoButton(Button):
    """Its text changes with every entry, and a button's own would lay the window out anew."""

    def __init__(self, context: Context) -> None:
        super().__init__("", lambda: context.actions.trigger("undo"), role="undo")
        self.why_not = lambda: context.actions.by_id["undo"].when.why_not()
        self._look = look = context.look
        self.line = ElidedLabel("", look.body, look.colours.text)
        self.line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        with_layout(row((self.line, 1)), self, (look.px(10), 0))

    def display(self, text: str, *, possible: bool) -> None:
        colours = self._look.colours
        self.line.set_text(f"↶ {text}", colours.text if possible else colours.faint)
        self.setEnabled(possible)
        self.setAccessibleName(text)
        self.setToolTip(tooltip(text))


def _round(number: int) -> str:
    return _("Round {number}").format(number=number)
