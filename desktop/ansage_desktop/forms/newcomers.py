"""The one field that brings combatants in: "3 wolf" is from the roster, a past fight, or new."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Signal

from ansage import Campaign
from ansage.campaign import plans
from ansage.history.history import History
from ansage.language import _
from ansage.notation import names
from ansage.notation.reader import read
from ansage.rules import limits
from ansage.rules.joining import Join
from ansage.rules.profile import Profile
from ansage.store.errors import StoreError
from ansage.wording import terms, traits
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import keys
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import Option, Options

_COUNTED = re.compile(r"(?:([0-9]{1,9})\s*(?:[x×]\s+|\s|$)\s*)?(.*)")
_RECENT_FIGHTS = 12
_FIRST_BASE = 10
"""Of somebody new, whose sheet then opens at that field."""


class Newcomers(Struct, frozen=True):
    join: Join
    is_new: bool = False
    """Whether only the name is known."""
    has_values: bool = False
    """Whether they were typed behind the name, as in the notation."""


class NewcomerField(Panel):
    wanted = Signal()
    """By Enter or a click. `take` then says who."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = context.look
        self._known: dict[str, tuple[Profile, str]] | None = None
        self.field = TextField(_("Add opponents"), _("Add opponents, such as “3 wolf”"))
        self.field.add_button(look, "chevron", _("Pick from the list"), self._toggle_list)
        self.options = Options[str](look, _("Who could join"))
        self.options.setObjectName("bare")
        self.options.hide()
        self.line = row((self.field, 1), spacing=look.px(8))
        with_layout(column(self.line, (self.options, 100), None), self)
        self.setFocusProxy(self.field)
        keys.bind(
            self.field, {"Esc": self.clear, "Return": self.wanted.emit}, lambda: self.is_begun
        )
        keys.bind(self.field, keys.up_and_down(self._move_by))
        self.field.textChanged.connect(self._offer)
        self.options.clicked.connect(self.wanted)
        self.controller.changed.connect(self._forget)

    @property
    def is_begun(self) -> bool:
        return bool(self.field.text().strip()) or not self.options.isHidden()

    def take(self) -> Newcomers:
        """Raises for what cannot be read. The text stays until `clear`."""
        count, typed = self._parts()
        name = self.options.value if self.options.options and not self.options.isHidden() else ""
        members = None if count in (None, 1) else limits.number(count or 0, least=1)
        if name:
            return Newcomers(Join(self._profiles()[name][0], members))
        return newcomers(_as_a_name(typed), self.controller.history, members)

    def clear(self) -> None:
        self.field.clear()
        self.options.hide()

    def _move_by(self, by: int) -> None:
        if self.options.isHidden():
            self._toggle_list()
        else:
            self.options.move_by(by)

    def _parts(self) -> tuple[int | None, str]:
        found = _COUNTED.fullmatch(" ".join(self.field.text().split()))
        assert found
        return int(found[1]) if found[1] else None, found[2]

    def _toggle_list(self) -> None:
        is_open = not self.options.isHidden()
        self._offer()
        self.options.setVisible(not is_open and bool(self.options.options))
        self.field.setFocus()
        if not self.options.options:
            self.context.actions.say(
                _("There is nobody to pick yet. Type a name, and press Enter.")
            )

    def _offer(self) -> None:
        known, (_count, typed) = self._profiles(), self._parts()
        fitting = names.fitting(typed, known) if typed else list(known)
        fitting.sort(key=lambda name: limits.key(name) != limits.key(typed))
        options = [Option(name, name, known[name][1]) for name in fitting]
        if typed and limits.key(typed) not in map(limits.key, fitting[:1]):
            options.append(Option("", _("New: {name}").format(name=_as_a_name(typed))))
        self.options.offer(options)
        self.options.fit_to_rows(3)
        self.options.setVisible(bool(self.field.text().strip() and options))

    def _profiles(self) -> dict[str, tuple[Profile, str]]:
        """By name, each with a remark. They are read when first needed."""
        if self._known is None:
            known = _known(self.controller.campaign)
            found = {limits.key(each.name): (each, origin) for each, origin in known}
            ordered = [found[each] for each in sorted(found, key=names.without_accents)]
            self._known = {
                each.name: (each, " · ".join(filter(None, (traits.describe(each), origin))))
                for each, origin in ordered
            }
        return self._known

    def _forget(self) -> None:
        self._known = None
        if self.is_begun:
            self._offer()


def newcomers(typed: str, history: History, members: int | None = None) -> Newcomers:
    """A new name, which may have values behind it."""
    if re.search(r"\s-?[0-9]", typed):
        join, _overrules = read(f"add {typed}", history)
        assert isinstance(join, Join)
        return Newcomers(replace(join, members=members or join.members), has_values=True)
    return Newcomers(Join(Profile(limits.name(typed), _FIRST_BASE), members), is_new=True)


def _as_a_name(typed: str) -> str:
    return typed[:1].upper() + typed[1:]


def _known(campaign: Campaign) -> Iterator[tuple[Profile, str]]:
    """Each with where it comes from. Of two with one name, the later is meant."""
    for listed in campaign.fights()[-_RECENT_FIGHTS:]:
        # A fight that cannot be read offers nobody. The first entry or backup reports it.
        with suppress(StoreError):
            for join in plans.opponents(campaign.read_fight(listed.number)):
                profile = replace(join.profile.for_another_fight, hidden=join.profile.hidden)
                yield profile, terms.title(listed.title)
    yield from ((each, "") for each in campaign.roster.entries() if not each.player)
    fight = campaign.history.fight
    yield from ((each.profile, "") for each in campaign.party.heroes() if not fight.hero(each.id))
    yield from ((each, "") for each in plans.reinforcements(fight))
