"""The GM's calls that make sense for one combatant now, the likeliest first."""

from ansage.language import _
from ansage.rules import commands as do
from ansage.rules import initiative
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Standing
from ansage.wording import terms


def calls_for(fight: Fight, one: Combatant) -> list[tuple[do.Command, str]]:
    who, calls = (one.id,), list[tuple[do.Command, str]]()
    hidden_mates = [mate for mate in fight.members(one.slot) if mate.hidden]
    if not one.is_up:
        calls.append((do.Declare(who, Standing.UP), _("Is back in the fight")))
    if one.hidden:
        calls.append((do.Reveal(who), _("Is revealed to the players")))
    if len(hidden_mates) > 1:
        label = _("Reveal {who}").format(who=terms.who(hidden_mates))
        calls.append((do.Reveal(ids(hidden_mates)), label))
    if one.at_stake:
        calls.append((do.Interrupt(one.id), _("Is interrupted")))
    if one.standing is not Standing.DOWN:
        calls.append((do.Declare(who, Standing.DOWN), _("Goes down")))
    if one.standing is not Standing.GONE:
        calls.append((do.Declare(who, Standing.GONE), _("Leaves the fight")))
    if initiative.is_tied(fight, one):
        calls.append((do.PutFirst(who), _("Goes first in the tie")))
    if not one.hidden:
        calls.append((do.Hide(who), _("Hides from the players")))
    for each in one.conditions:
        calls.append(
            (do.Unmark(one.id, each.text), _("{condition} ends").format(condition=each.text))
        )
    return calls
