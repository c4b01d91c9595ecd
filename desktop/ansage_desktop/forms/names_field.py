"""Saying who is meant: by name as in the notation, by a member's number, or by a click."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu

from ansage.language import _
from ansage.notation import names
from ansage.notation.names import Named
from ansage.notation.words import Unreadable, brief
from ansage.rules.command import OneActorOnly
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids
from ansage.wording import terms
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import no_mnemonic, pop_up, restyle
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.pickers import Options
from ansage_desktop.forms.card import Card, Form
from ansage_desktop.forms.refusals import Incomplete
from ansage_desktop.theme import Look

T = TypeVar("T")


class NameField(TextField):
    """Takes "o2", "Orc 1-3, Mira" or a group's name. Of several that fit, the first offered."""

    is_terse = True
    shares_keys = False
    """Whether a letter that begins nobody's name is left to the window."""

    def __init__(
        self, look: Look, name: str, *, takes_one: bool = False, vertical_keys: bool = True
    ) -> None:
        """With `takes_one` a group's name means its first member, and a click replaces the choice.

        ↑ and ↓ go through those offered. Where the form needs these keys, ← and → do.
        """
        super().__init__(name)
        self._look, self.takes_one, self._vertical_keys = look, takes_one, vertical_keys
        self._fight = self._among = Fight()
        self._offered: list[Combatant] = []
        self._usual: Ids = ()
        self._filled: Ids = ()
        """Whom the text stands for while it spells them, since a name may hold a comma."""
        self._meant = self._when_empty = ""
        self.add_button(look, "chevron", _("Pick from the list"), self._open_list)
        self.textChanged.connect(self._show_meant)

    def offer(self, fight: Fight, offered: Iterable[Combatant], when_empty: str = "") -> None:
        self._fight, self._offered, self._when_empty = fight, list(offered), when_empty
        self._among = names.only(fight, self._offered)
        self.assume(())

    def assume(self, usual: Ids) -> None:
        """Who is meant while the field is empty."""
        self._usual = usual
        otherwise = self._when_empty or _("Type or click a name")
        self.setPlaceholderText(self._spelled(usual) or otherwise)

    def fill(self, who: Ids) -> None:
        self._filled = who
        self.setText(self._spelled(who))
        self.selectAll()

    def fill_one(self, who: Id | None) -> None:
        self.fill(() if who is None else (who,))

    def point_at(self, who: Ids) -> None:
        """Adds them to the choice, or takes them out of it."""
        offered = tuple(each for each in who if each in self._among.combatants)
        who, chosen = offered[:1] if self.takes_one else offered, set(self._typed())
        if chosen >= set(who):
            self.fill(tuple(sorted(chosen - set(who))))
        else:
            self.fill(who if self.takes_one else tuple(sorted(chosen | set(who))))

    @property
    def is_named(self) -> bool:
        return self.text().strip() not in ("", "?")

    def read(self) -> Ids:
        if not self.is_named:
            return self._usual
        if self.text() == self._spelled(self._filled):
            return tuple(each for each in self._filled if each in self._fight.combatants)
        meant = (each.those_up or each.members for each in self._named(self.text()))
        return tuple(sorted({member.id for members in meant for member in members}))

    def read_some(self) -> Ids:
        if not (who := self.read()):
            raise Incomplete(_("Who is meant? Type a name, or click one."), self)
        return who

    def read_one(self) -> Id | None:
        if len(who := self.read()) > 1:
            raise OneActorOnly(names=tuple(each.name for each in self._fight.each(who)))
        return next(iter(who), None)

    @property
    def value(self) -> Ids:
        """For previews: empty also while it holds no name."""
        try:
            return self.read()
        except Unreadable:
            return ()

    def fits(self, typed: str) -> bool:
        """Whether that names somebody, or may yet."""
        if self._means_everyone(typed, least=1):
            return True
        try:
            return bool(self._named(typed.rstrip(" ,-")))
        except Unreadable:
            return False

    def fits_the_likely(self, typed: str) -> bool:
        """Whether that names somebody who is up, on the side that is offered first."""
        named = (member for each in self._fitting(typed) for member in each.members)
        return any(each.is_up and each.side == self._offered[0].side for each in named)

    def takes_digit(self) -> bool:
        """Whether a digit would go on with a name, as in "Orc 1-3", and not begin an amount."""
        typed = self.text()
        last = typed.rpartition(",")[2]
        if not self._typed() or typed.rstrip()[-1] in ",-" or typed[-1].isdecimal():
            return True
        if typed.endswith(" "):
            meant = self._named(typed)[-1]
            return meant.members[0].is_numbered and not last.rstrip()[-1].isdecimal()
        return any(each.is_numbered for named in self._fitting(last) for each in named.members)

    def needs(self, key: QKeyEvent) -> bool:
        is_first = self.shares_keys and not self.is_begun and keys.is_typing(key)
        return not (is_first and not self.fits(key.text())) and super().needs(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across = 0 if self.is_begun or keys.modifiers(event) else keys.horizontal(event)
        if (by := keys.vertical(event) if self._vertical_keys else across) and self._offered:
            everyone = ids(self._offered)
            now = [everyone.index(each) for each in self._typed() if each in everyone]
            self.fill((everyone[(now[0] + by if now else min(by, 0)) % len(everyone)],))
        elif keys.vertical(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """After a name that is typed short comes whom it stands for."""
        super().paintEvent(event)
        look = self._look
        taken = brush.width_of(self.text(), self.font()) + look.px(20)
        room = QRectF(self.rect()).adjusted(taken, 0, -look.px(32), 0)
        if self._meant and room.width() > 0:
            with QPainter(self) as painter:
                ink = look.colours.accent_text
                brush.write(painter, room, self._meant, look.cell, ink, brush.RIGHT)

    def _show_meant(self) -> None:
        spelled = self._spelled(self._typed())
        self._meant = "" if spelled == self.text() else spelled
        restyle(self, "stray", self.is_named and not spelled and not self.fits(self.text()))

    def _typed(self) -> Ids:
        return self.value if self.is_named else ()

    def _named(self, text: str) -> list[Named]:
        parts = [text] if names.exactly(self._among, text) else filter(str.strip, text.split(","))
        named: list[Named] = []
        for part in parts:
            counts_on = named and part.strip()[0].isdecimal()
            name = f"{named[-1].members[0].profile.name} {part}" if counts_on else part
            if not (fitting := self._fitting(name)):
                raise Unreadable(_("No name fits “{typed}”.").format(typed=brief(part.strip())))
            named.append(fitting[0])
        return named

    def _fitting(self, typed: str) -> list[Named]:
        """The likeliest first."""
        if re.search(r"[0-9]\s+[0-9]", typed):
            return []
        fitting, typed = names.matches(self._among, typed, loosely=True), typed.strip()
        if not fitting and len(typed) > 1 and len(set(typed.casefold())) == 1 and typed.isalpha():
            # The same letter again goes on to the next name that begins with it.
            alike = self._fitting(typed[0])
            return alike and [alike[(len(typed) - 1) % len(alike)]]
        if not fitting and self.takes_one:
            numbered = (each for each in self._offered if each.is_numbered)
            fitting = [_alone(each) for each in numbered if str(each.number) == typed]
        if not fitting and self._means_everyone(typed, least=3):
            fitting = [Named(typed, self._offered, is_group=True)]
        if self.takes_one:
            apart = (map(_alone, each.members) if each.is_group else [each] for each in fitting)
            fitting = [each for several in apart for each in several]
        rank = {each.id: place for place, each in enumerate(self._offered)}
        return sorted(fitting, key=lambda named: min(rank[each.id] for each in named.members))

    def _means_everyone(self, typed: str, *, least: int) -> bool:
        """One stray letter must not strike them all, so it takes `least`."""
        typed, word = typed.strip().casefold(), names.EVERYONE
        begins = any(each.startswith(typed) for each in (word.english, word.spoken))
        return begins and len(typed) >= least and bool(self._offered) and not self.takes_one

    def _spelled(self, who: Ids) -> str:
        present = filter(None, map(self._fight.find, who))
        runs = groupby(present, key=lambda each: each.slot)
        return ", ".join(_run(list(members)) for _slot, members in runs)

    def _open_list(self) -> None:
        menu, chosen = QMenu(self), set(self._typed())
        if len(self._offered) > 2 and not self.takes_one:
            everyone = ids(each for each in self._offered if each.is_up)
            menu.addAction(_("Everyone"), partial(self.point_at, everyone))
        for _slot, mates in groupby(self._offered, key=lambda each: (each.slot, each.standing)):
            members = list(mates)
            options: list[Ids] = [(each.id,) for each in members]
            if members[1:] and not self.takes_one:
                options.insert(0, ids(members))
            standing = "" if members[0].is_up else f" · {terms.standing(members[0].standing)}"
            for who in options:
                entry = menu.addAction(no_mnemonic(self._spelled(who) + standing))
                entry.setCheckable(True)
                entry.setChecked(chosen >= set(who))
                entry.triggered.connect(lambda _checked=False, who=who: self.point_at(who))
        pop_up(menu, self)


class MemberPicker(QListWidget):
    """Which of a group's members an entry speaks for."""

    stray: int | None = None
    """A number that was typed and is nobody's. No entry may be made until they are chosen anew."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._members = look, list[Combatant]()
        self._typed = ""
        self.setObjectName("members")
        self.setAccessibleName(_("Members"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSpacing(1)
        self.itemSelectionChanged.connect(self._forget_stray)

    def offer(self, members: Sequence[Combatant], chosen: Ids) -> None:
        self._members, self._typed, self.stray = list(members), "", None
        with QSignalBlocker(self):
            self.clear()
            for combatant in members:
                item = QListWidgetItem(str(combatant.number), self)
                item.setSizeHint(QSize(self._look.px(32), self._look.tall(26)))
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, combatant.name)
                item.setSelected(combatant.id in chosen)
        self.setFixedHeight((self._look.tall(26) + 2) * (1 if len(members) <= 8 else 2) + 4)

    @property
    def chosen(self) -> list[Combatant]:
        return [each for index, each in enumerate(self._members) if self.item(index).isSelected()]

    def read(self) -> list[Combatant]:
        if self.stray is not None:
            text = _("There is no number {number} to choose. Choose the members again.")
            raise Unreadable(text.format(number=self.stray))
        return self.chosen

    def take_key(self, text: str) -> bool:
        """Numbers pick members, and 0 all. Where there is a 12, a comma parts 1 from 2."""
        if text == ",":
            self._typed += text
        elif text.isdecimal():
            self._typed += text
            self._pick_typed()
        return text == "," or text.isdecimal()

    def _pick_typed(self) -> None:
        """A number that is typed again drops its member."""
        numbers = [str(each.number) for each in self._members]
        longest_first = sorted(numbers, key=len, reverse=True)
        typed = re.findall("|".join([*longest_first, r"\d"]), self._typed)
        if typed[-1] == "0":
            self.selectAll()
            return
        if known := [each for each in typed if each in numbers]:
            for index, number in enumerate(numbers):
                self.item(index).setSelected(known.count(number) % 2 == 1)
        self.stray = None if typed[-1] in numbers else int(typed[-1])

    def selectAll(self) -> None:
        self._typed, self.stray = "", None
        super().selectAll()

    def _forget_stray(self) -> None:
        self.stray = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event):
            event.ignore()
        elif not self.take_key(event.text()):
            super().keyPressEvent(event)

    def keyboardSearch(self, _text: str) -> None:
        """A disabled action's letter ends up here, and must not change the choice."""


class NamingForm(Form, Generic[T]):
    """Asks who is meant. ↑ and ↓ go through the options beneath, which `named` may renew."""

    def __init__(self, card: Card, title: str, options: str) -> None:
        super().__init__(card)
        self.title, self.aside = title, _("↑ ↓ choose")
        self.whom = NameField(self.look, _("Combatants"), vertical_keys=False)
        self.options = Options[T](self.look, options)
        self.body = self.lay_out(self.whom, (self.options, 1))
        self.setFocusProxy(self.whom)
        keys.bind(self, keys.up_and_down(self.options.move_by))
        self.whom.textChanged.connect(self.named)
        self.follow(self.whom.textChanged, self.options.chosen_changed)

    def named(self) -> None:
        """The names have changed."""

    def point_at(self, who: Ids) -> None:
        self.whom.point_at(who)


def fallen_last(fight: Fight) -> list[Combatant]:
    return sorted(fight.cast, key=lambda each: not each.is_up)


def opponents_first(cast: Iterable[Combatant], actor: Combatant | None) -> list[Combatant]:
    side = actor.side if actor else PARTY
    return sorted(cast, key=lambda combatant: (not combatant.is_up, combatant.side == side))


def _alone(combatant: Combatant) -> Named:
    return Named(combatant.name, [combatant], is_group=False)


def _run(members: list[Combatant]) -> str:
    """Such as "Orc 1-3" or "Orc 1, 4"."""
    if not all(each.is_numbered for each in members):
        return ", ".join(each.name for each in members)
    if members[2:] and members[-1].number - members[0].number == len(members) - 1:
        return names.span_of(members)
    return ", ".join([members[0].name, *(str(each.number) for each in members[1:])])
