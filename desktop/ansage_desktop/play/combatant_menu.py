"""The menu of one combatant, on the board or the timeline."""

from functools import partial

from PySide6.QtCore import QPoint, Qt

from ansage.rules.values import Id
from ansage_desktop.action import Action, ActionMenu, add_to
from ansage_desktop.context import Context
from ansage_desktop.play.calls import calls_for


def show_combatant_menu(context: Context, combatant: Id, where: QPoint) -> None:
    controller, actions, fight = context.controller, context.actions, context.controller.fight
    controller.select(combatant)
    menu = ActionMenu(actions, context.dialog_parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for action in sorted(actions.by_id.values(), key=lambda each: each.place):
        if action.place and action.is_enabled:
            menu.addAction(actions.qt_actions[action.id])
    menu.addSeparator()
    if controller.can_write:
        for command, text in calls_for(fight, fight.combatants[combatant]):
            add_to(menu, Action("", text, partial(controller.enter_or_report, command)))
    menu.popup(where)
