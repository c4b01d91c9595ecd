"""The story's voice. Incidents become beats, and a round's beats become paragraphs.

Rolls are in the round's picture, and announcements in their deeds. Whatever has no words of its own
here is told as the log tells it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, StrEnum, auto
from itertools import groupby
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from ansage.language import _, ngettext, pgettext
from ansage.rules import events, order
from ansage.rules.incidents import Incident
from ansage.rules.profile import COMMON, NO_LANGUAGE
from ansage.rules.state import Combatant, Fight, ids
from ansage.rules.values import Announcement, Id, Kind, Lapse, Phase, Stance, Standing
from ansage.translatable import Plural, plural
from ansage.views.scenes import KnownFight, Scene
from ansage.wording import actions, terms
from ansage.wording.events import shout_sentence, tell

_MOST_SENTENCES = 8
_UNTOLD = (
    events.FightStarted
    | events.PlayBegan
    | events.HouseRuleSet
    | events.InitiativeRolled
    | events.GroupRollTaken
    | events.AnnouncingBegan
    | events.ActingBegan
    | events.TieDecided
    | events.ActionAnnounced
    | events.Skipped
    | events.ConditionRemoved
    | events.Noted
    | events.PartyCalled
    | events.TurnThrown
    | events.DiceThrown
    | events.Resolved
    | events.CueSet
    | events.CueDismissed
)
_STANDINGS = {
    Standing.UP: plural("{who} is back in the fight.", "{who} are back in the fight."),
    Standing.DOWN: plural("{who} falls.", "{who} fall."),
    Standing.GONE: plural("{who} leaves the fight.", "{who} leave the fight."),
}


class Emphasis(StrEnum):
    PLAIN = "plain"
    SHOUT = "shout"
    FALL = "fall"
    NARRATION = "narration"


class Aside(Struct, frozen=True):
    """A note or a ruling of the GM's."""

    label: str
    text: str


class _Role(Enum):
    INCIDENT = auto()
    WOUND = auto()
    """Damage that nobody is named for."""
    TURN = auto()
    CLIMAX = auto()
    """The turn on which a sustained action takes effect."""


class Beat(Struct, frozen=True):
    """A sentence to be. Those who did the very same share one, if its wording has a plural."""

    wording: Plural | str
    actors: tuple[Combatant, ...] = ()
    facts: dict[str, object] = {}
    emphasis: Emphasis = Emphasis.PLAIN
    role: _Role = _Role.INCIDENT
    how: str = ""

    @property
    def text(self) -> str:
        if not isinstance(text := self.wording, str):
            text = ngettext(*text, len(self.actors)).removesuffix(".") + "."
        text = text.format(who=_named(self.actors), **self.facts)
        explained = _("{sentence} ({how}).")
        return explained.format(sentence=text.removesuffix("."), how=self.how) if self.how else text

    def joined(self, other: "Beat") -> "Beat | None":
        if isinstance(self.wording, str) or replace(other, actors=self.actors) != self:
            return None
        both = (*self.actors, *other.actors)
        is_alike = len(set(ids(both))) == len(both) and both[0].hidden == both[-1].hidden
        return replace(self, actors=both) if is_alike else None


class Paragraph(Struct, frozen=True):
    """All text is plain. Each form of the chronicle escapes it in its own way."""

    sentences: list[Beat]
    asides: list[Aside]

    @property
    def is_narration(self) -> bool:
        return any(each.emphasis is Emphasis.NARRATION for each in self.sentences)


