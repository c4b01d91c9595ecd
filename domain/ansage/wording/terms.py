"""The game's terms, and names in a row."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from ansage.language import _, ngettext, pgettext
from ansage.rules.events import CueSet
from ansage.rules.order import TieBreak
from ansage.rules.profile import COMMON, ENEMIES, NO_LANGUAGE, PARTY
from ansage.rules.state import Combatant, Condition, Fight
from ansage.rules.values import Cause, Lapse, Moment, Phase, Ruling, Stance, Standing
from ansage.translatable import Plural

_MOST_LISTED = 12


def title(text: str) -> str:
    return text or _("Untitled fight")


def phase(value: Phase) -> str:
    return {
        Phase.INITIATIVE: _("Initiative"),
        Phase.ANNOUNCING: _("Announcing"),
        Phase.ACTING: _("Acting"),
        Phase.ENDED: _("Ended"),
    }[value]


def stance(value: Stance) -> str:
    if value is Stance.NORMAL:
        return _("Normal")
    return _("Offensive") if value is Stance.OFFENSIVE else _("Defensive")


def standing(value: Standing) -> str:
    return {
        Standing.UP: pgettext("standing", "Up"),
        Standing.DOWN: pgettext("standing", "Down"),
        Standing.GONE: pgettext("standing", "Left"),
        Standing.RESERVE: _("In reserve"),
    }[value]


def language(name: str) -> str:
    return {COMMON: _("Common"), NO_LANGUAGE: pgettext("language", "none")}.get(name, name)


def side(name: str) -> str:
    return {PARTY: _("Party"), ENEMIES: _("Enemies")}.get(name, name)


def lapse(reason: Lapse) -> str:
    return {
        Lapse.NOTHING_ANNOUNCED: _("nothing was announced"),
        Lapse.TARGET_DOWN: _("the target is down"),
        Lapse.TARGET_GONE: _("the target is gone"),
        Lapse.INTERRUPTED: _("it was interrupted"),
    }[reason]


def cause(value: Cause) -> str:
    return {
        Cause.GM: _("interrupted"),
        Cause.OTHER_ACTION: _("turned to something else"),
        Cause.REVOKED: _("revoked"),
        Cause.LAPSED: _("the turn lapsed"),
        Cause.FELL: _("out of the fight"),
        Cause.DAMAGE: _("interrupted by damage"),
    }[value]


def ruling(value: Ruling) -> str:
    return {
        Ruling.DIE_RANGE: _("a result that the die cannot show"),
        Ruling.OUT_OF_TURN: _("out of turn"),
        Ruling.CHANGED_ANNOUNCEMENT: _("a changed announcement"),
        Ruling.REACH: _("out of reach"),
        Ruling.FALLEN_TARGET: _("a target that is down or gone"),
        Ruling.NEW_TARGET: _("a new target"),
        Ruling.SECOND_TARGET: _("a second blow"),
        Ruling.NO_ATTACK: _("a hit without an attack"),
        Ruling.SHOUT_LENGTH: _("a longer shout"),
        Ruling.LATE_SHOUT: _("a shout after announcing"),
        Ruling.SECOND_SHOUT: _("a second shout"),
        Ruling.DELAY_FLOOR: _("a longer delay"),
        Ruling.TOO_SOON: _("in one round what takes several"),
        Ruling.TOO_LITTLE: _("a cost that cannot be paid"),
    }[value]


def tie_break(value: TieBreak) -> str:
    return {
        TieBreak.DELAY: _("the other delayed"),
        TieBreak.GM: _("the GM's choice"),
        TieBreak.BASE: _("higher base"),
        TieBreak.PLAYER: _("player character"),
        TieBreak.JOINED: _("joined first"),
    }[value]


def die(spelled: str) -> str:
    return spelled.replace("d", pgettext("the letter in d10", "d"))


def round_title(number: int) -> str:
    return _("Round {number}").format(number=number)


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def condition(fight: Fight, marked: Condition) -> str:
    """Such as "Poisoned (−2, 3 rounds)"."""
    facts = [f"−{marked.damage}"] if marked.damage else [f"+{marked.heal}"] if marked.heal else []
    facts += changes(marked.attacks_on, marked.dodges_on)
    if marked.last_round is not None:
        facts.append(rounds(marked.last_round - fight.round + 1))
    if until := fight.find(marked.until):
        facts.append(_("until {name} has acted").format(name=until.name))
    if holder := fight.find(marked.holder):
        facts.append(_("held by {name}").format(name=holder.name))
    if marked.this_fight:
        facts.append(_("this fight"))
    if marked.secret:
        facts.append(_("secret"))
    return f"{marked.text} ({', '.join(facts)})" if facts else marked.text


def changes(attacks_on: int, dodges_on: int) -> list[str]:
    told = ((_("attacks on {change}"), attacks_on), (_("dodges on {change}"), dodges_on))
    return [text.format(change=f"{by:+}".replace("-", "−")) for text, by in told if by]


def arrival(reserve: int) -> str:
    return _("round {number}").format(number=reserve) if reserve > 0 else _("when called")


def moment(fight: Fight, cue: CueSet) -> str:
    """What the cue waits for."""
    watched = fight.watched(cue)
    text = {
        Moment.ROUND: _("Round {number}"),
        Moment.HP: _("{who} at {number} or less"),
        Moment.DOWN: _("{who} down"),
        Moment.COMPLETES: ngettext("{who} completes", "{who} complete", len(watched)),
    }[cue.moment]
    return text.format(who=who(watched), number=cue.number)


def hit_points(combatant: Combatant) -> str:
    """Such as "9/30 +5"."""
    points = "" if combatant.hp is None else f"{combatant.hp}/{combatant.profile.hp}"
    return f"{points} +{combatant.extra_hp}".strip() if combatant.extra_hp else points


def tags(fight: Fight, combatant: Combatant, players_name: str = "") -> tuple[str, ...]:
    """What stands beside a name on the board."""
    hidden = [_("hidden")] if combatant.hidden else []
    called = filter(None, [to_players(combatant, players_name)])
    return (*hidden, *called, *(condition(fight, each) for each in combatant.conditions))


def to_players(combatant: Combatant, players_name: str) -> str:
    """Its alias, or the other number that it has for the players. Empty if it has neither."""
    if combatant.profile.alias:
        return in_quotes(players_name or combatant.profile.alias)
    return players_name and _("to players: {name}").format(name=players_name)


def has_stop(text: str) -> bool:
    """Whether a shout or a note brings its own, and so ends the sentence that quotes it."""
    return text.rstrip('"“”«» ').endswith((".", "!", "?", "…"))


def in_quotes(text: str) -> str:
    """Quotation marks typed around a shout or a note are not doubled."""
    typed = re.fullmatch(r'["„“”«»]([^"„“”«»]*)["“”«»]', text)
    return _("“{text}”").format(text=typed[1].strip() if typed else text)


def series(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("{first} and {last}").format(first=", ".join(parts[:-1]), last=parts[-1])


def listed(names: Iterable[str], between: str = ", ") -> str:
    """For a message, which a crowd must not flood."""
    every = list(names)
    return between.join(every if len(every) <= _MOST_LISTED else [*every[:_MOST_LISTED], "…"])


def who(combatants: Iterable[Combatant]) -> str:
    """Names in a row, a group's members by their numbers: "Sila and Gobblin 2–6"."""
    parts: list[str] = []
    for _kind, run in groupby(
        combatants, key=lambda each: (each.slot, each.profile.name) if each.is_numbered else each.id
    ):
        members = sorted(run, key=lambda each: each.number)
        runs = spans([each.number for each in members])
        first = f"{members[0].profile.name} {runs[0]}" if members[1:] else members[0].name
        parts += [first, *runs[1:]]
    return series(parts)


def said_of(combatants: Iterable[Combatant], sentence: Plural, **facts: object) -> str:
    """The sentence with them as its `who`, in the singular or the plural."""
    subjects = list(combatants)
    return ngettext(*sentence, len(subjects)).format(who=who(subjects), **facts)


def numbers(members: Iterable[Combatant]) -> str:
    """Such as "1–3, 5"."""
    return ", ".join(spans([each.number for each in members]))


def spans(numbers: list[int]) -> list[str]:
    found: list[str] = []
    for _offset, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        row = [str(number) for _index, number in run]
        found += [f"{row[0]}–{row[-1]}"] if len(row) > 2 else row
    return found
