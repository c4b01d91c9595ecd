"""Play, while the fight is prepared: who takes part, and the GM's notes."""

from collections.abc import Hashable, Iterator
from functools import partial
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QFocusEvent

from ansage.campaign import plans, preparing
from ansage.campaign.commands import AnyEntry, SaveToRoster
from ansage.campaign.subjects import MIXED, Prepared, Subject, Values
from ansage.history.entries import DeleteStep
from ansage.language import _
from ansage.rules import events, limits
from ansage.rules.calls import SetTraits
from ansage.rules.dice import Dice
from ansage.rules.initiative import Surprise
from ansage.rules.joining import CallParty, Join, Withdraw
from ansage.rules.profile import NO_HERO, PARTY, TRAITS, Hero, Profile, for_roster
from ansage.rules.state import Combatant, Fight, grouped, ids
from ansage.rules.values import Id
from ansage.views.emblems import emblem
from ansage.wording import dice, terms
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, tooltip
from ansage_desktop.controls.cells import Cell, Cross, Muted, Tag, Tick, shared_tags
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.fields import TextBox
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.controls.table import Heading
from ansage_desktop.emblems import Dot
from ansage_desktop.forms.newcomers import NewcomerField
from ansage_desktop.forms.sheet_page import SheetPage, hit_points
from ansage_desktop.play.cues import CueList
from ansage_desktop.play.quick_line import QuickLine


class Participant(Struct, frozen=True):
    """One who takes part, a group, or somebody of the party who could."""

    key: Hashable
    fight: Fight
    lead: Combatant
    members: tuple[Combatant, ...] = ()
    values: Values = {}
    call: Join | CallParty | None = None
    """What brings in those who are not here."""


