"""The one Undo and Redo: of the fight on its tabs, and of the campaign on its own pages."""

from functools import partial

from ansage.campaign.commands import RedoChange, UndoChange
from ansage.history.entries import BringBack, Redo, Undo
from ansage.language import _
from ansage.views import log
from ansage.wording.party import headline
from ansage_desktop.action import Action, Entries, Menu
from ansage_desktop.context import Context
from ansage_desktop.controller import Controller, Page


def undo_menu(context: Context) -> Menu:
    controller = context.controller
    can_undo = context.is_live.also(lambda: _undoing(controller), _("Nothing to undo"))
    can_redo = context.is_live.also(lambda: _redoing(controller), _("Nothing to redo"))

    def undo() -> None:
        entry, change = _undoing(controller), controller.campaign.changes.to_undo
        # A change from before the last fight may leave the page as it is.
        if entry and controller.enter_or_report(entry) and change and entry == UndoChange():
            context.bubble.say(_("Undone: {sentence}").format(sentence=headline(change)))

    def redo() -> None:
        if entry := _redoing(controller):
            controller.enter_or_report(entry)

    entries: Entries = [
        Action("undo", _("Undo"), undo, "Ctrl+Z", can_undo),
        Action("redo", _("Redo"), redo, "Ctrl+Shift+Z Ctrl+Y", can_redo),
    ]
    run = partial(controller.enter_or_report, Undo(whole_round=True))
    whole_round = Action("undo-round", _("Undo the round"), run, "", context.shows_fight & can_undo)
    return Menu(_("&Edit"), entries, unlisted=[whole_round])


def undo_label(controller: Controller) -> str:
    history, change = controller.history, controller.campaign.changes.to_undo
    match _undoing(controller):
        case Undo():
            return _("Undo: {step}").format(step=log.headline(history, history.head))
        case UndoChange() if change:
            return _("Undo: {step}").format(step=headline(change))
    return _("Nothing to undo")


def redo_label(controller: Controller) -> str:
    history, change = controller.history, controller.campaign.changes.to_redo
    match _redoing(controller):
        case Redo() if step := history.last_undone:
            return _("Redo: {step}").format(step=log.headline(history, step))
        case RedoChange() if change:
            return _("Redo: {step}").format(step=headline(change))
        case BringBack():
            return _("Redo the round")
    return _("Nothing to redo")


def _shows_campaign(controller: Controller) -> bool:
    """A summary of several fights and the search show nothing that could be changed there."""
    return controller.overview is None and controller.page is not Page.SEARCH


def _undoing(controller: Controller) -> Undo | UndoChange | None:
    if controller.shows_fight:
        return Undo() if controller.history.head.parent else None
    is_due = _shows_campaign(controller) and controller.campaign.changes.to_undo
    return UndoChange() if is_due else None


def _redoing(controller: Controller) -> Redo | BringBack | RedoChange | None:
    if not controller.shows_fight:
        is_due = _shows_campaign(controller) and controller.campaign.changes.to_redo
        return RedoChange() if is_due else None
    if (step := controller.history.last_undone) is None:
        return None
    return Redo() if step.parent == controller.history.head.id else BringBack(step.id)
