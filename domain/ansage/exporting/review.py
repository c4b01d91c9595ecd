"""A summary as JSON, and for a terminal."""

from collections.abc import Iterator

from ansage.exporting.as_text import table
from ansage.language import _
from ansage.views.summary.fight import PHASES, Duration, in_words, together
from ansage.views.summary.figures import Figure, heading
from ansage.views.summary.totals import Summary, Tally
from ansage.wording import terms


def review_json(summary: Summary, *, with_fights: bool = False) -> dict[str, object]:
    """`with_fights` says of each step which fight it is in."""
    turn = summary.turning_point
    moments = [
        {"step": each.when.step, "text": each.text}
        | ({"fight": each.when.fight} if with_fights else {})
        for each in summary.moments
    ]
    fights = {
        "fights": [each.number for each in summary.fights],
        "turning_point_fight": turn and turn.fight,
    }
    return {
        "rounds": summary.rounds,
        "seconds": summary.duration.seconds,
        "turning_point": turn and turn.step,
        **(fights if with_fights else {}),
        "moments": moments,
        "combatants": {
            tally.name: {figure.value: _figure(summary, tally, figure) for figure in Figure}
            for tally in summary.tallies
        },
    }


def review_text(summary: Summary) -> Iterator[str]:
    yield f"{summary.title} · {summary.length}"
    yield from summary.outcomes
    if summary.tallies:
        rows = (
            [tally.name, *(_cell(_figure(summary, tally, figure)) for figure in Figure)]
            for tally in summary.tallies
        )
        yield ""
        yield from table([[_("Combatant"), *map(heading, Figure)], *rows])
    if summary.moments:
        yield from ("", _("Key moments"))
        yield from table(
            [["", summary.where(each.when), each.labelled(each.text)] for each in summary.moments]
        )
    if summary.is_timed:
        yield ""
        yield from table([["", *map(terms.phase, PHASES), _("In all")], *_times(summary)])


def _figure(summary: Summary, tally: Tally, figure: Figure) -> object:
    others = [summary.other(contribution) for contribution in tally.contributions[figure]]
    if figure is Figure.FELLED_BY:
        return others[-1] if others else None
    return others if figure is Figure.FELLED else tally.total(figure)


def _cell(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) else "" if value is None else value


def _times(summary: Summary) -> Iterator[list[str]]:
    def row(title: str, duration: Duration) -> list[str]:
        seconds = (*(duration.phases[phase] for phase in PHASES), duration.seconds)
        return [title, *map(in_words, seconds)]

    if len(summary.fights) > 1:
        for fight in summary.fights:
            yield row(fight.title, together(fight.rounds))
    else:
        for number, duration in enumerate(summary.fights[0].rounds, 1):
            yield row(terms.round_title(number), duration)
    yield row(_("In all"), summary.duration)
