"""What a variation begins with."""

from msgspec.structs import replace

from ansage.history.history import History, records_of
from ansage.history.records import Record, VariationBegan
from ansage.history.step import Step
from ansage.rules.settle import settle
from ansage.rules.values import Phase


def branch_off(history: History, step: Step, at: str) -> list[Record]:
    """The steps up to that one, and then whatever later mended them.

    Otherwise a slip that was corrected long ago would count as a difference between the outcomes.
    """
    # Nothing can be played after the end.
    while step.fight.phase is Phase.ENDED:
        step = history.by_id(step.parent)
    past = history.past_until(step)
    records = [record for number in past.numbers for record in records_of(past.step(number))]
    records.append(VariationBegan(at))
    copy = History()
    copy.replay(records)
    numbers = {number: number for number in past.numbers}
    for later in history.in_play[step.number :] if history.is_in_play(step) else ():
        if later.revision and later.revision.step in numbers:
            revision = replace(later.revision, step=numbers[later.revision.step])
            draft = copy.draft(at, (), revision)
            copy.adopt(replace(draft, events=tuple(settle(draft.fight))))
            records += records_of(copy.head)
            numbers[later.number] = copy.head.number
    return records
