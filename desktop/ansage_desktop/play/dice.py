"""The two numbers and the thrown dice, as the forms for a turn show them."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QWidget

from ansage.language import _
from ansage.rules.abilities import Ability
from ansage.rules.numbers import Number, attack_number, dodge_number
from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import ThrownBlow
from ansage.translatable import plural
from ansage.wording import dice, terms
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import ElidedLabel, Label
from ansage_desktop.controls.cells import Cell, Muted, Part, Tag, Text, Tick
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.table import Table
from ansage_desktop.theme import Look

THROW = "W"
_DIE, _MOST_ROWS = 22, 6


class TwoNumbers(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.attack, self.dodge = _Tile(look), _Tile(look)
        with_layout(row((self.attack, 1), (self.dodge, 1), spacing=8), self)

    def display(self, fight: Fight, actors: Sequence[Combatant], target: Combatant | None) -> None:
        """The attack number is the first one's, and names all who share it."""
        number = attack_number(fight, actors[0])
        alike = (each for each in actors if attack_number(fight, each) == number)
        whose = terms.said_of(alike, plural("{who} attacks on", "{who} attack on"))
        self.attack.display(whose, number)
        if target:
            self.dodge.display(_("{who} dodges on").format(who=target.name), dodge_number(target))
        else:
            self.dodge.display(_("Target open"), None)


class _Tile(QFrame):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.setObjectName("tile")
        self.number = ElidedLabel("", look.large, look.colours.text)
        self.number.alignment = brush.CENTRE
        self.number.setFixedWidth(look.px(32))
        self.whose = ElidedLabel("", look.cell, look.colours.text)
        self.whose.elision = Qt.TextElideMode.ElideMiddle
        self.how = Label("", look.small, look.colours.muted, wrap=True)
        words = column(self.whose, self.how, spacing=0)
        with_layout(row(self.number, words, spacing=look.px(6)), self, (look.px(7), look.tall(6)))

    def display(self, whose: str, number: Number | None) -> None:
        self.whose.set_text(whose)
        self.number.set_text(str(number.total) if number else "?")
        how = number and (dice.how_it_comes_about(number) or terms.stance(number.stance).lower())
        self.how.set_text(how or "")


class Throw(Struct, frozen=True):
    """One blow of one combatant."""

    by: Combatant
    place: int
    thrown: ThrownBlow

    @property
    def can_hit(self) -> bool:
        return self.thrown.hits is not False

    @property
    def heals(self) -> bool:
        return bool(self.by.ability and self.by.ability.heal)


def throws_of(actors: Sequence[Combatant]) -> list[Throw]:
    return [Throw(each, *blow) for each in actors for blow in enumerate(each.turn.throws)]


class Faces(Part, frozen=True):
    """The highest first, with the successes lit. Short of room, the dice get narrower."""

    faces: tuple[int, ...]
    number: int

    @property
    def spoken(self) -> str:
        return " ".join(map(str, self.faces))

    def width(self, look: Look) -> float:
        return look.px(_DIE) * len(self.faces)

    def paint(self, painter: QPainter, look: Look, rect: QRectF) -> None:
        colours, step = look.colours, max(rect.width() / len(self.faces), look.px(16))
        fitting = sorted(self.faces, reverse=True)[: int(rect.width() / step + 0.1)]
        for place, face in enumerate(fitting):
            die = QRectF(rect.left() + place * step, 0, step - 2, look.px(18))
            die.moveTop(rect.center().y() - die.height() / 2)
            is_lit = face >= self.number
            brush.box(painter, die, look.px(4), colours.good if is_lit else colours.ground)
            ink = colours.on_token if is_lit else colours.muted
            whole = Qt.TextElideMode.ElideNone
            brush.write(painter, die, str(face), look.sign, ink, brush.CENTRE, whole)


class Throws(Table[Throw]):
    """A line for each blow: who strikes, the attack's dice, the dodge's, and what comes of it."""

    row_height, lowest_row = 27, 23

    def __init__(self, look: Look) -> None:
        super().__init__(look, _("Thrown dice"))
        self.setObjectName("bare")

    def show_throws(
        self,
        fight: Fight,
        throws: Sequence[Throw],
        is_ticked: Callable[[Throw], bool] | None = None,
        tick: Callable[[list[Throw], bool], object] | None = None,
    ) -> None:
        look = self.look
        has_several_targets = len({each.thrown.blow.target for each in throws}) > 1

        def name(throw: Throw) -> Cell:
            which = f" · {throw.place + 1}" if throw.by.turn.throws[1:] else ""
            whom = fight.find(throw.thrown.blow.target) if has_several_targets else None
            which += f" → {whom.name}" if whom else ""
            box = Tick(is_ticked(throw)) if is_ticked else None
            return [box, Text(throw.by.name + which, font=look.cell)]

        def attack(throw: Throw) -> Cell:
            faces = throw.thrown.blow.dice
            return Faces(faces, throw.thrown.attacks_on) if faces else None

        def dodge(throw: Throw) -> Cell:
            faces = throw.thrown.blow.dodge
            return [Muted(_("dodge")), Faces(faces, throw.thrown.dodges_on)] if faces else None

        def result(throw: Throw) -> Cell:
            thrown, counts = throw.thrown, (throw.thrown.successes, throw.thrown.dodge_successes)
            known = [each for each in counts if each is not None]
            counted = dice.count_of_successes(known[0]) if len(known) == 1 else ""
            hits = thrown.amount is not None and (is_ticked is None or is_ticked(throw))
            amount = Tag(_amount(fight, throw), str(thrown.amount)) if hits else None
            return [Muted(counted or " : ".join(map(str, known))), amount]

        self.setVisible(bool(throws))
        self.setFixedHeight(min(len(throws), _MOST_ROWS) * look.tall(self.row_height))
        columns: list[Column[Throw]] = [
            Column("", name, stretch=1, most=190, tick=tick),
            Column("", attack, stretch=1, least=1),
            Column("", dodge, stretch=1, least=1),
            Column("", result, stretch=1),
        ]
        self.display(columns, throws)


def _amount(fight: Fight, throw: Throw) -> str:
    ability, target = throw.by.ability or Ability(""), fight.find(throw.thrown.blow.target)
    armour = target.profile.armour if target and not ability.piercing else 0
    text = _("{amount} − {armour} armour") if armour else _("{amount} damage")
    text = _("{amount} healed") if throw.heals else text
    return text.format(amount=throw.thrown.amount, armour=armour)
