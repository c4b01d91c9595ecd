"""Beginning a variation, leaving it, comparing it and throwing it away."""

from collections.abc import Callable
from functools import partial

from ansage import AnsageError
from ansage.campaign.commands import Delete, Restore
from ansage.language import _
from ansage_desktop.action import Action, Entries
from ansage_desktop.context import Context
from ansage_desktop.controls.notice import Offer


def variation_actions(context: Context) -> Entries:
    controller = context.controller
    can_vary = context.has_fight.also(
        lambda: controller.campaign.writable, _("The campaign is read-only.")
    )
    in_variation = context.has_fight.also(
        lambda: controller.campaign.variation, _("This is the real fight.")
    )
    can_discard = in_variation.also(
        lambda: controller.campaign.writable, _("The campaign is read-only.")
    )

    def begin() -> None:
        _change(context, lambda: controller.campaign.begin_variation(controller.step))

    def leave() -> None:
        _change(context, partial(controller.campaign.open_fight, controller.campaign.number))

    def discard() -> None:
        _throw_away(context, controller.campaign.variation)

    def compare() -> None:
        from ansage_desktop.review.variation.window import VariationsWindow

        VariationsWindow(context, partial(_throw_away, context)).open()

    return [
        Action("vary", _("Try it another way"), begin, "Ctrl+T", can_vary),
        Action("variations", _("Compare variations…"), compare, "Ctrl+Shift+T", context.has_fight),
        Action("leave-variation", _("Back to the real fight"), leave, "Ctrl+W", in_variation),
        Action(
            "discard-variation",
            _("Throw this variation away"),
            discard,
            "Ctrl+Shift+W",
            can_discard,
        ),
    ]


def _throw_away(context: Context, variation: int) -> None:
    """Without a question, since it can be brought back."""
    campaign = context.controller.campaign
    fight = campaign.number

    def restore() -> None:
        if context.controller.campaign is campaign:
            context.controller.enter(Restore(fight, variation))
            campaign.open_fight(fight, variation)

    if _change(context, partial(context.controller.enter, Delete(fight, variation))):
        text = _("Variation {number} is thrown away.").format(number=variation)
        bring_back = partial(_change, context, restore)
        context.alert.show_message(text, lambda: [Offer(_("Bring back"), bring_back)])


def _change(context: Context, work: Callable[[], object]) -> bool:
    try:
        work()
    except AnsageError as error:
        # The work may have got as far as opening another fight.
        context.controller.return_to_fight()
        context.controller.refused.emit(error)
        return False
    context.controller.return_to_fight()
    return True
