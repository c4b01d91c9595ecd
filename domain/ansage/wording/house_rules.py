"""The words for each house rule and its values."""

from msgspec import Struct

from ansage.language import Keyword, _
from ansage.translatable import N_
from ansage.wording import terms


class RuleWords(Struct, frozen=True):
    keyword: Keyword
    title: str
    explanation: str
    choices: dict[Keyword, str] = {}
    """Each value's keyword and label."""

    def label(self, value: str) -> str:
        labels = {keyword.english: label for keyword, label in self.choices.items()}
        return _(labels[value]) if labels else terms.die(value)


HOUSE_RULES = {
    words.keyword.english: words
    for words in (
        RuleWords(
            Keyword("delay-floor", "untergrenze"),
            N_("Longest delay"),
            N_(
                "The rulebook can be read in two ways. Eydan has base 16 and rolls 10, which "
                "makes 26. Half the total lets him delay down to 13, as in the rulebook's "
                "example. Half the base lets him go down to 8."
            ),
            {
                Keyword("total", "gesamt"): N_("down to half the total"),
                Keyword("base", "basis"): N_("down to half the base"),
            },
        ),
        RuleWords(
            Keyword("die", "würfel"),
            N_("Initiative die"),
            N_("What is added to the base, such as d10 or 2d6. The rulebook does not name it."),
        ),
        RuleWords(
            Keyword("reroll", "neuwurf"),
            N_("Rolling initiative"),
            N_(
                "The rulebook determines initiative anew each round. Rolled once, the numbers "
                "stay, and later rounds begin with the announcing."
            ),
            {
                Keyword("every-round", "jede-runde"): N_("every round"),
                Keyword("once", "einmal"): N_("once a fight"),
            },
        ),
        RuleWords(
            Keyword("shout-words", "ruf-wörter"),
            N_("Words in a shout"),
            N_("How long a shout may be. The rulebook allows five words."),
        ),
        RuleWords(
            Keyword("reach", "reichweite"),
            N_("Reach in paces"),
            N_("How far a melee attack reaches without moving up first. The rulebook says five."),
        ),
        RuleWords(
            Keyword("damage-interrupts", "schaden-unterbricht"),
            N_("Damage interrupts"),
            N_("Whether damage breaks an aim or a spell that is being sustained."),
            {
                Keyword("ask", "fragen"): N_("ask"),
                Keyword("always", "immer"): N_("always"),
                Keyword("never", "nie"): N_("never"),
            },
        ),
        RuleWords(
            Keyword("retarget", "zielwechsel"),
            N_("New target after a fall"),
            N_(
                "Whether someone whose target is down or gone may name another, "
                "in place of lapsing."
            ),
            {Keyword("no", "nein"): N_("no"), Keyword("yes", "ja"): N_("yes")},
        ),
        RuleWords(
            Keyword("enemy-wounds", "gegnerwunden"),
            N_("Enemies' wounds"),
            N_(
                "Whether the players' screen calls an enemy wounded, badly wounded (half its hit "
                "points or fewer) or barely standing (a quarter or fewer). It never shows the "
                "numbers."
            ),
            {Keyword("secret", "geheim"): N_("secret"), Keyword("words", "worte"): N_("in words")},
        ),
        RuleWords(
            Keyword("pool-die", "poolwürfel"),
            N_("Die of the pools"),
            N_("The die that Ansage throws for attacks and dodges, if you let it."),
        ),
        RuleWords(
            Keyword("aim-bonus", "zielbonus"),
            N_("Bonus for aiming"),
            N_("By how much each round of aim lowers the number of the attack that uses it."),
        ),
    )
}


def spoken(word: str) -> str:
    """A rule's name or value as it is typed in the interface language."""
    keywords = (each for rule in HOUSE_RULES.values() for each in (rule.keyword, *rule.choices))
    return next((keyword.spoken for keyword in keywords if keyword.english == word), word)
