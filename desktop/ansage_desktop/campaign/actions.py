"""The actions on the campaign as a whole. A window is imported when it is first opened."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ansage.language import _
from ansage.rules.party import CallParty
from ansage_desktop.action import Action, Entries, Guard, Menu
from ansage_desktop.context import Context
from ansage_desktop.controls import file_dialogs
from ansage_desktop.files.opening import CampaignFiles


def campaign_menu(context: Context, files: CampaignFiles) -> Menu:
    controller, writable = context.controller, context.writable
    is_away = Guard().also(lambda: controller.live_elsewhere, _("No other fight is running."))

    def to_live_fight() -> None:
        files.attempt(partial(controller.open_fight, controller.campaign.last_played))

    def new_fight(*, for_later: bool = False) -> None:
        from ansage_desktop.campaign.new_fight import NewFightWindow

        NewFightWindow(context, for_later=for_later).open()

    def fights() -> None:
        from ansage_desktop.campaign.fights import FightsWindow

        FightsWindow(context).open()

    def roster() -> None:
        from ansage_desktop.campaign.roster import RosterWindow

        RosterWindow(context).open()

    def choose_sheet() -> None:
        kinds = _("Spreadsheets") + " (*.csv *.tsv *.txt *.xlsx *.ods)"
        title, folder = _("Import a roster"), file_dialogs.documents()
        if path := file_dialogs.to_open(context.dialog_parent, title, folder, kinds):
            import_roster(context, files, path)

    def take_roster() -> None:
        if path := files.choose_campaign(_("Take another campaign's roster")):
            import_roster(context, files, path)

    def paste() -> None:
        import_roster(context, files, QApplication.clipboard().text())

    entries: Entries = [
        Action("new-fight", _("New fight…"), new_fight, "Ctrl+N", writable),
        Action("prepare", _("Prepare a fight…"), partial(new_fight, for_later=True), when=writable),
        Action("fights", _("Fights…"), fights, "Ctrl+J"),
        Action("live-fight", _("Back to the running fight"), to_live_fight, "F9", is_away),
        None,
        *_party_actions(context),
        None,
        Action("roster", _("Roster…"), roster, "Ctrl+U", writable),
        Action("import", _("Import a roster…"), choose_sheet, "Ctrl+I", writable),
        Action("take-roster", _("Take another campaign's roster…"), take_roster, when=writable),
        Action("paste", _("Paste cells into the roster…"), paste, "Ctrl+V", writable),
        None,
        Action("new-campaign", _("New campaign…"), files.choose_new, "Ctrl+Shift+N"),
        Action("open", _("Open a campaign…"), files.choose_existing, "Ctrl+O"),
        Menu(_("Recent campaigns"), [], files.recent),
        Action("example", _("Open the example"), files.open_example),
        None,
        Action("save-copy", _("Save a copy…"), files.save_copy, "Ctrl+Shift+S"),
        Menu(_("Backups"), [], files.backups),
    ]
    return Menu(_("&Campaign"), entries)


def _party_actions(context: Context) -> list[Action]:
    controller, can_play = context.controller, context.can_play
    are_due = can_play.also(
        lambda: controller.fight.is_prepared, _("Only before the first roll.")
    ).also(lambda: controller.heroes_due, _("No hero is missing or out of date."))

    def party() -> None:
        from ansage_desktop.campaign.party import PartyWindow

        PartyWindow(context).open()

    def call() -> None:
        controller.enter_or_report(CallParty(tuple(controller.heroes_due)))

    def choose() -> None:
        from ansage_desktop.campaign.companions import CompanionsWindow

        CompanionsWindow(context).open()

    return [
        Action("party", _("Party and rest…"), party, "Ctrl+B"),
        Action("call-party", _("Bring in the party"), call, "F5", are_due),
        Action("choose-party", _("Bring in heroes or allies…"), choose, "Shift+F5", can_play),
    ]


def import_roster(context: Context, files: CampaignFiles, source: Path | str) -> None:
    """From a spreadsheet, another campaign, or pasted cells."""
    from ansage_desktop.campaign.roster_import import open_preview

    files.attempt(partial(open_preview, context, source))
