"""Whatever is typed gives a result or a sentence, never a traceback."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ansage.errors import AnsageError
from ansage.history.step import Step
from ansage.notation.reader import complete, read
from ansage.rules import limits
from ansage.rules.dice import Dice
from ansage.views import log
from ansage.views.preview import preview
from ansage.wording.refusals import explain
from tests.support.keywords import KEYWORDS, VERB_WORDS
from tests.support.table import CAST, Table, acting, announcing, example

TABLES = [Table(), Table(CAST), announcing(), acting("hit 3"), example("evening", "correct 54")]

_names = st.sampled_from(["Gordok", "Eydan", "Gobblin", "gob2", "Gobblin 1", "Chief", "go", "?"])
_words = st.one_of(
    _names,
    st.integers(-2, 60).map(str),
    st.sampled_from([*map(str, KEYWORDS), *':,=!"„“()#', "x3", "9/30", "2W6", "9" * 12]),
    st.text(st.characters(), max_size=4),
)
_shaped = st.tuples(
    st.sampled_from(["", "!"]),
    st.just("") | st.integers(0, 60).map("correct {}".format),
    st.just("") | _names.map("{}:".format),
    st.sampled_from(VERB_WORDS),
    st.lists(_words, max_size=4).map(" ".join),
).map(" ".join)
LINES = st.one_of(_shaped, st.lists(_words).map(" ".join), st.text(st.characters()))
DICE = st.text() | st.text("0123456789dDwW +-²٣", max_size=12)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def answer(table, line):
    """What the GM would read. The line is not saved."""
    try:
        head, _offered = complete(line, table.history)
        assert line.startswith(head)
        change = table.plan(*read(line, table.history))
    except AnsageError as error:
        return explain(error)
    if isinstance(change, Step) and change.revision:
        preview(table.history, change)
    return log.told(table.history, change)


@seeded
@given(st.sampled_from(range(len(TABLES))), LINES)
def test_any_line_is_answered_in_one_printable_line(table, line):
    said = answer(TABLES[table], line)
    assert said.encode().decode().splitlines() == [said]


@seeded
@given(DICE)
def test_any_dice_text_is_a_die_or_is_refused(typed):
    try:
        dice = Dice.read(typed)
    except AnsageError as error:
        assert "is no die" in explain(error)
    else:
        assert Dice.read(str(dice)) == dice
        assert len(dice.thrown(lambda sides: sides).faces) <= limits.DICE
