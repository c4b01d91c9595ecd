"""The sidebar's list of fights, and what can be done with one from there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QMouseEvent, QPainter

from ansage import AnsageError, Campaign
from ansage.campaign.commands import Delete, Prepare, Restore
from ansage.campaign.fights import evenings
from ansage.language import _, ngettext
from ansage.rules.joining import CallParty
from ansage.store.streams import IndexEntry
from ansage.views.log import fits
from ansage.wording import terms
from ansage_desktop.action import Action
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller, Overview
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.cells import Part
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.notice import Offer, Offers
from ansage_desktop.controls.table import Ground, Heading, Table
from ansage_desktop.theme import Look

_MENU = 22


class _Deleted(Struct, frozen=True):
    """The row that opens and closes the list of deleted fights."""

    count: int


_Listed: TypeAlias = IndexEntry | Overview | _Deleted


def prepare(controller: Controller, *, with_opponents_of: int = 0) -> None:
    """A new fight, with the party in it."""
    if not controller.may_leave():
        return
    campaign = controller.campaign
    try:
        heroes = tuple(campaign.party.heroes())
    except AnsageError as error:
        controller.refused.emit(error)
        return
    calls = (CallParty(heroes),) if heroes else ()
    controller.enter_or_report(Prepare("", calls, with_opponents_of))


class FightList(Table[_Listed]):
    went = Signal()

    is_ruled, marks_focus = False, True

    def __init__(self, context: Context) -> None:
        super().__init__(context.look, _("Fights"))
        self.setSelectionMode(Table.SelectionMode.NoSelection)
        self._context, self._controller = context, context.controller
        self._shows_deleted, self._words = False, ""
        self._listed: object = None
        self._was_shown: object = None
        self._columns = [Column("", self._line_of, stretch=1, least=40, most=0, open=self._go)]
        self._offers: Offers | None = None
        self._controller.entered.connect(self._withdraw_offer)
        self.setObjectName("bare")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self, words: str = "") -> None:
        """Most entries change nothing here."""
        campaign = self._controller.campaign
        told = attrgetter("title", "state", "round", "is_deleted", "place")
        fights = list(map(told, campaign.state.entries.values()))
        shown = (self._shown, self._shows_deleted, words)
        if (listed := (campaign, fights, shown)) != self._listed:
            has_moved = self._listed is None or self._was_shown != self._shown
            self._listed, self._words, self._was_shown = listed, words, self._shown
            self.display(self._columns, list(self._sections(campaign)))
            if has_moved and (number := self._number_shown) is not None:
                self.reveal(number)

    def take_focus(self) -> None:
        """On the fight at the table or else the next prepared one, which stand first."""
        rows = (at for at, each in enumerate(self.rows) if isinstance(each, IndexEntry))
        self.setCurrentIndex(self.grid.index(next(rows, 0), 0))
        self.setFocus()

    def ground(self, number: int) -> Ground | None:
        return Ground(self.look.colours.raised) if self._is_shown(self.rows[number]) else None

    def description(self, number: int, _at: int) -> str:
        match self.rows[number]:
            case Overview():
                return _("The summary of this evening")
            case IndexEntry(is_deleted=True):
                return _("Restore")
        return ""

    def wants_key(self, event: QKeyEvent) -> bool:
        """Letters go to the title that begins so."""
        return keys.is_typing(event) or super().wants_key(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fight = self.row_at(self.currentIndex().row())
        offered = self._actions_on(fight) if isinstance(fight, IndexEntry) else []
        if meant := [each for each in offered if each.keys and keys.matches(event, each.keys)]:
            meant[0].trigger()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        chosen = self.row_at(self.rowAt(point.y()))
        if chosen is None or event.button() is not Qt.MouseButton.LeftButton:
            return
        is_on_dots = point.x() > self.viewport().width() - self.look.px(_MENU + 8)
        if isinstance(chosen, IndexEntry) and is_on_dots and self._is_shown(chosen):
            self._offer(chosen, point)
        else:
            self._go(chosen)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        """The first click has done it."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_key = event.reason() is QContextMenuEvent.Reason.Keyboard
        number = self.currentIndex().row() if is_by_key else self.rowAt(event.pos().y())
        if isinstance(fight := self.row_at(number), IndexEntry):
            self._offer(fight, event.pos())

    # What it lists

    @property
    def _shown(self) -> object:
        controller = self._controller
        fight = controller.campaign.number, controller.campaign.variation
        return fight if controller.shows_fight else controller.overview

    @property
    def _number_shown(self) -> int | None:
        return next((at for at, each in enumerate(self.rows) if self._is_shown(each)), None)

    def _is_shown(self, listed: _Listed | Heading) -> bool:
        if isinstance(listed, IndexEntry):
            return self._was_shown == (listed.number, listed.variation)
        return self._was_shown == listed

    def _is_saved(self, number: int, variation: int) -> bool:
        """A variation is saved only with its first entry."""
        return (number, variation) in self._controller.campaign.state.entries

    def _sections(self, campaign: Campaign) -> Iterator[_Listed | Heading]:
        entries, variations = list(campaign.state.entries.values()), defaultdict(list)
        if self._words:
            entries = [each for each in entries if fits(terms.title(each.title), self._words)]
        elif campaign.variation and not self._is_saved(campaign.number, campaign.variation):
            real = campaign.state.entries[campaign.number, 0]
            entries.append(replace(real, variation=campaign.variation, state="prepared"))
        for each in entries:
            if each.variation and not each.is_deleted:
                variations[each.number].append(each)
        fights = [each for each in entries if not (each.variation or each.is_deleted)]
        running = [each for each in fights if each.state == "running"]
        sections: dict[Heading | Overview, list[IndexEntry]] = defaultdict(list)
        sections[Heading(_("At the table"))] = sorted(running, key=lambda each: -each.place)
        sections[Heading(_("Prepared"))] = [each for each in fights if each.state == "prepared"]
        kept = {each.number for each in fights if each.state == "ended"}
        for evening in reversed(evenings(campaign.fights())):
            ended = (each for each in reversed(evening.fights) if each.number in kept)
            sections[Overview(evening.date)] += ended
        for heading, members in sections.items():
            if members:
                yield heading
            for fight in members:
                yield fight
                yield from variations[fight.number]
        if deleted := [each for each in entries if each.is_deleted]:
            yield _Deleted(len(deleted))
            yield from deleted if self._shows_deleted else ()

    def _line_of(self, listed: _Listed) -> "_Titled":
        look, colours = self.look, self.look.colours
        if isinstance(listed, Overview):
            return _Titled(listed.title.upper(), look.caption, colours.muted, "›")
        if isinstance(listed, _Deleted):
            aside = f"{listed.count} {'▾' if self._shows_deleted else '›'}"
            return _Titled(_("Deleted").upper(), look.caption, colours.muted, aside)
        campaign, aside, lit = self._controller.campaign, "", None
        if listed.is_deleted:
            aside, lit = "↶", colours.accent_text
        elif listed.state == "ended" and listed.rounds:
            aside = ngettext("{count} round", "{count} rounds", listed.rounds)
        elif listed.state == "running":
            aside = _("round {number}")
            if not listed.variation and listed.number == campaign.last_played:
                aside, lit = f"● {aside}", colours.accent_text
        return _Titled(
            self._title(listed),
            look.body,
            colours.muted if listed.variation or listed.is_deleted else colours.text,
            aside.format(count=listed.rounds, number=listed.round),
            lit,
            indent=14 if listed.variation else 0,
            has_menu=self._is_shown(listed),
        )

    def _title(self, fight: IndexEntry) -> str:
        real = self._controller.campaign.state.entries[fight.number, 0]
        if fight.variation and fight.title == real.title:
            name = _("Variation {number}").format(number=fight.variation)
            return f"{name} · {terms.title(real.title)}" if fight.is_deleted else name
        return terms.title(fight.title)

    # What can be done with a row

    def _go(self, chosen: _Listed) -> None:
        controller = self._controller
        if isinstance(chosen, _Deleted):
            self._shows_deleted = not self._shows_deleted
            self.refresh(self._words)
            self.scrollToBottom()
            return
        if isinstance(chosen, Overview):
            controller.sum_up(chosen)
        elif chosen.is_deleted:
            self._restore(chosen)
        elif not self._is_shown(chosen):
            controller.open_fight(chosen.number, chosen.variation)
        self._context.content.setFocus()
        self.went.emit()

    def _actions_on(self, fight: IndexEntry) -> list[Action]:
        writable = self._context.writable
        if fight.is_deleted:
            return [Action("", _("Restore"), partial(self._restore, fight), when=writable)]
        again = partial(prepare, self._controller, with_opponents_of=fight.number)
        return [
            Action("", _("Rename"), partial(self._rename, fight), "F2", writable),
            Action("", _("Use the opponents again"), again, when=writable),
            Action("", _("Delete"), partial(self._delete, fight), "Del", writable),
        ]

    def _offer(self, fight: IndexEntry, point: QPoint) -> None:
        self._context.actions.pop_up(self._actions_on(fight), self.viewport().mapToGlobal(point))

    def _rename(self, fight: IndexEntry) -> None:
        is_ready = self._is_shown(fight) and not self._controller.moment
        if is_ready or self._controller.open_fight(fight.number, fight.variation):
            self._context.actions.trigger("rename")

    def _delete(self, fight: IndexEntry) -> None:
        """Without a question, since it can be restored."""
        controller, title = self._controller, self._title(fight)
        deletion = Delete(fight.number, fight.variation)
        if not self._is_saved(fight.number, fight.variation):
            controller.open_fight(fight.number)
        elif controller.may_leave() and controller.enter_or_report(deletion):
            offer = Offer(_("Restore"), partial(self._restore, fight))
            text = _("“{title}” is deleted. It can be restored from the end of the list.")
            self._offers = lambda: [offer]
            self._context.alert.show_message(text.format(title=title), self._offers)

    def _withdraw_offer(self) -> None:
        if self._context.alert.offers is self._offers:
            self._context.alert.hide()

    def _restore(self, fight: IndexEntry) -> None:
        """A variation brings its fight back with it."""
        controller, number = self._controller, fight.number
        if controller.enter_or_report(Restore(number), Restore(number, fight.variation)):
            controller.open_fight(number, fight.variation)


class _Titled(Part, frozen=True):
    """A title, with a remark at the right edge."""

    title: str
    font: QFont
    ink: QColor
    aside: str = ""
    aside_ink: QColor | None = None
    indent: int = 0
    has_menu: bool = False
    span = 400
    gives_way = True

    @property
    def spoken(self) -> str:
        return " · ".join(filter(None, (self.title, self.aside.strip("›▾↶● "))))

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        rect, muted = rect.adjusted(look.px(self.indent + 2), 0, 0, 0), look.colours.muted
        if self.has_menu:
            dots = rect.adjusted(rect.width() - look.px(18), 0, 0, 0)
            look.icon("more").paint(painter, dots.toRect())
            rect.adjust(0, 0, -look.px(_MENU), 0)
        # A long title is worth more than the remark, unless that is lit.
        needed = brush.width_of(self.title, self.font) + brush.width_of(self.aside, look.small)
        if self.aside_ink or needed + look.px(6) <= rect.width():
            ink = self.aside_ink or muted
            taken = brush.write(painter, rect, self.aside, look.small, ink, brush.RIGHT)
            rect.adjust(0, 0, -taken - look.px(4), 0)
        brush.write(painter, rect, self.title, self.font, self.ink)
