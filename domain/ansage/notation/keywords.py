"""The notation's words. Each has German forms, which are read in either interface language."""

from ansage.language import language

VERBS = {
    "attack": ("angriff", "angreifen"),
    "approach": ("annähern", "nähern"),
    "aim": ("zielen",),
    "sustain": ("aufrechterhalten", "halten"),
    "other": ("anderes", "sonstiges"),
    "pass": ("passen", "passt", "nichts"),
    "skip": ("überspringen",),
    "shout": ("ruf", "rufen", "ruft", "ausruf"),
    "roll": ("wurf", "würfeln", "würfelt"),
    "first": ("zuerst",),
    "hit": ("treffer",),
    "done": ("fertig", "erledigt"),
    "delay": ("verzögern", "verzögert"),
    "revoke": ("widerruf", "widerrufen", "widerruft"),
    "damage": ("schaden",),
    "heal": ("heilen", "heilung"),
    "add": ("neu", "hinzufügen"),
    "interrupt": ("unterbrechen",),
    "down": ("nieder", "kampfunfähig"),
    "up": ("auf", "aufstehen"),
    "leave": ("verlassen", "fort"),
    "hide": ("verbergen", "verstecken"),
    "reveal": ("aufdecken",),
    "mark": ("markieren", "zustand"),
    "unmark": ("aufheben",),
    "note": ("notiz",),
    "annotate": ("anmerken",),
    "undo": ("rückgängig",),
    "redo": ("wiederholen",),
    "correct": ("korrigieren", "korrektur"),
    "strike": ("streichen",),
    "rule": ("regel", "hausregel"),
    "fight": ("kampf",),
    "end": ("ende",),
}
_OTHERS = {
    "hp": ("lp",),
    "player": ("spieler",),
    "hidden": ("verborgen", "versteckt"),
    "speaks": ("spricht",),
    "ranged": ("fern", "fernkampf"),
    "distance": ("entfernung", "distanz"),
    "move": ("manöver", "bewegung", "bewegungsmanöver"),
    "rounds": ("runden",),
    "round": ("runde",),
    "after": ("nach",),
    "normal": ("normal",),
    "offensive": ("offensiv",),
    "defensive": ("defensiv",),
    "free": ("frei",),
    # House rules and their values
    "delay-floor": ("untergrenze",),
    "die": ("würfel",),
    "reroll": ("neuwurf",),
    "shout-words": ("ruf-wörter",),
    "reach": ("reichweite",),
    "damage-interrupts": ("schaden-unterbricht",),
    "retarget": ("zielwechsel",),
    "total": ("gesamt",),
    "base": ("basis",),
    "every-round": ("jede-runde",),
    "once": ("einmal",),
    "ask": ("fragen",),
    "always": ("immer",),
    "never": ("nie",),
    "yes": ("ja",),
    "no": ("nein",),
}
GERMAN = VERBS | _OTHERS

_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MEANINGS = {
    form.translate(_WITHOUT_UMLAUTS): keyword
    for keyword, forms in GERMAN.items()
    for form in (keyword, *forms)
}


def keyword(word: str) -> str | None:
    """The English keyword that a word stands for."""
    return _MEANINGS.get(word.casefold().translate(_WITHOUT_UMLAUTS))


def spoken_verbs() -> list[str]:
    """In all their forms."""
    return [form for forms in VERBS.values() for form in forms] if language() == "de" else [*VERBS]


def spoken(keyword: str) -> str:
    """A keyword in the interface language, for suggestions and messages."""
    return GERMAN[keyword][0] if language() == "de" and keyword in GERMAN else keyword
