"""Right-to-left names and texts inside the interface's left-to-right sentences."""

import re

_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"
_DIRECTION_CONTROLS = "\u202a-\u202e\u2066-\u2069"
# Unicode's blocks for right-to-left scripts, and the right-to-left mark.
_LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_HAS_DIRECTION = re.compile(f"[{_LETTERS}{_DIRECTION_CONTROLS}]")
_RUN = (
    f"(?<=[“„])[{_LETTERS}][^“”\n]*(?=[“”])"  # a whole quotation
    f"|^[{_LETTERS}][^A-Za-z0-9]*$"  # a user's text with no sentence round it
    f"|[{_LETTERS}](?:[-'\"\u200c\u200d 0-9]*[{_LETTERS}])*"  # words in a row
)


def left_to_right(text: str) -> str:
    """For display only. An isolated run can neither turn the sentence nor draw in its numbers."""
    if not _HAS_DIRECTION.search(text):
        return text
    isolated = rf"{_FIRST_STRONG_ISOLATE}\g<0>{_POP_ISOLATE}"
    return re.sub(_RUN, isolated, re.sub(f"[{_DIRECTION_CONTROLS}]", "", text))
