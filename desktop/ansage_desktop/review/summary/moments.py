"""The key moments as cards. The chosen one offers what can be done from there."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from ansage.language import _
from ansage.views.summary.moments import MOST, Moment
from ansage.views.summary.totals import Summary
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import Button, ElidedLabel, Label, hint, restyle
from ansage_desktop.controls.layouts import column, row, scrolling, with_layout
from ansage_desktop.theme import Look


class Card(QFrame):
    focused = Signal()
    sought = Signal()
    varied = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._colours = look.colours
        self.setObjectName("moment")
        self.where = ElidedLabel("", look.small, look.colours.muted)
        self.sentence = Label("", look.body, wrap=True)
        self._buttons = (
            Button(_("Replay from here"), self.sought.emit),
            Button(_("Try it another way"), self.varied.emit),
        )
        self._row = row(*self._buttons, None)
        self.offers = with_layout(self._row)
        self.offers.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.offers.setContentsMargins(0, look.px(6), 0, look.px(2))
        parts = column(self.where, self.sentence, self.offers, spacing=look.px(2))
        with_layout(parts, self, (look.px(12), look.px(7)))

    def display(self, where: str, moment: Moment) -> None:
        if moment.is_turning_point:
            self.where.set_text(" · ".join([where, _("Turning point")]), self._colours.replay)
        else:
            self.where.set_text(where, self._colours.muted)
        self.sentence.set_text(moment.text)
        self.setAccessibleName(f"{where}: {moment.labelled(moment.text)}")

    def set_chosen(self, is_chosen: bool) -> None:
        """The cards are one stop for Tab."""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_chosen else Qt.FocusPolicy.ClickFocus)
        self.offers.setVisible(is_chosen)
        restyle(self, "chosen", is_chosen)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """In a narrow card, one button goes beneath the other."""
        wanted = sum(each.sizeHint().width() for each in self._buttons) + self._row.spacing()
        way = QBoxLayout.Direction
        self._row.setDirection(way.TopToBottom if wanted > self.where.width() else way.LeftToRight)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keys.is_enter(event):
            self.sought.emit()
        else:
            event.ignore()


class MomentsPanel(QWidget):
    chosen = Signal(object)
    """With the moment."""
    sought = Signal(object)
    varied = Signal(object)
    """Both with the place."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._moments: list[Moment] = []
        self._chosen = 0
        self.cards = [Card(look) for _each in range(MOST)]
        for at, card in enumerate(self.cards):
            card.focused.connect(partial(self._choose, at))
            card.sought.connect(lambda at=at: self.sought.emit(self._moments[at].place))
            card.varied.connect(lambda at=at: self.varied.emit(self._moments[at].place))
        self._none = hint(look, _("Nothing has happened yet that would be worth telling."))
        stack = with_layout(column(self._none, *self.cards, None, spacing=look.px(6)))
        stack.setContentsMargins(0, 0, look.px(4), 0)
        stack.installEventFilter(self)
        self._scroll = scrolling(stack, on_card=True)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        title = Label(_("Key moments"), look.small_strong, look.colours.muted)
        with_layout(column(title, (self._scroll, 1), spacing=look.px(10)), self)

    def display(self, summary: Summary) -> None:
        self._moments = moments = summary.moments
        self._none.setVisible(not moments)
        for card, moment in zip(self.cards, moments, strict=False):
            card.display(summary.where(moment.place), moment)
        for at, card in enumerate(self.cards):
            card.setVisible(at < len(moments))
        turns = (at for at, each in enumerate(moments) if each.place == summary.turning_point)
        if moments:
            self._choose(next((at for at in turns if moments[at].is_turning_point), 0))
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.focus()

    def focus(self) -> bool:
        if self._moments:
            self.cards[self._chosen].setFocus()
        return bool(self._moments)

    def eventFilter(self, _stack: object, event: QEvent) -> bool:
        """↑ and ↓ go from card to card, where they would scroll."""
        if by := keys.vertical(event):
            self.cards[min(max(self._chosen + by, 0), len(self._moments) - 1)].setFocus()
        return bool(by)

    def _choose(self, chosen: int) -> None:
        self._chosen = chosen
        for at, card in enumerate(self.cards):
            card.set_chosen(at == chosen)
        self.chosen.emit(self._moments[chosen])
        # The card has its new height only after the next layout.
        QTimer.singleShot(
            0, self, lambda: self._scroll.ensureWidgetVisible(self.cards[self._chosen])
        )
