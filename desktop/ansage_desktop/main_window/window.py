"""The GM's window: the menus of all features, and the fight or the welcome."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QLibraryInfo, Qt, QTimer, QTranslator
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from ansage import Campaign
from ansage.language import _, language
from ansage.store.file import SUFFIX
from ansage.wording import terms
from ansage.wording.direction import left_to_right
from ansage_desktop import theme
from ansage_desktop.action import Action, Menu
from ansage_desktop.campaign import locations
from ansage_desktop.campaign.actions import campaign_menu, import_roster
from ansage_desktop.campaign.files import CampaignFiles
from ansage_desktop.campaign.welcome import Welcome
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller
from ansage_desktop.controls.layouts import column, discard, with_layout
from ansage_desktop.help.actions import help_menus
from ansage_desktop.main_window.appearance import appearance_menu
from ansage_desktop.main_window.fight_screen import FightScreen
from ansage_desktop.players.actions import PlayersActions
from ansage_desktop.preferences import Preferences
from ansage_desktop.review.summary.lazy import LazySummary

_TITLE_BAR = 40


class MainWindow(QMainWindow):
    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.controller, self.preferences = Controller(campaign), preferences
        self._wants_the_screen = False
        if not self.restoreGeometry(QByteArray.fromBase64(preferences.geometry.encode())):
            self._suit_the_screen()
        self._translator = QTranslator(self)
        look, self._layout = self._apply_preferences(), column(spacing=0)
        self.setCentralWidget(content := with_layout(self._layout))
        self._welcome: Welcome | None = None
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        with theme.applied(look):
            self.context = Context(self.controller, content, look)
            self.files = CampaignFiles(self.context, preferences)
            self.players = PlayersActions(self.context)
            self._build()
            self._display()
        self.fight_screen.splitter.restoreState(
            QByteArray.fromBase64(preferences.splitter.encode())
        )
        self.controller.changed.connect(self._display)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_the_system)

    def present(self) -> None:
        if self._wants_the_screen:
            self.showMaximized()
        else:
            self.show()
        self.windowHandle().screenChanged.connect(self._follow_the_screen)
        self._follow_the_screen()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        if path.suffix.lower() == SUFFIX:
            self.files.open(path)
        else:
            import_roster(self.context, self.files, path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close(self.close):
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
            self._follow_the_system()

    def _suit_the_screen(self) -> None:
        """At the first start. A large screen gets larger text, and a window to match."""
        room = self.screen().availableSize()
        wanted = theme.USUAL_SIZE * (self._text_size() / 100)
        self.resize(room.boundedTo(wanted))
        # Only the window manager knows how much its title bar takes.
        self._wants_the_screen = room.height() < wanted.height() + _TITLE_BAR

    def _follow_the_system(self) -> None:
        """A window or menu that is open over this one is left in peace until it closes."""
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            QTimer.singleShot(200, self, self._follow_the_system)
        else:
            self._rebuild()

    def _rebuild(self) -> None:
        """A new language, theme or text size. Widgets are made anew, and given what was typed."""
        old_screen, old_alert, old_top = self.fight_screen, self.context.alert, self._top
        self._layout.removeWidget(old_top)
        self._layout.removeWidget(old_screen)
        self._layout.removeWidget(old_summary := self.summary)
        for action in self.actions():
            self.removeAction(action)
        with theme.applied(look := self._apply_preferences()):
            self.context.restyle(look)
            self._build()
        self.context.alert.repeat(old_alert)
        self._display_frame()
        if self.controller.shows_summary:
            self.summary.take_over(old_summary)
        elif self.controller.has_fight:
            self.fight_screen.replace(old_screen)
        discard(old_summary)
        discard(old_top)
        discard(old_screen)

    def _apply_preferences(self) -> theme.Look:
        self._built_at = self._text_size()
        look = theme.look_for(self.preferences.theme, self._built_at)
        # The application's font does not reach a window that is not shown yet.
        self.setFont(look.body)
        self.setWindowIcon(look.icon("ansage"))
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._translator)
        return look

    def _build(self) -> None:
        context = self.context
        self.fight_screen, self.summary = FightScreen(context), LazySummary(context)
        quit_ = Action("quit", _("Quit"), self.close, "Ctrl+Q", role=QAction.MenuRole.QuitRole)
        menus = [
            campaign_menu(context, self.files),
            Menu(_("&Campaign"), [None, quit_]),
            *map(self.summary.giving_way_to, self.fight_screen.menus()),
            self.players.menu(),
            appearance_menu(self.preferences, self._built_at, self._rebuild),
            *help_menus(context),
        ]
        context.actions.install(menus, self.menuBar())
        self.addActions(list(context.actions.qt_actions.values()))
        self._top = with_layout(column(context.alert), margins=(context.look.px(12), 0))
        self._layout.addWidget(self._top)
        self._layout.addWidget(self.fight_screen, 1)
        self._layout.addWidget(self.summary, 1)

    def _display(self) -> None:
        self._display_frame()
        if self.controller.has_fight and not self.controller.shows_summary:
            self.fight_screen.display()

    def _display_frame(self) -> None:
        """All but the fight itself."""
        controller = self.controller
        if self._welcome:
            discard(self._welcome)
            self._welcome = None
        self.fight_screen.setVisible(controller.has_fight and not controller.shows_summary)
        self.summary.display()
        names = [locations.name_of(controller.campaign.path), "Ansage"]
        if controller.has_fight:
            names.insert(0, terms.title(controller.history.fight.title))
            if (variation := controller.campaign.variation) and not controller.shows_summary:
                names.insert(0, _("Variation {number}").format(number=variation))
        else:
            self._welcome = Welcome(self.context, self.files.recent())
            self._layout.addWidget(self._welcome, 1)
            self._welcome.setFocus()
            self.context.actions.refresh()
        # Qt would take "[*]" for its mark of unsaved changes.
        self.setWindowTitle(left_to_right(" – ".join(names)).replace("[*]", "[*][*]"))
        self.players.display()


def _as_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()
