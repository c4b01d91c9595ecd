"""A page with a table of combatants, and the sheet of the chosen one beside it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain
from operator import is_
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from ansage.campaign.commands import AnyEntry
from ansage.campaign.subjects import Subject, Values
from ansage.language import _
from ansage.notation.words import brief
from ansage.rules import limits
from ansage.rules.calls import NameTaken
from ansage.rules.joining import Join
from ansage.rules.profile import Hero, Profile
from ansage.wording import party
from ansage.wording.traits import WORDS_OF
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls.basics import Button, hint
from ansage_desktop.controls.cells import Bar, Cell, Muted
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.editable_table import EditableTable
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import Piece, card, column, row, scrolling, with_layout
from ansage_desktop.controls.table import Heading
from ansage_desktop.forms.newcomers import Newcomers, newcomers
from ansage_desktop.forms.refusals import Complaint
from ansage_desktop.forms.sheet import Sheet
from ansage_desktop.forms.sheet_fields import FIELDS

R = TypeVar("R")


class SheetPage(Panel, Generic[R]):
    first_steps = ""
    """What to do, in the place of a sheet that has nobody to show."""
    rows_in_view = 0
    """With a number, the table is only as high as its rows, and scrolls if room is short."""

    def __init__(
        self,
        context: Context,
        name: str,
        key: Callable[[R], Hashable],
        is_faded: Callable[[R], Any] | None = None,
    ) -> None:
        super().__init__(context)
        self.table = EditableTable[R](self.look, name, key=key, is_faded=is_faded)
        self.table.setSelectionMode(EditableTable.SelectionMode.ExtendedSelection)
        self.sheet, self._key = Sheet(context), key
        self.advice = hint(self.look)
        self.message = Complaint(self.look)
        self._keys: set[Hashable] = set()
        self.adders: list[TextField] = []
        self._after_sheet: QWidget = self.table
        self.table.chosen_changed.connect(self.display_chosen)
        self.table.refused.connect(self.message.refuse)
        self.sheet.done.connect(self._leave_sheet)

    @property
    def rows(self) -> list[R]:
        return [each for each in self.table.rows if not isinstance(each, Heading)]

    def subject(self, shown: R) -> Subject | None:
        raise NotImplementedError

    def values(self, shown: R) -> Values:
        return subject.values() if (subject := self.subject(shown)) else {}

    def lay_out(self, left: Sequence[Piece], button: Button) -> None:
        px = self.look.px
        body = with_layout(column(self.sheet, self.advice, None))
        body.setContentsMargins(0, 0, px(4), 0)
        side = self.on_card((scrolling(body, on_card=True), 1), row(self.sheet.more, None, button))
        side.setMinimumWidth(px(300))
        side.setMaximumWidth(px(394))
        main = scrolling(with_layout(column(*left, spacing=px(8))))
        with_layout(row((main, 7), (side, 4), spacing=px(8)), self)

    def on_card(self, *parts: Piece) -> QWidget:
        px = self.look.px
        return with_layout(column(*parts, spacing=px(8)), card(), (px(14), px(10)))

    def show_rows(self, columns: Sequence[Column[R]], rows: Sequence[R | Heading]) -> None:
        """One row is always chosen: if that has gone, its new self or else the one in its place."""
        table, at, earlier = self.table, self.table.currentIndex().row(), self._keys
        table.display(columns, rows)
        self._keys = set(map(self._key, self.rows))
        new = (each for each in self.rows if self._key(each) not in earlier)
        near = chain(new, map(table.row_at, (at, at - 1, at + 1)), self.rows)
        if not table.chosen and (nearest := next(filter(None, near), None)):
            table.choose(partial(is_, nearest))
        if self.rows_in_view:
            table.fit_to_rows(self.rows_in_view)
            table.setVisible(bool(rows))
        self.message.hide()
        self.display_chosen()

    def display_chosen(self) -> None:
        chosen = self.table.chosen
        subject = self.subject(chosen[0]) if len(chosen) == 1 else None
        self.sheet.show_subject(subject, subject and self._key(chosen[0]))
        self.sheet.setEnabled(self.controller.campaign.writable)
        several = _("What you type into a cell holds for all who are chosen.")
        self.advice.set_text_or_hide(several if chosen[1:] else "" if subject else self.first_steps)

    def finish_editing(self) -> bool:
        """A name that waits in a field for adding holds the page, too."""
        if not self._finish_values():
            return False
        for field in (each for each in self.adders if each.text().strip() and each.isVisible()):
            text = _("“{typed}” is not added yet. Press Enter to add it, or empty the field.")
            self.message.warn_or_hide(text.format(typed=brief(field.text())))
            field.setFocus()
            return False
        return True

    def adder(self, label: str, entry: Callable[[Profile], AnyEntry], *, player: bool) -> TextField:
        """A field that takes the name of somebody new."""
        field = TextField(label)

        def take() -> None:
            campaign = self.controller.campaign
            new = newcomers(field.text(), campaign.history)
            name = new.join.profile.name
            known = campaign.roster.called(name)
            if known and player and new.is_new and not known.hero:
                new = Newcomers(Join(replace(known.profile, side="")))
            elif known or campaign.party.called(name):
                raise NameTaken(name=name)
            profile = replace(new.join.profile, player=player or new.join.profile.player)
            self.add(entry(profile), name, field, is_new=new.is_new)

        field.returnPressed.connect(partial(self.attempt, take))
        field.add_button(self.look, "plus", _("Add"), field.returnPressed.emit)
        field.setEnabled(self.controller.campaign.writable)
        field.textEdited.connect(self.message.hide)
        self.adders.append(field)
        return field

    def add(self, entry: AnyEntry, name: str, field: TextField, *, is_new: bool) -> None:
        """Once it is saved, the field is emptied and the row is chosen."""

        def go_on() -> None:
            field.clear()
            named = {limits.key(self.values(each).get("name", "")): each for each in self.rows}
            if shown := named.get(limits.key(name)):
                self.table.choose(partial(is_, shown))
                self.table.reveal(self.table.currentIndex().row())
            if is_new:
                self.sheet.begin_at("base")
                self._after_sheet = field

        self.controller.enter(entry, then=go_on)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Once all that was typed is saved. A refusal shows on the page."""
        return self._finish_values() and self.message.attempt(work)

    def trait_column(
        self, field: str, cell: Callable[[R], Cell] | None = None, stretch: int = 0, least: int = 0
    ) -> Column[R]:
        """Its cells are edited in place, as the sheet's field would be."""

        def typed(shown: R) -> str | None:
            values = self.values(shown)
            is_open = field in values and self.controller.campaign.writable
            return FIELDS[field].text(values[field]) if is_open else None

        def edit(shown: R, text: str) -> None:
            self.change(shown, field, FIELDS[field].value(text))

        words = WORDS_OF[field]
        column = Column(_(words.column), cell or typed, stretch, least, edit=edit, typed=typed)
        known = self.sheet.fields[field]
        return replace(column, known=lambda: known.suggestions) if FIELDS[field].choices else column

    def change(self, shown: R, field: str, value: object) -> None:
        """What is typed into the cell of one who is chosen holds for all of them."""
        key, chosen = self._key(shown), self.table.chosen
        is_for_all = field != "name" and key in map(self._key, chosen)
        for each in chosen if is_for_all else [e for e in self.rows if self._key(e) == key]:
            subject = self.subject(each)
            if subject and subject.values().get(field, value) != value:
                self.controller.enter(subject.changing({field: value}))

    def _finish_values(self) -> bool:
        return self.table.finish_editing() and self.sheet.finish_editing()

    def _leave_sheet(self) -> None:
        self._after_sheet.setFocus()
        self._after_sheet = self.table


def hit_points(hero: Hero) -> Cell:
    if hero.hp is None or hero.profile.hp is None:
        return None
    return [Bar(hero.hp / hero.profile.hp), Muted(party.hit_points(hero))]
