"""The words for each trait of a combatant: in a line, a form, a sentence, a sheet and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ansage.language import Keyword, _, ngettext
from ansage.rules.events import Rested, TraitsSet
from ansage.rules.profile import NO_LANGUAGE, TRAITS, Profile, Sort, Trait
from ansage.rules.state import Fight
from ansage.translatable import N_
from ansage.wording import dice, terms


class TraitWords(Struct, frozen=True):
    trait: Trait
    keyword: Keyword
    label: str
    """Of its field in a form."""
    column: str
    """Of its column in a list."""
    phrase: str
    """How a sentence mentions it."""
    noun: str = ""
    """How a message asks for it."""
    headings: tuple[str, ...] = ()
    """What spreadsheets call it. A later string counts only where no earlier one has a match."""
    json_key: str = ""
    """In `show --json`."""

    def text(self, value: Any, tick: str = "✓") -> str:
        """The value alone, as in a cell."""
        if self.trait.sort is Sort.LANGUAGES:
            return ", ".join(map(terms.language, value))
        if self.trait.sort is Sort.FLAG:
            return tick if value else ""
        if self.trait.sort is Sort.KEPT:
            return ", ".join(map(dice.kept, value))
        if self.trait.field == "reserve":
            return terms.arrival(value) if value else _("from the start")
        if self.trait.field == "side":
            return terms.side(value)
        return "" if value is None else str(value)

    def cell(self, profile: Profile, tick: str = "✓") -> str:
        if self.trait.field == "hp" and profile.hp is None:
            return terms.die(profile.hp_dice)
        return self.text(self.trait.of(profile), tick) if self.trait.is_set_in(profile) else ""

    def phrased(self, text: str) -> str:
        return _(self.phrase).format(value=text)

    def mention(self, profile: Profile) -> str:
        """Empty for an optional trait that is not set."""
        value = self.trait.of(profile)
        if not self.trait.is_set_in(profile):
            return ""
        if value == (NO_LANGUAGE,):
            return _("speaks no language")
        left = f"{value - profile.wounds}/" if self.trait.field == "hp" and profile.wounds else ""
        return self.phrased(left + self.text(value))


_POINTS = ("hp", "health", "hitpoints", "lp", "lep", "lebenspunkte", "trefferpunkte")
TRAIT_WORDS = (
    TraitWords(
        TRAITS["name"],
        Keyword("name"),
        N_("Name"),
        N_("Name"),
        "{value}",
        N_("a name"),
        headings=(
            "name namen names charakter character charaktername charactername",
            "figur held helden heldenname hero kreatur creature kämpfer combatant teilnehmer wer "
            "who bezeichnung char charaktere characters",
            "monster gegner enemy nsc npc",
            "monstername creaturename npcname nscname gegnername kreaturname charname wesen",
        ),
    ),
    TraitWords(
        TRAITS["base"],
        Keyword("base", "basis"),
        N_("Base initiative"),
        N_("Base"),
        N_("base {value}"),
        N_("the base initiative"),
        headings=(
            "grundinitiative grundini basis basisinitiative basisini inibasis initiativebasis "
            "initiativbasis inibasiswert initiativebasiswert base baseinitiative baseinit baseini "
            "initiativebase initbase ini init initiative",
            "basiswert grundwert iniwert initiativewert initiativwert gi inibonus initbonus "
            "initiativebonus inimod initmod initiativemod initiativemodifier",
            "inigrundwert initiativegrundwert initiativbasiswert initiativbonus initmodifier "
            "inimodifikator initiativemodifikator initiativmodifikator",
        ),
    ),
    TraitWords(
        TRAITS["hp"],
        Keyword("hp", "lp"),
        N_("Hit points"),
        N_("HP"),
        N_("{value} HP"),
        N_("the hit points"),
        headings=(
            "maxlp lpmax maxlep lepmax maxhp hpmax maxtp tpmax maxlebenspunkte lebenspunktemax "
            "maximalelebenspunkte maxhitpoints hitpointsmax maximumhitpoints maximumhp maxhealth",
            "hpmaximum hitpointmaximum hitpointsmaximum healthmax maximumhealth totalhp hptotal "
            "maxle lemax maxlebensenergie lebensenergiemax maxlebenskraft lebenskraftmax "
            "maxtrefferpunkte trefferpunktemax trefferpunktemaximum lpgesamt gesamtlp",
            "lp lep lebenspunkte hp hitpoints health healthpoints trefferpunkte",
            "leben lebensenergie le life lifepoints gesundheit",
            "lebenskraft lk lebenspunkt vitalität vitality hitpoint hps averagehp avghp hpaverage "
            "hpavg averagehitpoints basehp startinghp",
            # In some games TP is the damage that a weapon deals.
            "tp",
        ),
        json_key="max_hp",
    ),
    TraitWords(
        TRAITS["player"],
        Keyword("player", "spieler"),
        N_("Player character"),
        N_("Player"),
        N_("player"),
        headings=(
            "player spieler spielerin spielercharakter spielerfigur playercharacter isplayer "
            "istspieler sc pc scnsc pcnpc",
            "spielername playername gespieltvon playedby players",
            "ispc isplayercharacter npcpc nscsc",
        ),
        json_key="player",
    ),
    TraitWords(
        TRAITS["hidden"],
        Keyword("hidden", "verborgen", "versteckt"),
        N_("Hidden"),
        N_("Hidden"),
        N_("hidden"),
    ),
    TraitWords(
        TRAITS["languages"],
        Keyword("speaks", "spricht"),
        N_("Languages"),
        N_("Languages"),
        "{value}",
        N_("a language"),
        headings=(
            "languages language sprachen sprache speaks spricht",
            "languagesknown knownlanguages languagesspoken",
        ),
    ),
    TraitWords(
        TRAITS["armour"],
        Keyword("armour", "rüstung", "rs", "armor"),
        N_("Armour"),
        N_("Armour"),
        N_("armour {value}"),
        N_("the armour"),
        headings=(
            "rs rüstungsschutz ruestungsschutz rüstungswert gesamtrs rsgesamt",
            "damagereduction schadensreduktion",
            "rüstung ruestung armour armor dr sr",
        ),
        json_key="armour",
    ),
    TraitWords(
        TRAITS["extra_hp"],
        Keyword("extra", "zusatz"),
        N_("Extra hit points"),
        N_("Extra"),
        N_("{value} extra HP"),
        N_("the extra hit points"),
        headings=(
            " ".join(
                f"{extra}{points} {points}{extra}"
                for extra in ("extra", "temp", "temporary", "temporäre", "zusatz", "zusätzliche")
                for points in _POINTS
            ),
            "thp",
        ),
    ),
    TraitWords(
        TRAITS["side"],
        Keyword("side", "seite"),
        N_("Side"),
        N_("Side"),
        N_("side: {value}"),
        N_("a side"),
        headings=("side seite", "faction fraktion partei team"),
    ),
    TraitWords(
        TRAITS["alias"],
        Keyword("alias", "deckname"),
        N_("Alias"),
        N_("Alias"),
        N_("alias “{value}”"),
        N_("the alias"),
        headings=("alias deckname",),
        json_key="alias",
    ),
    TraitWords(
        TRAITS["notes"],
        Keyword("notes", "notizen"),
        N_("Notes"),
        N_("Notes"),
        N_("notes: {value}"),
        N_("the notes"),
        headings=(
            "notes notizen note notiz anmerkungen anmerkung bemerkungen bemerkung remarks comments "
            "comment kommentar kommentare",
        ),
        json_key="notes",
    ),
    TraitWords(
        TRAITS["dodge_pool"],
        Keyword("dodge", "ausweichen"),
        N_("Dodge dice"),
        N_("Dodge"),
        N_("dodge dice: {value}"),
        N_("the number of dice"),
        headings=("dodge dodgedice dodgepool ausweichen ausweichwürfel ausweichpool",),
        json_key="dodge_pool",
    ),
    TraitWords(
        TRAITS["place"],
        Keyword("place", "ort"),
        N_("Place"),
        N_("Place"),
        N_("place: {value}"),
        N_("the place"),
        json_key="place",
    ),
    TraitWords(
        TRAITS["reserve"],
        Keyword("reserve"),
        N_("Arrives"),
        N_("Arrives"),
        N_("arrives: {value}"),
        N_("the round"),
    ),
    TraitWords(
        TRAITS["abilities"],
        Keyword("ability", "fähigkeit"),
        N_("Abilities"),
        N_("Abilities"),
        "{value}",
    ),
    TraitWords(
        TRAITS["counters"], Keyword("counter", "zähler"), N_("Counters"), N_("Counters"), "{value}"
    ),
)
WORDS_OF = {words.trait.field: words for words in TRAIT_WORDS}
OPTIONAL = tuple(words for words in TRAIT_WORDS if not words.trait.is_required)
IN_ROSTER = tuple(words for words in TRAIT_WORDS if words.trait.is_in_roster)


def in_use(entries: Sequence[Profile]) -> list[TraitWords]:
    """A roster's columns. The rarer ones stay out of sight until an entry has them."""
    usual = ("name", "base", "hp", "player", "languages")
    return [
        words
        for words in IN_ROSTER
        if words.trait.field in usual or any(map(words.trait.is_set_in, entries))
    ]


