"""The root of everything that Ansage turns down on purpose."""

import re

# Control characters, line separators, overrides of the text's direction, and undecodable bytes.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class AnsageError(Exception):
    """Bad input or a failing file. Nothing was written; `ansage.explain` gives the sentence."""


def printable(message: str) -> str:
    """One line in which quoted input can neither steer a terminal nor turn the text around."""
    return _UNPRINTABLE.sub("�", message)
