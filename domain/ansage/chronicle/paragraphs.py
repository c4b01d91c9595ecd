"""A round's beats in paragraphs: what leads up to the first turn, and then the turns."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import TypeAlias

from ansage.chronicle.beat import Beat, Role
from ansage.chronicle.parts import Aside, Paragraph, Tone

_MOST_SENTENCES = 8

_Told: TypeAlias = list[tuple[Beat, list[Aside]]]


def paragraphs(items: Iterable[Beat | Aside]) -> list[Paragraph]:
    """An aside follows the paragraph that it belongs to, so that it breaks no thread."""
    opening: list[Aside] = []
    told: _Told = []
    for item in items:
        if isinstance(item, Aside):
            (told[-1][1] if told else opening).append(item)
        elif told and (both := told[-1][0].joined(item)):
            told[-1] = (both, told[-1][1])
        else:
            told.insert(_place_of(item, told), (item, []))
    turns = (i for i, (beat, _asides) in enumerate(told) if beat.role in (Role.TURN, Role.CLIMAX))
    first_turn = next(turns, 0)
    # One sentence is too little for a paragraph of its own.
    runs = [told[:first_turn], told[first_turn:]] if first_turn > 1 else [told]
    # The GM's own words stand apart.
    runs = [list(same) for run in runs for _tone, same in groupby(run, _is_narration)]
    written = [_paragraph(part) for run in runs for part in _even_parts(run)]
    return [Paragraph([], opening), *written] if opening else written


def _is_narration(item: tuple[Beat, list[Aside]]) -> bool:
    return item[0].tone is Tone.NARRATION


def _place_of(beat: Beat, told: _Told) -> int:
    """A GM enters a spell's damage and then ends the turn. A reader wants the spell first."""
    place = len(told)
    while beat.role is Role.CLIMAX and place and told[place - 1][0].role is Role.WOUND:
        place -= 1
    return place


def _even_parts(run: _Told) -> list[_Told]:
    size = ceil(len(run) / ceil(len(run) / _MOST_SENTENCES)) if run else 1
    return [run[start : start + size] for start in range(0, len(run), size)]


def _paragraph(told: _Told) -> Paragraph:
    sentences = [beat.sentence() for beat, _asides in told]
    return Paragraph(sentences, [aside for _beat, asides in told for aside in asides])
