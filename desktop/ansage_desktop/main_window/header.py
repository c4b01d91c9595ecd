"""What is on screen, a fight's three tabs, Undo and Redo, and the fight's start or end."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ansage import AnsageError, explain
from ansage.history.entries import Begin, Correct
from ansage.language import _
from ansage.rules import limits
from ansage.wording import terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controller import TABS
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, icon_button, restyle, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row, with_layout
from ansage_desktop.main_window.undo import redo_label, undo_label

_TABS_AT, _TABS_AT_IF_NARROW = 0.45, 0.38
"""Of the window's width, whatever the title says and however wide the sidebar is."""
_NARROW = 1100


class Header(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, px, colours = context.look, context.look.px, context.look.colours
        self.heading = ElidedLabel("", look.large, colours.text)
        self.aside = ElidedLabel("", look.body, colours.muted)
        self.rename = icon_button(look, "edit", _("Rename the fight"), self.edit_title)
        self.mark = Label("", look.small_strong)
        self.mark.setObjectName("mark")
        self.mark.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.tabs = {page: context.button(page.label, page.action_id, "tab") for page in TABS}
        self.undo = _UndoButton(context)
        self.undo_more = self._icon_button("chevron", _("More to undo"), "undo", "undo-more")
        self.undo_more.clicked.disconnect()
        self.undo_more.clicked.connect(self._offer_more)
        self.redo = self._icon_button("redo", _("Redo"), "redo")
        self.undo.repeats = self.redo.repeats = True
        self.start = context.button(_("Start the fight"), "start", "primary")
        self.end = context.button(_("End the fight"), "end")
        self.export = context.button(_("Export…"), "export")
        self.back = context.button(_("Back to the fight"), "back", key=_("Esc"))
        titles = ((self.heading, 10_000), (self.aside, 100), self.rename, self.mark, None)
        self._left = with_layout(row(*titles, spacing=px(8)))
        self._tabs = with_layout(row(*self.tabs.values(), spacing=px(2)))
        undo = with_layout(row((self.undo, 1), self.undo_more, spacing=0))
        undo.setMaximumWidth(px(330))
        buttons = (self.redo, self.start, self.end, self.export, self.back)
        right = with_layout(row(None, (undo, 100), *buttons, spacing=px(6)))
        with_layout(row(self._left, self._tabs, (right, 1), spacing=px(10)), self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(look.tall(38))
        self.title_field = _TitleField(context, self)

    def display(self) -> None:
        controller, actions = self.controller, self.context.actions.by_id
        self._display_titles()
        self._tabs.setVisible(controller.shows_fight)
        for page, tab in self.tabs.items():
            restyle(tab, "open", page is controller.page)
        self.undo.display(undo_label(controller), possible=actions["undo"].is_enabled)
        self.undo_more.setEnabled(actions["undo-round"].is_enabled)
        self.redo.setEnabled(actions["redo"].is_enabled)
        self.redo.setToolTip(tooltip(redo_label(controller)))
        for button in (self.start, self.end, self.export, self.back):
            button.setVisible(button is self._last_button)
        self.start.setEnabled(actions["start"].is_enabled)
        self.end.setEnabled(actions["end"].is_enabled)

    def edit_title(self) -> None:
        if self._can_rename:
            self.title_field.open(self._left.geometry().adjusted(0, 2, 0, -2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        title = self.aside if self._shows_round else self.heading
        if title.geometry().contains(self._left.mapFromParent(event.position().toPoint())):
            self.edit_title()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        whole, px = self.window().width(), self.look.px
        is_narrow = whole < px(_NARROW)
        tabs_at = round(whole * (_TABS_AT_IF_NARROW if is_narrow else _TABS_AT))
        self._left.setFixedWidth(max(tabs_at - (whole - self.width()), px(160)))
        self.start.set_text(_("Start the fight"), "" if is_narrow else keys.shown("Ctrl+") + "⏎")

    @property
    def _last_button(self) -> Button | None:
        controller = self.controller
        if not controller.has_fight:
            return None
        if not controller.shows_fight:
            return self.export if controller.overview else self.back
        if controller.is_prepared:
            return self.start
        return self.export if controller.has_ended else self.end

    @property
    def _can_rename(self) -> bool:
        return self.controller.shows_fight and self.controller.can_write

    @property
    def _shows_round(self) -> bool:
        controller = self.controller
        is_running = not (controller.is_prepared or controller.has_ended)
        return controller.shows_fight and (is_running or controller.moment is not None)

    def _display_titles(self) -> None:
        controller = self.controller
        heading, aside = terms.title(controller.history.fight.title), ""
        if controller.overview:
            heading = controller.overview.title
        elif not controller.shows_fight:
            heading = "" if controller.page in TABS else controller.page.label
        elif self._shows_round:
            # The last turn of a fight opens a round that is never played.
            number = min(controller.fight.last_round, controller.history.fight.last_round)
            heading, aside = _("Round {number}").format(number=number), heading
        for label, text in ((self.heading, heading), (self.aside, aside)):
            label.set_text(text)
            label.fit_to_text()
        self.aside.setVisible(bool(aside))
        self.rename.setVisible(self._can_rename)
        self.mark.set_text_or_hide(self._mark() if controller.shows_fight else "")
        restyle(self.mark, "replay", controller.moment is not None)
        restyle(
            self.mark, "variation", bool(controller.campaign.variation and not controller.moment)
        )

    def _mark(self) -> str:
        controller, history = self.controller, self.controller.history
        if moment := controller.moment:
            return _("Replay") if history.is_in_play(moment) else _("Undone")
        if controller.campaign.variation:
            return _("Variation {number}").format(number=controller.campaign.variation)
        return _("Prepared") if controller.is_prepared else ""

    def _icon_button(self, icon: str, name: str, action_id: str, role: str = "") -> Button:
        look, button = self.look, self.context.button("", action_id, role)
        picture, size = QIcon(look.icon(icon)), look.px(32)
        picture.addPixmap(look.icon(icon, look.colours.faint).pixmap(size), QIcon.Mode.Disabled)
        button.setIcon(picture)
        button.setIconSize(QSize(look.px(16), look.px(16)))
        button.setAccessibleName(name)
        return button

    def _offer_more(self) -> None:
        actions = self.context.actions
        actions.pop_up([actions.by_id["undo"], actions.by_id["undo-round"]], self.undo)


class _TitleField(TextField):
    """Lies over the title while that is edited. Only Esc drops what was typed."""

    def __init__(self, context: Context, header: QWidget) -> None:
        super().__init__(_("Title"), _("Title, such as “Ambush at the ford”"))
        self._context, self._controller, self._is_open = context, context.controller, False
        self.setParent(header)
        self.setFont(context.look.heading)
        self.setMaxLength(limits.TITLE)
        keys.bind(self, {"Esc": self._close, "Return": self.finish_editing})
        self.hide()

    def open(self, place: QRect) -> None:
        self._is_open = True
        self.setText(self._controller.history.fight.title)
        self.setGeometry(place)
        self.show()
        self.focus_to_replace()

    def finish_editing(self) -> bool:
        if not self._is_open:
            return True
        try:
            title = limits.text(self.text(), limits.TITLE)
        except AnsageError as error:
            self._context.bubble.say(explain(error))
            return False
        self._close()
        if title != self._controller.history.fight.title:
            self._controller.enter_or_report(Correct(1, Begin(title)))
        return True

    def needs(self, key: QKeyEvent) -> bool:
        """While it is up, no key reaches the page beneath."""
        key.accept()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            # Not at once, since the focus also leaves in the middle of showing another entry.
            QTimer.singleShot(0, self, self.finish_editing)

    def _close(self) -> None:
        had_focus, self._is_open = self.hasFocus(), False
        self.hide()
        if had_focus:
            self._context.content.setFocus()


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
