"""Entries that are words: a shout, the GM's secret note, narration and the fight's title."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from ansage.history.entries import Begin, Entry
from ansage.language import _
from ansage.rules import announcing
from ansage.rules.announcing import Shout
from ansage.rules.calls import Note, Tell
from ansage.rules.command import Referee
from ansage.rules.values import Id, Ids
from ansage.wording import events, terms
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import hint
from ansage_desktop.controls.fields import TextField
from ansage_desktop.controls.layouts import row
from ansage_desktop.controls.pickers import Dropdown
from ansage_desktop.forms.card import Card, Form
from ansage_desktop.forms.names_field import NameField
from ansage_desktop.forms.refusals import required


class ShoutForm(Form):
    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.confirms = _("Shout")
        self.shouter = NameField(self.look, _("Who shouts"), takes_one=True)
        self.language = Dropdown[str](_("Language"))
        self.text = TextField(_("What is shouted"))
        meaning = _("Players see this if one of their characters understands it.")
        self.text.show_eye(self.look, meaning)
        self.listeners = hint(self.look)
        self.lay_out(row((self.shouter, 3), (self.language, 2)), self.text, self.listeners)
        self.setTabOrder(self.language, self.shouter)
        self.setTabOrder(self.shouter, self.text)
        self._is_language_picked = False
        self.language.activated.connect(self._keep_language)
        self.shouter.installEventFilter(self)
        self.shouter.textChanged.connect(self._shouter_changed)
        self.follow(self.language.currentIndexChanged, self.text.textChanged)

    @property
    def first_field(self) -> QWidget:
        return self.shouter if self.shouter.isEnabled() else self.text

    def present(self, who: Ids) -> None:
        up = [each for each in self.fight.cast if each.is_up]
        self._at_first = tuple(each.id for each in up if each.id in who)[:1] or who[:1]
        self._is_language_picked = False
        self._offer_languages()
        self.shouter.offer(self.fight, up)
        self.shouter.assume(self._at_first)
        self.shouter.setEnabled(True)
        self.shouter.fill(self._at_first)
        self.text.setText("")
        self._shouter_changed()

    def fill(self, command: Shout) -> None:
        """A correction keeps its step's shouter."""
        self.shouter.setEnabled(False)
        self._offer_languages(command.language)
        self.language.value = command.language
        self.text.setText(command.text)

    def entry(self) -> Shout:
        by = Id(required(self.shouter.read_one(), _("a name"), self.shouter))
        return Shout(by, self.text.text(), self.language.value)

    def point_at(self, who: Ids) -> None:
        if self.shouter.isEnabled():
            self.shouter.point_at(who)

    def eventFilter(self, _shouter: object, event: QEvent) -> bool:
        """Typing that is no name goes on to the words, so none of it is lost."""
        typed, shouter = keys.typed(event), self.shouter
        so_far = shouter.text() if shouter.is_begun else ""
        whole = so_far + typed
        # "g2 " is a name and done, but a shout may well begin with "Orc 2 ".
        ends_short_name = typed == " " and so_far[-1:].isdecimal() and " " not in so_far
        if typed == ":" or ends_short_name or (keys.is_enter(event) and not self.text.text()):
            self.text.setFocus()
        elif typed and (whole.isdecimal() or typed in ",-" or not shouter.fits(whole)):
            if whole.strip():
                shouter.fill(self._at_first if so_far else shouter.value)
                self.text.setFocus()
                self.text.insert(whole)
        else:
            return False
        return True

    def _offer_languages(self, *also: str) -> None:
        spoken = dict.fromkeys([*also, *announcing.languages(self.fight)])
        self.language.offer([(each, terms.language(each)) for each in spoken])

    def _keep_language(self) -> None:
        self._is_language_picked = True

    def _shouter_changed(self) -> None:
        self.who = self.shouter.value[:1]
        self.title = _("Who shouts")
        for combatant in self.fight.each(self.who):
            self.title = _("{who} shouts").format(who=combatant.name)
            if not self._is_language_picked:
                self.language.value = combatant.profile.spoken[0]
        self.refresh()

    def display(self) -> None:
        fight = self.fight
        words, most = announcing.count_words(self.text.text()), fight.rules.shout_words
        counted = _("{count} of {most} words").format(count=words, most=most)
        self.aside = f"⚠ {counted}" if words > most else counted
        silent = (Shout(by, "", self.language.value) for by in self.who)
        heard = (announcing.shouted(fight, each, Referee()) for each in silent)
        self.listeners.set_text("".join(events.listeners(fight, each) for each in heard))


class _TextForm(Form):
    def __init__(self, card: Card, name: str, confirms: str = "", explanation: str = "") -> None:
        super().__init__(card)
        self.text, self.confirms = TextField(name, ""), confirms
        self.setFocusProxy(self.text)
        self.follow(self.text.textChanged)
        self.lay_out(self.text, hint(self.look, explanation))

    def present(self, who: Ids) -> None:
        self.text.setText("")

    def fill(self, command: Note | Tell | Begin) -> None:
        self.text.setText(command.title if isinstance(command, Begin) else command.text)


class NoteForm(_TextForm):
    """In replay the note is on the step that is shown."""

    def __init__(self, card: Card) -> None:
        super().__init__(card, _("Note"), _("Add the note"), _("Players never see your notes."))

    def present(self, who: Ids) -> None:
        super().present(who)
        moment = None if self.is_mending else self.controller.moment
        self._about = moment.number if moment else None
        self.title = _("Note on step {number}").format(number=self._about) if moment else _("Note")

    def entry(self) -> Note:
        return Note(self.text.text(), self._about)

    def after_saving(self, entry: Entry) -> None:
        """The review goes on where it was."""
        if isinstance(entry, Note) and entry.about:
            self.controller.seek(entry.about)


class NarrationForm(_TextForm):
    def __init__(self, card: Card) -> None:
        explanation = _("Players read this on their screen and in their chronicle.")
        super().__init__(card, _("Narration"), _("Tell it"), explanation)
        self.title = _("Tell the players")
        self.text.setPlaceholderText(_("Such as: The chief lays down his axe."))
        self.text.show_eye(self.look)

    def entry(self) -> Tell:
        return Tell(self.text.text())


class TitleForm(_TextForm):
    def __init__(self, card: Card) -> None:
        super().__init__(card, _("Title"))

    def entry(self) -> Begin:
        return Begin(self.text.text())
