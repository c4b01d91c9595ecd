"""The party in a table, with a bar for each hero's hit points."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ansage.campaign.party import Member
from ansage.language import _
from ansage.wording import party as words
from ansage_desktop.campaign.profile_list import Column, ProfileList, ProfileModel, trait_columns
from ansage_desktop.controls.cells import Bar
from ansage_desktop.controls.painted_table import Index
from ansage_desktop.theme import Look

_HIT_POINTS = 1


class PartyList(ProfileList):
    def __init__(self, look: Look) -> None:
        self._rows = rows = _Rows(look)
        super().__init__(look, _("The party"), rows)
        self.setFont(look.body)
        self.verticalHeader().setDefaultSectionSize(look.px(42))
        self.setItemDelegateForColumn(_HIT_POINTS, _Bar(look, rows))

    @property
    def members(self) -> Sequence[Member]:
        return self._rows.members

    @property
    def chosen(self) -> list[Member]:
        return [self.members[row] for row in self.chosen_rows]

    def show_members(self, members: Sequence[Member]) -> None:
        """The retired come last."""
        self._rows.members = shown = sorted(members, key=lambda each: each.is_retired)
        profiles = [each.hero.profile for each in shown]

        def of(text: Callable[[Member], str]) -> Callable[[int], str]:
            return lambda row: text(shown[row])

        def state(member: Member) -> str:
            retired = [_("retired")] if member.is_retired else []
            return ", ".join([*retired, *words.conditions(member.hero)])

        name, *values = trait_columns(profiles, profiles)
        columns = [
            name,
            Column(_("Hit points"), of(lambda each: words.hit_points(each.hero)), is_centred=True),
            Column(_("Conditions"), of(state), 3),
            *(each for each in values if each.title not in (_("HP"), _("Player"))),
        ]
        self.display(columns, len(shown))


class _Rows(ProfileModel):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._muted = look.colours.muted
        self.members: Sequence[Member] = ()

    def ink(self, row: int) -> QColor | None:
        return self._muted if self.members[row].is_retired else None


class _Bar(QStyledItemDelegate):
    def __init__(self, look: Look, rows: _Rows) -> None:
        super().__init__(rows)
        self._look, self._rows = look, rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        hero, px = self._rows.members[index.row()].hero, self._look.px
        if hero.hp is None or not hero.profile.hp:
            return
        cell = QRectF(option.rect).adjusted(px(8), px(29), -px(8), 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        Bar(hero.hp / hero.profile.hp).paint(painter, self._look, cell)
