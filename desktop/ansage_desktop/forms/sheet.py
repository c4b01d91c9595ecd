"""The sheet: one combatant's values, wherever they are shown and changed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QToolButton, QWidget

from ansage import AnsageError, explain
from ansage.campaign.commands import AnyEntry
from ansage.campaign.subjects import MIXED, Subject, Values
from ansage.language import _
from ansage.notation.words import amount, brief
from ansage.rules.profile import ENEMIES, PARTY, TRAITS, LastingCondition, Sort
from ansage.translatable import N_
from ansage.wording import party, terms
from ansage.wording.traits import TRAIT_WORDS
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, hint, restyle
from ansage_desktop.controls.fields import NumberField, TextBox, TextField
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.controls.pickers import SuggestingField
from ansage_desktop.controls.table import Column
from ansage_desktop.forms.card import required
from ansage_desktop.forms.item_list import ItemList

Field: TypeAlias = TextField | TextBox

WORDS = {words.trait.field: words for words in TRAIT_WORDS}
_COUNTS = {"points": N_("HP now"), "members": N_("How many")}
_ACROSS = 3
_PLACES = {
    "name": 3,
    "base": 1,
    "hp": 1,
    "armour": 1,
    "points": 1,
    "members": 1,
    "side": 1,
    "extra_hp": 1,
    "alias": 2,
    "hidden": 1,
    "languages": 2,
    "player": 1,
    "conditions": 3,
    "notes": 3,
}
"""The fields in their order, each with the number of places that it takes in a row."""
_RARE = {"extra_hp", "languages", "player"}
_RARE_FOR_HEROES = {"members", "side", "alias", "hidden"}


class Sheet(QWidget):
    """A field is entered as it is left. One that is refused keeps its text and says why."""

    edited = Signal()
    done = Signal()
    """Enter was pressed, and all is taken."""

    def __init__(self, context: Context, take: Callable[[Any], object] | None = None) -> None:
        """`take` gets each change's entry in place of the controller."""
        super().__init__()
        self._context, self._look = context, context.look
        self._take: Callable[[AnyEntry], object] = take or context.controller.enter
        self.subject: Subject | None = None
        self._identity: object = None
        self.has_more = False
        self.rare = set(_RARE)
        """These stay out of sight until they are asked for or filled in."""
        self._values: Values = {}
        self._shown: dict[str, str] = {}
        self._refused: dict[str, str] = {}
        self._asked, self._in_sight = set[str](), list[str]()
        self.fields: dict[str, Any] = {name: self._field(name) for name in _PLACES}
        self._boxes = {name: self._captioned(name) for name in _PLACES}
        self.error = hint(self._look, colour=self._look.colours.enemy)
        self.more = Button(_("More…"), self.unfold)
        """For the owner to place."""
        self._grid = QGridLayout()
        self._grid.setSpacing(self._look.px(7))
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        with_layout(column(self._grid, None), self)
        for part in (*self._boxes.values(), self.error):
            part.setParent(self)
            part.hide()
        self.offer_sides((PARTY, ENEMIES))

    def display(self, subject: Subject | None, identity: object) -> None:
        """What is being typed stays, as long as the identity does."""
        if identity != self._identity:
            self._identity = identity
            if self._refused:
                typed = brief(next(iter(self._refused.values())))
                text = _("“{typed}” was not taken. {reason}")
                self._context.alert.warn(text.format(typed=typed, reason=self.error.text()))
            for name in list(self._refused):
                self._forgive(name)
            self._shown = {}
        self.subject, self._values = subject, subject.values() if subject else {}
        for name, value in self._values.items():
            self._show(name, value)
        self._arrange()

    def offer_sides(self, sides: Iterable[str]) -> None:
        self.fields["side"].suggestions = [terms.side(each) for each in sides]

    def begin_at(self, name: str) -> None:
        self.fields[name].setFocus()
        if isinstance(field := self.fields[name], TextField):
            field.selectAll()

    def typed(self) -> Values:
        """What the fields say that has not been entered yet."""
        return {name: value_of(name, self.fields[name].text()) for name in self._unsaved()}

    def finish_editing(self) -> bool:
        """Enters what is typed. False if some of it was refused, and is still there."""
        lists = (each for each in self.fields.values() if isinstance(each, ItemList))
        refused = [name for name in self._unsaved() if not self._enter_typed(name)]
        for name in refused[:1]:
            self.fields[name].setFocus()
        return not refused and all(each.finish_editing() for each in lists)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        name, kind = field.property("field"), event.type()
        if isinstance(event, QFocusEvent) and kind != QEvent.Type.FocusAboutToChange:
            reasons = Qt.FocusReason
            stays = event.reason() in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason)
            self._show_steppers(name, event.gotFocus() or stays)
            is_new = self.fields[name].text() != self._refused.get(name)
            if event.lostFocus() and not stays and is_new:
                self._enter_typed(name)
        elif keys.is_enter(event):
            if self.finish_editing():
                self.done.emit()
            return True
        elif keys.is_escape(event) and name in self._unsaved():
            event.accept()
            if keys.pressed(event):
                self.fields[name].setText(self._shown[name])
                self._forgive(name)
            return True
        # The wheel scrolls the sheet, and must not change a number on its way.
        elif kind == QEvent.Type.Wheel and not self.fields[name].hasFocus():
            event.ignore()
            return True
        return False

    # Entering

    def _unsaved(self) -> list[str]:
        shown = ((name, text) for name, text in self._shown.items() if name in self._values)
        return [name for name, text in shown if self.fields[name].text() != text]

    def _enter_typed(self, name: str) -> bool:
        if name not in self._unsaved():
            self._forgive(name)
            return True
        # From here on it counts as saved, so that the entry's own display rewrites it.
        shown, text = self._shown[name], self.fields[name].text()
        self._shown[name] = text
        self._forgive(name)
        try:
            if (value := value_of(name, text)) != self._values[name]:
                self._enter(name, value)
            self.fields[name].setModified(False)
        except AnsageError as error:
            self._shown[name], self._refused[name] = shown, text
            self._refuse(name, error)
        return name not in self._refused

    def _enter(self, name: str, value: object) -> None:
        assert self.subject
        self._take(self.subject.changing({name: value}))
        self.error.setVisible(bool(self._refused))
        self.edited.emit()

    def _tick(self, name: str, is_set: bool) -> None:
        try:
            self._enter(name, is_set)
        except AnsageError as error:
            self.fields[name].setChecked(not is_set)
            self._refuse(name, error)

    def _refuse(self, name: str, error: AnsageError) -> None:
        restyle(self.fields[name], "stray", True)
        line = self._grid.getItemPosition(self._grid.indexOf(self._boxes[name]))[0]  # type: ignore[index]
        self._grid.addWidget(self.error, line + 1, 0, 1, _ACROSS)
        self.error.warn_or_hide(explain(error))

    def _forgive(self, name: str) -> None:
        restyle(self.fields[name], "stray", False)
        self._refused.pop(name, None)
        if not self._refused:
            self.error.hide()

    # Showing

    def _show(self, name: str, value: Any) -> None:
        field = self.fields[name]
        if isinstance(field, QCheckBox):
            field.setChecked(value is True)
        elif isinstance(field, ItemList):
            field.show_items(() if value is MIXED else value)
        else:
            is_typed_in, self._shown[name] = name in self._unsaved(), text_of(name, value)
            if not is_typed_in and field.text() != self._shown[name]:
                field.setText(self._shown[name])
                if isinstance(field, TextField) and not field.hasFocus():
                    field.setCursorPosition(0)
            if name not in self._unsaved():
                self._forgive(name)
            usual = terms.side(PARTY if self._is_hero else ENEMIES) if name == "side" else ""
            field.setPlaceholderText(_("differs") if value is MIXED else usual)

    @property
    def _is_hero(self) -> bool:
        return bool(self.subject and self.subject.is_hero)

    def _arrange(self) -> None:
        values, rare = self._values, self.rare | (_RARE_FOR_HEROES if self._is_hero else set())
        offered = [name for name in _PLACES if name in values]
        usual = {"name": values.get("name"), "members": 1, "points": values.get("hp")}
        filled = {name for name in offered if values[name] and values[name] != usual.get(name)}
        # A field that is emptied stays, or the focus would be lost with it.
        kept = filled | self._asked | {name for name in offered if self.fields[name].hasFocus()}
        in_sight = [each for each in offered if each not in rare - kept]
        self.has_more = in_sight != offered
        self.more.setVisible(self.has_more and self.more.parent() is not None)
        if in_sight == self._in_sight:
            return
        self._in_sight, line, place = in_sight, 0, 0
        for name, box in self._boxes.items():
            box.setVisible(name in in_sight)
        for name in in_sight:
            if place + _PLACES[name] > _ACROSS:
                # Every other line is left for the error.
                line, place = line + 2, 0
            self._grid.addWidget(self._boxes[name], line, place, 1, _PLACES[name])
            place += _PLACES[name]

    def unfold(self) -> None:
        first = next(each for each in _PLACES if each in self._values.keys() - self._in_sight)
        self.bring_into_sight(_PLACES)
        self.edited.emit()
        self.begin_at(first)

    def bring_into_sight(self, names: Iterable[str]) -> None:
        self._asked.update(names)
        self._arrange()

    def _show_steppers(self, name: str, are_wanted: bool) -> None:
        if isinstance(field := self.fields[name], NumberField):
            for action in field.actions():
                action.setVisible(are_wanted)

    # Building

    def _field(self, name: str) -> QWidget:
        look, label = self._look, label_of(name)
        field: Field
        if name == "conditions":
            return self._list(name, LastingCondition(""), _("+ Condition"), _condition_columns)
        if _sort(name) is Sort.FLAG:
            box = QCheckBox(label)
            box.clicked.connect(lambda: self._tick(name, box.isChecked()))
            box.setFixedHeight(look.px(30))
            return box
        if _sort(name) is Sort.NUMBER:
            least = TRAITS[name].least if name in TRAITS else 1 if name == "members" else -99
            field = NumberField(look, label, least=max(least, -99))
            field.start = 10 if name in ("base", "hp") else 0
            field.setMinimumWidth(look.px(80))
            field.setMaximumWidth(look.px(400))
            for action in field.actions():
                action.setVisible(False)
        elif name == "notes":
            field = TextBox(label, "")
            field.setFixedHeight(look.px(72))
        else:
            field = SuggestingField(look, label) if name == "side" else TextField(label, "")
        for button in field.findChildren(QToolButton):
            button.pressed.connect(field.setFocus)
        field.setProperty("field", name)
        field.installEventFilter(self)
        field.textChanged.connect(self.edited)
        return field

    def _list(
        self, name: str, blank: Any, adding: str, columns: Callable[..., Sequence[Column[Any]]]
    ) -> ItemList[Any]:
        items = ItemList(self._look, label_of(name), blank, adding, partial(self._enter, name))
        items.own_columns = columns(items)
        items.refused.connect(partial(self._refuse, name))
        return items

    def _captioned(self, name: str) -> QWidget:
        look, field = self._look, self.fields[name]
        if isinstance(field, QCheckBox):
            return with_layout(column(None, field))
        if name == "name":
            field.setObjectName("heading")
            field.setFont(look.heading)
            return with_layout(column(field))
        is_section = _PLACES[name] == _ACROSS
        text = _("Alias for the players") if name == "alias" else label_of(name)
        font, ink = look.caption if is_section else look.small, look.colours.muted
        caption = ElidedLabel(text.upper() if is_section else text, font, ink)
        box = with_layout(column(caption, field, spacing=look.px(4 if is_section else 2)))
        box.setContentsMargins(0, look.px(8) * is_section, 0, 0)
        return box


