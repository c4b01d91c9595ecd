"""The way to everything: the fights, the search, and the pages of the campaign."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from ansage.language import _
from ansage.store.errors import StoreError
from ansage_desktop.context import Context, Panel
from ansage_desktop.controller import Overview, Page
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import (
    Button,
    ElidedLabel,
    icon_button,
    no_mnemonic,
    restyle,
    tooltip,
)
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, tab_through, with_layout
from ansage_desktop.files import locations
from ansage_desktop.main_window.fight_list import FightList

_WIDTH, _RAIL = 224, 44
_ROOM_TO_PLAY, _ROOM_FOR_A_PAGE = 1460, 1200
"""The least widths of a window in which the sidebar stays open."""
_PAGES = (Page.PARTY, Page.ROSTER, Page.HOUSE_RULES)


class Sidebar(Panel):
    """Short of room it folds to a rail, which the GM can open for as long as it takes to choose."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        self._by_hand: bool | None = None
        """Whether the GM has folded or opened it, against what the room suggests."""
        self._was_tight = self.is_folded = False
        self._place: object = None
        self._counted: object = None
        self._counts: dict[Page, int] = {}
        self.setObjectName("sidebar")
        self.campaign = context.button(
            "", "campaign-summary", "link", font=look.font(16, bold=True)
        )
        self.campaign.setContentsMargins(look.px(7), 0, 0, 0)
        self.campaign.setToolTip(tooltip(_("Summary of the campaign")))
        self.campaign.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fold = icon_button(look, "fold", _("Fold the sidebar"), self._toggle)
        self.unfold = icon_button(look, "unfold", _("Show the fights"), self._toggle)
        self.new = icon_button(
            look, "plus", _("New fight"), partial(context.actions.trigger, "new-fight")
        )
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
        if not self.is_folded:
            self.campaign.set_text(locations.name_of(campaign.path))
            restyle(self.campaign, "open", controller.overview == Overview())
            self.finder.display()
            self._count()
        for page in _PAGES:
            count, is_open = str(self._counts.get(page) or ""), controller.page is page
            self.links[page.action_id].display(count, is_folded=self.is_folded, is_open=is_open)
        self.display_players()

    def display_players(self) -> None:
        actions = self.context.actions.by_id
        is_on, is_curtained = (actions[each].is_checked for each in ("players", "curtain"))
        assert is_on and is_curtained
        state = _("off") if not is_on() else _("curtain") if is_curtained() else _("on")
        self.links["players"].display(state, is_folded=self.is_folded, is_lit=is_on())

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
        here = len(controller.fight.combatants)
        now = (campaign, campaign.changes.to_undo, campaign.newest, here)
        if now != self._counted:
            self._counted = now
            self._counts[Page.ROSTER] = len(campaign.roster.entries())
            # A fight that cannot be read must not blank the window. The first backup reports it.
            with suppress(StoreError):
                self._counts[Page.PARTY] = len(campaign.party.heroes())


class Finder(Panel):
    """The search field, the button for a new fight, and the list."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        px = context.look.px
        self.search = TextField(_("Search all fights"), _("Search"))
        self.search.textEdited.connect(self._search)
        keys.bind(self.search, dict.fromkeys(("Return", "Down"), context.content.setFocus))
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

    def __init__(self, context: Context, text: str, action_id: str) -> None:
        super().__init__(text, partial(context.actions.trigger, action_id), role="link")
        self._context, self._action_id, self._text, look = context, action_id, text, context.look
        self._shown: object = None
        self.aside = ElidedLabel("", look.small, look.colours.muted, right=True)
        self.aside.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setIconSize(QSize(look.px(18), look.px(18)))
        self.setContentsMargins(look.px(7), 0, look.px(7), 0)
        with_layout(row(self.aside), self)

    def display(
        self, aside: str, *, is_folded: bool, is_open: bool = False, is_lit: bool = False
    ) -> None:
        if self._shown == (shown := (aside, is_folded, is_open, is_lit)):
            return
        self._shown, look, key = (
            shown,
            self._context.look,
            self._context.actions.key_of(self._action_id),
        )
        ink = look.colours.good if is_lit else look.colours.muted
        self.setIcon(look.icon(self._action_id, ink))
        self.setText("" if is_folded else no_mnemonic(f" {self._text}"))
        self.aside.set_text("" if is_folded else aside, ink)
        self.setAccessibleDescription(aside)
        self.setToolTip(tooltip(f"{self._text}  {key}".strip()))
        restyle(self, "open", is_open)