def describe(profile: Profile) -> str:
    """Such as "base 14, 9/30 HP, player"."""
    told = (words for words in TRAIT_WORDS if words.trait.field not in ("name", "notes"))
    return ", ".join(filter(None, (words.mention(profile) for words in told)))


def changes(event: TraitsSet, before: Fight, after: Fight) -> Iterator[str]:
    count, values = len(event.who), event.values
    who = terms.who(after.each(event.who))
    if "name" in values:
        text = ngettext("{old} is now called {new}.", "{old} are now called {new}.", count)
        yield text.format(old=terms.who(before.each(event.who)), new=who)
    if values.get("alias") == "":
        yield _("The players now know {who} by name.").format(who=who)
    if told := [each for each in _values(event, after) if each]:
        yield _("{who}, from now on: {values}.").format(who=who, values=", ".join(told))


def rest(event: Rested, after: Fight) -> str:
    names = [*(each.name for each in after.each(event.present)), *event.absent]
    if event.amount is None:
        text = ngettext("{who} is fully rested.", "{who} are fully rested.", len(names))
    else:
        text = ngettext(
            "{who} rests and regains {amount} HP.",
            "{who} rest and regain {amount} HP each.",
            len(names),
        )
    said = text.format(who=terms.series(names), amount=event.amount)
    return f"{said[:-1]} ({terms.die(event.dice)})." if event.dice else said


def _values(event: TraitsSet, after: Fight) -> Iterator[str]:
    first = after.combatants[event.who[0]]
    for words in TRAIT_WORDS:
        match words.trait.field, event.values.get(words.trait.field):
            case (_, None) | ("name", _) | ("alias", ""):
                continue
            case "hp", _ if "wounds" in event.values:
                yield words.phrased(f"{first.hp}/{first.profile.hp}")
            case "hp", int(most):
                yield _("at most {points} HP").format(points=most)
            case "base", int(base) if first.next_base is not None:
                yield _("base {value} in the next round").format(value=base)
            case "side", "":
                yield words.phrased(terms.side(first.side))
            case "languages", _:
                yield _("speaks {languages}").format(languages=words.text(first.profile.spoken))
            case "notes" | "place" as field, "":
                yield _("no notes") if field == "notes" else _("no place")
            case _, value:
                yield words.phrased(words.text(value))