class Narrator:
    """Follows one fight from its first round to its last."""

    def __init__(self, known: KnownFight) -> None:
        self._known, self._hits, self._acting = known, Counter[Stance](), set[Id]()
        self._notes: dict[int | None, list[Aside]] = {}
        """By the step that they are about, since a note may be added long afterwards."""
        for scene in known.scenes:
            for note in (each for each in scene.events if isinstance(each, events.Noted)):
                about = self._notes.setdefault(note.about or scene.step, [])
                about.append(Aside(_("Note"), note.text))

    def paragraphs(self, round_: Sequence[Scene]) -> list[Paragraph]:
        # Someone who falls may act all the same: after being healed, or after a correction.
        happened = (event for scene in round_ for event in scene.events)
        turns = (each for each in happened if isinstance(each, events.ActionCarriedOut))
        self._acting = {who for turn in turns for who in turn.who}
        return _paragraphs(each for scene in round_ for each in self._told(scene))

    def _told(self, scene: Scene) -> Iterator[Beat | Aside]:
        is_told = not (scene.holds_only(_UNTOLD) or scene in self._known.line_up)
        if is_told and (weather := _on_everyone(scene)):
            is_told = False
            yield weather
        for incident in scene.incidents if is_told else ():
            if isinstance(event := incident.event, events.Overruled):
                yield _ruling(scene, event)
            elif isinstance(event, events.Damaged) and (striker := incident.striker):
                yield from _stepping_in(incident.before, striker, event.whom)
                yield self._hit(incident, incident.before.combatants[striker], event.whom)
            elif event not in self._known.brought_along[scene]:
                yield from _beats(incident)
        yield from self._notes.pop(scene.step, [])

    def _hit(self, incident: Incident, actor: Combatant, whom: Id) -> Beat:
        """The deed, the damage and the fall are one sentence."""
        victim, action = incident.before.combatants[whom], actor.turn.announcement
        is_stopped = victim.attacks and whom not in self._acting and not victim.turn.acted_at
        plan = victim.turn.announcement
        spared = plan.target if plan and is_stopped else None
        if not incident.amount:
            text = _("{who} hits {whom}, but does no harm.")
        elif incident.fallen:
            text = _felling(actor, spared)
        else:
            text = _wounding(actor, self._hits[actor.turn.stance])
            self._hits[actor.turn.stance] += 1
        facts = {
            "whom": victim.name,
            "amount": incident.amount,
            "rounds": terms.rounds(actor.turn.rounds),
            "other": actions.name(incident.before, spared),
        }
        return Beat(text, (actor,), facts, _emphasis(incident), _Role.TURN, _means(action))


def _beats(incident: Incident) -> Iterator[Beat]:
    before, after = incident.before, incident.after
    match event := incident.event:
        case events.Damaged() | events.Healed():
            yield _wound(incident, event)
        case events.Missed(whom, by):
            yield _miss(before.combatants[by], actions.name(before, whom))
        # An interruption was told when it happened.
        case events.ActionLapsed(_, Lapse.INTERRUPTED):
            return
        case events.ActionCarriedOut(who) | events.ActionLapsed(who) | events.Revoked(who):
            yield from filter(None, (_turn(before, actor, event) for actor in before.each(who)))
        case events.Interrupted(whom):
            if action := before.combatants[whom].at_stake:
                yield _verbatim(actions.in_vain(_named(before.each((whom,))), action, event))
        case events.Shouted():
            yield _shout(before, event)
        case events.Delayed(who, to):
            for actor in before.each(who):
                text = plural(
                    "{who} could act on {old}, but waits until {new}.",
                    "{who} could act on {old}, but wait until {new}.",
                )
                if (old := actor.turn.initiative) == to:
                    text = plural("{who} lets others go first.", "{who} let others go first.")
                yield Beat(text, (actor,), {"old": old, "new": to})
        case events.Joined(who) | events.Arrived(who):
            text = plural("{who} joins the fight.", "{who} join the fight.")
            yield Beat(text, tuple(after.each(who)))
        case events.Revealed(who):
            text = plural("{who} comes out of hiding.", "{who} come out of hiding.")
            yield Beat(text, tuple(after.each(who)))
        case events.Hid(who):
            text = plural("{who} slips out of sight.", "{who} slip out of sight.")
            yield Beat(text, tuple(before.each(who)))
        case events.StandingDeclared(who, standing):
            yield Beat(_STANDINGS[standing], tuple(before.each(who)), {}, _emphasis(incident))
        case events.ConditionMarked(whom, condition):
            text = plural("{who} is now “{condition}”.", "{who} are now “{condition}”.")
            how = _("secret") if event.secret else ""
            yield Beat(text, (before.combatants[whom],), {"condition": condition}, how=how)
        case events.Rested(present, amount=amount):
            text = plural("{who} rests and recovers fully.", "{who} rest and recover fully.")
            if amount is not None:
                text = plural(
                    "{who} rests and regains {amount} HP.",
                    "{who} rest and regain {amount} HP each.",
                )
            if present:
                yield Beat(text, tuple(before.each(present)), {"amount": amount})
        case events.TraitsSet(who, {"place": place, **others}) if place and not others:
            text = plural("{who} moves to “{place}”.", "{who} move to “{place}”.")
            yield Beat(text, tuple(before.each(who)), {"place": place})
        case events.Narrated():
            yield _verbatim(tell([event], before), Emphasis.NARRATION)
        case events.FightEnded() if before.phase is Phase.ACTING and order.yet_to_act(before):
            text = plural(
                "The fight is over before {who} can act.", "The fight is over before {who} can act."
            )
            yield Beat(text, tuple(order.yet_to_act(before)))
        case events.FightEnded():
            yield Beat(_("The fight is over."))
        # What a round's end brings about are incidents of their own.
        case _ if not isinstance(event, _UNTOLD | events.RoundBegan):
            yield from map(_verbatim, filter(None, [tell([event], before)]))


