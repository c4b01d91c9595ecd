"""Effects outside a turn, and who is credited with them."""

from PySide6.QtWidgets import QWidget

from ansage.language import _
from ansage.rules.effects import Apply, Effect
from ansage.rules.state import Fight
from ansage.rules.values import Ids
from ansage_desktop.controls.layouts import column, with_layout
from ansage_desktop.forms.combatant_picker import CombatantPicker
from ansage_desktop.forms.effects_editor import EffectsEditor
from ansage_desktop.theme import Look


class CallForm(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.author = CombatantPicker(_("Caused by"))
        self.editor = EffectsEditor(look)
        self.author.currentIndexChanged.connect(self.editor.edited)
        with_layout(column(self.editor, self.author), self)

    def begin(self, fight: Fight, kind: type[Effect], usual: Ids = ()) -> None:
        self.author.offer_cast(list(fight.cast), _("Caused by nobody"))
        self.author.value = ()
        self.editor.begin(fight, kind, usual)

    def fill(self, call: Apply) -> None:
        self.author.value = call.actors
        self.editor.fill(call.effects)

    def read(self) -> Apply:
        return Apply(self.editor.read(), self.author.combatant)