class PreparePage(SheetPage[Participant]):
    rows_in_view = 8

    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Who takes part"), attrgetter("key"), attrgetter("call"))
        look, muted = self.look, self.look.colours.muted
        self._notes_shown, self._fight_shown = "", 0
        self._hero_order: dict[Hashable, None] = {}
        self.new_hero = self.adder(_("Add a hero"), Join, player=True)
        self.newcomers = NewcomerField(context)
        self.newcomers.line.insertWidget(0, self.new_hero, 1)
        self.newcomers.field.setToolTip(
            tooltip(_("A name from the roster or a past fight, or a new one"))
        )
        self.sheet.rare.add("points")
        self.newcomers.wanted.connect(lambda: self.attempt(self._add))
        self.adders.append(adder := self.newcomers.field)
        adder.textChanged.connect(self.message.hide)
        self.surprise = Dropdown[str | None](_("Surprised"))
        self.surprise.setFixedWidth(look.px(210))
        self.surprise.activated.connect(lambda: self.attempt(self._set_surprise))
        self.notes = TextBox(_("Notes"), _("What they want, when they flee, what they carry"))
        self.notes.setFixedHeight(look.px(48))
        self.cues = CueList(context, self.attempt)
        self.quick_line = QuickLine(context)
        self.quick_line.hide()
        self.notes.left.connect(self._save_notes)
        keys.bind(self.new_hero, {"/": self._open_quick_line}, lambda: not self.new_hero.text())
        keys.bind(adder, {"/": self._open_quick_line}, lambda: not adder.text())
        self.keep = Button(_("Keep in the roster"), lambda: self.attempt(self._keep))
        self.table.remove = lambda rows: self._take_part(rows, False)
        self._columns: list[Column[Participant]] = [
            replace(self.trait_column("name", self._name, 3, 116), title="", tick=self._take_part),
            self.trait_column("base", lambda each: str(each.lead.profile.base), 1, 56),
            self.trait_column("hp", self._hit_points, 1, 64),
            self.trait_column("armour", stretch=1, least=56),
        ]
        caption = ElidedLabel(_("Cues and notes · only you see these").upper(), look.caption, muted)
        cast = self.on_card((self.table, 100), self.message, (self.newcomers, 1))
        plan = self.on_card(row((caption, 1), self.cues.add, self.surprise), self.cues, self.notes)
        self.lay_out([(cast, 1), plan, self.quick_line], self.keep)
        self.setTabOrder(self.table, self.new_hero)

    def display(self) -> None:
        campaign = self.controller.campaign
        rows = list(self._rows())
        profiles = [each.profile for each in self.controller.history.fight.everyone]
        rare = (each for each in ("place", "reserve") if any(map(TRAITS[each].is_set_in, profiles)))
        in_use = [self.trait_column(each, stretch=1, least=56) for each in rare]
        crosses = Column[Participant]("", lambda each: None if each.lead.side == PARTY else Cross())
        self.show_rows([*self._columns, *in_use, crosses], rows)
        self.cues.display()
        self._display_surprise()
        self._display_notes()
        if self.quick_line.isVisible():
            self.quick_line.display()
        has_heroes = bool(campaign.party.heroes())
        for part in (self.newcomers, self.surprise, self.notes, self.cues, self.cues.add):
            part.setEnabled(campaign.writable)
        if self._fight_shown != campaign.number:
            self._fight_shown = campaign.number
            (self.newcomers if has_heroes else self.new_hero).setFocus()

    def focusInEvent(self, _event: QFocusEvent) -> None:
        """With a focus proxy, Tab would jump over the table."""
        self.newcomers.setFocus()

    def subject(self, shown: Participant) -> Subject | None:
        past, party = self.controller.history.past(), self.controller.campaign.party
        return Prepared(past, ids(shown.members), party) if shown.members else None

    def values(self, shown: Participant) -> Values:
        return shown.values

    def change(self, shown: Participant, field: str, value: object) -> None:
        """The heroes begin in one place, unless they are given others."""
        everyone = self.controller.history.fight.everyone
        unplaced = ids(each for each in everyone if each.hero and not each.profile.place)
        if field == "place" and value and shown.lead.id in unplaced and shown.members:
            self.controller.enter(SetTraits(unplaced, {"place": str(value)}))
        super().change(shown, field, value)

    def display_chosen(self) -> None:
        chosen, roster = self.table.chosen, self.controller.campaign.roster
        add = _("Add the heroes and their opponents on the left. Then start the fight.")
        self.first_steps = _("Tick whoever takes part.") if chosen else add
        super().display_chosen()
        self.sheet.suggest_from(self.controller.history.fight)
        self.keep.setVisible(bool(self.sheet.subject) and not chosen[0].lead.profile.player)
        if not self.keep.isHidden():
            profile = _for_roster(chosen[0].lead)
            entry = roster.called(profile.name)
            self.keep.set_text(_("Update the roster") if entry else _("Keep in the roster"))
            is_new = not entry or entry.profile != profile
            self.keep.enable_if(is_new, _("The roster has these values already."))

    def finish_editing(self) -> bool:
        return self._save_notes() and self.cues.finish_editing() and super().finish_editing()

    def _open_quick_line(self) -> None:
        self.quick_line.display()
        self.quick_line.field.setFocus()

    # The table

    def _rows(self) -> Iterator[Participant | Heading]:
        campaign, history = self.controller.campaign, self.controller.history
        fight, past, number = history.fight, history.past(), campaign.number
        here = []
        for lead, *others in grouped(fight.everyone, lambda each: each.slot).values():
            values = Prepared(past, ids(members := (lead, *others)), campaign.party).values()
            here.append(Participant((number, lead.hero or lead.id), fight, lead, members, values))
        offered: dict[Hashable, Participant] = {}
        for known in campaign.party.heroes():
            key, hero = (number, known.id), preparing.standing(known.id, history, campaign.party)
            offered[key] = _absent(key, hero, CallParty((hero,)))
        offered |= {each.key: each for each in here if each.lead.hero}
        allies = [each for each in here if each.lead.side == PARTY and not each.lead.hero]
        last = campaign.last_played
        names = {limits.key(each.profile.name) for each in fight.everyone}
        for join in plans.allies(campaign.read_fight(last).fight) if last else ():
            if limits.key(join.profile.name) not in names:
                allies.append(_absent((number, join), Hero(NO_HERO, join.profile), join))
        foes = [each for each in here if each.lead.side != PARTY and not each.lead.hero]
        # Unticking one who is new to the party gives them another place in it.
        self._hero_order |= dict.fromkeys(offered)
        sections = {
            _("Heroes, as they stand"): [offered[e] for e in self._hero_order if e in offered],
            _("Allies"): allies,
            _("Opponents"): foes,
        }
        for title, rows in sections.items():
            if rows:
                yield Heading(title)
                yield from rows

    def _name(self, shown: Participant) -> Cell:
        fight, lead = shown.fight, shown.lead
        count = shown.call.members if isinstance(shown.call, Join) else len(shown.members)
        is_surprised = any(each.turn.surprised for each in shown.members)
        party = self.controller.campaign.party
        is_retired = lead.hero in party and party.member(lead.hero).is_retired
        return [
            Tick(bool(shown.members)) if lead.side == PARTY or lead.hero else None,
            Dot(emblem(fight, lead), lead.hidden or bool(lead.profile.reserve)),
            f"{lead.profile.name} × {count}" if count and count > 1 else lead.name,
            Muted(terms.in_quotes(lead.profile.alias)) if lead.profile.alias else None,
            Tag(_("retired")) if is_retired else None,
            Tag(_("hidden")) if lead.hidden else None,
            Tag(_("Surprised")) if is_surprised else None,
            *shared_tags(shown.members or (lead,), partial(_conditions, fight), terms.numbers),
            *(Tag(dice.counter(each)) for each in lead.profile.counters if lead.hero),
        ]

    def _hit_points(self, shown: Participant) -> Cell:
        lead, values = shown.lead, shown.values
        if not shown.members:
            return Muted(_("not here"))
        if isinstance(values["hp"], Dice):
            return [terms.die(str(values["hp"])), Muted(" ".join(str(e.hp) for e in shown.members))]
        if MIXED in (values["hp"], values.get("points")):
            return Muted(_("differs"))
        if lead.side == PARTY or lead.hp != lead.profile.hp:
            return hit_points(lead.as_hero)
        return str(lead.hp or "")

    def _take_part(self, rows: list[Participant], is_wanted: bool) -> None:
        """A hero who is new to the campaign is kept in the roster, or they would be gone."""
        campaign, entries = self.controller.campaign, list[AnyEntry]()
        leaving = [each for shown in rows for each in shown.members if not is_wanted]
        for hero in (each.as_hero for each in leaving if each.hero):
            is_new = campaign.party.member(hero.id).origin == campaign.number
            if is_new and not campaign.roster.of_hero(hero.id):
                entries.append(SaveToRoster((hero.profile,)))
        entries += [Withdraw(ids(leaving))] if leaving else []
        entries += (each.call for each in rows if each.call and is_wanted)
        self.attempt(lambda: self.controller.enter(*entries))

    def _add(self) -> None:
        """More of a kind that is here already join it, with the values that it has."""
        newcomers = self.newcomers.take()
        join, name = newcomers.join, newcomers.join.profile.name
        entry: AnyEntry = join
        key = limits.key(name)
        for shown in (each for each in self.rows if limits.key(each.lead.profile.name) == key):
            subject = self.subject(shown)
            if isinstance(shown.call, CallParty):
                entry = shown.call
            elif subject and not (shown.lead.hero or newcomers.has_values):
                more = len(shown.members) + (join.members or 1)
                entry = replace(join, profile=replace(shown.lead.profile, hidden=shown.lead.hidden))
                entry = subject.changing({"members": more}) if "members" in shown.values else entry
        self.add(entry, name, self.newcomers.field, is_new=newcomers.is_new)
        self.newcomers.clear()

    def _keep(self) -> None:
        self.controller.enter(SaveToRoster((_for_roster(self.table.chosen[0].lead),)))

    # Surprise and notes

    def _display_surprise(self) -> None:
        fight = self.controller.history.fight
        surprised = {each.id for each in fight.cast if each.turn.surprised}
        members = grouped(fight.cast, lambda each: each.side)
        sides = {side: set(ids(members[side])) for side in fight.sides if side in members}
        text = _("Surprised: {who}")
        options: list[tuple[str | None, str]] = [("", _("Nobody is surprised"))]
        options += [(side, text.format(who=terms.side(side))) for side in sides]
        now = next((side for side, who in {"": set(), **sides}.items() if who == surprised), None)
        if now is None:
            options.append((None, text.format(who=terms.who(fight.each(tuple(sorted(surprised)))))))
        self.surprise.offer(options)
        self.surprise.value = now

    def _set_surprise(self) -> None:
        history, side = self.controller.history, self.surprise.value
        self._display_surprise()
        if side is None or side == self.surprise.value:
            return
        steps = dict(history.past().all_events(events.Surprised))
        who = ids(each for each in history.fight.cast if each.side == side and each.is_up)
        self.controller.enter(*map(DeleteStep, steps), *([Surprise(who)] if who else []))

    def _display_notes(self) -> None:
        is_typed_in = self.notes.text() != self._notes_shown
        self._notes_shown = "\n".join(plans.notes(self.controller.history).values())
        if not is_typed_in and self.notes.text() != self._notes_shown:
            self.notes.setText(self._notes_shown)

    def _save_notes(self) -> bool:
        def save() -> None:
            lines = self.notes.text().splitlines()
            self.controller.enter(*plans.notes_rewritten(self.controller.history, lines))
            self.notes.setText(self._notes_shown)

        return self.notes.text() == self._notes_shown or self.message.attempt(save)


def _conditions(fight: Fight, bearer: Combatant) -> Iterator[Tag]:
    for each in bearer.conditions:
        yield Tag(terms.condition(fight, each), each.text, is_secret=each.secret)


def _for_roster(combatant: Combatant) -> Profile:
    as_added = {"hp_dice": combatant.profile.hp_dice, "extra_hp": combatant.extra_hp}
    return for_roster(replace(combatant.profile_to_go, **as_added))


def _absent(key: Hashable, hero: Hero, call: Join | CallParty) -> Participant:
    as_if_here = Combatant(Id(0), hero.name, hero.profile, 0, None, hero=hero.id).standing_as(hero)
    return Participant(key, Fight().having([as_if_here]), as_if_here, call=call)
