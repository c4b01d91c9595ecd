"""The sheet: one combatant's values, wherever they are shown and changed."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QToolButton, QWidget

from ansage import AnsageError
from ansage.campaign.commands import AnyEntry
from ansage.campaign.subjects import MIXED, Subject, Values
from ansage.language import _
from ansage.notation.words import brief
from ansage.rules.abilities import Ability, Counter
from ansage.rules.limits import key
from ansage.rules.profile import ENEMIES, PARTY, LastingCondition, Sort
from ansage.rules.state import Fight
from ansage.wording import dice, party, terms
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, captioned, restyle
from ansage_desktop.controls.cells import Icon, Text
from ansage_desktop.controls.fields import TextBox, TextField
from ansage_desktop.controls.layouts import column, row, scroll_to, with_layout
from ansage_desktop.controls.pickers import SuggestingField
from ansage_desktop.forms.item_list import Item, ItemList
from ansage_desktop.forms.number_field import DiceField, NumberField
from ansage_desktop.forms.refusals import Complaint, Incomplete, attempt
from ansage_desktop.forms.sheet_fields import (
    ACROSS,
    FIELDS,
    OF_AN_ABILITY,
    ability_called,
    ability_with,
    condition_called,
    counter_at,
    counter_called,
    values_of,
)

_USUAL = {"name", "base", "hp", "armour", "points", "conditions", "abilities", "notes"}
_RARE_FOR_HEROES = {"members", "side", "alias", "hidden"}
_OFFERED = ("dodge_pool", "place", "reserve")
"""Rare, but named beneath the sheet, or nobody would look for them."""


class Sheet(Panel):
    """A field is entered as it is left. One that is refused keeps its text and says why."""

    edited = Signal()
    done = Signal()
    """Enter was pressed, and all is taken."""

    def __init__(self, context: Context, take: Callable[[Any], object] | None = None) -> None:
        """`take` gets each change's entry in place of the controller."""
        super().__init__(context)
        self._take: Callable[[AnyEntry], object] = take or context.controller.enter
        self.subject: Subject | None = None
        self._identity: object = None
        self.has_more = False
        self.rare = FIELDS.keys() - _USUAL - OF_AN_ABILITY.keys() - _RARE_FOR_HEROES
        """These stay out of sight until they are asked for or filled in."""
        self._values: Values = {}
        self._shown: dict[str, str] = {}
        self._refused: dict[str, str] = {}
        self._open_ability: int | None = None
        """Its place in the list."""
        self._asked, self._in_sight = set[str](), list[str]()
        self.fields: dict[str, Any] = {name: self._field(name) for name in FIELDS}
        self._lists = [each for each in self.fields.values() if isinstance(each, ItemList)]
        self._boxes = {name: self._captioned(name) for name in FIELDS}
        self.error = Complaint(self.look)
        self.more = Button(_("More…"), self.unfold)
        """For the owner to place."""
        self._grid = QGridLayout()
        self._grid.setSpacing(self.look.tall(7))
        for place in range(ACROSS):
            self._grid.setColumnStretch(place, 1)
        self._links = {name: self._link(name) for name in _OFFERED}
        with_layout(column(self._grid, row(*self._links.values(), None, spacing=0), None), self)
        for part in (*self._boxes.values(), self.error):
            part.setParent(self)
            part.hide()
        self.suggest_from(Fight())

    def show_subject(self, subject: Subject | None, identity: object) -> None:
        """What is being typed stays, as long as the identity does."""
        if identity != self._identity:
            self._identity = identity
            dropped = [*self._refused.values(), *(each.drop_editing() for each in self._lists)]
            if typed := brief(next(filter(None, dropped), "")):
                text = _("“{typed}” was not taken. {reason}")
                reason = self.error.text().removeprefix("⚠ ")
                self.context.bubble.say("⚠ " + text.format(typed=typed, reason=reason))
            for name in self.fields:
                self._forgive(name)
            self._shown, self._open_ability = {}, None
        self.subject, self._values = subject, subject.values() if subject else {}
        if opened := self._ability:
            self._values = {**self._values, **values_of(opened)}
        for name, value in self._values.items():
            self._show(name, value)
        self._arrange()

    def suggest_from(self, fight: Fight) -> None:
        places = dict.fromkeys(each.profile.place for each in fight.everyone)
        self.fields["side"].suggestions = [terms.side(each) for each in fight.sides]
        self.fields["place"].suggestions = list(filter(None, places))

    def begin_at(self, name: str) -> None:
        self.fields[name].setFocus()
        if isinstance(field := self.fields[name], TextField):
            field.selectAll()
        # Once the fields that were out of sight have their places.
        QTimer.singleShot(0, field, partial(scroll_to, field))

    def typed(self) -> Values:
        """What the fields say that has not been entered yet."""
        typed = {name: FIELDS[name].value(self.fields[name].text()) for name in self._unsaved()}
        return self._for_subject(typed)

    def finish_editing(self) -> bool:
        """Enters what is typed. False if some of it was refused, and is still there."""
        refused = [name for name in self._unsaved() if not self._enter_typed(name)]
        for name in refused[:1]:
            self.fields[name].setFocus()
        return not refused and all(each.finish_editing() for each in self._lists)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        name, kind = field.property("field"), event.type()
        if isinstance(event, QFocusEvent) and kind != QEvent.Type.FocusAboutToChange:
            reasons = Qt.FocusReason
            stays = event.reason() in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason)
            _show_steppers(field, event.gotFocus() or stays)
            is_new = self.fields[name].text() != self._refused.get(name)
            if event.lostFocus() and not stays and is_new:
                self._enter_typed(name)
        # The wheel scrolls the sheet, and must not change a number on its way.
        elif kind == QEvent.Type.Wheel and not self.fields[name].hasFocus():
            event.ignore()
            return True
        return False

    # Entering

    def _finish(self) -> None:
        if self.finish_editing():
            self.done.emit()

    def _revert(self, name: str) -> None:
        self.fields[name].setText(self._shown[name])
        self._forgive(name)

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
            if (value := FIELDS[name].value(text)) != self._values[name]:
                self._enter(name, value)
            self.fields[name].setModified(False)
        except AnsageError as error:
            self._shown[name], self._refused[name] = shown, text
            self._refuse(name, error)
        return name not in self._refused

    def _enter(self, name: str, value: object) -> None:
        assert self.subject
        self._take(self.subject.changing(self._for_subject({name: value})))
        self.error.setVisible(bool(self._refused))
        self.edited.emit()

    def _for_subject(self, new: Values) -> Values:
        """The fields of the open ability change the list of abilities."""
        values, listed = dict(new), list(self._values.get("abilities", ()))
        for name in new.keys() & OF_AN_ABILITY.keys():
            at = self._open_ability or 0
            listed[at] = ability_with(listed[at], name, values.pop(name), self._values["counters"])
            values["abilities"] = tuple(listed)
        return values

    def _save_list(self, name: str, items: tuple[object, ...]) -> None:
        """A new ability opens. After any other change, the open one may have lost its place."""
        count = len(self._values[name])
        names = [(_text if name == "conditions" else _name)(each) for each in items]
        for twice in (each for each in names if list(map(key, names)).count(key(each)) > 1):
            raise Incomplete(_("“{word}” is in this list already.").format(word=brief(twice)))
        if name == "abilities" and len(items) <= count:
            self._open_ability = None
        self._enter(name, items)
        self._forgive(name)
        if name == "abilities" and len(self._values[name]) > count:
            self._toggle_ability((count, items[-1]))

    def _tick(self, name: str, is_set: bool) -> None:
        if not attempt(partial(self._enter, name, is_set), partial(self._refuse, name)):
            self.fields[name].setChecked(not is_set)

    def _refuse(self, name: str, error: AnsageError) -> None:
        restyle(self.fields[name], "stray", True)
        line = self._grid.getItemPosition(self._grid.indexOf(self._boxes[name]))[0]  # type: ignore[index]
        self._grid.addWidget(self.error, line + 1, 0, 1, ACROSS)
        self.error.refuse(error)

    def _forgive(self, name: str) -> None:
        restyle(self.fields[name], "stray", False)
        self._refused.pop(name, None)
        if not self._refused:
            self.error.hide()

    # Showing

    @property
    def _ability(self) -> Ability | None:
        listed = dict(enumerate(self._values.get("abilities", ())))
        return None if self._open_ability is None else listed.get(self._open_ability)

    def _toggle_ability(self, chosen: Item[Any]) -> None:
        place, _ability = chosen
        if all(map(self._enter_typed, self._unsaved())):
            self._open_ability = None if place == self._open_ability else place
            self.show_subject(self.subject, self._identity)
            if self._ability:
                self.begin_at("dice")

    def _toggle_secrecy(self, chosen: Item[Any]) -> None:
        listed = self._values["conditions"]
        new = tuple(replace(e, secret=not e.secret) if e is chosen[1] else e for e in listed)
        attempt(partial(self._enter, "conditions", new), partial(self._refuse, "conditions"))

    def _show(self, name: str, value: Any) -> None:
        field = self.fields[name]
        if isinstance(field, QCheckBox):
            field.setChecked(value is True)
        elif isinstance(field, ItemList):
            field.show_items(value, self._open_ability if name == "abilities" else None)
        else:
            is_typed_in, self._shown[name] = name in self._unsaved(), FIELDS[name].text(value)
            if not is_typed_in and field.text() != self._shown[name]:
                field.setText(self._shown[name])
                if isinstance(field, TextField) and not field.hasFocus():
                    field.setCursorPosition(0)
            if name not in self._unsaved():
                self._forgive(name)
            field.setPlaceholderText(_("differs") if value is MIXED else self._usual(name))

    def _usual(self, name: str) -> str:
        """What an empty field means, where that is more than nothing."""
        if name == "side":
            return terms.side(PARTY if self._is_hero else ENEMIES)
        field = FIELDS[name]
        return field.write(field.blank) if name in ("reserve", "stance", "strikes") else ""

    @property
    def _is_hero(self) -> bool:
        return bool(self.subject and self.subject.is_hero)

    def _arrange(self) -> None:
        values, rare = self._values, self.rare | (_RARE_FOR_HEROES if self._is_hero else set())
        # An ability may cost something.
        rare -= {"counters"} if values.get("abilities") else set()
        offered = [name for name in FIELDS if name in values]
        usual = {"name": values.get("name"), "members": 1, "points": values.get("hp")}
        filled = {name for name in offered if values[name] and values[name] != usual.get(name)}
        # A field that is emptied stays, or the focus would be lost with it.
        kept = filled | self._asked | {name for name in offered if self.fields[name].hasFocus()}
        in_sight = [each for each in offered if each not in rare - kept]
        for name, link in self._links.items():
            link.setVisible(name in offered and name not in in_sight)
        self.has_more = in_sight != offered
        self.more.setVisible(self.has_more and self.more.parent() is not None)
        if in_sight == self._in_sight:
            return
        self._in_sight, line, place = in_sight, 0, 0
        for name, box in self._boxes.items():
            box.setVisible(name in in_sight)
        for name in in_sight:
            if place == ACROSS or (place and FIELDS[name].width > 1):
                # Every other line is left for the error.
                line, place = line + 2, 0
            self._grid.addWidget(self._boxes[name], line, place, 1, FIELDS[name].width)
            place += FIELDS[name].width

    def unfold(self) -> None:
        first = next(each for each in FIELDS if each in self._values.keys() - self._in_sight)
        self.bring_into_sight(FIELDS)
        self.edited.emit()
        self.begin_at(first)

    def bring_into_sight(self, names: Iterable[str]) -> None:
        self._asked.update(names)
        self._arrange()

    # Building

    def _field(self, name: str) -> QWidget:
        look, wanted, label = self.look, FIELDS[name], _(FIELDS[name].label)
        field: TextField | TextBox
        if wanted.sort is Sort.KEPT:
            return self._list(name)
        if wanted.sort is Sort.FLAG:
            box = QCheckBox(label)
            box.clicked.connect(lambda: self._tick(name, box.isChecked()))
            box.setFont(look.small)
            box.setFixedHeight(look.tall(30))
            # A long word must not push the sheet past its edge.
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            return box
        if wanted.sort is Sort.NUMBER:
            kind = DiceField if wanted.takes_dice else NumberField
            field = kind(look, label, least=wanted.least)
            field.start = 10 if name in ("base", "hp") else field.start
            field.setMinimumWidth(look.px(80))
            field.setMaximumWidth(look.px(400))
            _show_steppers(field, False)
        elif name == "notes":
            field = TextBox(label, "")
            field.setFixedHeight(look.px(48))
        elif wanted.choices:
            field = SuggestingField(look, label)
            field.suggestions = list(wanted.choices())
        else:
            field = TextField(label, "")
        for button in field.findChildren(QToolButton):
            button.pressed.connect(field.setFocus)
        field.setProperty("field", name)
        field.installEventFilter(self)
        keys.bind(field, {"Return": self._finish})
        keys.bind(field, {"Esc": partial(self._revert, name)}, lambda: name in self._unsaved())
        field.textChanged.connect(self.edited)
        return field

    def _link(self, name: str) -> Button:
        def ask_for() -> None:
            self.bring_into_sight([name])
            self.begin_at(name)

        link = Button("+ " + _(FIELDS[name].label), ask_for, role="flat", font=self.look.small)
        link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        link.hide()
        return link

    def _list(self, name: str) -> ItemList[Any]:
        blank, adding = {
            "conditions": (LastingCondition(""), _("+ Condition")),
            "abilities": (Ability(""), _("+ Ability")),
            "counters": (Counter("", 0, 0), _("+ Counter, such as “Mana 12”")),
        }[name]
        save, muted = partial(self._save_list, name), self.look.colours.muted
        items = ItemList[Any](self.look, _(FIELDS[name].label), blank, adding, save)
        items.refused.connect(partial(self._refuse, name))
        if name == "conditions":
            items.add_column(party.condition, _text, condition_called)
            items.add_opener(_eye, self._toggle_secrecy, stretch=0)
        elif name == "counters":
            items.add_column(_name, _name, counter_called)
            items.add_column(_left, _left, counter_at, stretch=0)
        else:
            items.add_column(_name, _name, ability_called, stretch=0)
            items.add_opener(lambda each: Text(_options(each), muted), self._toggle_ability)
        return items

    def _captioned(self, name: str) -> QWidget:
        look, field = self.look, self.fields[name]
        if isinstance(field, QCheckBox):
            return with_layout(column(None, field))
        if name == "name":
            field.setObjectName("heading")
            field.setFont(look.heading)
            return with_layout(column(field))
        if FIELDS[name].sort is not Sort.KEPT and name != "notes":
            return captioned(look, _(FIELDS[name].label), field)
        heading = ElidedLabel(_(FIELDS[name].label).upper(), look.caption, look.colours.muted)
        section = with_layout(column(heading, field, spacing=look.tall(4)))
        section.setContentsMargins(0, look.tall(8), 0, 0)
        return section


def _show_steppers(field: QObject, are_wanted: bool) -> None:
    for action in field.actions() if isinstance(field, NumberField) else ():
        action.setVisible(are_wanted)


_name, _text = attrgetter("name"), attrgetter("text")


def _eye(condition: LastingCondition) -> Icon:
    return Icon("eye-off", _("Secret")) if condition.secret else Icon("eye", _("Players see this."))


def _left(counter: Counter) -> str:
    return str(counter.most) if counter.left == counter.most else f"{counter.left}/{counter.most}"


def _options(ability: Ability) -> str:
    return " · ".join(dice.options(ability)) or "…"
