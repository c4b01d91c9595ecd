"""The table of verbs, in the order of the help, and writing a command so that it reads back."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias

from msgspec.structs import astuple

from ansage.history.entries import Begin, Correct, DeleteStep, Insert, Redo, Undo
from ansage.language import Keyword, _, folded
from ansage.notation import effects, moves, profiles
from ansage.notation.abilities import read_spend, write_spend
from ansage.notation.line import Line, Speller, Verb
from ansage.notation.options import DAMAGE, HEAL, NOTE
from ansage.notation.throws import read_resolve, read_throw, write_resolve, write_throw
from ansage.notation.words import Unreadable, Word, brief, in_a_row, in_quotes, quoted
from ansage.rules import calls
from ansage.rules.acting import CarryOut, Revoke
from ansage.rules.announcing import Announce, Shout, Skip
from ansage.rules.calls import Declare, Note, SetHouseRule, SetTraits
from ansage.rules.command import Command
from ansage.rules.cues import Dismiss, SetCue
from ansage.rules.delaying import Delay, DelayAfter
from ansage.rules.effects import Apply, Unmark
from ansage.rules.initiative import PutFirst, Roll, Surprise
from ansage.rules.joining import Arrive, CallParty, Join, Rest, Withdraw
from ansage.rules.state import Fight
from ansage.rules.sustaining import Interrupt
from ansage.rules.throwing import Resolve, ThrowDice, ThrowTurn
from ansage.rules.values import Ids, Moment, Standing
from ansage.translatable import N_
from ansage.wording.actions import KINDS, KindWords
from ansage.wording.house_rules import HOUSE_RULES
from ansage.wording.traits import WORDS_OF

_Example: TypeAlias = tuple[str, str] | None
ROUND = Keyword("round", "runde")
DOWN = Keyword("down", "nieder", "kampfunfähig")
_MOMENTS = (WORDS_OF["hp"].keyword, DOWN, Keyword("completes", "vollendet"))
ROLL = Keyword("roll", "wurf", "würfeln", "würfelt")


def _announcement(words: KindWords) -> Verb[Announce]:
    return Verb(
        words.keyword,
        Announce,
        partial(moves.read_announcement, words.kind),
        moves.write_announcement,
        writes=lambda announce: announce.announcement.kind is words.kind,
        example=words.example,
    )


def _with_effects(
    keyword: Keyword, command: type[CarryOut | Apply], example: _Example = None
) -> Verb[CarryOut | Apply]:
    return Verb[CarryOut | Apply](
        keyword,
        command,
        partial(effects.read_turn if command is CarryOut else effects.read_call, keyword),
        effects.write_effects,
        writes=lambda entry: effects.opening(entry) is keyword,
        example=example,
    )


def _naming(
    keyword: Keyword, command: Any, read: Callable[[Line], Ids], example: _Example = None
) -> Verb[Any]:
    """For a call that needs nothing but those who are named."""
    return Verb(keyword, command, lambda line: command(read(line)), _write_names, example=example)


def _those(*standings: Standing) -> Callable[[Line], Ids]:
    return lambda line: line.names(*standings)


def _write_names(call: Any, spell: Speller) -> Iterable[object]:
    return [spell.names(call.who)]


def _saying(keyword: Keyword, entry: Any, example: _Example = None) -> Verb[Any]:
    """For an entry whose first field is all the rest of its line."""
    return Verb(
        keyword,
        entry,
        lambda line: entry(line.words.rest()),
        lambda said, spell: astuple(said)[:1],
        is_text=True,
        example=example,
    )


def _declaration(keyword: Keyword, standing: Standing, example: _Example = None) -> Verb[Declare]:
    read = _those(Standing.DOWN) if standing is Standing.UP else Line.targets
    return Verb(
        keyword,
        Declare,
        lambda line: Declare(read(line), standing),
        _write_names,
        writes=lambda declare: declare.standing is standing,
        example=example,
    )


def _keeping(field: str, example: tuple[str, str]) -> Verb[SetTraits]:
    """`ability Orc Axe` is short for `set Orc ability Axe`, which is how it is written."""
    words = WORDS_OF[field]
    read = partial(profiles.read_changes, only=words)
    return Verb(words.keyword, SetTraits, read, writes=lambda changes: False, example=example)


def _read_cue(line: Line) -> SetCue:
    words, number = line.words, 0
    about = () if words.accept(ROUND) else line.names()
    keyword = words.accept(*_MOMENTS) if about else ROUND
    if keyword is None:
        message = _("Say what the cue waits for: {moments}.")
        raise Unreadable(message.format(moments=", ".join(each.spoken for each in _MOMENTS)))
    if (moment := Moment(keyword.english)) in (Moment.ROUND, Moment.HP):
        number = words.number(_("the hit points") if about else _("the round"))
    return SetCue(words.rest(), moment, about, number)


def _write_cue(cue: SetCue, spell: Speller) -> Iterable[object]:
    number = cue.number if cue.moment in (Moment.ROUND, Moment.HP) else None
    names = spell.names(
        cue.about, lambda name: in_quotes(name) if ROUND.matches(name) else quoted(name)
    )
    return names, cue.moment, number, cue.text


def _read_house_rule(line: Line) -> SetHouseRule:
    def word(what: str, keywords: Iterable[Keyword]) -> str:
        keyword = line.words.accept(*keywords)
        return keyword.english if keyword else brief(line.words.take(what).text)

    name = word(_("the house rule"), (rule.keyword for rule in HOUSE_RULES.values()))
    choices = HOUSE_RULES[name].choices if name in HOUSE_RULES else ()
    return SetHouseRule(name, word(_("its value"), choices))


VERBS: tuple[Verb[Any], ...] = (
    Verb(
        Keyword("add", "neu", "hinzufügen"),
        Join,
        profiles.read_join,
        profiles.write_join,
        example=(
            N_("add Gobblin 15 x3 hp 8 speaks Goblin"),
            N_("A group of three joins. Also: player, hidden, reserve, and all that set takes."),
        ),
    ),
    Verb(
        Keyword("party", "helden"),
        CallParty,
        profiles.read_party,
        example=(N_("party"), N_("Brings in the party as it stands now, or those named.")),
    ),
    _naming(
        Keyword("withdraw", "herausnehmen"),
        Withdraw,
        Line.names,
        (N_("withdraw Sila"), N_("Before the start: as if they had never joined.")),
    ),
    _keeping(
        "abilities",
        (
            N_("ability Chief Axe dice 5 damage 2d6+1"),
            N_("A kept announcement, used by: attack Sila with Axe. remove takes it away."),
        ),
    ),
    _keeping(
        "counters", (N_("counter Sila Arrows 12"), N_("Anything that runs out. spend lowers it."))
    ),
    Verb(Keyword("spend", "verbrauchen", "ausgeben"), calls.Spend, read_spend, write_spend),
    Verb(
        Keyword("cue", "stichwort"),
        SetCue,
        _read_cue,
        _write_cue,
        is_text=True,
        example=(
            N_("cue round 3 The fog rolls in"),
            N_("A reminder for you. Also after a name: hp 10, down, completes."),
        ),
    ),
    _saying(Keyword("dismiss", "abhaken"), Dismiss),
    _naming(Keyword("arrive", "eintreffen", "ankommen"), Arrive, _those(Standing.RESERVE)),
    Verb(
        Keyword("set", "ändern", "setzen"),
        SetTraits,
        profiles.read_changes,
        profiles.write_changes,
        example=(
            N_("set Chief armour 2"),
            N_("From now on. Or hp, extra, base, name, alias, side, notes, speaks, dodge, place."),
        ),
    ),
    Verb(
        Keyword("start", "beginnen", "los"),
        calls.Start,
        lambda line: calls.Start(),
        example=(N_("start"), N_("Starts a prepared fight, as its first roll would.")),
    ),
    _naming(
        Keyword("surprise", "überraschen", "überrascht"),
        Surprise,
        Line.targets,
        (N_("surprise Sila"), N_("Before the roll: they sit this round out.")),
    ),
    Verb(
        ROLL,
        Roll,
        moves.read_roll,
        moves.write_roll,
        example=(N_("Eydan: roll 10"), N_("A die. With =26, a total; with nothing, Ansage rolls.")),
    ),
    Verb(
        Keyword("first", "zuerst"),
        PutFirst,
        lambda line: PutFirst(line.by.acting()),
        example=(N_("Sila: first"), N_("First in a tie, for this round.")),
    ),
    Verb(
        Keyword("shout", "ruf", "rufen", "ruft", "ausruf"),
        Shout,
        moves.read_shout,
        moves.write_shout,
        is_text=True,
        example=(
            N_("Eydan: shout Get down!"),
            N_("A shout. A language may go first, in brackets."),
        ),
    ),
    *(_announcement(words) for words in KINDS if not words.ranged),
    Verb(
        Keyword("skip", "überspringen"),
        Skip,
        lambda line: Skip(line.by.announcing()),
        example=(N_("skip"), N_("Announces late, or not at all.")),
    ),
    Verb[Delay | DelayAfter](
        Keyword("delay", "verzögern", "verzögert"),
        (Delay, DelayAfter),
        moves.read_delay,
        moves.write_delay,
        example=(N_("delay after Chief"), N_("Delays behind someone, or to a number.")),
    ),
    _with_effects(
        effects.DONE,
        CarryOut,
        (
            N_("done; heal Chief 6"),
            N_("Carries the action out, or lets it lapse. Effects follow after ;"),
        ),
    ),
    _with_effects(
        effects.HIT,
        CarryOut,
        (N_("hit 9-3"), N_("A hit, less armour. A spell's targets follow: Orc 1-3, or a group.")),
    ),
    _with_effects(effects.MISS, CarryOut, (N_("miss"), N_("Takes the turn, and misses."))),
    Verb[ThrowTurn | ThrowDice](
        Keyword("throw", "werfen", "wirft"),
        (ThrowTurn, ThrowDice),
        read_throw,
        write_throw,
        example=(
            N_("throw 3d6"),
            N_("Any dice. Alone, it throws for those on turn, and resolve takes the turn so."),
        ),
    ),
    Verb(Keyword("resolve", "auswerten"), Resolve, read_resolve, write_resolve),
    Verb(
        Keyword("revoke", "widerruf", "widerrufen", "widerruft"),
        Revoke,
        lambda line: Revoke(line.by.acting()),
        example=(N_("revoke"), N_("Forfeits the announced action.")),
    ),
    _with_effects(
        DAMAGE,
        Apply,
        (
            N_("Sila: damage Chief 5"),
            N_("At any time, past armour. So is heal. A name in front gets the credit."),
        ),
    ),
    _with_effects(HEAL, Apply),
    Verb(
        Keyword("interrupt", "unterbrechen"),
        Interrupt,
        lambda line: Interrupt(line.name()),
        lambda interrupt, spell: [spell.name(interrupt.whom)],
    ),
    _declaration(
        DOWN,
        Standing.DOWN,
        (N_("down Chief"), N_("Likewise up, leave, hide, reveal and interrupt.")),
    ),
    _declaration(Keyword("up", "auf", "aufstehen"), Standing.UP),
    _declaration(Keyword("leave", "verlassen", "fort"), Standing.GONE),
    _naming(Keyword("hide", "verbergen", "verstecken"), calls.Hide, _those(Standing.UP)),
    _naming(Keyword("reveal", "aufdecken"), calls.Reveal, _those(Standing.UP, Standing.DOWN)),
    _with_effects(
        effects.MARK,
        Apply,
        (
            N_("mark Chief Bleeding rounds 2 damage 1"),
            N_("A condition; unmark ends it. Also: until Sila, while Sila, attacks-on +1, secret."),
        ),
    ),
    Verb(
        Keyword("unmark", "aufheben"),
        Unmark,
        effects.read_unmark,
        lambda unmark, spell: (spell.names(unmark.bearers), quoted(unmark.text)),
    ),
    Verb(
        Keyword("rest", "rast", "rasten"),
        Rest,
        profiles.read_rest,
        profiles.write_rest,
        example=(
            N_("rest Sila 4"),
            N_("Without a name, the party rests. Without a number, all wounds and conditions go."),
        ),
    ),
    _saying(
        Keyword("tell", "erzählen", "erzähl"),
        calls.Tell,
        (N_("tell The chief gives up"), N_("Narration, which the players get too.")),
    ),
    Verb(
        Keyword("annotate", "anmerken"),
        Note,
        lambda line: Note(about=line.step(), text=line.words.rest()),
        lambda note, spell: (note.about, note.text),
        writes=lambda note: note.about is not None,
    ),
    _saying(NOTE, Note, (N_("note He will be back"), N_("A note that players never see."))),
    Verb(
        Keyword("correct", "korrigieren", "korrektur"),
        Correct,
        lambda line: Correct(step := line.step(), line.read_in_place_of(step)),
        example=(
            N_("correct 54 Chief: hit 4"),
            N_("New values for an earlier step. delete 54 takes it out."),
        ),
    ),
    Verb(
        Keyword("delete", "löschen", "streichen", "strike"),
        DeleteStep,
        lambda line: DeleteStep(line.step()),
    ),
    Verb(
        Keyword("insert", "nachtragen", "einfügen"),
        Insert,
        lambda line: Insert(step := line.step(), line.read_after(step)),
        example=(N_("insert 9 damage Chief 3"), N_("Puts a forgotten entry after that step.")),
    ),
    Verb(
        Keyword("undo", "rückgängig"),
        Undo,
        lambda line: Undo(bool(line.words.accept(ROUND))),
        example=(N_("undo round"), N_("Undo and redo take a step, or a whole round.")),
    ),
    Verb(Keyword("redo", "wiederholen"), Redo, lambda line: Redo(bool(line.words.accept(ROUND)))),
    Verb(
        Keyword("rule", "regel", "hausregel"),
        SetHouseRule,
        _read_house_rule,
        lambda rule, spell: (rule.name, rule.value),
        example=(N_("rule die 2d6"), N_("Sets a house rule.")),
    ),
    _saying(Keyword("fight", "kampf"), Begin),
    Verb(
        Keyword("end", "ende"),
        calls.End,
        lambda line: calls.End(),
        example=(N_("end"), N_("Ends the fight. fight and a title begin the next.")),
    ),
)


def verb_of(word: Word) -> Verb[Any] | None:
    return None if word.is_quoted else _BY_FORM.get(folded(word.text))


_BY_FORM = {form: verb for verb in VERBS for form in verb.keyword.forms}


def write(command: Command | Begin, fight: Fight, corrects: Sequence[Command] = ()) -> str:
    verb = next(v for v in VERBS if isinstance(command, v.entries) and v.writes(command))
    said = in_a_row((verb.keyword, *verb.write(command, spell := Speller(fight, corrects))))
    if said.startswith(f"{effects.DONE} ;"):
        said = said.replace(" ;", ";", 1)
    who = command.actors if isinstance(command, Command) else ()
    if isinstance(command, Roll | PutFirst):
        # These hold for a member's whole slot, and one name keeps the line short.
        who = tuple(sorted({each.slot: each.id for each in fight.each(who[::-1])}.values()))
    return f"{spell.names(who, _in_front)}: {said}" if who else said


def _in_front(name: str) -> str:
    """Before the colon, spaces need no quotes, but a name that begins like a verb does."""
    parts = name.split()
    is_verb = folded(parts[0]) in _BY_FORM
    return in_quotes(name) if is_verb or any(quoted(part) != part for part in parts) else name
