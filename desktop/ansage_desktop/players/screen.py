"""The players' screen: the same timeline and board, over a Board without the secrets."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from ansage.language import _, ngettext
from ansage.rules.values import Phase
from ansage.views.board import Board, board
from ansage.wording import actions, terms
from ansage_desktop.board.view import ROW_HEIGHT, BoardView
from ansage_desktop.context import Context
from ansage_desktop.controls import keys
from ansage_desktop.controls.basics import ElidedLabel, Label, column, row, with_layout
from ansage_desktop.theme import Look
from ansage_desktop.timeline.phases import Phases
from ansage_desktop.timeline.view import Timeline

_DESIGN_WIDTH, _DESIGN_HEIGHT, _ABOVE_BOARD = 1000, 600, 274


class PlayersScreen(QMainWindow):
    def __init__(self, context: Context, shares_replay: bool) -> None:
        super().__init__()
        self._context, self.shares_replay = context, shares_replay
        self._built_for: object = None
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(640, 400)
        self.resize(_DESIGN_WIDTH, _DESIGN_HEIGHT)

    def present(self) -> None:
        """Full screen on another display, if there is one."""
        gms_screen = self._context.dialog_parent.screen()
        if others := [each for each in QApplication.screens() if each is not gms_screen]:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.show()
        self.display()
        self._context.actions.refresh()

    def display(self) -> None:
        if not self.isVisible():
            return
        look, controller = self._context.look, self._context.controller
        history, is_real = controller.campaign.real_history, not controller.campaign.variation
        moment = controller.moment if self.shares_replay and is_real else None
        is_shared = moment is not None and history.is_in_play(moment)
        live = None if is_shared else controller.live_elsewhere
        seen = board(
            live.history if live else history,
            moment if is_shared else None,
            players=True,
        )
        scales = self._scales(len(seen.rows))
        if self._built_for != (look, scales):
            self._built_for = (look, scales)
            self._build(*(Look(look.colours, scale) for scale in scales))
        over = seen.is_between_rounds
        self.round.set_text(_("Round {number}").format(number=seen.shown.round))
        self.title.set_text(_("Replay") if is_shared else seen.fight.title)
        self.phases.display(seen.shown.phase, replay=is_shared)
        headline, detail = (_("The round is over"), "") if over else _whose_turn(seen)
        self.turn.set_text(headline)
        self.detail.set_text(detail)
        self.timeline.display(seen, replay=is_shared)
        self.board.display(seen)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.display()

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.hide()
        self._context.actions.refresh()

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaves = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if leaves or keys.matches(event, "F11"):
            self.toggle_full_screen()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _scales(self, rows: int) -> tuple[float, float]:
        """All grows with the window. Players cannot scroll, so a long board gets smaller rows."""
        # On its way out of full screen, a window can have no size at all.
        size = self.size().expandedTo(self.minimumSize())
        scale = round(min(size.width() / _DESIGN_WIDTH, size.height() / _DESIGN_HEIGHT), 1)
        fitting = (size.height() - _ABOVE_BOARD * scale) / ((rows + 1.5) * ROW_HEIGHT)
        return scale, min(max(fitting, 0.65 * scale), scale)

    def _build(self, look: Look, board_look: Look) -> None:
        colours, px = look.colours, look.px
        title = _("Ansage for the players ({key}: full screen)")
        self.setWindowTitle(title.format(key=keys.shown("F11")))
        self.setWindowIcon(look.icon("ansage"))
        self.round, self.title = Label("", look.large), ElidedLabel("", look.body, colours.muted)
        self.turn = ElidedLabel("", look.font(30, bold=True), colours.accent_text)
        self.detail = ElidedLabel("", look.font(18), colours.text, right=True)
        self.phases, self.timeline = Phases(look), Timeline(look)
        self.board = BoardView(board_look)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = row(self.round, (self.title, 1), self.phases, spacing=px(14))
        now = row((self.turn, 2), (self.detail, 3), spacing=px(14))
        content = column(heading, self.timeline, now, (self.board, 1), spacing=px(6))
        for part in (self.timeline, self.board):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setCentralWidget(with_layout(content, margins=(px(14), px(8))))


def _whose_turn(seen: Board) -> tuple[str, str]:
    fight = seen.fight
    current = list(fight.each(seen.current))
    who, count = terms.who(current), len(current)
    match fight.phase:
        case Phase.ENDED:
            return _("The fight has ended"), ""
        case Phase.INITIATIVE:
            text = ngettext("{who} has yet to roll.", "{who} have yet to roll.", count)
            return _("Roll for initiative"), text.format(who=who) if current else ""
        case Phase.ANNOUNCING:
            return ngettext("{who} announces", "{who} announce", count).format(who=who), ""
    return ngettext("{who} acts", "{who} act", count).format(who=who), actions.announced(
        fight, current[0]
    )
