"""The words for each kind of action: its verb, its button, and its sentences."""

from msgspec import Struct

from ansage.rules.actions import Announcement, Kind
from ansage.translatable import N_, Plural, plural
from ansage.wording.keywords import Keyword


class Sentences(Struct, frozen=True):
    phrase: str
    """For the board."""
    intent: Plural
    deed: Plural


class KindWords(Struct, frozen=True):
    keyword: Keyword
    label: str
    key: str
    """Chooses it in the announcement dialog."""
    example: tuple[str, str] | None
    """A line for the help, and what it means."""
    sentences: Sentences
    without_target: Sentences | None = None
    ranged: bool = False
    """A ranged attack has a button of its own, so that it takes one key."""

    @property
    def kind(self) -> Kind:
        return Kind(self.keyword.english)

    @property
    def name(self) -> str:
        return "shoot" if self.ranged else self.kind

    def told(self, *, has_target: bool) -> Sentences:
        return self.sentences if has_target else self.without_target or self.sentences


_ATTACK = Keyword("attack", "angriff", "angreifen")

KINDS = (
    KindWords(
        _ATTACK,
        N_("Attack"),
        "A",
        (
            N_("attack Gobblin1 offensive"),
            N_("An attack. Also: ranged, distance 7, move. ? leaves the target open."),
        ),
        Sentences(
            N_("Attacks {target}"),
            plural("{who} means to attack {target}", "{who} mean to attack {target}"),
            plural("{who} attacks {target}", "{who} attack {target}"),
        ),
        Sentences(
            N_("Attacks, target open"),
            plural("{who} means to attack", "{who} mean to attack"),
            plural("{who} attacks", "{who} attack"),
        ),
    ),
    KindWords(
        _ATTACK,
        N_("Shoot"),
        "F",
        None,
        Sentences(
            N_("Shoots at {target}"),
            plural("{who} means to shoot at {target}", "{who} mean to shoot at {target}"),
            plural("{who} shoots at {target}", "{who} shoot at {target}"),
        ),
        Sentences(
            N_("Shoots, target open"),
            plural("{who} means to shoot", "{who} mean to shoot"),
            plural("{who} shoots", "{who} shoot"),
        ),
        ranged=True,
    ),
    KindWords(
        Keyword("approach", "annähern", "nähern"),
        N_("Close in"),
        "C",
        (N_("approach Chief"), N_("Spends the round closing in.")),
        Sentences(
            N_("Closes in on {target}"),
            plural("{who} means to close in on {target}", "{who} mean to close in on {target}"),
            plural("{who} closes in on {target}", "{who} close in on {target}"),
        ),
        Sentences(
            N_("Advances"),
            plural("{who} means to advance", "{who} mean to advance"),
            plural("{who} advances", "{who} advance"),
        ),
    ),
    KindWords(
        Keyword("aim", "zielen"),
        N_("Aim"),
        "Z",
        (N_("aim Chief"), N_("Aims, for as many rounds as it is announced.")),
        Sentences(
            N_("Aims at {target}"),
            plural("{who} means to aim at {target}", "{who} mean to aim at {target}"),
            plural("{who} aims at {target}", "{who} aim at {target}"),
        ),
        Sentences(
            N_("Takes aim"),
            plural("{who} means to take aim", "{who} mean to take aim"),
            plural("{who} takes aim", "{who} take aim"),
        ),
    ),
    KindWords(
        Keyword("sustain", "aufrechterhalten", "halten"),
        N_("Sustain"),
        "U",
        (N_("sustain Fireball rounds 3"), N_("Any other sustained action.")),
        Sentences(
            N_("Sustains {what}"),
            plural("{who} means to sustain {what}", "{who} mean to sustain {what}"),
            plural("{who} sustains {what}", "{who} sustain {what}"),
        ),
    ),
    KindWords(
        Keyword("other", "anderes", "sonstiges"),
        N_("Other"),
        "O",
        (
            N_('other "runs away" free looks'),
            N_("Any other action. Each can have free actions and a note."),
        ),
        Sentences(
            "{what}",
            plural("{who} announces: {what}", "{who} announce: {what}"),
            ("{who}: {what}", "{who}: {what}"),
        ),
    ),
    KindWords(
        Keyword("pass", "passen", "passt", "nichts", "abwarten"),
        N_("Pass"),
        "P",
        (N_("pass defensive"), N_("No action, but a stance.")),
        Sentences(
            N_("Does nothing"),
            plural("{who} means to do nothing", "{who} mean to do nothing"),
            plural("{who} does nothing", "{who} do nothing"),
        ),
    ),
)
_BY_ACTION = {(words.kind, words.ranged): words for words in KINDS}


def words_for(action: Announcement) -> KindWords:
    return _BY_ACTION.get((action.kind, action.ranged)) or _BY_ACTION[action.kind, False]
