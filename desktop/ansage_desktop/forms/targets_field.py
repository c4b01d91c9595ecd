"""Naming one or several combatants, as the notation does, or by clicking them."""

import re
from functools import partial
from itertools import groupby
from typing import Self

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from ansage.language import _
from ansage.notation import names
from ansage.notation.names import Named
from ansage.notation.words import Unreadable, brief
from ansage.rules.limits import key
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Id, Ids
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import no_mnemonic
from ansage_desktop.controls.fields import TextField
from ansage_desktop.forms.combatant_picker import endings, opponents_first
from ansage_desktop.theme import Look


class TargetsField(TextField):
    """Takes "o2", "Orc 1-3, Mira" or a group's name. Of several that fit, the first offered."""

    takes_one = False
    """Whether a click replaces the choice, where it would add to it."""
    shares_keys = False
    """Whether a letter that begins nobody's name is left to the window."""

    def __init__(self, look: Look) -> None:
        super().__init__(_("Targets"))
        self._fight, self._offered = Fight(), list[Combatant]()
        self._usual: Ids = ()
        self._chosen: tuple[str, Ids] = ("", ())
        """The text that was filled in, and whom it stands for: a name may hold a comma."""
        self.add_arrow(look, _("Pick the targets"), self._open_list)

    def offer(self, fight: Fight, actor: Combatant | None, *, friends_first: bool) -> None:
        self._fight, self._offered = fight, opponents_first(list(fight.cast), actor)
        if friends_first:
            side = actor.side if actor else PARTY
            self._offered.sort(key=lambda each: each.side != side)

    def assume(self, usual: Ids) -> None:
        """Who is meant while the field is empty."""
        self._usual = usual
        self.setPlaceholderText(self._spelled(usual) or _("Type or click a name"))

    def read(self) -> Ids:
        if not self.text().strip():
            return self._usual
        if self.text() == self._chosen[0]:
            return self._chosen[1]
        return names.targets(self._named(self.text()))

    def fill(self, who: Ids) -> None:
        self._chosen = (self._spelled(who), who)
        self.setText(self._chosen[0])
        self.selectAll()

    def toggle(self, who: Ids) -> None:
        chosen = set(self._typed())
        if chosen >= set(who):
            self.fill(tuple(sorted(chosen - set(who))))
        else:
            self.fill(who if self.takes_one else tuple(sorted(chosen | set(who))))

    def fits(self, typed: str) -> bool:
        """Whether that names somebody, or may yet."""
        try:
            return bool(self._named(typed.rstrip(" ,-")))
        except Unreadable:
            return False

    def takes_digit(self) -> bool:
        """Whether a digit would go on with a name, as in "Orc 1-3", and not begin an amount."""
        typed = self.text()
        last = typed.rpartition(",")[2]
        if not self.fits(typed) or typed.rstrip()[-1] in ",-" or typed[-1].isdecimal():
            return True
        if typed.endswith(" "):
            meant = self._named(typed)[-1]
            is_whole = last.rstrip()[-1].isdecimal() or not meant.members[0].is_numbered
            return not is_whole
        return any(each.is_numbered for named in self._fitting(last) for each in named.members)

    def take_over(self, old: Self) -> None:
        self._chosen = old._chosen

    def needs(self, key: QKeyEvent) -> bool:
        is_first = self.shares_keys and not self.is_begun and keys.is_typing(key)
        return not (is_first and not self.fits(key.text())) and super().needs(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := keys.vertical(event):
            everyone, now = ids(self._offered), self._typed()
            place = everyone.index(now[0]) + by if now else min(by, 0)
            self.fill((everyone[place % len(everyone)],))
        else:
            super().keyPressEvent(event)

    def _typed(self) -> Ids:
        try:
            return self.read() if self.text().strip() else ()
        except Unreadable:
            return ()

    def _named(self, text: str) -> list[Named]:
        if whole := names.exactly(self._fight, text):
            return [whole]
        named: list[Named] = []
        for part in filter(str.strip, text.split(",")):
            counts_on = named and part.strip()[0].isdecimal()
            name = f"{named[-1].members[0].profile.name} {part}" if counts_on else part
            if not (fitting := self._fitting(name)):
                raise Unreadable(_("No name fits “{typed}”.").format(typed=brief(part.strip())))
            named.append(fitting[0])
        return named

    def _fitting(self, typed: str) -> list[Named]:
        """As in the notation or, failing that, by a later word of the name. The likeliest first."""
        if re.search(r"[0-9]\s+[0-9]", typed) or not typed.strip():
            return []
        fitting = names.matches(self._fight, typed) or [
            Named(each.name, [each], is_group=False)
            for each in self._offered
            if any(key(word).startswith(key(typed)) for word in endings(each.name))
        ]
        rank = {each.id: place for place, each in enumerate(self._offered)}
        return sorted(fitting, key=lambda named: min(rank[each.id] for each in named.members))

    def _spelled(self, who: Ids) -> str:
        runs = groupby(self._fight.each(who), key=lambda each: each.slot)
        return ", ".join(_run(list(members)) for _slot, members in runs)

    def _open_list(self) -> None:
        menu, chosen = QMenu(self), set(self._typed())
        for _slot, mates in groupby(self._offered, key=lambda each: (each.slot, each.is_up)):
            members = list(mates)
            options: list[tuple[Id, ...]] = [(each.id,) for each in members]
            if members[1:] and members[0].is_up and not self.takes_one:
                options.insert(0, ids(members))
            for who in options:
                action = menu.addAction(no_mnemonic(self._spelled(who)))
                action.setCheckable(True)
                action.setChecked(chosen >= set(who))
                action.triggered.connect(partial(self._pick, who))
        self.drop_down(menu)

    def _pick(self, who: Ids, _checked: bool = False) -> None:
        self.toggle(who)


def point_at_group(dialog: QWidget, who: Ids) -> bool:
    """A click on a group means all of it, if the dialog has a field in sight that takes several."""
    for field in dialog.findChildren(TargetsField) if who[1:] else ():
        if field.isVisible() and not field.takes_one:
            field.toggle(who)
            return True
    return False


def _run(members: list[Combatant]) -> str:
    """Such as "Orc 1-3" or "Orc 1, 4"."""
    if not all(each.is_numbered for each in members):
        return ", ".join(each.name for each in members)
    if members[2:] and members[-1].number - members[0].number == len(members) - 1:
        return names.span_of(members)
    return ", ".join([members[0].name, *(str(each.number) for each in members[1:])])
