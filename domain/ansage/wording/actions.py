"""Each kind of action in words: its verb and button, its announcement, and what came of it."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ansage.language import Keyword, _, ngettext, pgettext
from ansage.rules.events import ActionCarriedOut, Interrupted
from ansage.rules.state import Combatant, Fight
from ansage.rules.turn import Turn
from ansage.rules.values import Announcement, Cause, Id, Kind, Outcome, Stance
from ansage.translatable import N_, Plural, plural
from ansage.wording import terms
from ansage.wording.effects import summary


class Sentences(Struct, frozen=True):
    phrase: str
    """For the board."""
    intent: Plural
    deed: Plural


class KindWords(Struct, frozen=True):
    keyword: Keyword
    label: str
    key: str
    """Chooses it in the card."""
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
        Keyword("guard", "decken", "schützen"),
        N_("Guard"),
        "G",
        (N_("guard Chief"), N_("For this round, a blow for them may strike the guard instead.")),
        Sentences(
            N_("Guards {target}"),
            plural("{who} means to guard {target}", "{who} mean to guard {target}"),
            plural("{who} guards {target}", "{who} guard {target}"),
        ),
        Sentences(
            N_("Stands guard"),
            plural("{who} means to stand guard", "{who} mean to stand guard"),
            plural("{who} stands guard", "{who} stand guard"),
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
_SECRET = replace(
    next(words for words in KINDS if words.kind is Kind.OTHER),
    sentences=Sentences(
        N_("Does something"),
        plural("{who} means to do something", "{who} mean to do something"),
        plural("{who} does something", "{who} do something"),
    ),
)
_BY_ACTION = {(words.kind, words.ranged): words for words in KINDS}


def words_for(action: Announcement) -> KindWords:
    if action.kind is Kind.OTHER and not action.what:
        return _SECRET
    return _BY_ACTION.get((action.kind, action.ranged)) or _BY_ACTION[action.kind, False]


def intent(fight: Fight, actors: list[Combatant], action: Announcement) -> str:
    sentences = words_for(action).told(has_target=action.target is not None)
    text = ngettext(*sentences.intent, len(actors))
    said = text.format(who=terms.who(actors), target=name(fight, action.target), what=what(action))
    how = details(action)
    if action.rounds:
        how.insert(0, terms.rounds(action.rounds))
    if action.stance is not Stance.NORMAL:
        how.insert(0, terms.stance(action.stance).lower())
    return f"{said} ({', '.join(how)})." if how else f"{said}."


def phrase(fight: Fight, action: Announcement, target: Id | None = None) -> str:
    """`target` is the one named on the turn, if that has been taken."""
    target = action.target if target is None else target
    text = _(words_for(action).told(has_target=target is not None).phrase)
    return text.format(target=name(fight, target), what=what(action))


def announced(fight: Fight, combatant: Combatant) -> str:
    """What it means to do this round, with all details and the progress of a sustained action."""
    turn, action = combatant.turn, combatant.turn.announcement
    if action is None:
        if turn.surprised:
            return _("Surprised")
        return _("Skipped") if turn.skipped else holding(fight, combatant)
    told = [phrase(fight, action, action.target or turn.target), *particulars(combatant, action)]
    if action.target and turn.target not in (None, action.target):
        told.insert(1, _("went for {target} instead").format(target=name(fight, turn.target)))
    return " · ".join(told)


def gist(fight: Fight, combatant: Combatant) -> str:
    """An attack's target or a sustained action's name, where there is no room for the verb."""
    action = combatant.turn.announcement
    if action and action.kind is Kind.ATTACK and (target := action.target or combatant.turn.target):
        return f"→ {name(fight, target)}"
    return action.what if action and action.kind is Kind.SUSTAIN else ""


def with_stance(fight: Fight, combatant: Combatant) -> str:
    """The same, where no sign shows the stance."""
    told, stance = announced(fight, combatant), combatant.turn.stance
    return told if stance is Stance.NORMAL else f"{told} · {terms.stance(stance).lower()}"


def on_turn(fight: Fight, actor: Combatant, target: Id | None = None) -> str:
    """What it is about to do, in short: "Dagger on Gordok"."""
    if (action := actor.turn.announcement) is None:
        return ""
    told, target = phrase(fight, action, target), target or action.target
    if action.ability and action.kind is Kind.ATTACK:
        text = _("{ability} on {target}") if target else _("{ability}, target open")
        told = text.format(ability=action.ability, target=name(fight, target))
    so_far = actor.rounds_sustained
    return f"{told} · {_progress(action, so_far)}" if so_far or action.rounds else told


def particulars(actor: Combatant, action: Announcement) -> list[str]:
    rounds_so_far = actor.turn.rounds if actor.turn.outcome else actor.rounds_sustained
    progress = [_progress(action, rounds_so_far)] if rounds_so_far or action.rounds else []
    return [*progress, *([_("goes off now")] if actor.rounds_to_go == 1 else []), *details(action)]


def holding(fight: Fight, combatant: Combatant) -> str:
    """The sustained action that it brings into the round."""
    if combatant.sustained is None:
        return ""
    action, rounds_so_far = combatant.sustained.action, combatant.sustained.rounds
    return f"{phrase(fight, action)} · {_progress(action, rounds_so_far)}"


def outcome(turn: Turn) -> str:
    match turn.outcome:
        case Outcome.DONE if turn.interrupted:
            return _("Interrupted")
        case Outcome.DONE if turn.effects:
            return summary(turn.effects)
        case Outcome.DONE:
            return _("Takes effect") if turn.took_effect else _("Done")
        case Outcome.REVOKED:
            return _("Revoked")
        case Outcome.LAPSED:
            return _("Lapsed")
    return ""


def details(action: Announcement) -> list[str]:
    parts = [action.ability] if action.ability and action.kind is Kind.ATTACK else []
    if action.distance is not None:
        paces = ngettext("{count} pace", "{count} paces", action.distance)
        parts.append(paces.format(count=action.distance))
    if action.move:
        parts.append(_("moves up"))
    parts += [_("free: {action}").format(action=free) for free in action.free]
    return [*parts, *filter(None, [action.note]), *([_("secret")] if action.secret else [])]


def what(action: Announcement | None) -> str:
    """The players get a secret action without its description."""
    if action and action.what and action.kind is Kind.SUSTAIN:
        return pgettext("the name of a sustained action", "{what}").format(what=action.what)
    return (action and action.what) or _("something")


def name(fight: Fight, combatant: Id | None) -> str:
    return "" if combatant is None else fight.combatants[combatant].name


def _progress(action: Announcement, rounds_so_far: int) -> str:
    if action.kind is Kind.ATTACK:
        return _("aimed {rounds}").format(rounds=terms.rounds(rounds_so_far))
    if action.rounds is None:
        return _("{rounds} so far").format(rounds=terms.rounds(rounds_so_far))
    if action.rounds > 6:
        return f"{rounds_so_far}/{action.rounds}"
    return "●" * rounds_so_far + "○" * (action.rounds - rounds_so_far)


def carried_out(before: Fight, event: ActionCarriedOut) -> str:
    alike = groupby(before.each(event.who), key=lambda combatant: combatant.turn.announcement)
    return " ".join(_deed(before, list(actors), action, event) for action, actors in alike)


def loss(before: Fight, event: Interrupted) -> str:
    combatant = before.combatants[event.whom]
    action = combatant.at_stake
    if action and action.kind is Kind.SUSTAIN:
        text = _("{who} loses {what} ({why}).")
    else:
        text = _("{who} loses the aim ({why}).") if action else _("{who} is interrupted ({why}).")
    why = [terms.rounds(event.rounds)] if event.rounds else []
    why.append(terms.cause(event.cause))
    return text.format(who=combatant.name, what=what(action), why=", ".join(why))


def deed_sentence(action: Announcement | None, event: ActionCarriedOut) -> Plural:
    """With `who`, `target` and `what` still to be filled in."""
    if action is None:
        return plural("{who} acts", "{who} act")
    if event.took_effect:
        return plural("{who} completes {what}", "{who} complete {what}")
    return words_for(action).told(has_target=event.target is not None).deed


def in_vain(who: str, action: Announcement, event: Interrupted) -> str:
    """The same loss as a story tells it."""
    is_aim = action.kind is Kind.AIM
    if event.cause in (Cause.GM, Cause.DAMAGE) and event.rounds:
        aim = _("{who} is interrupted and loses {rounds} of aiming.")
        other = _("{who} is interrupted and loses {what} after {rounds}.")
    elif event.cause in (Cause.GM, Cause.DAMAGE):
        aim = _("{who} is interrupted before taking aim.")
        other = _("{who} is interrupted, and {what} comes to nothing.")
    else:
        aim = _("{who} aims for {rounds} in vain.") if event.rounds else _("{who} loses the aim.")
        is_chosen = event.cause in (Cause.OTHER_ACTION, Cause.REVOKED)
        other = _("{who} gives up {what}.") if is_chosen else _("{who} will not finish {what}.")
    text = aim if is_aim else other
    return text.format(who=who, what=what(action), rounds=terms.rounds(event.rounds))


def _deed(
    fight: Fight, actors: list[Combatant], action: Announcement | None, event: ActionCarriedOut
) -> str:
    target, sentence = name(fight, event.target), deed_sentence(action, event)
    said = terms.said_of(actors, sentence, target=target, what=what(action))
    if not (action and event.rounds) or event.took_effect:
        return f"{said}."
    if action.kind is Kind.ATTACK:
        progress = _("aimed {rounds}")
    else:
        progress = _("round {count} of {length}") if action.rounds else _("{rounds} so far")
    facts = {"rounds": terms.rounds(event.rounds), "count": event.rounds, "length": action.rounds}
    return f"{said} ({progress.format(**facts)})."