def _on_everyone(scene: Scene) -> Beat | None:
    """A condition for all, such as fog, is told without a row of names."""
    marks = [each for each in scene.events if isinstance(each, events.ConditionMarked)]
    if len(marks) < 3 or not scene.holds_only(events.ConditionMarked):
        return None
    standing = {(each.id, marks[0].text) for each in scene.before.cast if each.is_up}
    if {(each.whom, each.text) for each in marks} != standing or marks[0].secret:
        return None
    return Beat(_("Everyone is now affected by “{condition}”."), facts={"condition": marks[0].text})


def _verbatim(text: str, emphasis: Emphasis = Emphasis.PLAIN) -> Beat:
    return Beat("{text}", (), {"text": text}, emphasis)


def _emphasis(incident: Incident) -> Emphasis:
    return Emphasis.FALL if incident.fallen else Emphasis.PLAIN


def _means(action: Announcement | None) -> str:
    """The weapon or the trick. Any other ability names the deed itself."""
    ability = action.ability if action and action.kind is Kind.ATTACK else ""
    return ", ".join(filter(None, (ability, action.note if action else "")))


def _named(actors: Iterable[Combatant]) -> str:
    """Only the GM's edition has anyone hidden in it."""
    ordered = sorted(actors, key=lambda combatant: (combatant.slot, combatant.number))
    who = terms.who(ordered)
    return _("{who} (unseen)").format(who=who) if all(each.hidden for each in ordered) else who


def _stepping_in(fight: Fight, striker: Id, whom: Id) -> Iterator[Beat]:
    action = fight.combatants[striker].turn.announcement
    meant = action and fight.find(action.target)
    if meant and (guard := fight.combatants[whom]) in fight.guards(meant.id):
        text = _("{who} steps in front of {target}.")
        yield Beat(text, (guard,), {"target": meant.name}, role=_Role.TURN)


def _felling(actor: Combatant, spared: Id | None) -> str:
    if actor.turn.rounds:
        return _("After {rounds} of aiming, {who} brings {whom} down with {amount} damage.")
    if spared == actor.id:
        return _("{who} is the quicker of the two and fells {whom} with {amount} damage.")
    if spared:
        return _("{who} fells {whom} with {amount} damage, cutting short an attack on {other}.")
    if actor.turn.announcement and actor.turn.announcement.ranged:
        return _("{who} shoots {whom} down with {amount} damage.")
    if actor.turn.stance is Stance.OFFENSIVE:
        return _("{who} holds nothing back and fells {whom} with {amount} damage.")
    return _("{who} brings {whom} down with {amount} damage.")


def _wounding(actor: Combatant, nth: int) -> str:
    """The most striking detail picks the words, and `nth` varies the commonest."""
    match actor.turn.announcement:
        case _ if actor.turn.rounds:
            return _("After {rounds} of aiming, {who} hits {whom} for {amount} damage.")
        case Announcement(ranged=True):
            return _("A shot from {who} finds {whom} for {amount} damage.")
        case Announcement(move=True):
            return _("{who} rushes at {whom} and hits for {amount} damage.")
        case Announcement(stance=Stance.OFFENSIVE) if nth % 2:
            return _("{who} presses {whom} hard and hits for {amount} damage.")
        case Announcement(stance=Stance.OFFENSIVE):
            return _("Throwing caution aside, {who} hits {whom} for {amount} damage.")
        case Announcement(stance=Stance.DEFENSIVE):
            return _("Fighting warily, {who} hits {whom} for {amount} damage.")
    return (
        _("{who} hits {whom} for {amount} damage."),
        _("{who} goes for {whom} and deals {amount} damage."),
        _("{who} gets through to {whom} for {amount} damage."),
    )[nth % 3]