def label_of(name: str) -> str:
    return _(WORDS[name].label if name in WORDS else _COUNTS.get(name, N_("Conditions")))


def text_of(name: str, value: Any) -> str:
    if value is MIXED or (name in TRAITS and _is_blank(name, value)):
        return ""
    return WORDS[name].text(value) if name in WORDS else str(value)


def value_of(name: str, text: str) -> Any:
    match _sort(name):
        case Sort.NUMBER if text.strip():
            return amount(text, label_of(name))
        case Sort.NUMBER if name in TRAITS and not TRAITS[name].is_required:
            return TRAITS[name].default
        case Sort.NUMBER:
            return required(None, label_of(name))
    return TRAITS[name].checked((text,) if _sort(name) is Sort.LANGUAGES else text)


def _is_blank(name: str, value: object) -> bool:
    return not TRAITS[name].is_required and bool(value == TRAITS[name].default)


def _sort(name: str) -> Sort:
    return TRAITS[name].sort if name in TRAITS else Sort.NUMBER


def _condition_columns(items: ItemList[LastingCondition]) -> list[Column[Any]]:
    def rename(was: LastingCondition, text: str) -> LastingCondition:
        return replace(was, text=text)

    return [items.column(party.condition, rename, lambda each: each.text, stretch=1)]
