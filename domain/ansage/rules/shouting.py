"""Five words, before one's own announcement."""

from ansage.rules import limits, profile
from ansage.rules.command import Command
from ansage.rules.events import Event, Shouted
from ansage.rules.referee import Referee, up
from ansage.rules.refusals import Refusal
from ansage.rules.state import Fight, ids
from ansage.rules.values import Id, Ids, Ruling
from ansage.translatable import N_


class Shout(Command, frozen=True):
    recorded_as = Shouted
    by: Id
    text: str = ""
    language: str = ""

    @property
    def actors(self) -> Ids:
        return (self.by,)

    def decide(self, fight: Fight, referee: Referee) -> list[Event]:
        [shouter] = up(fight, (self.by,))
        if shouter.turn.announcement or shouter.turn.outcome:
            referee.object(ShoutTooLate(shouter.name))
        if any(earlier.by == shouter.id for _, earlier in fight.shouts):
            referee.object(AlreadyShouted(shouter.name))
        return [shouted(fight, self, referee)]


def shouted(fight: Fight, command: Shout, referee: Referee) -> Shouted:
    text = limits.text(command.text)
    words = count_words(text)
    if words > fight.rules.shout_words:
        referee.object(ShoutTooLong(words, fight.rules.shout_words))
    named = profile.language(limits.text(command.language, limits.NAME))
    language = named or fight.combatants[command.by].languages[0]
    key = limits.key(language)
    spoken = {limits.key(each): each for each in languages(fight)}
    present = (each for each in fight.cast if each.id != command.by and each.is_up)
    listeners = [
        each
        for each in present
        if key in map(limits.key, each.languages) and key != profile.NO_LANGUAGE
    ]
    undecided = (
        each
        for each in listeners
        if not (each.turn.announcement or each.turn.outcome or each.turn.surprised)
    )
    return Shouted(
        command.by, text, spoken.get(key, language), words, ids(listeners), ids(undecided)
    )


def count_words(text: str) -> int:
    """A lone quotation mark or dash is no word."""
    return sum(any(character.isalnum() for character in run) for run in text.split())


def languages(fight: Fight) -> list[str]:
    return list(dict.fromkeys(each for combatant in fight.cast for each in combatant.languages))


class ShoutTooLong(Refusal):
    sentence = N_("That is {words} words, and a shout has {most} at most.")
    ruling = Ruling.SHOUT_LENGTH
    words: int
    most: int


class ShoutTooLate(Refusal):
    sentence = N_("A shout comes before one's own announcement, and {name} is past that.")
    ruling = Ruling.LATE_SHOUT
    name: str


class AlreadyShouted(Refusal):
    sentence = N_("{name} has shouted already: one shout a round.")
    ruling = Ruling.SECOND_SHOUT
    name: str
