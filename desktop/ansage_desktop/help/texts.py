"""The words of the help."""

from ansage.language import _, pgettext
from ansage.notation.verbs import VERBS
from ansage.views.log import Highlight
from ansage.wording.actions import KINDS
from ansage_desktop.controls import keys


def dialog_keys() -> list[tuple[str, str]]:
    return [
        ("Enter  ⏎", _("Enter it: the same again, or carried out")),
        (_("A name's beginning"), _("Picks a combatant: g2 is Gobblin 2")),
        ("tj7", _("Initiative as it is called out: Tjark has rolled a 7")),
        ("*  #", _("Ansage rolls initiative for the NPCs, or for all")),
        ("  ".join(each.key for each in KINDS), ", ".join(_(each.label) for each in KINDS)),
        ("+", _("The reserve that is due arrives")),
        ("W", _("Picks an ability when announcing, and throws the dice when acting")),
        ("1 … 9", _("One combatant’s ability, or the blow to untick")),
        ("G", _("The blow strikes the guard")),
        ("K", _("Skip the announcement")),
        ("R", _("Revoke")),
        ("A", _("The whole group is done")),
        (";  −  +  *", _("Another effect; damage, healing or a condition")),
        ("↑  ↓", _("Offensive or defensive; the same again is normal")),
        ("←  →", _("The next choice")),
        ("1 … 9,  0", _("Some members of a group announce, or all")),
    ]


def sidebar_keys() -> list[tuple[str, str]]:
    return [
        (_("A name's beginning"), _("Goes to the fight of that title")),
        ("Enter  ⏎", _("Open")),
        ("F2", _("Rename")),
        (keys.shown("Del"), _("Delete")),
    ]


def replay_keys() -> list[tuple[str, str]]:
    return [
        ("←  →", _("One step back or on")),
        ("↑  ↓", _("One line of the log up or down")),
        ("  ".join(map(keys.shown, ("PgUp", "PgDown"))), _("One round back or on")),
        ("  ".join(map(keys.shown, ("Home", "End"))), _("The first step, or the last")),
        ("C  I", _("Correct this step, or insert one after it")),
        (keys.shown("Space"), _("Play or pause")),
    ]


def marks() -> dict[Highlight, str]:
    return {
        Highlight.SHOUT: _("A shout"),
        Highlight.DELAY: _("A delay"),
        Highlight.REVOKE: _("A revoked action"),
        Highlight.FALL: _("Someone falls or leaves"),
        Highlight.RULING: _("A ruling"),
        Highlight.NOTE: _("A note"),
        Highlight.CORRECTION: _("A correction"),
    }


def notation_intro() -> str:
    return _(
        "The quick line takes one step a line. Leave the name out for whoever's turn it is. Any "
        "clear beginning of a name will do, text with spaces goes in quotation marks, and a ! in "
        "front overrules a refusal. Tab completes a word, and ↑ recalls a line."
    )


def notation() -> list[tuple[str, str]]:
    """Example lines, which the tests read in each language."""
    return [(_(verb.example[0]), _(verb.example[1])) for verb in VERBS if verb.example]


def rules() -> list[tuple[str, str, str]]:
    """The topic, what the rulebook says of it, and what Ansage fills in."""
    return [
        (
            _("Initiative"),
            _(
                "Base plus a die. The lowest announces first, so that the fast can react; the "
                "highest acts first. A group shares one number."
            ),
            _(
                "A d10, every round. A tie goes to the higher base, then to player characters, "
                "then to whoever joined first."
            ),
        ),
        (
            _("Announcement"),
            _(
                "A complex or sustained action with its target and stance. Free actions, such as "
                "speaking or looking, come on top."
            ),
            _("It cannot be changed. If its target falls first, it lapses."),
        ),
        (
            _("Stance"),
            _("Attack / dodge: normal 7 / 7, offensive 6 / 8, defensive 8 / 6."),
            _("It holds from the announcement to the end of the round."),
        ),
        (
            _("Reach"),
            _("Five paces. Anything further takes a movement manoeuvre, or a round to close in."),
            _("Ranged attacks are exempt."),
        ),
        (
            _("Sustained actions"),
            _("Aiming and many spells build up over rounds. Any interruption loses it all."),
            _(
                "Another action, a revoke, a lapse or going down interrupts. For damage, the GM is "
                "asked."
            ),
        ),
        (
            _("Shout"),
            _(
                "Five words at most, before announcing. All who announce later and know the "
                "language may react, enemies too."
            ),
            _("Once a round. Those with no language given speak Common."),
        ),
        (
            _("Delay"),
            _("One may act later in the round, down to half one's initiative."),
            _(
                "Half the total, rounded up. The delayer goes behind all on that number, and may "
                "delay again."
            ),
        ),
        (
            pgettext("topic", "Revoke"),
            _("On one's turn the announced action may be dropped. No other takes its place."),
            _("Stance and free actions stand."),
        ),
    ]
