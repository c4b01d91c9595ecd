"""The way to everything: the fights, the search, and the pages of the campaign."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QRect, QRectF, Signal
from PySide6.QtGui import (
    QPaintEvent,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from ansage.language import _
from ansage.store.errors import StoreError
from ansage_desktop.context import Context, Panel
from ansage_desktop.controller import Overview, Page
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import Button, icon_button, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, tab_through, with_layout
from ansage_desktop.files import locations
from ansage_desktop.main_window.fight_list import FightList, Line

_WIDTH, _RAIL = 224, 44
_ROOM_TO_PLAY, _ROOM_FOR_A_PAGE = 1460, 1200
"""The least widths of a window in which the sidebar stays open."""
_PAGES = (Page.PARTY, Page.ROSTER, Page.HOUSE_RULES)


class Sidebar(Panel):
    """Short of room it folds to a rail, which the GM can open for as long as it takes to choose."""

    rename_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        self._by_hand: bool | None = None
        """Whether the GM has folded or opened it, against what the room suggests."""
        self._was_tight = self.is_folded = False
        self._place: object = None
        self._counted: object = None
        self.setObjectName("sidebar")
        self.campaign = _Link(context, "", "campaign-summary", has_icon=False)
        self.campaign.setFont(look.font(16, bold=True))
        self.fold = icon_button(look, "fold", _("Fold the sidebar"), self._toggle)
        self.unfold = icon_button(look, "unfold", _("Show the fights"), self._toggle)
        new = partial(context.actions.trigger, "new-fight")
        self.new = icon_button(look, "plus", _("New fight"), new)
        self.links = {page.action_id: _Link(context, page.label, page.action_id) for page in _PAGES}
        self.links["players"] = _Link(context, _("Players' screen"), "players")
        self._finder: Finder | None = None
        self._middle = column()
        top = row((self.campaign, 1), self.fold, self.unfold, spacing=0)
        parts = column(top, self.new, self._middle, *self.links.values(), spacing=look.px(2))
        parts.setStretch(2, 1)
        self._middle.addStretch(0)
        with_layout(parts, self, (look.px(6), look.px(6)))
        self.controller.entered.connect(self.fold_again)

    @property
    def finder(self) -> "Finder":
        """Built when the sidebar is first open."""
        if self._finder is None:
            self._finder = Finder(self.context)
            self._finder.fights.rename_wanted.connect(self.rename_wanted)
            self._finder.fights.went.connect(self.fold_again)
            self._middle.insertWidget(0, self._finder, 1)
            stops = (self.unfold, self._finder.search, self._finder.new, self._finder.fights)
            tab_through(*stops)
        return self._finder

    def display(self) -> None:
        controller, is_tight = self.controller, self._is_tight
        campaign = controller.campaign
        place = (controller.page, controller.overview, campaign.number, campaign.variation)
        if is_tight != self._was_tight or (self._by_hand is False and place != self._place):
            self._by_hand = None
        self._was_tight, self._place = is_tight, place
        is_short = is_tight if self._by_hand is None else self._by_hand
        # The search needs its field.
        self.is_folded = is_short and controller.page is not Page.SEARCH
        self.setFixedWidth(self.look.px(_RAIL if self.is_folded else _WIDTH))
        for button in (self.unfold, self.new):
            button.setVisible(self.is_folded)
        for part in (self.campaign, self.fold, self._finder if self.is_folded else self.finder):
            if part:
                part.setHidden(self.is_folded)
        for page in _PAGES:
            self.links[page.action_id].display(is_open=controller.page is page)
        self.display_players()
        if not self.is_folded:
            self.campaign.set_text(locations.name_of(campaign.path))
            self.campaign.display(is_open=controller.overview == Overview())
            self.finder.display()
            self._count()

    def display_players(self) -> None:
        actions = self.context.actions.by_id
        is_on, is_curtained = (actions[each].is_checked for each in ("players", "curtain"))
        assert is_on and is_curtained
        state = _("off") if not is_on() else _("curtain") if is_curtained() else _("on")
        self.links["players"].set_aside(state, is_lit=is_on())

    def go_to_fights(self) -> None:
        self._by_hand = False if self._is_tight else None
        self.display()
        self.finder.fights.take_focus()

    @property
    def _is_tight(self) -> bool:
        controller = self.controller
        is_played = controller.shows_fight and not (controller.is_prepared or controller.has_ended)
        needed = _ROOM_TO_PLAY if is_played else _ROOM_FOR_A_PAGE
        return self.window().width() < self.look.px(needed)

    def _toggle(self) -> None:
        self._by_hand = not self.is_folded
        self.display()

    def fold_again(self) -> None:
        if self._by_hand is False:
            self._by_hand = None
            self.display()

    def _count(self) -> None:
        """Not after every turn of a fight, which seldom brings a hero."""
        controller, campaign = self.controller, self.controller.campaign
        now = (
            campaign,
            campaign.changes.to_undo,
            campaign.newest,
            len(controller.fight.combatants),
        )
        if now != self._counted:
            self._counted = now
            self.links["roster"].set_aside(str(len(campaign.roster.entries()) or ""))
            # A fight that cannot be read must not blank the window. The first backup reports it.
            with suppress(StoreError):
                self.links["party"].set_aside(str(len(campaign.party.heroes()) or ""))


class Finder(Panel):
    """The search field, the button for a new fight, and the list."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        px = context.look.px
        self.search = TextField(_("Search all fights"), _("Search"))
        self.search.textEdited.connect(self._search)
        keys.bind(self.search, dict.fromkeys(("Return", "Down"), context.dialog_parent.setFocus))
        self.new = context.button(_("+ Fight"), "new-fight")
        self.new.setToolTip(tooltip(context.actions.key_of("new-fight")))
        self.fights = FightList(context)
        rule = QFrame()
        rule.setObjectName("rule")
        top = with_layout(row((self.search, 1), self.new, spacing=px(6)), margins=(px(4), px(2)))
        with_layout(column(top, (self.fights, 1), rule, spacing=px(2)), self)

    def display(self) -> None:
        controller = self.controller
        is_searching = controller.page is Page.SEARCH
        if self.search.text() != (words := controller.sought if is_searching else ""):
            self.search.setText(words)
        self.new.setEnabled(controller.campaign.writable)
        self.fights.refresh(words)

    def _search(self, words: str) -> None:
        self.controller.search(words)
        self.search.setFocus()


