"""The roster: the campaign's characters and creatures, ready to be added to a fight."""

from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent

from ansage.campaign.commands import RemoveFromRoster, SaveToRoster
from ansage.campaign.subjects import InRoster
from ansage.language import _, ngettext
from ansage.notation.names import fitting, without_accents
from ansage.rules.profile import Profile, Sort, for_roster
from ansage.wording.traits import IN_ROSTER, TraitWords, in_use
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, Label
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row
from ansage_desktop.forms.sheet_page import SheetPage

_SEARCHED = [each for each in IN_ROSTER if each.trait.sort not in (Sort.NUMBER, Sort.FLAG)]


class RosterPage(SheetPage[Profile]):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Roster"), lambda each: each.name)
        look = self.look
        self._sorted_as: dict[str, str] = {}
        self.first_steps = _(
            "Whoever stands here is completed when you add to a fight. "
            "You can also drop a spreadsheet on this window."
        )
        self.search = TextField(_("Search"), _("Search names, notes, sides and languages"))
        glass = look.icon("search", look.colours.muted)
        self.search.addAction(glass, TextField.ActionPosition.LeadingPosition)
        self.search.textChanged.connect(self.display)
        keys.bind(self.search, {"Down": self.table.setFocus, "Return": self.table.setFocus})
        self.count = Label("", look.small, look.colours.muted)
        self.new_entry = self.adder(_("Add a creature"), self._add, player=False)
        self.remove = Button(_("Remove"), lambda: self._remove(self.table.chosen))
        self.table.remove = self._remove
        ways_in = (
            context.button(_("Import a spreadsheet…"), "import"),
            context.button(_("From another campaign…"), "take-roster"),
            context.button(_("Paste cells"), "paste"),
        )
        finding = row((self.search, 1), self.count, spacing=look.px(12))
        parts = (finding, (self.table, 1), self.message, self.new_entry, row(*ways_in, None))
        self.lay_out([(self.on_card(*parts), 1)], self.remove)
        self.setFocusProxy(self.search)

    def display(self) -> None:
        entries = list(map(self._as_today, self.controller.campaign.roster.entries()))
        typed = self.search.text()
        self._note_renaming({each.name for each in entries})
        shown = _found(sorted(entries, key=self._place), typed)
        self.table.when_empty = _("Nothing fits.") if entries else _("The roster is empty.")
        self.show_rows([self._column(words) for words in in_use(entries)], shown)
        count = ngettext("{count} entry", "{count} entries", len(entries))
        text = _("{found} of {count}") if typed.strip() else count
        self.count.set_text(text.format(found=len(shown), count=len(entries)))

    def hideEvent(self, _event: QHideEvent) -> None:
        self._sorted_as = {}

    def _note_renaming(self, names: set[str]) -> None:
        """A renamed entry keeps its place, or the click that saves the name would hit another."""
        match list(self._sorted_as.keys() - names), list(names - self._sorted_as.keys()):
            case [old], [new]:
                self._sorted_as[new] = self._sorted_as[old]
        self._sorted_as = {name: self._sorted_as.get(name, name) for name in names}

    def _place(self, entry: Profile) -> str:
        return without_accents(self._sorted_as[entry.name].casefold())

    def _as_today(self, entry: Profile) -> Profile:
        """A hero's row says what their sheet says, so with what fights have changed."""
        hero = self.subject(entry).hero if entry.player else None
        return replace(for_roster(hero.profile), name=entry.name) if hero else entry

    def subject(self, shown: Profile) -> InRoster:
        campaign = self.controller.campaign
        entry = campaign.roster.called(shown.name)
        hero = campaign.party.member(entry.hero).hero if entry and entry.hero else None
        return InRoster(shown, hero)

    def display_chosen(self) -> None:
        super().display_chosen()
        self.remove.setVisible(bool(self.table.chosen) and self.controller.campaign.writable)

    def _column(self, words: TraitWords) -> Column[Profile]:
        if words.trait.sort in (Sort.FLAG, Sort.KEPT):
            return Column(_(words.column), words.cell, stretch_of(words))
        least = 130 if words.trait.field == "name" else 0
        return self.trait_column(words.trait.field, words.cell, stretch_of(words), least)

    def _add(self, profile: Profile) -> SaveToRoster:
        self.search.clear()
        return SaveToRoster((profile,))

    def _remove(self, profiles: list[Profile]) -> None:
        removing = RemoveFromRoster(tuple(each.name for each in profiles))
        self.attempt(lambda: self.controller.enter(removing))


def stretch_of(words: TraitWords) -> int:
    stretches = {"name": 2, "languages": 1, "notes": 3, "abilities": 3, "counters": 1}
    return stretches.get(words.trait.field, 0)


def _found(entries: list[Profile], typed: str) -> list[Profile]:
    """First those whose name fits, and then those with all the words anywhere."""
    if not (words := typed.casefold().split()):
        return entries
    by_name = {each.name: each for each in entries}
    named = [by_name.pop(name) for name in fitting(typed, list(by_name))]
    return named + [each for each in by_name.values() if all(w in _text(each) for w in words)]


@lru_cache(maxsize=4096)
def _text(entry: Profile) -> str:
    return " ".join(words.cell(entry) for words in _SEARCHED).casefold()
