"""The fields of an announcement, for making one and for correcting one."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ansage.language import _
from ansage.rules import announcing
from ansage.rules.actions import Announcement, Kind
from ansage.rules.state import Combatant, Fight
from ansage.rules.values import Stance
from ansage.wording import terms
from ansage.wording.kinds import KINDS, KindWords, words_for
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Label, tooltip
from ansage_desktop.controls.fields import NumberField, TextField
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.pickers import Choice
from ansage_desktop.forms.audience import show_eye
from ansage_desktop.forms.combatant_picker import CombatantPicker, opponents_first
from ansage_desktop.signs import STANCE_SIGNS


class AnnouncementForm(QWidget):
    edited = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        look, self._fight = context.look, Fight()
        self._filled, self._is_correcting = Announcement(Kind.ATTACK), False
        kinds = [(words, _(words.label), words.key) for words in KINDS]
        self.kind = Choice[KindWords](look, _("Action"), [kinds[:4], kinds[4:]])
        self.target = CombatantPicker(_("Target"), vertical_keys=False)
        self.distance = NumberField(look, _("Distance in paces"), _("Paces"))
        self.distance.setFixedWidth(look.px(120))
        self.manoeuvre = QCheckBox(_("Manoeuvre"))
        self.manoeuvre.setToolTip(
            tooltip(_("A movement manoeuvre bridges a distance beyond the reach."))
        )
        self.what = TextField(_("What is done"))
        self.rounds = NumberField(look, _("Rounds"), _("Rounds"), least=1)
        self.rounds.setFixedWidth(look.px(128))
        self.rounds.start = 1
        self._nothing = Label(_("No complex action in this round."), look.cell, look.colours.muted)
        stances = [
            (each, f"{STANCE_SIGNS[each]} {terms.stance(each)}  {each.attack}/{each.dodge}", "")
            for each in (Stance.OFFENSIVE, Stance.NORMAL, Stance.DEFENSIVE)
        ]
        self.stance = Choice[Stance](look, _("Stance"), [stances])
        self.stance.setToolTip(tooltip(_("Attack / dodge: lower is better. The keys are ↑ and ↓.")))
        self.free, self.note = TextField(_("Free actions")), TextField(_("Note on how"))
        for field in (self.what, self.free, self.note):
            show_eye(field, look)
        self.warning = Label("", look.cell, look.colours.accent_text, wrap=True)
        details = with_layout(
            row(
                (self.target, 1),
                self.distance,
                self.manoeuvre,
                (self.what, 1),
                self.rounds,
                (self._nothing, 1),
            )
        )
        details.setFixedHeight(look.px(30))
        with_layout(
            column(
                self.kind,
                details,
                self.warning,
                self.stance,
                row(self.free, self.note),
                spacing=look.px(7),
            ),
            self,
        )
        self.kind.changed.connect(self._show_details)
        self.kind.clicked.connect(self.focus_details)
        for signal in (
            *(self.kind.changed, self.stance.changed, self.target.currentIndexChanged),
            *(self.manoeuvre.toggled, self.distance.textChanged, self.what.textChanged),
            *(self.rounds.textChanged, self.free.textChanged, self.note.textChanged),
        ):
            signal.connect(self._edited)
        self._show_details()

    def offer_targets(self, fight: Fight, actors: list[Combatant]) -> None:
        self._fight, chosen = fight, self.target.value if self.target.options else ()
        self.distance.start = fight.rules.reach
        others = [each for each in fight.cast if [each] != actors]
        self.target.offer_cast(opponents_first(others, actors[0]), _("Target open"))
        self.target.value = chosen

    @property
    def value(self) -> Announcement:
        is_as_filled = self.free.text() == "; ".join(self._filled.free)
        return Announcement(
            kind=self._kind,
            target=self.target.combatant,
            what=self.what.text(),
            rounds=self.rounds.value,
            ranged=self.kind.value.ranged,
            distance=self.distance.value,
            move=self.manoeuvre.isChecked() and not self.kind.value.ranged,
            stance=self.stance.value,
            free=self._filled.free if is_as_filled else tuple(self.free.text().split(";")),
            note=self.note.text(),
        )

    @value.setter
    def value(self, action: Announcement) -> None:
        self._filled = action
        with QSignalBlocker(self):
            self.kind.value = words_for(action)
            self.target.value = () if action.target is None else (action.target,)
            self.what.setText(action.what)
            self.rounds.value, self.distance.value = action.rounds, action.distance
            self.manoeuvre.setChecked(action.move)
            self.stance.value = action.stance
            self.free.setText("; ".join(action.free))
            self.note.setText(action.note)
            for field in (self.what, self.free, self.note):
                field.setCursorPosition(0)
        self._edited()

    def choose(self, words: KindWords) -> None:
        self.kind.value = words
        self.focus_details()

    def focus_details(self) -> None:
        """A new action is being described, so what was only filled in from the old one goes."""
        if self.stance.value is self._filled.stance and not self._is_correcting:
            self.stance.value = Stance.NORMAL
            self._filled = replace(self._filled, stance=Stance.NORMAL)
        for field in (self.free, self.note):
            if not field.isModified() and not self._is_correcting:
                field.setText("")
        self.what.selectAll()
        self.first_detail.setFocus()

    @property
    def first_detail(self) -> QWidget:
        if not self._kind.details:
            return self.stance.chosen_button
        return self.what if self._kind.is_described else self.target

    def keep_verb(self) -> None:
        """For a correction, in which only melee and ranged can be swapped."""
        self._is_correcting = True
        for words, button in self.kind.buttons.items():
            button.setVisible(words.kind is self._kind and "ranged" in words.kind.details)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """↑ is offensive and ↓ defensive, like their signs. The same again is normal."""
        if by := keys.vertical(event):
            stance = Stance.OFFENSIVE if by < 0 else Stance.DEFENSIVE
            self.stance.value = Stance.NORMAL if self.stance.value is stance else stance
        else:
            event.ignore()

    @property
    def _kind(self) -> Kind:
        return self.kind.value.kind

    def _show_details(self) -> None:
        kind = self._kind
        self.target.setVisible(kind.has_target)
        self.distance.setVisible("distance" in kind.details)
        self.manoeuvre.setVisible("move" in kind.details and not self.kind.value.ranged)
        self.what.setVisible(kind.is_described)
        self.rounds.setVisible("rounds" in kind.details)
        self._nothing.setVisible(not kind.details)

    def _edited(self) -> None:
        if self.signalsBlocked():
            return
        is_far = announcing.is_out_of_reach(self._fight, self.value)
        text = _("Beyond {reach} paces: make a manoeuvre, or close in.")
        self.warning.set_text_or_hide(
            f"⚠ {text.format(reach=self._fight.rules.reach)}" if is_far else ""
        )
        self.edited.emit()
