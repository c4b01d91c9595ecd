"""Opening the players' screen, and choosing what it shows."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from ansage.history.history import History
from ansage.language import _, language
from ansage.store.errors import StoreError
from ansage.views.screen import Screen, screen
from ansage_desktop.action import Action, Entries, Guard, Menu
from ansage_desktop.context import Context

if TYPE_CHECKING:
    from ansage_desktop.players.screen import PlayersScreen


class PlayersActions:
    def __init__(self, context: Context) -> None:
        self._context, self._controller = context, context.controller
        self._is_curtained = False
        self._shared: History | None = None
        """The fight whose replay is shared. Opening any other ends that."""
        self.screen: PlayersScreen | None = None
        """Imported and made when it is first opened."""
        self._made: tuple[object, Screen | None] = (None, None)
        """The last content beside its source, which the GM's replay does not change."""
        self._due = QTimer(context.content, singleShot=True, interval=0)
        self._due.timeout.connect(self._refresh)

    def menu(self) -> Menu:
        is_open = Guard().also(self._is_open, _("The players' screen is closed."))
        was_played = self._context.has_fight.also(
            self._can_share, _("Only a fight that was played can be shared.")
        )
        full_screen = _("Players' screen: full screen or not")
        curtain = _("Curtain on the players' screen")
        share = _("Share the replay with the players")
        entries: Entries = [
            Action(
                "players", _("Players' screen"), self._toggle, "Ctrl+P", is_checked=self._is_open
            ),
            Action("players-full", full_screen, self._toggle_full_screen, "", is_open),
            Action("curtain", curtain, self._curtain, "F4", is_checked=lambda: self._is_curtained),
            Action("share-replay", share, self._share, "", was_played, self._is_shared),
        ]
        return Menu(_("&View"), entries)

    def display(self) -> None:
        """The GM's window is painted first."""
        if not self._is_shared():
            self._shared = None
        if self._is_open():
            self._due.start()

    def _refresh(self) -> None:
        if self.screen and self._is_open():
            self.screen.display(self._content(), self._context.look)

    def _content(self) -> Screen | None:
        if self._is_curtained:
            return None
        history, moment = self._controller.history, self._controller.moment
        if not (moment and self._is_shared() and self._can_share() and history.is_in_play(moment)):
            campaign, moment = self._controller.campaign, None
            history = History()
            # A fight that cannot be read leaves the curtain drawn. The first backup reports it.
            with suppress(StoreError):
                history = campaign.read_fight(last) if (last := campaign.last_played) else history
        source = (history, history.line and history.head, moment, language())
        if source != self._made[0]:
            self._made = source, screen(history, moment)
        return self._made[1]

    def _is_open(self) -> bool:
        return self.screen is not None and self.screen.is_open

    def _is_shared(self) -> bool:
        return self._shared is self._controller.history

    def _can_share(self) -> bool:
        controller = self._controller
        return not (controller.campaign.variation or controller.history.fight.is_prepared)

    def _toggle(self) -> None:
        if self.screen is None:
            from ansage_desktop.players.screen import PlayersScreen

            self.screen = PlayersScreen(self._context.look, self._context.content)
            self.screen.closed.connect(self._context.actions.refresh)
            self.screen.curtain_wanted.connect(self._curtain)
        if self._is_open():
            self.screen.close()
        else:
            self.screen.display(self._content(), self._context.look)
            self.screen.present()
            if self.screen.content is None:
                self._say_what_is_seen()
            self._context.actions.refresh()

    def _toggle_full_screen(self) -> None:
        if self.screen:
            self.screen.toggle_full_screen()

    def _curtain(self) -> None:
        self._is_curtained = not self._is_curtained
        self._context.actions.refresh()
        self._refresh()
        self._say_what_is_seen()

    def _say_what_is_seen(self) -> None:
        """The GM may not have the players' screen in view."""
        if self._is_curtained:
            text = _("The curtain is drawn. {key} opens it.")
        elif self._is_open() and self.screen and self.screen.content is None:
            text = _("The players see a fight once it has started.")
        else:
            text = _("The curtain is open.")
        self._context.bubble.say(text.format(key=self._context.actions.key_of("curtain")))

    def _share(self) -> None:
        self._shared = None if self._is_shared() else self._controller.history
        self._context.actions.refresh()
        self._refresh()
