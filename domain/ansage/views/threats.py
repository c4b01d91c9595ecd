"""Who is coming for a combatant, in words."""

from collections.abc import Sequence

from ansage.language import _, ngettext
from ansage.rules.state import Combatant, Fight
from ansage.views.board import attackers
from ansage.wording import terms


def warning(fight: Fight, targets: Sequence[Combatant]) -> str:
    """Such as "Threatened by Skeleton 1–3". Of several targets, each is named."""
    found, parts = attackers(fight), []
    for target in targets:
        if foes := found.get(target.id):
            if len(targets) > 1:
                text = ngettext("{who} threatens {whom}", "{who} threaten {whom}", len(foes))
            else:
                text = _("Threatened by {who}")
            parts.append(text.format(who=terms.who(foes), whom=target.name))
    return "; ".join(parts)
