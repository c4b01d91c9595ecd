"""An armed cast at several moments of its round, and dice that fall as a test wants."""

from itertools import cycle

from tests.support.table import Table

CAST = """fight
rule die d1
add Ann 5 hp 40 armour 1 player
add Bo 1 hp 20 player notes "Afraid of fire"
add Thug 9 x5 hp 9 dodge 2
ability Thug Club dice 2 damage 1d6+1
ability Thug Sling dice 1 damage 1 ranged
ability Ann "Weak spot" attacks-on +2 piercing offensive free shouts
counter Ann Mana 6
ability Ann Spark rounds 1 damage 2d6 costs 4 Mana secret
roll"""
ANN_ANNOUNCES = f"{CAST}\npass"
THUGS_ACT = f"{CAST}\npass\nattack Thug1\nattack Ann with Club"
ANN_ACTS = f"{THUGS_ACT}\nThug: miss"
OPEN = f"{CAST}\npass\npass\nattack ? with Club"


def loaded(gm, *faces):
    """From now on the dice show these, over and over."""
    coming = cycle(faces)
    gm.campaign._throw = lambda sides: min(next(coming), sides)
    return gm


def does(gm, lines, line):
    """Whether the last step is the one that this line makes."""
    return gm.campaign.history.head.events == Table(f"{lines}\n{line}").events