class _Link(Button):
    """Leads to a page. On the rail only its picture is left."""

    def __init__(
        self, context: Context, text: str, action_id: str, *, has_icon: bool = True
    ) -> None:
        super().__init__(text, partial(context.actions.trigger, action_id))
        self._context, self._action_id, self._look = context, action_id, context.look
        self._has_icon = has_icon
        self._aside, self._is_lit, self._is_open = "", False, False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_text(self, text: str, _key: str | None = None) -> None:
        self.setAccessibleName(text)
        self.update()

    def display(self, *, is_open: bool) -> None:
        if is_open != self._is_open:
            self._is_open = is_open
            self.update()

    def set_aside(self, text: str, *, is_lit: bool = False) -> None:
        if text != self._aside:
            self._aside, self._is_lit = text, is_lit
            self.setAccessibleDescription(text)
            self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            actions = self._context.actions
            key, name = actions.key_of(self._action_id), actions.by_id[self._action_id].text
            self.setToolTip(tooltip(f"{name}  {key}".strip()))
        return super().event(event)

    def paintEvent(self, _event: QPaintEvent) -> None:
        look, colours, px, whole = (
            self._look,
            self._look.colours,
            self._look.px,
            QRectF(self.rect()),
        )
        with brush.painting(self) as painter:
            fill = colours.raised if self._is_open or self.underMouse() else None
            outline = colours.accent_text if self.hasFocus() else None
            brush.box(painter, whole.adjusted(0.5, 0.5, -0.5, -0.5), px(6), fill, outline)
            inside = whole.adjusted(px(7), 0, -px(7), 0)
            lit = colours.good if self._is_lit else None
            if self._has_icon:
                icon = look.icon(self._action_id, lit or colours.muted)
                icon.paint(painter, QRect(px(7), 0, px(18), self.height()))
                inside.adjust(px(26), 0, 0, 0)
            if inside.width() > px(_RAIL):
                name = self.accessibleName()
                Line(name, self.font(), colours.text, self._aside, lit).paint(painter, look, inside)
