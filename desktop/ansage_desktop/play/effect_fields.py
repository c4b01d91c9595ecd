"""The fields of one effect. Typing flows between them, so "o2 4" and "4 o2" both work."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ansage.language import _, pgettext
from ansage.rules.effects import Damage, Effect, Heal, Hit, Mark, Miss
from ansage.rules.limits import key
from ansage.rules.profile import PARTY
from ansage.rules.state import Combatant, Fight
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, Label, tooltip
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import column, row, tab_through, with_layout
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.names_field import NameField, opponents_first
from ansage_desktop.forms.number_field import AmountField, DiceField, NumberField
from ansage_desktop.forms.refusals import required
from ansage_desktop.theme import Look

SIGNS: dict[str, type[Effect]] = {"-": Damage, "+": Heal, "*": Mark}
"""Typed first, they choose the kind. Letters would be the window's keys, or begin a name."""


class EffectFields(QWidget):
    edited = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        muted = look.colours.muted
        kinds: list[tuple[type[Effect], str, str]] = [
            (Hit, pgettext("effect", "Hit"), ""),
            (Miss, pgettext("effect", "Miss"), ""),
            (Damage, _("Damage"), "−"),
            (Heal, pgettext("effect", "Heal"), "+"),
            (Mark, _("Condition"), "*"),
        ]
        self.kind = Choice[type[Effect]](look, _("Effect"), [kinds])
        self.kind.buttons[Hit].setToolTip(tooltip(_("Armour is taken off.")))
        self.kind.buttons[Damage].setToolTip(tooltip(_("Armour does not count.")))
        self.amount, self.targets = AmountField(look, _("Amount")), NameField(look, _("Targets"))
        self._on = Label(pgettext("an amount on a target", "on"), look.body, muted)
        self.text = TextField(_("Condition"), _("Such as bleeding"))
        self.rounds = NumberField(look, _("Rounds"), _("Rounds"), least=1)
        self.rounds.start = 0
        lasting = _("This round counts as the first. With no number, it lasts until you end it.")
        self.rounds.setToolTip(tooltip(lasting))
        self.until = NameField(look, _("Until whose turn is over"), takes_one=True)
        self.secret = QCheckBox(_("Secret"))
        self.secret.setToolTip(tooltip(_("The players do not learn of it.")))
        self.harm = DiceField(look, _("Damage each round"), _("Damage"))
        self.cure = DiceField(look, _("Healing each round"), _("Healing"))
        self.attacks_on = NumberField(look, _("Change to the attack number"), "±", least=-99)
        self.dodges_on = NumberField(look, _("Change to the dodge number"), "±", least=-99)
        self.holder = NameField(look, _("While who is up"), takes_one=True)
        self.this_fight = QCheckBox(_("This fight only"))
        for field in (self.rounds, self.harm, self.cure):
            field.setFixedWidth(look.px(128))
        self.more = Button(_("+ More"), self._ask_for_more, role="flat", font=look.cell)

        def said(text: str) -> Label:
            return Label(text, look.cell, muted)

        attack, dodge = said(_("Attacks on")), said(_("Dodges on"))
        changes = row(attack, self.attacks_on, None, dodge, self.dodges_on)
        ending = row(said(_("Ends with")), (self.holder, 1), self.this_fight)
        self._rare = with_layout(column(changes, ending))
        lasts = row(self.rounds, said(_("or until")), (self.until, 1), self.secret)
        recurring = row(said(_("Each round")), None, self.harm, self.cure, self.more)
        self._details = with_layout(column(lasts, recurring, self._rare))
        main = row(self.amount, self._on, (self.targets, 1), (self.text, 1))
        with_layout(column(self.kind, main, self._details), self)
        details = (self.text, self.rounds, self.until, self.harm, self.cure)
        rare = (self.attacks_on, self.dodges_on, self.holder)
        self.lines = (self.amount, self.targets, *details, *rare)
        stops = (self.amount, self.targets, *details, self.secret, self.more, *rare)
        tab_through(*stops, self.this_fight)
        ticks = (self.secret.toggled, self.this_fight.toggled)
        for change in (*ticks, *(line.textChanged for line in self.lines)):
            change.connect(self.edited)
        for line in (self.amount, self.targets):
            line.installEventFilter(self)
        eye = self.text.show_eye(look)
        eye.triggered.connect(self.secret.click)
        self.secret.toggled.connect(lambda is_secret: eye.setVisible(not is_secret))
        self.kind.changed.connect(self._kind_changed)
        self.kind.clicked.connect(lambda: self.first_field.setFocus())
        self._kinds: Sequence[type[Effect]] = ()
        self._filled = Mark((), "")
        self._fight = Fight()
        self._actor: Combatant | None = None
        self._kind_changed()

    def offer(self, fight: Fight, actor: Combatant | None, *, can_hit: bool) -> None:
        """Only some turns can hit or miss."""
        self._fight, self._actor = fight, actor
        self._kinds = (Hit, Miss, Damage, Heal, Mark) if can_hit else (Damage, Heal, Mark)
        for kind, button in self.kind.buttons.items():
            button.setVisible(kind in self._kinds)

    @property
    def first_field(self) -> TextField:
        return self.targets if self.amount.isHidden() else self.amount

    @property
    def is_blank(self) -> bool:
        """Whether it says nothing of what happens, whatever targets it names."""
        said = self.text if self.kind.value is Mark else self.amount
        return self.kind.value is not Miss and not said.text().strip()

    def read(self) -> Effect:
        kind = self.kind.value
        if kind is Miss:
            return Miss(self.targets.read())
        self.targets.read()
        field = self.amount
        amount = 0 if kind is Mark else required(field.read_amount(), _("the amount"), field)
        targets = self.targets.read_some()
        if kind is not Mark:
            wound = Hit if kind is Hit else Heal if kind is Heal else Damage
            return wound(targets=targets, amount=amount)
        harm, cure = self.harm.read_amount() or 0, self.cure.read_amount() or 0
        lasting = (self.rounds.read(), self.until.read_one())
        secret = self.secret.isChecked()
        # What is left empty is lifted only from the condition that was filled in.
        was = self._filled
        is_same = set(targets) <= set(was.targets) and key(self.text.text()) == key(was.text)
        clears = was.clears if is_same else frozenset()
        return Mark(
            *(targets, self.text.text(), *lasting, harm, cure, secret, clears),
            attacks_on=self.attacks_on.read() or 0,
            dodges_on=self.dodges_on.read() or 0,
            holder=self.holder.read_one(),
            this_fight=self.this_fight.isChecked(),
        )

    def clear(self, kind: type[Effect]) -> None:
        with QSignalBlocker(self):
            self.amount.setText("")
            self.targets.setText("")
            self.kind.value = kind
            self._kind_changed()
            self._fill_condition(Mark((), ""))

    def fill(self, effect: Effect) -> None:
        self.clear(type(effect))
        with QSignalBlocker(self):
            self.targets.fill(effect.targets)
            if isinstance(effect, Mark):
                self._fill_condition(effect)
            elif not isinstance(effect, Miss):
                self.amount.fill(effect.amount)
                self.amount.selectAll()

    def _fill_condition(self, mark: Mark) -> None:
        self.text.setText(mark.text)
        self.rounds.value, self._filled = mark.rounds, mark
        self.until.fill_one(mark.until)
        self.harm.fill(mark.damage or None)
        self.cure.fill(mark.heal or None)
        self.secret.setChecked(mark.secret)
        self.attacks_on.value = mark.attacks_on or None
        self.dodges_on.value = mark.dodges_on or None
        self.holder.fill_one(mark.holder)
        self.this_fight.setChecked(mark.this_fight)
        self._show_rare(any((mark.attacks_on, mark.dodges_on, mark.holder, mark.this_fight)))

    def choose(self, kind: type[Effect]) -> None:
        self.kind.value = kind
        self.first_field.setFocus()

    def eventFilter(self, field: object, event: QEvent) -> bool:
        if field is self.amount and self._begins_name(event):
            if keys.pressed(event):
                self.targets.type_anew(keys.typed(event))
            event.accept()
            return True
        if not keys.pressed(event):
            return False
        assert isinstance(field, TextField)
        typed = keys.typed(event)
        if typed in SIGNS and not field.is_begun:
            self.choose(SIGNS[typed])
            if field is self.targets:
                field.setFocus()
        elif (by := keys.horizontal(event)) and not field.text():
            self.choose(self._kinds[(self._kinds.index(self.kind.value) + by) % len(self._kinds)])
        elif typed == " " and not field.is_begun:
            pass
        elif field is self.amount:
            return False
        elif keys.pressed(event) == Qt.Key.Key_Tab and field.is_begun and self._lacks_amount:
            self.amount.setFocus()
        elif self.kind.value is Mark:
            return self._to_text(typed, is_enter=keys.is_enter(event))
        else:
            return self._to_amount(typed)
        return True

    def _ask_for_more(self) -> None:
        self._show_rare(True)
        self.attacks_on.setFocus()

    def _show_rare(self, is_wanted: bool) -> None:
        self._rare.setVisible(is_wanted)
        self.more.setVisible(not is_wanted)

    @property
    def _lacks_amount(self) -> bool:
        return not (self.amount.isHidden() or self.amount.text())

    def _begins_name(self, event: QEvent) -> bool:
        """A letter does after a number and a space, or while a name is what is missing."""
        if not (isinstance(event, QKeyEvent) and keys.is_typing(event) and event.text().isalpha()):
            return False
        amount, targets = self.amount, self.targets
        if amount.is_begun:
            return amount.text().endswith(" ") and amount.is_whole
        if not amount.shares_keys:
            return not targets.is_named
        return (
            targets.shares_keys and not targets.is_named and targets.fits_the_likely(event.text())
        )

    def _to_amount(self, typed: str) -> bool:
        """A digit that is no part of a name begins the amount, unless one has been typed."""
        targets, is_open = self.targets, not (self.amount.isModified() and self.amount.text())
        is_amount = typed.isdecimal() and not (targets.is_begun and targets.takes_digit())
        if goes_on := is_open and (is_amount or typed == ":"):
            if self.kind.value is Miss:
                self.kind.value = Hit
            self.amount.type_anew(typed.strip(":"))
        return goes_on

    def _to_text(self, typed: str, *, is_enter: bool) -> bool:
        """What is no name is the condition."""
        targets = self.targets
        so_far = targets.text() if targets.is_begun else ""
        if self.text.text() or not (typed or is_enter):
            return False
        if typed == ":" or is_enter:
            self.text.setFocus()
        elif not targets.fits(so_far + typed):
            names, _space, word = so_far.rpartition(" ")
            if so_far:
                targets.setText(names)
            self.text.type_anew(word + typed)
        else:
            return False
        return True

    def _kind_changed(self) -> None:
        kind = self.kind.value
        offered = opponents_first(self._fight.cast, self._actor)
        if kind is Heal:
            side = self._actor.side if self._actor else PARTY
            offered.sort(key=lambda each: each.side != side)
        self.targets.offer(self._fight, offered)
        if kind is Mark:
            self.until.offer(self._fight, self._fight.cast, _("whose turn"))
            up = (each for each in offered if each.is_up)
            self.holder.offer(self._fight, up, _("whose fall or spell"))
        self.amount.setPlaceholderText(_("Healing") if kind is Heal else _("Damage"))
        self.amount.setVisible(kind not in (Miss, Mark))
        self._on.setVisible(kind not in (Miss, Mark))
        self.text.setVisible(kind is Mark)
        self._details.setVisible(kind is Mark)
        self.edited.emit()
