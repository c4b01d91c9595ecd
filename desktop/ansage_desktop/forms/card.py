"""The card: one frame that stays still, and the forms that take turns as its body."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ansage import AnsageError, explain
from ansage.history.entries import Entry
from ansage.language import _
from ansage.rules.state import Fight
from ansage.rules.values import Ids
from ansage_desktop.context import Context, Panel
from ansage_desktop.controls import brush, keys
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, hint, restyle
from ansage_desktop.controls.layouts import Piece, column, row, scrolling, tab_through, with_layout
from ansage_desktop.controls.notice import Offer
from ansage_desktop.forms.number_field import check_numbers
from ansage_desktop.forms.refusals import attempt, await_answer, can_be_overruled
from ansage_desktop.theme import Look

F = TypeVar("F", bound="Form")

_WIDTH, _HEIGHT, _LEAST_HEIGHT = 434, 432, 200


Foot: TypeAlias = Sequence[Offer | None]
"""For the four places. A button widens into the empty ones after it."""


class _Unheard(AnsageError):
    """A digit was typed while no field had the focus."""


class Form(Panel):
    """The fields of one command, for entering, correcting and inserting it alike.

    A subclass builds them once, fills them in `present` and `fill`, and reads them in `entry`.
    """

    edited = Signal()

    title = aside = ""
    confirms = ""
    """The words on the button that Enter presses."""
    role = "primary"
    who: Ids = ()
    """Whom it is for."""
    command: type | None = None
    """In a correction or an insertion, the kind of command that is wanted."""
    is_mending = False
    """Whether it stands in a correction or an insertion, where `fight` is an earlier one."""

    def __init__(self, card: "Card") -> None:
        super().__init__(card.context)
        self.card, self.fight = card, Fight()

    def present(self, who: Ids) -> None:
        """Makes the fields ready for a new entry."""

    def fill(self, command: Any) -> None:
        """After `present`, puts in what an earlier step says."""
        raise NotImplementedError

    def display(self) -> None:
        """Shows what follows from the fields: after `present` and `fill`, and after each edit."""

    def entry(self) -> Entry:
        raise NotImplementedError

    def foot(self) -> Foot:
        return [self.confirm(), None, None, self.cancel()]

    @property
    def first_field(self) -> QWidget:
        return self

    @property
    def stays_open(self) -> bool:
        """Whether, once opened by hand, it outlasts an entry."""
        return False

    @property
    def expects_objection(self) -> bool:
        """Whether a refusal that can be overruled shows before Enter, which saves that key."""
        return False

    def point_at(self, who: Ids) -> None:
        """The GM clicked on a combatant, who comes first, or on a whole group."""

    def submit(self) -> None:
        if self.finish_editing():
            self.card.send(self.typed_entry())

    def after_saving(self, entry: Entry) -> None:
        """What follows on its entry, also if only "Try again" has saved that."""

    def begin(self, fight: Fight, who: Ids, earlier: object = None) -> None:
        self.fight, self.who = fight, who
        with QSignalBlocker(self):
            self.present(who)
            if earlier is not None:
                self.fill(earlier)
            self.display()

    def refresh(self) -> None:
        if not self.signalsBlocked():
            self.display()
            self.edited.emit()

    def follow(self, *changes: SignalInstance) -> None:
        for change in changes:
            change.connect(self.refresh)

    def typed_entry(self) -> Entry:
        check_numbers(self)
        return self.entry()

    def lay_out(self, *parts: Piece) -> QBoxLayout:
        layout = column(*parts, spacing=self.look.tall(6))
        layout.addStretch(0)
        with_layout(layout, self)
        return layout

    def bind(self, key: str, run: Callable[[], object]) -> None:
        """A key of this form alone. It works while the form is up, wherever the focus is."""
        QShortcut(keys.sequence(key), self).activated.connect(partial(self.card.attempt, run))

    def confirm(self, label: str = "") -> Offer:
        return Offer(label or self.confirms or _("Apply"), self.submit, "⏎", role=self.role)

    def offer(self, label: str, action_id: str, role: str = "") -> Offer:
        actions = self.context.actions
        run, why_not = partial(actions.trigger, action_id), actions.by_id[action_id].when.why_not()
        return Offer(label, run, actions.key_of(action_id), why_not, role)

    def offer_form(self, label: str, action_id: str, kind: type["Form"]) -> Offer:
        """Unlike its key, the button is for those whom the card is for, whoever is selected."""
        return replace(self.offer(label, action_id), run=lambda: self.card.open(kind, self.who))

    def cancel(self) -> Offer:
        return self.offer(_("Cancel"), "back")

    def link(
        self, label: str, run: Callable[[], object], key: str = "", role: str = "flat"
    ) -> Button:
        """A button in the body."""
        if key:
            self.bind(key, run)
        return Button(label, partial(self.card.attempt, run), keys.shown(key), role, self.look.cell)

    def link_to(self, label: str, action_id: str) -> Button:
        return self.context.button(label, action_id, "flat", font=self.look.cell)


class Card(Panel):
    """Shows the form that is due, or one that the GM has opened. Its size depends on neither."""

    def __init__(self, context: Context, due: Callable[[], type[Form]]) -> None:
        super().__init__(context)
        self.setObjectName("card")
        self._due = due
        look = context.look
        self._forms = Forms(self, self._note_edit)
        self.form = Form(self)
        self.is_opened_by_hand = self._is_edited = False
        self._shown: tuple[object, ...] = (None,)
        self._sent: Entry | None = None
        self._error: AnsageError | None = None

        self.title = ElidedLabel("", look.heading, look.colours.text)
        self.aside = ElidedLabel("", look.cell, look.colours.muted, right=True)
        self._scroll = scrolling(with_layout(self._forms.place), on_card=True)
        self.refusal = hint(look, colour=look.colours.enemy)
        self.overrule_button = Button(_("Overrule"), self.overrule, "F8")
        self._objection = with_layout(row((self.refusal, 1), self.overrule_button))
        self._objection.hide()
        self.foot = _Buttons(look, self)
        self.heading = row((self.title, 10_000), (self.aside, 1))
        parts = (self.heading, (self._scroll, 1), self._objection, self.foot)
        # No layout holds this in the frame, so nothing in it makes the window lay itself out anew.
        self._inside = QWidget(self)
        with_layout(
            column(*parts, spacing=look.tall(7)), self._inside, (look.px(12), look.tall(11))
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    # Which form is up

    @property
    def is_in_use(self) -> bool:
        return self.is_opened_by_hand or self._is_edited

    def display(self) -> None:
        """After a look at another page, what was typed is still there."""
        controller, history, (was, *place) = self.controller, self.controller.history, self._shown
        self._shown = history, history.head, controller.moment, controller.can_write
        if (was, *place) == self._shown:
            return
        self.form.fight = controller.fight
        may_stay = self.is_opened_by_hand and was is history and controller.can_write
        if may_stay and self.form.stays_open:
            self._show(type(self.form), ())
        else:
            self.close_opened()

    def open(self, kind: type[F], who: Ids = ()) -> F:
        self.form.finish_editing()
        self.is_opened_by_hand = True
        if who or type(self.form) is not kind:
            self._show(kind, who)
        self.focus()
        self.context.actions.refresh()
        assert isinstance(self.form, kind)
        return self.form

    def close_opened(self) -> None:
        self.is_opened_by_hand = False
        self._show(self._due(), self.controller.board.current)

    def focus(self) -> None:
        self.form.first_field.setFocus()

    def subject(self) -> Ids:
        """Whom an entry is most likely about."""
        selection = self.controller.selection
        return (selection,) if selection else self.form.who or self.controller.board.current

    def opener(self, kind: type[Form]) -> Callable[[], Form]:
        """For an action that opens a form for the subject."""
        return lambda: self.open(kind, self.subject())

    def put_foot_after(self, form: Form) -> None:
        """New fields come last for Tab, so the card's own buttons are put behind them again."""
        last = self.window().previousInFocusChain()
        while last and last is not form:
            if last.focusPolicy().value and form.isAncestorOf(last):
                tab_through(last, self.overrule_button, *self.foot.buttons)
                return
            last = last.previousInFocusChain()

    # Entering

    def attempt(self, work: Callable[[], object]) -> bool:
        if not (is_done := attempt(work, self.refuse)):
            await_answer(self.form, self._error)
        return is_done

    def send(self, entry: Entry, *, overrule: bool = False) -> bool:
        self._sent, sequel = entry, partial(self.form.after_saving, entry)
        return self.attempt(partial(self.controller.enter, entry, overrule=overrule, then=sequel))

    def refuse(self, error: AnsageError) -> None:
        self._error = error
        self.refusal.set_text(f"⚠ {explain(error)}")
        # A form may have warned of it in the same words.
        for label in self.form.findChildren(Label):
            if self.refusal.text() in (label.text(), f"⚠ {label.text()}"):
                label.clear()
        self.overrule_button.setVisible(can_be_overruled(error))
        self._objection.show()

    def overrule(self) -> None:
        if self._sent and can_be_overruled(self._error):
            self.send(self._sent, overrule=True)
        else:
            self.context.actions.say(_("There is no refusal that you could overrule."))

    # Qt's events

    def sizeHint(self) -> QSize:
        return QSize(self.look.px(_WIDTH), self.look.tall(_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.look.px(_WIDTH), self.look.tall(_LEAST_HEIGHT))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._inside.setGeometry(self.rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.typed(event).isdecimal():
            text = _("“{typed}” went into no field. Nothing has been entered yet.")
            self.refuse(_Unheard(text.format(typed=event.text())))
        elif not keys.is_enter(event):
            event.ignore()
        elif isinstance(self._error, _Unheard):
            # This Enter was meant for the number. The next one confirms what is on the screen.
            self._error = None
        else:
            self.attempt(self.form.submit)

    def _show(self, kind: type[Form], who: Ids) -> None:
        self.form = self._forms[kind]
        self.form.begin(self.controller.fight, who)
        self._is_edited = False
        self._forms.show(self.form)
        self._scroll.verticalScrollBar().setValue(0)
        restyle(self, "replay", self.controller.moment is not None)
        self._display_frame()
        self.context.actions.refresh()

    def _note_edit(self) -> None:
        self._is_edited = True
        self._display_frame()

    def _display_frame(self) -> None:
        form, self._error = self.form, None
        self._objection.hide()
        self.title.set_text(form.title)
        self.setAccessibleName(form.title)
        self.title.fit_to_text()
        self.aside.set_text(form.aside)
        self.foot.display(form.foot())
        if form.expects_objection:
            self._object_ahead()

    def _object_ahead(self) -> None:
        try:
            entry = self.form.typed_entry()
            self.controller.campaign.plan(entry)
        except AnsageError as error:
            if can_be_overruled(error):
                self._sent = entry
                self.refuse(error)


class Forms:
    """Take turns in one place of the card. Each is built when it is first wanted."""

    def __init__(self, card: Card, edited: Callable[[], None], *, is_mending: bool = False) -> None:
        self._card, self._edited, self._is_mending = card, edited, is_mending
        self._built: dict[type[Form], Form] = {}
        self.place = column()
        self.shown: Form | None = None

    def __getitem__(self, kind: type[Form]) -> Form:
        if kind not in self._built:
            form = self._built[kind] = kind(self._card)
            form.is_mending = self._is_mending
            form.hide()
            for shortcut in form.findChildren(QShortcut):
                shortcut.setEnabled(not self._is_mending)
            form.edited.connect(self._edited)
            self.place.addWidget(form)
            self._card.put_foot_after(form)
        return self._built[kind]

    def show(self, form: Form | None) -> None:
        earlier, self.shown = self.shown, form
        if earlier and earlier is not form:
            earlier.hide()
        if form:
            form.show()


class _Buttons(QWidget):
    """Four buttons that only change their words."""

    def __init__(self, look: Look, card: Card) -> None:
        super().__init__()
        self._look, self._card = look, card
        self._offers: Foot = (None,) * 4
        self.buttons = [Button("", partial(self._run, place), font=look.cell) for place in range(4)]
        for button in self.buttons:
            button.setParent(self)
        self.setFixedHeight(look.tall(32))
        # The last three are as wide as their usual words, and the first takes the rest.
        usual = ([_("Shout")], [_("Delay")], [_("Skip"), _("Revoke"), _("Announce")])
        widths = (max(brush.width_of(word, look.cell) for word in words) for words in usual)
        self._widths = [width + look.px(40) for width in widths]

    def display(self, offers: Foot) -> None:
        self._offers = offers
        for button, offer in zip(self.buttons, offers, strict=True):
            button.setVisible(offer is not None)
            if offer:
                button.set_text(offer.label, offer.key)
                button.enable_if(not offer.why_not, offer.why_not)
                restyle(button, "role", offer.role)
        self._place_buttons()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._place_buttons()

    def _place_buttons(self) -> None:
        gap = self._look.px(4)
        taken = [place for place, offer in enumerate(self._offers) if offer]
        edges = [0, *(self.width() + gap - sum(self._widths[at:]) for at in range(4))]
        for place, end in pairwise([*taken, 4]):
            left, right = edges[place], edges[end]
            self.buttons[place].setGeometry(left, 0, right - left - gap, self.height())

    def _run(self, place: int) -> None:
        if offer := self._offers[place]:
            self._card.attempt(offer.run)
