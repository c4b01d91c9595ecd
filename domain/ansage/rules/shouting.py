"""Five words, before one's own announcement."""

from ansage.rules import joining, limits
from ansage.rules.commands import Shout
from ansage.rules.events import Shouted
from ansage.rules.referee import Referee, up
from ansage.rules.refusals import AlreadyShouted, ShoutTooLate, ShoutTooLong
from ansage.rules.state import Fight, ids


def shout(fight: Fight, command: Shout, referee: Referee) -> Shouted:
    [shouter] = up(fight, (command.by,))
    if shouter.turn.announcement or shouter.turn.outcome:
        referee.object(ShoutTooLate(shouter.name))
    if any(earlier.by == shouter.id for _, earlier in fight.shouts):
        referee.object(AlreadyShouted(shouter.name))
    return shouted(fight, command, referee)


def shouted(fight: Fight, command: Shout, referee: Referee) -> Shouted:
    text = limits.text(command.text)
    words = count_words(text)
    if words > fight.rules.shout_words:
        referee.object(ShoutTooLong(words, fight.rules.shout_words))
    named = joining.language(limits.text(command.language, limits.NAME))
    language = named or fight.combatants[command.by].languages[0]
    key = limits.key(language)
    spoken = {limits.key(each): each for each in languages(fight)}
    listeners = [
        combatant
        for combatant in fight.cast
        if combatant.id != command.by
        and combatant.is_up
        and key in map(limits.key, combatant.languages)
    ]
    undecided = (
        combatant
        for combatant in listeners
        if not (combatant.turn.announcement or combatant.turn.outcome)
    )
    return Shouted(
        command.by, text, spoken.get(key, language), words, ids(listeners), ids(undecided)
    )


def count_words(text: str) -> int:
    """A lone quotation mark or dash is no word."""
    return sum(any(character.isalnum() for character in run) for run in text.split())


def languages(fight: Fight) -> list[str]:
    return list(dict.fromkeys(each for combatant in fight.cast for each in combatant.languages))
