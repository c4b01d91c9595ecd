"""The GM's window: the menus of all features, the sidebar, the header and the page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QLibraryInfo, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from ansage import AnsageError, Campaign, explain
from ansage.language import _, language, left_to_right, use_language
from ansage.store.errors import StoreError
from ansage.store.file import SUFFIX
from ansage.wording import terms
from ansage_desktop import theme
from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller, Page
from ansage_desktop.controls import keys
from ansage_desktop.controls.layouts import column, discard, row, with_layout
from ansage_desktop.files import locations
from ansage_desktop.files.opening import CampaignFiles
from ansage_desktop.main_window import menus, pages
from ansage_desktop.main_window.fight_screen import FightScreen
from ansage_desktop.main_window.header import Header
from ansage_desktop.main_window.pages import Pages
from ansage_desktop.main_window.sidebar import Sidebar
from ansage_desktop.main_window.undo import undo_menu
from ansage_desktop.players.actions import PlayersActions
from ansage_desktop.preferences import Preferences, system_language
from ansage_desktop.review.replay_bar import ReplayBar

_TITLE_BAR = 40


class MainWindow(QMainWindow):
    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.controller, self.preferences = Controller(campaign), preferences
        self._wants_the_screen = False
        if not self.restoreGeometry(QByteArray.fromBase64(preferences.geometry.encode())):
            self._suit_the_screen()
        self._translator = QTranslator(self)
        self._restyling = QTimer(self, singleShot=True, interval=200)
        self._restyling.timeout.connect(self._restyle)
        look, self._layout = self._apply_preferences(), column(spacing=0)
        self.setCentralWidget(content := with_layout(self._layout))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        with theme.applied(look, self):
            self.context = Context(self.controller, content, look)
            self.files = CampaignFiles(self.context, preferences)
            self.players = PlayersActions(self.context)
            self._build()
            self._display()
        self.fight_screen.splitter.restoreState(
            QByteArray.fromBase64(preferences.splitter.encode())
        )
        self.controller.may_leave = self._finish_editing
        self.controller.changed.connect(self._display)
        self.controller.refused.connect(self._show_refusal)
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @property
    def fight_screen(self) -> FightScreen:
        return self.pages.fight_screen

    def present(self) -> None:
        if self._wants_the_screen:
            self.showMaximized()
        else:
            self.show()
        self.windowHandle().screenChanged.connect(self._follow_the_screen)
        self._follow_the_screen()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.sidebar.display()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        if path.suffix.lower() == SUFFIX:
            self.files.open(path)
        else:
            self.files.attempt(partial(pages.open_import, self.context, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._finish_editing() or not self.files.may_close(self.close):
            event.ignore()
            return
        self.preferences.geometry = _as_text(self.saveGeometry())
        self.preferences.splitter = _as_text(self.fight_screen.splitter.saveState())
        self.preferences.save()
        if self.players.screen:
            self.players.screen.close()
        self.files.close()

    def _text_size(self) -> int:
        return self.preferences.text_size or theme.text_size_for(self.screen().availableSize())

    def _follow_the_screen(self) -> None:
        if self._text_size() != self._built_at:
            self._restyle()

    def _suit_the_screen(self) -> None:
        """At the first start. A large screen gets larger text, and a window to match."""
        room = self.screen().availableSize()
        wanted = theme.USUAL_SIZE * (self._text_size() / 100)
        self.resize(room.boundedTo(wanted))
        # Only the window manager knows how much its title bar takes.
        self._wants_the_screen = room.height() < wanted.height() + _TITLE_BAR

    def _restyle(self) -> bool:
        """For a new theme, text size or language. It waits until that would lose nothing."""
        is_covered = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if is_covered or self.pages.is_in_use or self.header.title_field.isVisible():
            self._restyling.start()
            return False
        old_alert, old_frame = self.context.alert, self._frame
        sizes, scale = self.fight_screen.splitter.saveState(), self.context.look.scale
        self._layout.removeWidget(old_frame)
        discard(old_frame)
        use_language(self.preferences.language or system_language())
        with theme.applied(look := self._apply_preferences(), self):
            self.context.restyle(look)
            self._build()
        if look.scale == scale:
            self.fight_screen.splitter.restoreState(sizes)
        self.context.alert.repeat(old_alert)
        self._frame.show()
        self._display()
        return True

    def _restyle_as_chosen(self) -> None:
        self.context.actions.refresh()
        if not self._restyle():
            self.context.bubble.say(_("This takes effect once what you have begun is entered."))

    def _apply_preferences(self) -> theme.Look:
        self._built_at = self._text_size()
        look = theme.look_for(self.preferences.theme, self._built_at, self.screen().size())
        # The application's font does not reach a window that is not shown yet.
        self.setFont(look.body)
        self.setWindowIcon(look.icon("ansage"))
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._translator)
        return look

    def _build(self) -> None:
        context, px = self.context, self.context.look.px
        self.pages, self.replay_bar = Pages(context), ReplayBar(context)
        self.header, self.sidebar = Header(context), Sidebar(context)
        context.actions.install(self._menus(), self.menuBar())
        parts = (context.alert, self.header, (self.pages, 1), self.replay_bar)
        main = with_layout(column(*parts, spacing=context.look.tall(6)))
        main.setContentsMargins(px(12), px(2), px(12), px(6))
        self._frame = with_layout(row(self.sidebar, (main, 1), spacing=0))
        self._layout.addWidget(self._frame)
        context.content.setFocusProxy(self.pages)
        for action_id in ("players", "curtain"):
            # Queued, since Qt ticks an action before it is carried out.
            changed = context.actions.qt_actions[action_id].changed
            changed.connect(self.sidebar.display_players, Qt.ConnectionType.QueuedConnection)
        log = self.fight_screen.log
        log.all_fights_wanted.connect(self._search_all_fights)
        moves = self.replay_bar.bindings | keys.up_and_down(log.move_by)
        for part in (self._frame, self.replay_bar.scrubber):
            keys.bind(part, moves, self._is_replaying)

    def _menus(self) -> list[Menu]:
        """Those of one title become one, in this order."""
        context, manual = self.context, partial(pages.open_help, self.context)
        back = Action("back", _("Cancel, or back to the fight"), self._back, "Esc")
        can_rename = context.shows_fight & context.is_live
        rename = Action("rename", _("Rename the fight"), self.header.edit_title, "", can_rename)
        helps: Entries = [
            Action("palette", _("All commands…"), partial(pages.open_palette, context), "Ctrl+K"),
            Action("help", _("Keys, notation and rules"), manual, "F1"),
        ]
        return [
            menus.campaign_menu(context, self.files, self.sidebar.go_to_fights),
            undo_menu(context),
            Menu(_("&Edit"), [], unlisted=[back]),
            Menu(_("&Fight"), [], unlisted=[rename]),
            menus.tabs_menu(context),
            *self.fight_screen.menus(),
            menus.course_menu(context),
            self.players.menu(),
            menus.appearance_menu(self.preferences, self._text_size, self._restyle_as_chosen),
            Menu(_("&Help"), helps),
        ]

    def _display(self) -> None:
        self._display_frame()
        self.pages.display()
        screen, moment = self.fight_screen, self.controller.moment
        is_on_card = screen.card.isAncestorOf(self.focusWidget() or self)
        if is_on_card and moment and self.controller.history.is_in_play(moment):
            self.replay_bar.scrubber.setFocus()
        if not screen.isVisibleTo(self):
            # Otherwise the card has seen to that.
            self.context.actions.refresh()

    def _display_frame(self) -> None:
        controller = self.controller
        self.sidebar.display()
        self.header.display()
        has_steps = controller.moment is not None or not controller.is_prepared
        has_slider = controller.shows_fight and controller.page is not Page.SUMMARY and has_steps
        self.replay_bar.setVisible(has_slider)
        if has_slider:
            self.replay_bar.display()
        names = [locations.name_of(controller.campaign.path), "Ansage"]
        if controller.shows_fight:
            names.insert(0, terms.title(controller.history.fight.title))
            if variation := controller.campaign.variation:
                names.insert(0, _("Variation {number}").format(number=variation))
        # Qt would take "[*]" for its mark of unsaved changes.
        self.setWindowTitle(left_to_right(" – ".join(names)).replace("[*]", "[*][*]"))
        self.players.display()

    def _show_refusal(self, error: AnsageError) -> None:
        """Play has a place of its own for what the rules refuse."""
        if isinstance(error, StoreError):
            self.files.complain(error)
        elif not self.fight_screen.isVisible():
            self.context.bubble.say(f"⚠ {explain(error)}")

    def _finish_editing(self) -> bool:
        return self.header.title_field.finish_editing() and self.pages.finish_editing()

    def _search_all_fights(self) -> None:
        self.controller.search(self.fight_screen.log.search.text())
        self.sidebar.finder.search.setFocus()

    def _back(self) -> None:
        is_in_sidebar = self.sidebar.isAncestorOf(self.focusWidget() or self)
        if is_in_sidebar and self.controller.page is not Page.SEARCH:
            self.pages.setFocus()
        elif self.fight_screen.isVisible():
            self.fight_screen.back()
        elif self.controller.page is Page.PLAY or self._finish_editing():
            self.controller.return_to_fight()
        self.sidebar.fold_again()

    def _is_replaying(self) -> bool:
        """With a correction open, the keys belong to its fields."""
        return bool(self.controller.moment) and not self.fight_screen.card.is_opened_by_hand


def _as_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()
