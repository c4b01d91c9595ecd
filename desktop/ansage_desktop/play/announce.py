"""Announcing an action. Last round's is filled in, so the same again is Enter."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ansage import explain
from ansage.language import _, ngettext
from ansage.rules import abilities, announcing, limits, numbers, sustaining
from ansage.rules.abilities import Ability
from ansage.rules.announcing import Announce, Skip
from ansage.rules.state import Combatant, Fight, ids, shared_abilities
from ansage.rules.values import Announcement, Ids, Kind, Stance
from ansage.store.errors import StoreError
from ansage.views import log, threats
from ansage.views.likely import likely_announcement, was_secret
from ansage.views.review import heard_by
from ansage.wording import dice, terms
from ansage.wording.actions import KINDS, KindWords, words_for
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, hint, icon_button, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row, tab_through, with_layout
from ansage_desktop.controls.notice import Offer
from ansage_desktop.controls.pickers import Choice, CompletingField
from ansage_desktop.forms.card import Card, Foot, Form
from ansage_desktop.forms.names_field import MemberPicker, NameField, fallen_last, opponents_first
from ansage_desktop.forms.number_field import NumberField
from ansage_desktop.forms.refusals import Incomplete
from ansage_desktop.play.abilities import NEXT_ABILITY, AbilityPicker
from ansage_desktop.play.delay import DelayForm
from ansage_desktop.play.initiative import ARRIVE
from ansage_desktop.play.turn import given_up
from ansage_desktop.play.words import ShoutForm
from ansage_desktop.signs import STANCE_SIGNS

_STANCES = (Stance.OFFENSIVE, Stance.NORMAL, Stance.DEFENSIVE)
_RECENT_FIGHTS = 12
_MOVE_UP = ">"
_ENTERED = ("stance", "note", "distance", "move")


class AnnounceForm(Form):
    """What comes and goes stands below the choices, so that these keep their place."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look, colours = self.look, self.look.colours
        self._filled = Announcement(Kind.ATTACK)
        self._filled_for: object = None
        self._announced: dict[object, list[Announcement]] = {}
        self._actors: list[Combatant] = []
        self._uses, self._is_picked = "", False
        """The ability's name, and whether the GM has just chosen that."""
        self._wants_secrecy: bool | None = None
        """The GM's word, if any. What they have made secret stays so, whatever it becomes."""
        self.threats = ElidedLabel("", look.cell, colours.muted)
        self.secret = icon_button(look, "eye", _("Secret"), self._toggle_secrecy)
        self.secret.setCheckable(True)
        self.secret.setFont(look.cell)
        self.secret.setToolTip(tooltip(_("Keep its name and length from the players")))
        self.abilities = AbilityPicker(look, self._toggle_ability)
        kinds = [(words, _(words.label), words.key) for words in KINDS]
        self.kind = Choice[KindWords](look, _("Action"), [kinds[:4], kinds[4:]])
        self.target = NameField(look, _("Target"), takes_one=True, vertical_keys=False)
        self.distance = NumberField(look, _("Distance in paces"), _("Paces"))
        self.moves = Button(_("Moves up"), self.refresh, _MOVE_UP, "choice", look.cell)
        self.moves.setCheckable(True)
        self.moves.setToolTip(tooltip(_("The rulebook's movement manoeuvre, for a far target.")))
        self.what = self._completing(_("What is done"), self._descriptions)
        self.rounds = NumberField(look, _("Rounds"), _("Rounds"), least=1)
        self.rounds.setFixedWidth(look.px(128))
        self._nothing = Label(_("No complex action in this round."), look.cell, colours.muted)
        self.closes_in = self.link(_("Close in instead"), self._close_in)
        aiming = ((self.target, 1), self.distance, self.moves, self.closes_in)
        describing = (self.what, 1)
        details = with_layout(row(*aiming, describing, self.rounds, (self._nothing, 1)))
        details.setFixedHeight(look.tall(30))
        stances = [(each, f"{STANCE_SIGNS[each]} {terms.stance(each)}", "") for each in _STANCES]
        self.stance = Choice[Stance](look, _("Stance"), [stances])
        self.stance.setToolTip(tooltip(_("Lower numbers are better. The keys are ↑ and ↓.")))
        self.numbers = hint(look)
        self.free = self._completing(_("Free actions"), lambda action: action.free)
        self.free.separator = ";"
        self.note = self._completing(_("Note on how"), lambda action: [action.note])
        self._eyes = [field.show_eye(look) for field in (self.what, self.note)]
        for eye in self._eyes:
            eye.triggered.connect(self.secret.click)
        self.free.show_eye(look)
        rare: dict[TextField, str] = {self.free: _("+ Free action"), self.note: _("+ Note")}
        rare[self.distance] = _("+ Distance")
        self._links = {
            field: self.link(label, partial(self._ask_for, field)) for field, label in rare.items()
        }
        for link in self._links.values():
            link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._asked_for = set[TextField]()
        self.warning, self.too_far = (hint(look, colour=colours.accent_text) for _each in range(2))
        self.heard = hint(look, colour=colours.player)
        self.members = MemberPicker(look)
        everyone = Button(_("All"), self.members.selectAll, "0", role="flat")
        self._group = with_layout(row((self.members, 1), everyone))
        above = (row((self.threats, 1), self.secret), self.abilities)
        choices = (self.kind, details, self.stance, self.numbers, self._group)
        rare_ones = (row(self.free, self.note), row(*self._links.values(), None))
        self.lay_out(*above, *choices, self.warning, self.too_far, self.heard, *rare_ones)
        tab_through(self.note, self.members, everyone)
        for part in (self, self.target):
            keys.bind(part, {_MOVE_UP: self.moves.click}, self.moves.isVisible)
        self.bind(ARRIVE, partial(self.context.actions.trigger, "arrive"))
        for words in KINDS:
            self.bind(words.key, partial(self._choose, words))
        self.bind("K", self._skip)
        self.bind(NEXT_ABILITY, self._next_ability)
        self.what.textEdited.connect(self._follow_the_description)
        self.secret.toggled.connect(self._show_secrecy)
        self.kind.clicked.connect(self._describe_anew)
        self.follow(self.kind.changed, self.stance.changed)
        self.follow(*(line.textChanged for line in (self.target, self.what, self.rounds, *rare)))
        self.follow(self.members.itemSelectionChanged)

    @property
    def first_field(self) -> QWidget:
        return self._first_detail if self.is_mending else self.kind.chosen_button

    @property
    def expects_objection(self) -> bool:
        return bool(self._ability and self._ability.costs)

    def present(self, who: Ids) -> None:
        fight = self.fight
        self.abilities.make_room(fight)
        self._actors = actors = list(fight.each(who))
        others = (each for each in fight.cast if [each] != actors)
        self.target.offer(fight, opponents_first(others, actors[0]), _("Target open"))
        self.distance.start = fight.rules.reach
        self.heard.set_text_or_hide("" if self.is_mending else "\n".join(heard_by(fight, who)))
        self._group.setVisible(self._has_members)
        # A shout or a wound in between leaves what was typed so far.
        likely = partial(likely_announcement, self.controller.history, fight)
        action = likely(actors[0])
        if (key := (self.controller.history, fight.round, who, action)) != self._filled_for:
            self._filled_for = key
            self._wants_secrecy = None
            if self._has_members:
                alike = ids(each for each in actors if likely(each) == action)
                self.members.offer(actors, alike)
            self._put(action)

    def fill(self, command: Announce) -> None:
        """A correction keeps its verb, so only melee and ranged can be swapped."""
        action = command.announcement
        has_been_said = action.secret or any(each.keeps_secret(action) for each in self._actors)
        self._wants_secrecy = action.secret if has_been_said else None
        self._put(action)
        for words, button in self.kind.buttons.items():
            button.setVisible(words.kind is self._kind and "ranged" in words.kind.details)

    def entry(self) -> Announce:
        who = ids(self.members.read()) if self._has_members else self.who
        target = self.target.read_one() if self._kind.has_target else None
        return Announce(who, replace(self._action, target=target))

    def submit(self) -> None:
        """Words behind an ability's name make it another action, which nobody would expect."""
        if self._kind.is_described and self._uses and not self._ability:
            lost, self._uses = self._uses, ""
            text = _("This is no longer “{ability}”. Enter confirms, or put the rest in a note.")
            raise Incomplete(text.format(ability=lost))
        super().submit()

    def foot(self) -> Foot:
        return [
            self.confirm(_("Announce")),
            self.offer_form(_("Shout"), "shout", ShoutForm),
            self.offer_form(_("Delay"), "delay", DelayForm),
            self.cancel() if self.card.is_opened_by_hand else Offer(_("Skip"), self._skip, "K"),
        ]

    def _skip(self) -> None:
        self.card.send(Skip(self.who))

    def _choose(self, words: KindWords) -> None:
        self.kind.value = words
        self._describe_anew()

    def point_at(self, who: Ids) -> None:
        # A target that is filled in stays, unless the GM is choosing one.
        if self.target.isVisible() and (self.target.hasFocus() or not self.target.is_named):
            self.target.point_at(() if who[:1] == self.target.value else who)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """↑ is offensive and ↓ defensive, like their signs. The same again is normal."""
        if by := keys.vertical(event):
            stance = Stance.OFFENSIVE if by < 0 else Stance.DEFENSIVE
            self.stance.value = Stance.NORMAL if self.stance.value is stance else stance
        elif self._has_members:
            event.setAccepted(self.members.take_key(event.text()))
        elif event.text().isdecimal() and 0 < int(event.text()) <= len(self._known):
            self._use(self._known[int(event.text()) - 1])
            if self._kind.has_target:
                self.target.focus_to_replace()
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab asks for the rare field that it comes to."""
        after: dict[object, TextField] = {
            self.stance.chosen_button: self.free,
            self.free: self.note,
        }
        if self.closes_in.isHidden():
            after[self.target] = self.distance
        if forward and (field := after.get(self.focusWidget())):
            self._asked_for.add(field)
            self.display()
        return super().focusNextPrevChild(forward)

    @property
    def _has_members(self) -> bool:
        return len(self._actors) > 1 and not self.is_mending

    @property
    def _chosen(self) -> list[Combatant]:
        """As they are now, since the choice of members outlasts other entries."""
        chosen = self.members.chosen if self._has_members else self._actors
        return list(self.fight.each(ids(chosen)))

    @property
    def _known(self) -> list[Ability]:
        return shared_abilities(self._chosen)

    @property
    def _ability(self) -> Ability | None:
        """An attack names its ability, and any other action uses the one that is called like it."""
        name = self._uses if self._kind is Kind.ATTACK else ""
        name = self.what.text() if self._kind.is_described else name
        return abilities.called(self._known, name)

    @property
    def _kind(self) -> Kind:
        return self.kind.value.kind

    @property
    def _first_detail(self) -> QWidget:
        if not self._kind.details:
            return self.stance.chosen_button
        return self.what if self._kind.is_described else self.target

    @property
    def _action(self) -> Announcement:
        """As far as it can be read yet."""
        is_as_filled = self.free.text() == "; ".join(self._filled.free)
        return Announcement(
            kind=self._kind,
            target=next(iter(self.target.value), None),
            what=self.what.text(),
            rounds=self.rounds.value,
            ranged=self.kind.value.ranged,
            distance=self.distance.value,
            move=self.moves.isChecked() and (self._filled.ranged or not self.kind.value.ranged),
            stance=self.stance.value,
            free=self._filled.free if is_as_filled else tuple(self.free.text().split(";")),
            note=self.note.text(),
            ability=self._ability.name if self._ability else "",
            secret=self.secret.isChecked(),
        )

    def _put(self, action: Announcement) -> None:
        self._filled, self._asked_for = action, set()
        self._uses, self._is_picked = action.ability, False
        self.secret.setChecked(action.secret or bool(self._wants_secrecy))
        self.kind.value, self.stance.value = words_for(action), action.stance
        self.target.fill_one(action.target)
        self.rounds.value, self.distance.value = action.rounds, action.distance
        self.moves.setChecked(action.move)
        texts = {self.what: action.what, self.free: "; ".join(action.free), self.note: action.note}
        for field, text in texts.items():
            field.setText(text)
            field.setCursorPosition(0)

    def _completing(
        self, name: str, texts_of: Callable[[Announcement], Iterable[str]]
    ) -> CompletingField:
        return CompletingField(name, lambda: chain.from_iterable(map(texts_of, self._earlier())))

    def _descriptions(self, action: Announcement) -> list[str]:
        return [action.what] if action.kind is self._kind else []

    def _earlier(self) -> Iterator[Announcement]:
        """Abilities, then the latest. Another fight is read only if nothing in this one fits."""
        campaign = self.controller.campaign
        yield from (each.announcement(each.kind) for each in self._known)
        yield from log.announcements(campaign.history)
        for fight in sorted(campaign.fights(), key=lambda each: -each.place)[:_RECENT_FIGHTS]:
            if fight.number == campaign.number:
                continue
            if (key := (campaign.path, fight.number, fight.worked_on)) not in self._announced:
                self._announced[key] = []
                # A fight that cannot be read must not hold up this one.
                with suppress(StoreError):
                    self._announced[key] = log.announcements(campaign.read_fight(fight.number))
            yield from self._announced[key]

    def _ask_for(self, field: TextField) -> None:
        self._asked_for.add(field)
        self.display()
        field.setFocus()

    def _use(self, ability: Ability) -> None:
        """What the GM has entered stays, and so does a correction's verb."""
        kind = self._kind if self.is_mending else ability.kind
        now, usual = self._action, self._filled
        if self.is_mending or self._is_picked:
            usual = (self._ability or Ability("")).announcement(kind)
        new = ability.announcement(kind)
        own = {f: getattr(now, f) for f in _ENTERED if getattr(now, f) != getattr(usual, f)}
        free = (*new.free, *(each for each in now.free if each and each not in usual.free))
        target = now.target if self._kind.has_target else None
        with QSignalBlocker(self):
            self._put(replace(new, target=target, free=tuple(dict.fromkeys(free)), **own))
        self._is_picked = True
        self._keep_earlier_secret()
        self._drop_unlikely_target()
        self.refresh()
        self.first_field.setFocus()

    def _next_ability(self) -> None:
        if not self._known:
            raise Incomplete(_("There is no ability to choose. The sheet can give one."))
        self._use(self._known[self.abilities.next])

    def _toggle_ability(self, place: int) -> None:
        """A click on the one that was only filled in chooses it, as its key does."""
        if self._is_picked and self._known[place] == self._ability:
            self._uses, self._is_picked = "", False
            self.what.setText("")
            self.refresh()
        else:
            self._use(self._known[place])

    def _toggle_secrecy(self) -> None:
        self._wants_secrecy = self.secret.isChecked()
        self.refresh()

    def _follow_the_description(self) -> None:
        """An ability that is typed by name brings its length and its secret."""
        typed, earlier = self.what.text(), abilities.called(self._known, self._uses)
        if ability := abilities.called(self._known, typed):
            self._uses, self.rounds.value = ability.name, ability.rounds or None
            self.secret.setChecked(ability.secret or self.secret.isChecked())
        elif earlier and not limits.key(typed).startswith(limits.key(earlier.name)):
            self._uses = ""
            if self.rounds.value == earlier.rounds:
                self.rounds.value = None
        self._keep_earlier_secret()
        self.refresh()

    def _keep_earlier_secret(self) -> None:
        action = self._action
        meant = action if self._kind.is_described else replace(action, what="")
        if self._wants_secrecy is None and was_secret(self.controller.history, meant):
            self.secret.setChecked(True)

    def _drop_unlikely_target(self) -> None:
        """Whom one has guarded or gone to is not the one to attack, nor the other way round."""
        for target in self.fight.each(() if self.is_mending else self.target.value):
            is_friend = target.side == self._actors[0].side
            if self._kind in ((Kind.ATTACK, Kind.AIM) if is_friend else (Kind.GUARD,)):
                self.target.fill(())

    def _close_in(self) -> None:
        self._choose(words_for(Announcement(Kind.APPROACH)))

    def _describe_anew(self) -> None:
        """What was only filled in from the old action goes. An attack takes a fitting weapon."""
        filled = self._filled
        if not (self.is_mending or (self._is_picked and filled.kind is self._kind)):
            if self.stance.value is filled.stance:
                self.stance.value = Stance.NORMAL
                self._filled = replace(filled, stance=Stance.NORMAL)
            for field in (self.free, self.note):
                if not field.isModified():
                    field.setText("")
            # A description stays in its field, and so does its secret.
            if filled.secret and not self._wants_secrecy:
                self.secret.setChecked(self._kind.is_described and bool(self.what.text()))
            if self._kind is Kind.ATTACK:
                self._take_weapon()
                self._keep_earlier_secret()
            elif self._kind.is_described:
                self._follow_the_description()
        self._drop_unlikely_target()
        self.refresh()
        self.what.selectAll()
        self.target.selectAll()
        self._first_detail.setFocus()

    def _take_weapon(self) -> None:
        """Last round's, if it fits the kind of attack, and else the first that does."""
        is_ranged = self.kind.value.ranged
        weapons = [e for e in self._known if e.is_weapon and e.ranged == is_ranged]
        weapon = abilities.called(weapons, self._filled.ability) or next(iter(weapons), None)
        self._uses = weapon.name if weapon else ""
        if weapon:
            if self.stance.value is Stance.NORMAL:
                self.stance.value = weapon.stance
            self.free.setText(self.free.text() or "; ".join(weapon.free))

    def display(self) -> None:
        chosen = self._chosen
        if self._wants_secrecy is None and any(each.keeps_secret(self._action) for each in chosen):
            self.secret.setChecked(True)
        fight, action, colours = self.fight, self._action, self.look.colours
        self.who, who = ids(chosen), terms.who(chosen)
        title = ngettext("{who} announces", "{who} announce", len(chosen))
        self.title = title.format(who=who) if chosen else _("Who announces?")
        if threat := threats.warning(fight, chosen):
            self.threats.set_text(f"⚠ {threat}", colours.enemy)
        else:
            is_safe = _("Nobody threatens {who}.").format(who=who)
            self.threats.set_text(who and is_safe, colours.muted)
        self.abilities.display(self._known, self._ability, digits=not self._has_members)
        self.numbers.set_text(_outlook(fight, (chosen or self._actors)[0], action))
        losing = (each for each in chosen if sustaining.broken_off([each], action))
        warnings = [given_up(fight, losing)]
        target = fight.find(action.target) if action.kind is Kind.ATTACK else None
        if target and (guards := terms.who(fight.guards(target.id))):
            text = _("{who} is guarded by {guards}.")
            warnings.append(text.format(who=target.name, guards=guards))
        self.warning.warn_or_hide("\n".join(filter(None, warnings)))
        too_far = announcing.objection_to_reach(fight, chosen, action)
        self.too_far.warn_or_hide(explain(too_far) if too_far else "")
        is_far = announcing.objection_to_reach(fight, chosen, replace(action, move=False))
        self._show_fields(action, is_far=is_far is not None)

    def _show_secrecy(self, is_secret: bool) -> None:
        """Only as that changes, since any icon that is set lays the form out anew."""
        icon = self.look.icon("eye-off" if is_secret else "eye", self.look.colours.muted)
        self.secret.setIcon(icon)
        self.secret.setText(_("Secret") if is_secret else "")
        for eye in self._eyes:
            eye.setVisible(not is_secret)

    def _show_fields(self, action: Announcement, *, is_far: bool) -> None:
        """A rare one that is in use stays until the next announcement, even if it is emptied."""
        kind = action.kind
        self._asked_for.update(field for field in self._links if field.text())
        for field, link in self._links.items():
            belongs = field is not self.distance or "distance" in kind.details
            field.setVisible(belongs and field in self._asked_for)
            link.setVisible(belongs and field not in self._asked_for)
        is_on_foot = "move" in kind.details and (action.move or not action.ranged)
        self.moves.setVisible(
            is_on_foot and (is_far or action.move or self.distance.isVisibleTo(self))
        )
        self.closes_in.setVisible(is_far and not self.is_mending)
        self.target.setVisible(kind.has_target)
        self.what.setVisible(kind.is_described)
        self.rounds.setVisible("rounds" in kind.details)
        self._nothing.setVisible(not kind.details)