def _miss(actor: Combatant, whom: str) -> Beat:
    action = actor.turn.announcement
    if not whom:
        text = plural("{who} misses.", "{who} miss.")
    elif action and action.ranged:
        text = plural("{who} shoots at {whom} and misses.", "{who} shoot at {whom} and miss.")
    else:
        text = plural("{who} misses {whom}.", "{who} miss {whom}.")
    return Beat(text, (actor,), {"whom": whom}, role=_Role.TURN, how=_means(action))


def _wound(incident: Incident, event: events.Damaged | events.Healed) -> Beat:
    """Damage that is no attack's hit, or healing."""
    author, role = incident.before.find(event.by), _Role.INCIDENT
    if incident.risen:
        text = plural(
            "{who} is healed by {amount} and gets back up.",
            "{who} are healed by {amount} and get back up.",
        )
    elif isinstance(event, events.Healed):
        text = plural("{who} is healed by {amount}.", "{who} are healed by {amount} each.")
    elif incident.fallen:
        text = plural(
            "{who} takes {amount} damage and goes down.",
            "{who} take {amount} damage each and go down.",
        )
    else:
        text = plural("{who} takes {amount} damage.", "{who} take {amount} damage each.")
    if isinstance(event, events.Damaged) and not (author or event.condition):
        role = _Role.WOUND
    # An effect of a turn follows its deed, which says enough.
    cause = _("caused by {who}").format(who=author.name) if author and not event.in_turn else ""
    whom, how = (incident.after.combatants[event.whom],), event.condition or cause
    return Beat(text, whom, {"amount": incident.amount}, _emphasis(incident), role, how)


def _turn(fight: Fight, actor: Combatant, event: events.TurnEvent) -> Beat | None:
    """A turn with no blow. One with nothing said of its result is not called a miss."""
    action, role, how = actor.turn.announcement, _Role.TURN, ""
    target, what = action.target if action else None, actions.what(action)
    text: Plural | str
    if isinstance(event, events.ActionLapsed):
        text = _lapse(action, event.reason)
    elif isinstance(event, events.Revoked):
        text, what = _revoke(action), action.what if action else what
    elif actor.turn.interrupted:
        return None
    elif action:
        text, target, how = _deed(action, event), event.target, _means(action)
        role = _Role.CLIMAX if event.took_effect else role
    elif event.target:
        # Players never heard what was announced in hiding.
        text, target = plural("{who} turns on {target}.", "{who} turn on {target}."), event.target
    else:
        return None
    facts = dict[str, object](target=actions.name(fight, target), what=what)
    return Beat(text, (actor,), facts, role=role, how=how)


def _deed(action: Announcement, event: events.ActionCarriedOut) -> Plural | str:
    match action:
        case Announcement(Kind.AIM) if event.target and event.rounds > 1:
            return plural("{who} keeps aiming at {target}.", "{who} keep aiming at {target}.")
        case Announcement(Kind.SUSTAIN) if event.took_effect:
            return plural(
                "{who} completes {what}, and it takes effect.",
                "{who} complete {what}, and it takes effect.",
            )
        case Announcement(Kind.SUSTAIN) if event.rounds == 1:
            return plural("{who} begins {what}.", "{who} begin {what}.")
        case Announcement(Kind.SUSTAIN) if event.rounds and event.rounds + 1 == action.rounds:
            return plural(
                "{who} is one round short of completing {what}.",
                "{who} are one round short of completing {what}.",
            )
        case Announcement(Kind.SUSTAIN):
            return plural("{who} keeps {what} going.", "{who} keep {what} going.")
        case Announcement(Kind.OTHER, what=what) if what and _is_predicate(what):
            return _("{who} {what}.")
        case Announcement(Kind.OTHER, what=what) if what:
            return plural("{who} spends the turn on “{what}”.", "{who} spend the turn on “{what}”.")
        case Announcement(Kind.PASS, stance=Stance.DEFENSIVE):
            return plural("{who} stays on guard.", "{who} stay on guard.")
        case Announcement(Kind.PASS):
            return plural("{who} lets the moment pass.", "{who} let the moment pass.")
    return actions.deed_sentence(action, event)


