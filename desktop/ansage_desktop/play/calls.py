"""The GM's calls that make sense for one combatant now, the likeliest first."""

from ansage.language import _
from ansage.rules import initiative
from ansage.rules.calls import Declare, Hide, Reveal
from ansage.rules.changes import SetTraits
from ansage.rules.command import Command
from ansage.rules.conditions import Unmark
from ansage.rules.initiative import PutFirst
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.sustaining import Interrupt
from ansage.rules.values import Phase, Standing
from ansage.wording import terms


def calls_for(fight: Fight, combatant: Combatant) -> list[tuple[Command, str]]:
    who, calls = (combatant.id,), list[tuple[Command, str]]()
    hidden_mates = [mate for mate in fight.members(combatant.slot) if mate.hidden]
    if not combatant.is_up:
        calls.append((Declare(who, Standing.UP), _("Is back in the fight")))
    if combatant.hidden:
        calls.append((Reveal(who), _("Is revealed to the players")))
    if len(hidden_mates) > 1:
        label = _("Reveal {who}").format(who=terms.who(hidden_mates))
        calls.append((Reveal(ids(hidden_mates)), label))
    if combatant.profile.alias:
        calls.append((SetTraits(who, {"alias": ""}), _("Lift the alias")))
    if combatant.at_stake:
        calls.append((Interrupt(combatant.id), _("Is interrupted")))
    if combatant.standing is not Standing.DOWN:
        calls.append((Declare(who, Standing.DOWN), _("Goes down")))
    if combatant.standing is not Standing.GONE:
        calls.append((Declare(who, Standing.GONE), _("Leaves the fight")))
    if initiative.is_tied(fight, combatant):
        calls.append((PutFirst(who), _("Goes first in the tie")))
    if not combatant.hidden:
        calls.append((Hide(who), _("Hides from the players")))
    for each in combatant.conditions:
        calls.append(
            (Unmark(combatant.id, each.text), _("{condition} ends").format(condition=each.text))
        )
    return [each for each in calls if each[0].works_after_the_end or fight.phase is not Phase.ENDED]
