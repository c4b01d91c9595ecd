"""The two numbers and the thrown dice, as the forms for a turn show them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QWidget

from ansage.language import _
from ansage.rules.abilities import Ability
from ansage.rules.numbers import Number, attack_number, dodge_number
from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import ThrownBlow
from ansage.rules.values import Id, Ids
from ansage.translatable import plural
from ansage.wording import dice, terms
from ansage_desktop.controls import brush
from ansage_desktop.controls.basics import ElidedLabel, Label
from ansage_desktop.controls.cells import Cell, Icon, Muted, Part, Tag, Text, Tick
from ansage_desktop.controls.columns import Column
from ansage_desktop.controls.layouts import column, row, with_layout
from ansage_desktop.controls.table import Heading, Table
from ansage_desktop.theme import Look

THROW = "W"
_DIE, _MOST_ROWS = 22, 7


class TwoNumbers(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.attack, self.dodge = _Tile(look, _("Attacks on")), _Tile(look, _("Dodges on"))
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
    def __init__(self, look: Look, brief: str) -> None:
        super().__init__()
        self.setObjectName("tile")
        self.number = ElidedLabel("", look.large, look.colours.text)
        self.number.alignment = brush.CENTRE
        self.number.setFixedWidth(look.px(32))
        self.whose = ElidedLabel("", look.cell, look.colours.text)
        self.whose.brief = brief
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
    def target(self) -> Id | None:
        return self.thrown.blow.target

    @property
    def can_hit(self) -> bool:
        return self.thrown.hits is not False

    @property
    def heals(self) -> bool:
        return bool(self.by.ability and self.by.ability.heal)


def throws_of(actors: Sequence[Combatant]) -> list[Throw]:
    return [Throw(each, *blow) for each in actors for blow in enumerate(each.turn.throws)]


class Faces(Part, frozen=True):
    """The highest first, with the successes lit. Short of room, they narrow and end in "…"."""

    faces: tuple[int, ...]
    number: int
    lit: QColor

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
            stands_for_more = place + 1 == len(fitting) < len(self.faces)
            is_lit, shown = face >= self.number, "…" if stands_for_more else str(face)
            brush.box(painter, die, look.px(4), self.lit if is_lit else colours.ground)
            ink = colours.on_token if is_lit else colours.muted
            brush.write(painter, die.adjusted(-4, 0, 4, 0), shown, look.sign, ink, brush.CENTRE)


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
        named: Ids = (),
    ) -> None:
        """Those who are `named` get the blows that were thrown at nobody."""
        look, colours = self.look, self.look.colours

        def name(throw: Throw) -> Cell:
            which = Muted(f"#{throw.place + 1}") if throw.by.turn.throws[1:] else None
            box = Tick(is_ticked(throw)) if is_ticked else None
            return [box, Text(throw.by.name, font=look.cell), which]

        def attack(throw: Throw) -> Cell:
            if not (faces := throw.thrown.blow.dice):
                return None
            # The big number above is the first one's.
            number = throw.thrown.attacks_on
            own = Muted(f"≥ {number}") if number != throws[0].thrown.attacks_on else None
            return [own, Faces(faces, number, colours.good)]

        def dodge(throw: Throw) -> Cell:
            blow = throw.thrown.blow
            if not (blow.dodge and (target := fight.find(blow.target))):
                return None
            # Beside no dice of the attacker's, these would pass for theirs.
            whose = Muted(_("dodge of {who}").format(who=target.name))
            return [
                Icon("shield", _("dodge")) if blow.dice else whose,
                Faces(blow.dodge, throw.thrown.dodges_on, colours.sand),
            ]

        def result(throw: Throw) -> Cell:
            thrown, counts = throw.thrown, (throw.thrown.successes, throw.thrown.dodge_successes)
            known = [each for each in counts if each is not None]
            counted = dice.count_of_successes(known[0]) if len(known) == 1 else ""
            hits = thrown.amount is not None and (is_ticked is None or is_ticked(throw))
            target = throw.target or (named[0] if len(named) == 1 else None)
            amount = _amount(throw, fight.find(target)) if hits else None
            return [Muted(counted or " : ".join(map(str, known))), amount]

        rows = list(_by_target(fight, throws, named))
        self.setVisible(bool(throws))
        self.setFixedHeight(min(len(rows), _MOST_ROWS) * look.tall(self.row_height))
        columns: list[Column[Throw]] = [
            Column("", name, most=160, tick=tick),
            Column("", attack, stretch=1, least=1),
            Column("", dodge, stretch=1, least=1),
            Column("", result, stretch=1),
        ]
        self.display(columns, rows)


def _by_target(fight: Fight, throws: Sequence[Throw], named: Ids) -> Iterator[Throw | Heading]:
    """Each target heads its blows, unless the two numbers above speak of the only one."""
    targets = {each.target for each in throws}
    is_plain = len(targets) == 1 and all(each.target and each.by.attacks for each in throws)
    for target, run in groupby(throws, attrgetter("target")):
        blows, struck = list(run), list(fight.each((target,) if target else named))
        text = _("heals {who}") if blows[0].heals else _("on {who}")
        told = [text.format(who=terms.who(struck)) if struck else _("Target open")]
        if target and blows[0].thrown.blow.dice and not blows[0].heals:
            told.append(_("dodges on {number}").format(number=blows[0].thrown.dodges_on))
        if not is_plain:
            yield Heading(" · ".join(told))
        yield from blows


def _amount(throw: Throw, target: Combatant | None) -> Tag:
    ability = throw.by.ability or Ability("")
    armour = target.profile.armour if target and not ability.piercing else 0
    text = _("{amount} − {armour} armour") if armour else _("{amount} damage")
    text, amount = _("{amount} healed") if throw.heals else text, throw.thrown.amount
    brief = f"{amount} − {armour}" if armour and not throw.heals else str(amount)
    return Tag(text.format(amount=amount, armour=armour), brief)
