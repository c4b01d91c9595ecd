"""Once another program has changed the open file, what is on screen may be nowhere else."""

from ansage.language import _
from ansage.store.file import SUFFIX
from ansage_desktop.campaign import locations
from ansage_desktop.context import Context
from ansage_desktop.controls.notice import Offers


class LastCopy:
    """Made before such a campaign is left, and put beside the backups."""

    def __init__(self, context: Context) -> None:
        self._context, self._controller = context, context.controller
        self._unannounced: dict[str, object] = {}
        self.watch()
        self._controller.entered.connect(lambda: self.watch())

    def watch(self) -> None:
        # For a reader, the file changes with every entry of its writer.
        self._is_at_stake = self._controller.campaign.writable

    def stop(self) -> None:
        self._is_at_stake = False

    def note_copy(self) -> None:
        """A changed file takes no more entries, so a copy that the GM saves then has them all."""
        self._is_at_stake &= not self._controller.campaign.has_changed()

    def make_if_needed(self) -> None:
        campaign = self._controller.campaign
        if self._is_at_stake and campaign.has_changed():
            name = _("{name} as it was").format(name=campaign.path.stem) + SUFFIX
            locations.backup_folder().mkdir(parents=True, exist_ok=True)
            campaign.save_copy(kept := locations.unused(locations.backup_folder() / name))
            self._is_at_stake, self._unannounced = False, {"file": campaign.path.name, "path": kept}

    def announce(self, offers: Offers = tuple) -> bool:
        """Whether there was a copy to tell of."""
        facts, self._unannounced = self._unannounced, {}
        if facts:
            text = _("{file} was changed from outside. What Ansage had of it is kept at {path}.")
            self._context.alert.show_message(text.format(**facts), offers)
        return bool(facts)
