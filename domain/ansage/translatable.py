"""Marks for text that stands in a table, and is translated only when it is shown."""

from typing import TypeAlias

Plural: TypeAlias = tuple[str, str]


def N_(message: str) -> str:
    return message


def plural(singular: str, several: str) -> Plural:
    return singular, several
