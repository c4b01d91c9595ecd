"""Mending a step: correcting it, deleting it or inserting after it, with what that changes.

The fields are those of the form in which such a step is entered.
"""

from enum import Enum
from itertools import islice, takewhile
from textwrap import shorten

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ansage import AnsageError, explain
from ansage.history import corrections
from ansage.history.entries import Begin, Correct, DeleteStep, Insert, Mending
from ansage.history.plan import leaves_to_chance
from ansage.history.step import Past, Step
from ansage.language import _, pgettext
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce, Shout
from ansage.rules.calls import Note, SetTraits, Spend, Tell
from ansage.rules.command import Command
from ansage.rules.cues import SetCue
from ansage.rules.delaying import Delay
from ansage.rules.effects import Apply, Unmark
from ansage.rules.events import EffectEvent
from ansage.rules.evolve import fold
from ansage.rules.initiative import Roll
from ansage.rules.joining import Join
from ansage.rules.state import Fight
from ansage.rules.sustaining import Interrupt
from ansage.rules.throwing import ThrowDice, ThrowTurn
from ansage.rules.values import Ids
from ansage.translatable import N_
from ansage.views import log
from ansage.views.likely import last_moved_at, moves_of
from ansage.views.preview import preview
from ansage.wording import terms
from ansage_desktop.controller import Page
from ansage_desktop.controls.basics import Label, hint, tooltip
from ansage_desktop.controls.pickers import Choice, Dropdown, Option
from ansage_desktop.forms.card import Card, Form, Forms
from ansage_desktop.forms.names_field import NamingForm
from ansage_desktop.forms.refusals import Incomplete
from ansage_desktop.play.announce import AnnounceForm
from ansage_desktop.play.calls import CallForm, DamageForm
from ansage_desktop.play.cues import CueForm
from ansage_desktop.play.delay import DelayForm
from ansage_desktop.play.initiative import InitiativeForm
from ansage_desktop.play.sheets import ChangeForm, JoinForm
from ansage_desktop.play.throwing import DiceForm, FacesForm
from ansage_desktop.play.turn import TurnForm
from ansage_desktop.play.words import NarrationForm, NoteForm, ShoutForm, TitleForm

FORMS: dict[type[Command | Begin], type[Form]] = {
    Begin: TitleForm,
    Join: JoinForm,
    SetTraits: ChangeForm,
    SetCue: CueForm,
    Roll: InitiativeForm,
    Announce: AnnounceForm,
    Shout: ShoutForm,
    Delay: DelayForm,
    CarryOut: TurnForm,
    Revoke: TurnForm,
    ThrowTurn: FacesForm,
    ThrowDice: DiceForm,
    Apply: DamageForm,
    Unmark: CallForm,
    Spend: CallForm,
    Interrupt: CallForm,
    Note: NoteForm,
    Tell: NarrationForm,
}
_MOST_STEPS, _MOST_LETTERS = 20, 130


class Way(Enum):
    """Each with its button, its title and what confirms it."""

    CORRECT = N_("Correct"), N_("Correct step {number}"), N_("Correct it")
    DELETE = N_("Delete"), N_("Delete step {number}"), N_("Delete it")
    INSERT = N_("Insert after it"), N_("Insert after step {number}"), N_("Insert it")


class MendForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        look, self.number = self.look, 1
        self._forms = Forms(card, self._show_preview, is_mending=True)
        labelled = [(way, _(way.value[0]), "") for way in Way]
        self.way = Choice[Way](look, _("How to mend it"), [labelled])
        self.original = hint(look)
        self.part = Dropdown[Command | Begin](_("Whose part of the step"))
        insertable: list[tuple[type[Command], str]] = [
            (Apply, _("Damage, healing or a condition")),
            (Unmark, _("Condition ends")),
            (SetTraits, _("Values")),
            (Shout, pgettext("a kind of entry", "Shout")),
            (Interrupt, _("An interruption")),
            (Spend, _("Something is spent")),
            (Note, _("Note")),
            (Tell, _("Narration")),
        ]
        self.forgotten = Dropdown[type[Command]](_("What was forgotten"), insertable)
        self.changes, self.misfits = hint(look), hint(look, colour=look.colours.accent_text)
        choosers = (self.way, self.original, self.part, self.forgotten)
        self.lay_out(*choosers, self._forms.place, self.changes, self.misfits)
        for signal in (self.way.changed, self.part.activated, self.forgotten.activated):
            signal.connect(self._show_fields)
        self.way.clicked.connect(card.focus)

    @property
    def fields(self) -> Form | None:
        return self._forms.shown

    @property
    def first_field(self) -> QWidget:
        return self.fields.first_field if self.fields else self.way.chosen_button

    def mend(self, number: int) -> None:
        """Of a step that several share, it begins with the part of those whom it is for."""
        history, past = self.controller.history, self._past
        self.number = number
        sentence = log.sentence(history, past.step(number))
        self.original.set_text(shorten(sentence, _MOST_LETTERS, placeholder=" …"))
        self.original.setToolTip(tooltip(sentence))
        can_correct = not corrections.objection_to_correcting(past, number)
        parts = corrections.entered(past, number) if can_correct else []
        owners = [_owners(each) for each in parts]
        labels = (terms.who(past.before(number).each(each)) for each in owners)
        self.part.offer(list(zip(parts, labels, strict=True)))
        theirs = (place for place, each in enumerate(owners) if set(each) & set(self.who))
        self.part.setCurrentIndex(next(theirs, 0))
        self.forgotten.value = Apply
        only_deletes = not (can_correct or corrections.objection_to_deleting(past, number))
        with QSignalBlocker(self.way):
            self.way.value = Way.DELETE if only_deletes else Way.CORRECT
        self._show_fields()
        self.card.focus()

    def entry(self) -> Mending:
        number, way = self.number, self.way.value
        if way is Way.DELETE:
            return DeleteStep(number)
        if self.fields is None:
            refusal = corrections.objection_to_correcting(self._past, number)
            raise refusal or Incomplete(_("Nobody has joined yet."))
        command = self.fields.typed_entry()
        assert isinstance(command, Command | Begin)
        return Correct(number, command) if way is Way.CORRECT else Insert(number, command)

    def finish_editing(self) -> bool:
        return self.fields is None or self.fields.finish_editing()

    def point_at(self, who: Ids) -> None:
        if self.fields and who[0] in self.fields.fight.combatants:
            self.fields.point_at(who)

    @property
    def _past(self) -> Past:
        return self.controller.history.past()

    def _show_fields(self) -> None:
        number, way, past = self.number, self.way.value, self._past
        _label, title, self.confirms = map(_, way.value)
        self.title = title.format(number=number)
        self.role = "danger" if way is Way.DELETE else "primary"
        self.part.setVisible(way is Way.CORRECT and len(self.part.options) > 1)
        self.forgotten.setVisible(way is Way.INSERT)
        self._forms.show(None)
        if way is Way.CORRECT and self.part.options:
            was = self.part.value
            self._host(type(was), _as_met_by(past, number, was), _owners(was), was)
        elif way is Way.INSERT and past.after(number).combatants:
            kind, events = self.forgotten.value, past.events(number)
            struck = (each.whom for each in events if isinstance(each, EffectEvent) and each.whom)
            self._host(kind, past.after(number), tuple(struck) if FORMS[kind] is CallForm else ())
        self._show_preview()

    def _host(self, kind: type[Command | Begin], then: Fight, who: Ids, was: object = None) -> None:
        form = self._forms[FORMS[kind]]
        form.command = kind
        form.begin(then, who, was)
        self._forms.show(form)

    def _show_preview(self) -> None:
        colours, misfits = self.look.colours, ""
        try:
            draft = self.controller.campaign.plan(entry := self.entry(), overrule=True)
        except AnsageError as error:
            said = [each.text() for each in self.fields.findChildren(Label)] if self.fields else []
            self.changes.set_text("" if explain(error) in said else explain(error), colours.muted)
        else:
            assert isinstance(draft, Step)
            effects = preview(self.controller.history, draft)
            changes = _("The fight as it stands now does not change.")
            if effects.changes:
                changes = "\n".join([_("What changes now:"), *effects.changes])
            if effects.misfits:
                misfits = "\n".join([_("No longer fits, but stands as played:"), *effects.misfits])
            if leaves_to_chance(self.controller.history, entry):
                changes, misfits = _("Ansage rolls the dice."), ""
            self.changes.set_text(changes, colours.good)
        self.misfits.warn_or_hide(misfits)
        self.edited.emit()


class WhichStepForm(NamingForm[int]):
    """From the live fight to a recent turn, announcement or wound, without searching the log."""

    def __init__(self, card: Card) -> None:
        super().__init__(card, _("Correct what?"), _("Recent steps"))
        self.confirms = _("Correct…")

    def present(self, who: Ids) -> None:
        """Of names that begin alike, the one who moved last is the likeliest."""
        latest = sorted(self.fight.cast, key=last_moved_at, reverse=True)
        self.whom.offer(self.fight, latest, _("Anyone, or type a name"))
        self.whom.fill(who)
        self.named()

    def submit(self) -> None:
        who = self.whom.read()
        if not self.options.options:
            raise Incomplete(self.options.when_empty)
        self.card.open(MendForm, who).mend(self.options.value)

    def named(self) -> None:
        history, who = self.controller.history, self.whom.value
        numbers = islice(moves_of(history.past(), who, or_wounds=True), _MOST_STEPS)
        self.options.when_empty = _("Nobody has announced or acted yet.")
        if who:
            nothing = _("There is no announcement or turn of {who} yet.")
            self.options.when_empty = nothing.format(who=terms.who(self.fight.each(who)))
        told = ((number, log.sentence(history, history.line[number - 1])) for number in numbers)
        self.options.offer([Option(number, sentence, str(number)) for number, sentence in told])


def correct(card: Card, step: int | None = None) -> None:
    """By default the step that replay shows, or else the selection's last turn or announcement."""
    controller, actions = card.context.controller, card.context.actions
    who = (controller.selection,) if controller.selection else ()
    last = next(moves_of(controller.history.past(), who), None) if who else None
    if not actions.by_id["correct"].is_enabled:
        actions.explain(actions.by_id["correct"])
        return
    controller.show(Page.PLAY)
    if controller.page is not Page.PLAY:
        return
    if number := step or (controller.position if controller.moment else last):
        card.open(MendForm, who).mend(number)
    else:
        card.open(WhichStepForm, who)


def _as_met_by(past: Past, number: int, part: Command | Begin) -> Fight:
    """Of turns that share a step, each finds the wounds that those before it have dealt."""
    if not isinstance(part, CarryOut):
        return past.before(number)
    effects = (each for each in past.events(number) if isinstance(each, EffectEvent))
    earlier = takewhile(lambda each: each.by not in part.who, effects)
    return fold(past.before(number), earlier)


def _owners(part: Command | Begin) -> Ids:
    return part.actors if isinstance(part, Command) else ()
