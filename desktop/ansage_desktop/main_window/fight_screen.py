"""The tab Play: timeline, board and quick line, beside the card and the log."""

from functools import partial

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QSplitter

from ansage.language import _
from ansage.rules.state import ids
from ansage.rules.values import Id, Ids
from ansage_desktop.action import Action, Menu
from ansage_desktop.board.reminders import Reminders
from ansage_desktop.board.view import BoardView
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.forms.card import Card
from ansage_desktop.log import Log
from ansage_desktop.play.actions import correct, due_form, play_menus
from ansage_desktop.play.calls import InterruptionNotice, ReserveButton, show_combatant_menu
from ansage_desktop.play.quick_line import QuickLine
from ansage_desktop.timeline.view import Timeline


class FightScreen(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, controller, gap = context.look, context.controller, context.look.px(8)
        pictures = look.for_pictures()
        self.timeline, self.board = Timeline(pictures), BoardView(context, pictures)
        self.reminders = Reminders(context, pictures)
        self.quick_line, self.log = QuickLine(context), Log(context)
        self.card = Card(context, partial(due_form, controller))
        self.reserve = ReserveButton(context)
        self.card.heading.addWidget(self.reserve)
        self.notice = InterruptionNotice(context, self.card)
        self.splitter = QSplitter()
        self.splitter.setHandleWidth(gap)
        self.splitter.setChildrenCollapsible(False)
        left = (self.timeline, (self.board, 1), self.reminders, self.notice, self.quick_line)
        self.splitter.addWidget(with_layout(column(*left, spacing=pictures.px(8))))
        self.splitter.addWidget(with_layout(column(self.card, (self.log, 1), spacing=gap)))
        self.splitter.setStretchFactor(0, 1)
        self.splitter.setSizes([look.px(856), look.px(434)])
        with_layout(column(self.splitter), self)
        for source in (self.timeline, self.board):
            source.picked.connect(partial(self._pick, is_token=source is self.timeline))
            source.menu_wanted.connect(partial(show_combatant_menu, context))
        self.board.mend_wanted.connect(partial(correct, self.card))
        self.timeline.delay_wanted.connect(controller.enter_or_report)
        controller.selection_changed.connect(self._display_combatants)

    def menus(self) -> list[Menu]:
        """Those of playing and mending, and the actions that move between this page's parts."""
        context, is_shown = self.context, self.context.shows_play
        type_a_line = self.quick_line.field.setFocus
        find = Action("find", _("Search the log"), self.log.find_text, "Ctrl+F", is_shown)
        editing = [
            Action("overrule", _("Overrule the refusal"), self._overrule, "F8", is_shown),
            Action("history", _("History of one combatant"), self._history, "", is_shown),
            Action("quick-line", _("Go to the quick line"), type_a_line, "/", context.can_write),
        ]
        groups = Action(
            "groups", _("Open or close the groups"), self.board.toggle_all, "", is_shown
        )
        board = Action("board", _("Go to the combatants"), self.board.setFocus, "", is_shown)
        return [
            *play_menus(context, self.card),
            Menu(_("&Edit"), [None, find], unlisted=editing),
            Menu(_("&View"), [groups], unlisted=[board]),
        ]

    def display(self) -> None:
        holder = self.log if self.controller.moment else self.quick_line
        keeps_focus = holder.isAncestorOf(self.window().focusWidget() or self)
        self._display_combatants()
        for part in (self.reserve, self.card, self.log, self.quick_line, self.notice):
            part.display()
        if not keeps_focus:
            self.card.focus()

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self.card.focus()

    def finish_editing(self) -> bool:
        return self.card.form.finish_editing()

    def _display_combatants(self) -> None:
        controller = self.controller
        board, selection, is_replay = controller.board, controller.selection, controller.moment
        self.timeline.display(board, selection, live=controller.can_play, replay=bool(is_replay))
        self.board.show_board(board, selection)
        self.reminders.show_board(board)

    def _history(self) -> None:
        self.log.show_history(self.controller.selection)

    def back(self) -> None:
        """Esc: one layer at a time, and in the end to the form that is due, as it came up."""
        controller = self.controller
        if self.quick_line.field.hasFocus():
            self.quick_line.clear()
        elif self.card.is_opened_by_hand:
            self.card.close_opened()
            if controller.moment:
                # The slider gets the keys back.
                controller.look_at(controller.moment)
                return
        elif controller.moment or self.log.is_filtering:
            self.log.show_all()
            controller.return_to_fight()
        elif controller.selection or self.notice.isVisible():
            self.notice.hide()
            controller.select(None)
        else:
            self.card.close_opened()
        # Back from the replay of a preparation, that is another page.
        self.context.content.setFocus()

    def _overrule(self) -> None:
        if self.quick_line.overrule_button.isVisible():
            self.quick_line.overrule()
        else:
            self.card.overrule()

    def _pick(self, combatant: Id | None, *, is_token: bool) -> None:
        # A second click on a row takes the selection away, and still points at that combatant.
        pointed_at = combatant or self.controller.selection
        self.controller.select(combatant)
        is_entering = self.controller.can_play or self.card.is_opened_by_hand
        if pointed_at and is_entering and not self.board.hasFocus():
            others = (
                each for each in self._sharing(pointed_at, is_token=is_token) if each != pointed_at
            )
            self.card.form.point_at((pointed_at, *others))

    def _sharing(self, combatant: Id, *, is_token: bool) -> Ids:
        """Those who are up, of all whom its token or row stands for."""
        rows = self.board.rows
        slots = (token.slot.members for token in self.timeline.tokens.values())
        on_token = next((each for each in slots if combatant in ids(each)), ())
        members = on_token if is_token else rows.members(rows.numbers[combatant])
        return ids(each for each in members if each.is_up)