def _outlook(fight: Fight, actor: Combatant, action: Announcement) -> str:
    """The two numbers that it would give, and what it would cost."""
    actor = replace(actor, turn=replace(actor.turn, announcement=action))
    both = (numbers.attack_number(fight, actor), numbers.dodge_number(actor))
    attack, dodge = (
        f"{each.total} ({dice.how_it_comes_about(each)})"
        if each.changes or each.aim
        else each.total
        for each in both
    )
    told = _("Attacks on {attack}, dodges on {dodge}").format(attack=attack, dodge=dodge)
    if (ability := actor.ability) and (counter := actor.counter(ability.counter)):
        costs = _("Costs {amount} of {left} {counter}")
        told += " · " + costs.format(amount=ability.costs, left=counter.left, counter=counter.name)
    return told


class LateForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.title, self.confirms = _("Who announces late or anew?"), _("Go on")
        self.whom = NameField(self.look, _("Combatants"))
        self.lay_out(self.whom)
        self.setFocusProxy(self.whom)
        self.follow(self.whom.textChanged)

    def present(self, who: Ids) -> None:
        self.whom.offer(self.fight, fallen_last(self.fight))
        self.whom.fill(who)

    def point_at(self, who: Ids) -> None:
        self.whom.fill(who)

    def submit(self) -> None:
        self.card.open(AnnounceForm, self.whom.read_some())
