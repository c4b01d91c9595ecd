"""The one Undo and Redo, which take back the last change to what is on screen."""

from ansage.history.entries import BringBack, Redo, Undo
from ansage.history.step import Step
from ansage.language import _
from ansage.views import log
from ansage_desktop.action import Action
from ansage_desktop.context import Context


class Undoing:
    def __init__(self, context: Context) -> None:
        self._context, self._controller = context, context.controller

    def actions(self) -> list[Action]:
        controller = self._controller
        is_live = self._context.writable.also(
            lambda: controller.shows_fight, _("Nothing to undo")
        ).also(lambda: controller.moment is None, _("Go back to the live fight first."))
        can_undo = is_live.also(lambda: controller.position > 1, _("Nothing to undo"))
        can_redo = is_live.also(self._redone, _("Nothing to redo"))
        return [
            Action("undo", _("Undo"), self._undo, "Ctrl+Z", can_undo),
            Action("undo-round", _("Undo the round"), self._undo_round, "", can_undo),
            Action("redo", _("Redo"), self._redo, "Ctrl+Shift+Z Ctrl+Y", can_redo),
        ]

    def label(self) -> str:
        controller, history = self._controller, self._controller.history
        if controller.shows_fight and history.head.parent:
            return _("Undo: {step}").format(step=log.headline(history, history.head))
        return _("Nothing to undo")

    def redo_label(self) -> str:
        history = self._controller.history
        if not self._controller.shows_fight or not (step := self._redone()):
            return ""
        if step.parent != history.head.id:
            return _("Redo the round")
        return _("Redo: {step}").format(step=log.headline(history, step))

    def _redone(self) -> Step | None:
        return self._controller.history.last_undone

    def _undo(self) -> None:
        self._controller.enter_or_report(Undo())

    def _undo_round(self) -> None:
        self._controller.enter_or_report(Undo(whole_round=True))

    def _redo(self) -> None:
        step, head = self._redone(), self._controller.history.head
        is_round = step and step.parent != head.id
        self._controller.enter_or_report(BringBack(step.id) if step and is_round else Redo())
