"""The fight in the GM's window: lays the features' parts out and has each display the board."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from ansage.language import _
from ansage.rules.state import ids
from ansage.rules.values import Id, Ids
from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.board.view import BoardPanel
from ansage_desktop.campaign.fight_bar import FightBar
from ansage_desktop.context import Context
from ansage_desktop.controls.carry_over import carry_over
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.forms.dock import Dock
from ansage_desktop.forms.entry_dialog import EntryDialog
from ansage_desktop.forms.targets_field import point_at_group
from ansage_desktop.log import Log
from ansage_desktop.main_window.header import Header
from ansage_desktop.play.actions import due_dialog, fight_menu, undo_menu
from ansage_desktop.play.combatant_menu import show_combatant_menu
from ansage_desktop.play.interruptions import InterruptionNotice
from ansage_desktop.play.quick_line import QuickLine
from ansage_desktop.review.actions import review_menu
from ansage_desktop.review.correct import LiveCorrectDialog
from ansage_desktop.review.moment import MomentDialog
from ansage_desktop.review.page_stack import ReviewPages
from ansage_desktop.review.round_bar import RoundBar
from ansage_desktop.review.variation.banner import VariationBanner
from ansage_desktop.review.variation.dialogs import VariationEndedDialog
from ansage_desktop.timeline.view import Timeline

_LOW = 640


class FightScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        look, controller, gap = context.look, context.controller, context.look.px(8)
        self._context, self._controller = context, controller
        self.header, self.round_bar = Header(context), RoundBar(context)
        pictures = look.within(self.screen().size())
        self.timeline, self._panel = Timeline(pictures), BoardPanel(context, pictures)
        self.board, self.pages = self._panel.view, ReviewPages(look, controller, self._panel)
        self.quick_line, self.log = QuickLine(context), Log(look, controller)
        self.dock, self.banner = Dock(context, self._due_dialog), VariationBanner(context)
        self.notice = InterruptionNotice(context, self.dock)
        self.fight_bar = FightBar(context)
        self.splitter = QSplitter()
        self.splitter.setHandleWidth(gap)
        self.splitter.setChildrenCollapsible(False)
        left = column((self.pages, 1), self.notice, self.quick_line, self.pages.tabs, spacing=gap)
        left.insertWidget(1, self.fight_bar)
        self._left = left
        self.pages.tabs.setMinimumWidth(1)
        self.splitter.addWidget(with_layout(left))
        self.splitter.addWidget(with_layout(column(self.dock, (self.log, 1), spacing=gap)))
        self.splitter.setStretchFactor(0, 4)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([look.px(924), look.px(410)])
        top = column(self.banner, self.header, spacing=2)
        parts = (top, self.timeline, (self.splitter, 1), self.round_bar)
        self._whole = column(*parts, spacing=gap - 2)
        with_layout(self._whole, self, (look.px(12), 2))
        for source in (self.timeline, self.board):
            source.picked.connect(partial(self._pick, is_token=source is self.timeline))
            source.menu_wanted.connect(partial(show_combatant_menu, context))
        self.timeline.delay_wanted.connect(controller.enter_or_report)
        controller.selection_changed.connect(self._display_combatants)

    def menus(self) -> list[Menu]:
        """Those of playing and reviewing, and the actions that move between their parts."""
        context, has_fight = self._context, self._context.has_fight
        type_a_line = self.quick_line.field.setFocus
        entries: Entries = [
            None,
            Action(
                "overrule", _("Overrule the refusal"), self._overrule, "F8 Ctrl+Return", has_fight
            ),
            Action("back", _("Cancel, or back to the fight"), self._back, "Esc"),
            None,
            Action(
                "quick-line", _("Go to the quick line"), type_a_line, "/ Ctrl+L", context.can_write
            ),
            Action("board", _("Go to the board"), self.pages.focus, "F6", has_fight),
            Action(
                "groups", _("Open or close the groups"), self.board.toggle_all, "Ctrl+G", has_fight
            ),
        ]
        return [
            undo_menu(context),
            Menu(_("&Edit"), entries),
            fight_menu(context, self.dock),
            review_menu(context, self.dock, self.log, self.pages, self.round_bar),
        ]

    def display(self) -> None:
        is_replay, focused = self._controller.moment, self.window().focusWidget() or self
        holders = (self.log, self.pages, self.round_bar) if is_replay else (self.quick_line,)
        keeps_focus = any(holder.isAncestorOf(focused) for holder in holders)
        self._display_parts()
        if not keeps_focus:
            self.dock.focus()

    def replace(self, old: "FightScreen") -> None:
        """Shows what the old screen shows, with all that is half typed, and takes its focus."""
        if (focused := self.window().focusWidget()) and not focused.hasFocus():
            # Shown in an inactive window, a QDialog would select all of that field's text.
            focused.clearFocus()
        self._display_parts()
        self.dock.open_like(old.dock)
        self.notice.setVisible(bool(self.notice.text and old.notice.text))
        if old.log.is_filtering:
            self.log.find_text()
        carry_over(old, self, focused)
        if not self.isAncestorOf(self.window().focusWidget() or old):
            self.dock.focus()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """In a low window the timeline makes way, so that dialog and log have the whole height."""
        is_low = self.height() < self._context.look.px(_LOW)
        homes = (self._left, self._whole) if is_low else (self._whole, self._left)
        if homes[0].indexOf(self.timeline) < 0:
            homes[1].removeWidget(self.timeline)
            homes[0].insertWidget(0 if is_low else 1, self.timeline)
            # Such a window is narrow as well, so the review's tabs get its whole width.
            homes[0].removeWidget(self.pages.tabs)
            homes[1].insertWidget(2 if is_low else -1, self.pages.tabs)

    def _due_dialog(self) -> type[EntryDialog]:
        controller = self._controller
        if controller.moment:
            return MomentDialog
        if controller.campaign.variation and controller.can_write and not controller.can_play:
            return VariationEndedDialog
        return due_dialog(controller)

    def _display_parts(self) -> None:
        self.banner.display()
        self.header.display()
        self.fight_bar.display()
        self._display_combatants()
        for part in (self.dock, self.log, self.round_bar, self.pages, self.quick_line, self.notice):
            part.display()

    def _display_combatants(self) -> None:
        controller = self._controller
        board, selection, is_replay = controller.board, controller.selection, controller.moment
        self.timeline.display(board, selection, live=controller.can_play, replay=bool(is_replay))
        self._panel.display(board, selection)

    def _back(self) -> None:
        """Esc: one layer at a time, and in the end to the dialog that is due."""
        controller = self._controller
        if not controller.has_fight:
            return
        if self.quick_line.field.hasFocus():
            self.quick_line.clear()
        elif self.dock.is_opened_by_hand and not isinstance(self.dock.dialog, LiveCorrectDialog):
            self.dock.close_opened()
        elif controller.moment or self.log.is_filtering:
            self.log.show_all()
            controller.return_to_fight()
        else:
            self.notice.hide()
            controller.select(None)
        self.dock.focus()

    def _overrule(self) -> None:
        if self.quick_line.overrule_button.isVisible():
            self.quick_line.overrule()
        elif self.dock.dialog:
            self.dock.dialog.overrule()

    def _pick(self, combatant: Id | None, *, is_token: bool) -> None:
        # A second click on a row takes the selection away, and still points at that combatant.
        pointed_at, dialog = combatant or self._controller.selection, self.dock.dialog
        self._controller.select(combatant)
        is_entering = self._controller.can_play or self.dock.is_opened_by_hand
        if pointed_at and dialog and is_entering and not self.board.hasFocus():
            group = self._sharing(pointed_at, is_token=is_token)
            if not point_at_group(dialog, group):
                dialog.point_at(pointed_at)

    def _sharing(self, combatant: Id, *, is_token: bool) -> Ids:
        """Those who are up, of all whom its token or row stands for."""
        rows = self.board.rows
        slots = (token.slot.members for token in self.timeline.tokens.values())
        on_token = next((each for each in slots if combatant in ids(each)), ())
        members = on_token if is_token else rows.members(rows.numbers[combatant])
        return ids(each for each in members if each.is_up)
