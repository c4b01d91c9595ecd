"""The fight in the GM's window: lays its parts out and has each display the board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.events import Interrupted
from ansage.rules.values import Id, Ids
from ansage.wording import actions
from ansage.wording.events import sentences
from ansage_desktop.action import Action
from ansage_desktop.board.view import BoardView
from ansage_desktop.context import Context
from ansage_desktop.controls.basics import column, with_layout
from ansage_desktop.controls.notice import Notice, Offer
from ansage_desktop.forms.dock import Dock
from ansage_desktop.log.panel import Log
from ansage_desktop.main_window.header import Header
from ansage_desktop.menus import add_to
from ansage_desktop.play.calls import calls_for
from ansage_desktop.play.quick_line import QuickLine
from ansage_desktop.review.correct import ProfileDialog
from ansage_desktop.review.page_stack import ReviewPages
from ansage_desktop.review.round_bar import RoundBar
from ansage_desktop.timeline.view import Timeline

_ABOUT_ONE = ("damage", "heal", "mark", "shout", "delay", "announce-late", "profile", "history")


class FightScreen(QWidget):
    def __init__(self, context: Context, enter: Callable[[Entry], None]) -> None:
        super().__init__()
        look, controller, gap = context.look, context.controller, context.look.px(8)
        self._context, self._controller, self._enter = context, controller, enter
        self.header = Header(context)
        self.timeline = Timeline(look.within(self.screen().size()))
        self.board, self.notice = BoardView(look), Notice(look)
        self.pages = ReviewPages(look, controller, self.board)
        self.quick_line = QuickLine(context)
        self.dock, self.log = Dock(context), Log(look, controller)
        self.round_bar = RoundBar(context)
        self.splitter = QSplitter()
        self.splitter.setHandleWidth(gap)
        self.splitter.setChildrenCollapsible(False)
        left = column((self.pages, 1), self.notice, self.quick_line, self.pages.tabs, spacing=gap)
        self.splitter.addWidget(with_layout(left))
        self.splitter.addWidget(with_layout(column(self.dock, (self.log, 1), spacing=gap)))
        self.splitter.setStretchFactor(0, 4)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([look.px(924), look.px(410)])
        parts = column(
            self.header, self.timeline, (self.splitter, 1), self.round_bar, spacing=gap - 2
        )
        with_layout(parts, self, (look.px(12), 2))
        for source in (self.timeline, self.board):
            source.picked.connect(self._pick)
            source.menu_wanted.connect(self._show_menu)
        self.timeline.delay_wanted.connect(enter)
        controller.selection_changed.connect(self._display_cast)

    @property
    def subject(self) -> Ids:
        """Whom an entry is most likely about: the selected, or those that the dialog is for."""
        selection, dialog = self._controller.selection, self.dock.dialog
        return (
            (selection,) if selection else (dialog and dialog.who) or self._controller.board.current
        )

    def display(self) -> None:
        is_replay = self._controller.moment is not None
        holders = (self.log, self.pages, self.round_bar) if is_replay else (self.quick_line,)
        keeps_focus = any(
            holder.isAncestorOf(self.window().focusWidget() or self) for holder in holders
        )
        self.header.display()
        self._display_cast()
        self.dock.display()
        self.log.display()
        self.round_bar.display()
        self.pages.display()
        self.quick_line.setVisible(not is_replay)
        self.quick_line.display()
        self._announce_losses()
        if not keeps_focus:
            self.dock.focus()

    def back(self) -> None:
        """Esc: one layer at a time, and in the end to the dialog that is due."""
        controller = self._controller
        if not controller.has_fight:
            return
        if self.quick_line.field.hasFocus():
            self.quick_line.clear()
        elif self.dock.is_opened_by_hand and not self.dock.showing(ProfileDialog):
            self.dock.close_opened()
        elif controller.moment or self.log.is_filtering:
            self.log.show_all()
            controller.return_to_fight()
        else:
            self.notice.hide()
            controller.select(None)
        self.dock.focus()

    def overrule(self) -> None:
        if self.quick_line.overrule_button.isVisible():
            self.quick_line.overrule()
        elif self.dock.dialog:
            self.dock.dialog.overrule()

    def review(self, page: int | None = None) -> None:
        controller = self._controller
        if controller.moment is None:
            controller.look_at(controller.history.head)
        if page is not None:
            self.pages.tabs.value = page

    def show_history(self) -> None:
        self.log.show_history(self._controller.selection)

    def focus_board(self) -> None:
        (self.pages.currentWidget() or self.board).setFocus()

    def _display_cast(self) -> None:
        controller = self._controller
        board, selection = controller.board, controller.selection
        self.timeline.display(
            board, selection, live=controller.can_play, replay=controller.moment is not None
        )
        self.board.display(board, selection)

    def _announce_losses(self) -> None:
        """A loss is always shown, and damage to someone who sustains an action asks."""
        controller, history = self._controller, self._controller.history
        step, shaken = history.head, controller.board.shaken
        has_loss = any(isinstance(event, Interrupted) for event in step.events)
        if controller.can_play and shaken:
            combatant = step.fight.combatants[shaken]
            yes = Offer(
                _("Yes"),
                partial(self._context.trigger, "interrupt"),
                self._context.key_of("interrupt"),
            )
            question = _("Did the damage interrupt {name}?").format(name=combatant.name)
            at_stake = actions.holding(step.fight, combatant) or actions.announced(
                step.fight, combatant
            )
            self.notice.show_message(
                f"{question}  ({at_stake})", [yes, Offer(_("No"), self.dock.focus)]
            )
        elif controller.can_play and has_loss:
            told = sentences(step.events, history.before(step))
            self.notice.show_message(
                " ".join(text for event, text in told if isinstance(event, Interrupted))
            )
        else:
            self.notice.hide()

    def _pick(self, combatant: Id | None) -> None:
        self._controller.select(combatant)
        if (
            combatant
            and self.dock.dialog
            and self._controller.can_play
            and not self.board.hasFocus()
        ):
            self.dock.dialog.point_at(combatant)

    def _show_menu(self, combatant: Id, where: QPoint) -> None:
        controller, context = self._controller, self._context
        controller.select(combatant)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in _ABOUT_ONE:
            if context.is_enabled(name):
                menu.addAction(context.action(name))
        menu.addSeparator()
        fight = controller.board.fight
        for command, text in (
            calls_for(fight, fight.combatants[combatant]) if controller.can_play else ()
        ):
            add_to(menu, Action("", text, partial(self._enter, command)))
        menu.popup(where)