def _is_predicate(what: str) -> bool:
    """GMs mostly type what follows a name, such as "runs away". Anything else is quoted."""
    verb = what.split()[0]
    ending = pgettext("how a verb ends in the third person singular", "s")
    is_verb = verb.islower() and verb.endswith(ending) and not verb.endswith(2 * ending)
    return is_verb and what[-1].isalnum()


def _lapse(action: Announcement | None, reason: Lapse) -> Plural:
    if action is None or action.target is None:
        return plural("{who} misses the moment.", "{who} miss the moment.")
    if reason is Lapse.TARGET_GONE:
        return plural(
            "{who} was after {target}, who is gone by now.",
            "{who} were after {target}, who is gone by now.",
        )
    if action.ranged:
        return plural(
            "{who} had a shot ready for {target}, who is already down.",
            "{who} had shots ready for {target}, who is already down.",
        )
    return plural(
        "{who} comes too late: {target} is already down.",
        "{who} come too late: {target} is already down.",
    )


def _revoke(action: Announcement | None) -> Plural:
    if action and action.kind is Kind.ATTACK and action.target:
        return plural(
            "{who} meant to attack {target}, but thinks better of it.",
            "{who} meant to attack {target}, but think better of it.",
        )
    if action and action.what:
        return plural(
            "{who} announced “{what}”, but thinks better of it.",
            "{who} announced “{what}”, but think better of it.",
        )
    return plural(
        "{who} has second thoughts and lets the turn go.",
        "{who} have second thoughts and let the turn go.",
    )


def _shout(fight: Fight, event: events.Shouted) -> Beat:
    """Words that bring their own stop end the sentence."""
    text, is_common = shout_sentence(event), event.language in (COMMON, NO_LANGUAGE)
    if terms.has_stop(event.text):
        text = _("{who} shouts: {text}") if is_common else _("{who} shouts in {language}: {text}")
    facts = dict[str, object](text=terms.in_quotes(event.text), language=event.language)
    return Beat(text, (fight.combatants[event.by],), facts, Emphasis.SHOUT)


def _ruling(scene: Scene, event: events.Overruled) -> Aside:
    who: tuple[Id, ...] = ()
    for each in scene.events[: scene.events.index(event)]:
        who = who or ((each.by,) if isinstance(each, events.Shouted) else getattr(each, "who", ()))
    text = _("Allowed for {who}: {ruling}.") if who else _("Allowed in a correction: {ruling}.")
    text = text.format(who=_named(scene.before.each(who)), ruling=terms.ruling(event.ruling))
    return Aside(_("Ruling"), text)


def _paragraphs(items: Iterable[Beat | Aside]) -> list[Paragraph]:
    """What leads up to the first turn, and then the turns. An aside follows its paragraph."""
    opening: list[Aside] = []
    told: list[tuple[Beat, list[Aside]]] = []
    for item in items:
        if isinstance(item, Aside):
            (told[-1][1] if told else opening).append(item)
        elif told and (both := told[-1][0].joined(item)):
            told[-1] = (both, told[-1][1])
        else:
            # A GM enters a spell's damage and then ends the turn. A reader wants the spell first.
            place = len(told)
            while item.role is _Role.CLIMAX and place and told[place - 1][0].role is _Role.WOUND:
                place -= 1
            told.insert(place, (item, []))
    roles = [beat.role in (_Role.TURN, _Role.CLIMAX) for beat, _asides in told]
    first_turn = roles.index(True) if any(roles) else 0
    found = [Paragraph([], opening)] if opening else []
    # One sentence is too little for a paragraph of its own, but the GM's own words stand apart.
    for half in [told[:first_turn], told[first_turn:]] if first_turn > 1 else [told]:
        for _is_narration, same in groupby(
            half, lambda each: each[0].emphasis is Emphasis.NARRATION
        ):
            run = list(same)
            size = ceil(len(run) / ceil(len(run) / _MOST_SENTENCES))
            for part in (run[start : start + size] for start in range(0, len(run), size)):
                asides = [aside for _beat, asides in part for aside in asides]
                found.append(Paragraph([beat for beat, _asides in part], asides))
    return found
