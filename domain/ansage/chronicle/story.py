"""From a fight's history to its chronicle, a chapter a round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from ansage.chronicle import cast
from ansage.chronicle.narrator import Narrator
from ansage.chronicle.paragraphs import paragraphs
from ansage.chronicle.parts import Aside, Chapter, Chronicle
from ansage.chronicle.slots import slots
from ansage.language import _, ngettext, pgettext
from ansage.rules.events import Noted, Rested
from ansage.rules.state import Fight
from ansage.rules.values import Phase, Standing
from ansage.views.scenes import KnownFight, Scene
from ansage.wording import terms


def chronicle(known_fight: KnownFight) -> Chronicle:
    history, scenes, last = known_fight.history, known_fight.scenes, known_fight.last
    chapters = dict(_chapters(scenes, history.fight.last_round))
    outcome = _before_resting(scenes) or last
    begun = datetime.fromisoformat(history.line[0].at).astimezone().date()
    return Chronicle(
        title=terms.title(last.title),
        day=begun.strftime(pgettext("date", "%Y-%m-%d")),
        lead=_lead(outcome, max((n for n, each in chapters.items() if each.slots), default=0)),
        cast=cast.introduced(scenes, last),
        chapters=list(chapters.values()),
        ending=cast.left_as(outcome),
    )


def _before_resting(scenes: Sequence[Scene]) -> Fight | None:
    """A rest after the end would hide what the fight cost."""
    rests = (scene for scene in scenes if any(isinstance(each, Rested) for each in scene.events))
    return next((scene.before for scene in rests if scene.before.phase is Phase.ENDED), None)


def _chapters(scenes: Sequence[Scene], last_round: int) -> Iterator[tuple[int, Chapter]]:
    notes, narrator = _notes(scenes), Narrator(scenes)
    for number, run in groupby(scenes, key=lambda scene: min(scene.round, last_round)):
        round_ = list(run)
        narrator.look_ahead(round_)
        beats = [
            beat for scene in round_ for beat in narrator.beats(scene, notes.pop(scene.step, []))
        ]
        heading = _("Round {number}").format(number=number)
        chapter = Chapter(
            heading,
            slots([scene for scene in round_ if scene.round == number] or round_),
            paragraphs(beats),
        )
        if chapter.paragraphs or chapter.slots:
            yield number, chapter


def _notes(scenes: Sequence[Scene]) -> dict[int | None, list[Aside]]:
    """By the step that they are about, since a note may be added long afterwards."""
    notes: defaultdict[int | None, list[Aside]] = defaultdict(list)
    for scene in scenes:
        for event in scene.events:
            if isinstance(event, Noted):
                notes[event.about or scene.step].append(Aside(_("Note"), event.text))
    return notes


def _lead(fight: Fight, rounds: int) -> str:
    if not rounds:
        return _("Nobody has rolled for initiative.")
    if fight.phase is Phase.ENDED:
        length = ngettext("It is over in {count} round.", "It is over in {count} rounds.", rounds)
    else:
        length = _("The fight has reached round {count} and is not over.")
    party = [each for each in fight.cast if each.profile.player]
    down = [each for each in party if each.standing is Standing.DOWN]
    said = [length.format(count=rounds)]
    if down:
        text = ngettext("Of the party, {who} is down.", "Of the party, {who} are down.", len(down))
        said.append(text.format(who=terms.who(down)))
    elif party and all(each.is_up for each in party):
        said.append(_("The whole party is still standing."))
    return " ".join(said)
