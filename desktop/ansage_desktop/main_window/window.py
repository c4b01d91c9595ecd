"""The GM's window: the desk or the welcome, its menus, and the windows that open from it."""

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QLibraryInfo, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from ansage import AnsageError, Campaign, explain
from ansage.history.entries import Entry
from ansage.language import language, use_language
from ansage.store.errors import StoreError
from ansage.wording import terms
from ansage_desktop import theme
from ansage_desktop.campaign.files import CampaignFiles
from ansage_desktop.campaign.welcome import Welcome
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller
from ansage_desktop.controls.basics import column, with_layout
from ansage_desktop.controls.notice import Notice
from ansage_desktop.main_window import faults
from ansage_desktop.main_window.fight_screen import FightScreen
from ansage_desktop.menu_bar import table
from ansage_desktop.menus import Menus
from ansage_desktop.preferences import Preferences, system_language

if TYPE_CHECKING:
    from ansage_desktop.players.screen import PlayersScreen

_TITLE_BAR = 40


class MainWindow(QMainWindow):
    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.controller, self.preferences = Controller(campaign), preferences
        self.files = CampaignFiles(self)
        self.players: PlayersScreen | None = None
        self.shares_replay = False
        self.opened: QDialog | None = None
        """The window that was last opened over this one."""
        self._translator = QTranslator(self)
        self._welcome: Welcome | None = None
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._wants_the_screen = False
        if not self.restoreGeometry(QByteArray.fromBase64(preferences.geometry.encode())):
            self._suit_the_screen()
        self._build()
        self.fight_screen.splitter.restoreState(
            QByteArray.fromBase64(preferences.splitter.encode())
        )
        self.controller.changed.connect(self._display)
        QApplication.styleHints().colorSchemeChanged.connect(self._rebuild)

    @property
    def has_players_screen(self) -> bool:
        return self.players is not None and self.players.isVisible()

    def present(self) -> None:
        if self._wants_the_screen:
            self.showMaximized()
        else:
            self.show()

    def enter(self, entry: Entry) -> None:
        """For entries that come from no dialog, whose refusal needs a place."""
        try:
            self.controller.enter(entry)
        except StoreError:
            pass  # `Files` has said so, and offered the ways out.
        except AnsageError as error:
            self.fight_screen.notice.show_message(explain(error), grave=True)

    def show_window(self, name: str) -> None:
        from ansage_desktop.window_catalog import WINDOWS

        self.show_over(WINDOWS[name](self))

    def show_over(self, dialog: QDialog) -> None:
        self.opened = dialog
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def toggle_players_screen(self) -> None:
        from ansage_desktop.players.screen import PlayersScreen

        self.players = self.players or PlayersScreen(self)
        if self.players.isVisible():
            self.players.close()
        else:
            self.players.present()
        self.menus.refresh()

    def toggle_sharing(self) -> None:
        self.shares_replay = not self.shares_replay
        self._display()

    def prefer(self, name: str, value: object) -> None:
        setattr(self.preferences, name, value)
        self.preferences.save()
        use_language(self.preferences.language or system_language())
        self._rebuild()

    def catch_faults(self) -> None:
        sys.excepthook = lambda _kind, error, _traceback: faults.report(error, self.alert)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.take_dropped(event.mimeData().urls())

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.preferences.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.preferences.splitter = bytes(
            self.fight_screen.splitter.saveState().toBase64().data()
        ).decode()
        self.preferences.save()
        if self.players:
            self.players.close()
        self.files.close()

    def _suit_the_screen(self) -> None:
        """At the first start. A large screen gets larger text, and a window to match."""
        room = self.screen().availableSize()
        if self.preferences.text_size == 100:
            self.preferences.text_size = theme.text_size_for(room)
        wanted = theme.USUAL_SIZE * (self.preferences.text_size / 100)
        self.resize(room.boundedTo(wanted))
        # Only the window manager knows how much its title bar takes.
        self._wants_the_screen = room.height() < wanted.height() + _TITLE_BAR

    def _rebuild(self) -> None:
        """A new language, theme or text size. Widgets hold no game state, so they are made anew."""
        self.menus.discard()
        self._build()

    def _build(self) -> None:
        self.look = look = theme.look_for(self.preferences.theme, self.preferences.text_size)
        theme.apply(look)
        self.setWindowIcon(look.icon("ansage"))
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._translator)
        self.menus = menus = Menus(self, table(self))
        context = Context(
            look, self.controller, menus.trigger, menus.key_of, menus.is_enabled, menus.qt_action
        )
        self.fight_screen, self.alert, self._welcome = (
            FightScreen(context, self.enter),
            Notice(look),
            None,
        )
        self.fight_screen.dock.switched.connect(menus.refresh)
        self._layout = column(
            with_layout(column(self.alert), margins=(look.px(12), 0)),
            (self.fight_screen, 1),
            spacing=0,
        )
        self.setCentralWidget(with_layout(self._layout))
        self._display()

    def _display(self) -> None:
        controller = self.controller
        if self._welcome:
            self._welcome.hide()
            self._welcome.deleteLater()
            self._welcome = None
        self.fight_screen.setVisible(controller.has_fight)
        names = [controller.campaign.path.stem, "Ansage"]
        if controller.has_fight:
            names.insert(0, terms.title(controller.history.fight.title))
            self.fight_screen.display()
        else:
            self._welcome = Welcome(self.look, self.menus.trigger, self.files.recent())
            self._layout.addWidget(self._welcome, 1)
            self._welcome.setFocus()
            self.menus.refresh()
        # Qt would take "[*]" for its mark of unsaved changes.
        self.setWindowTitle(" – ".join(names).replace("[*]", "[*][*]"))
        if self.players and self.players.isVisible():
            self.players.display()
