"""Opening the players' screen, and choosing what it follows."""

from typing import TYPE_CHECKING

from ansage.language import _
from ansage_desktop.action import Action, Condition, Entries, Menu
from ansage_desktop.context import Context

if TYPE_CHECKING:
    from ansage_desktop.players.screen import PlayersScreen


class PlayersActions:
    def __init__(self, context: Context) -> None:
        self._context, self._shares_replay = context, False
        self.screen: PlayersScreen | None = None
        """Made when it is first opened."""

    def menu(self) -> Menu:
        is_open = Condition().also(self._is_open, _("The players' screen is closed."))
        full_screen = _("Players' screen: full screen or not")
        share = _("Share the replay with the players")
        entries: Entries = [
            Action(
                "players", _("Players' screen"), self._toggle, "Ctrl+P", is_checked=self._is_open
            ),
            Action("players-full", full_screen, self._toggle_full_screen, "F11", is_open),
            Action("share-replay", share, self._share, is_checked=lambda: self._shares_replay),
        ]
        return Menu(_("&View"), entries)

    def display(self) -> None:
        if self.screen:
            self.screen.shares_replay = self._shares_replay
            self.screen.display()

    def _is_open(self) -> bool:
        return self.screen is not None and self.screen.isVisible()

    def _toggle(self) -> None:
        from ansage_desktop.players.screen import PlayersScreen

        self.screen = self.screen or PlayersScreen(self._context, self._shares_replay)
        if self._is_open():
            self.screen.close()
        else:
            self.screen.present()

    def _toggle_full_screen(self) -> None:
        if self.screen:
            self.screen.toggle_full_screen()

    def _share(self) -> None:
        self._shares_replay = not self._shares_replay
        self._context.actions.refresh()
        self.display()
