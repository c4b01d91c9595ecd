"""Which combatants a value names. The types of its fields say so: `Id`, `Ids` and `Witnesses`."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from ansage.rules.values import WITNESS, Id

S = TypeVar("S", bound=Struct)


def mentioned(value: Struct, *, witnesses: bool = True) -> Iterator[Id]:
    for name, hint in _leading_to_combatants(type(value)).items():
        if witnesses or WITNESS not in get_args(hint):
            held = getattr(value, name)
            for part in held if isinstance(held, tuple) else (held,):
                if isinstance(part, Struct):
                    yield from mentioned(part, witnesses=witnesses)
                elif part is not None:
                    yield part


def without(value: S, gone: frozenset[Id]) -> S:
    """With these taken out of its lists of combatants."""
    held = {name: getattr(value, name) for name in _leading_to_combatants(type(value))}
    lists = {
        name: ids
        for name, ids in held.items()
        if isinstance(ids, tuple) and not gone.isdisjoint(ids)
    }
    return replace(
        value,
        **{name: tuple(each for each in ids if each not in gone) for name, ids in lists.items()},
    )


def names_combatants(kind: type[Struct], field: str) -> bool:
    """Whether the field holds ids, or values that do."""
    return field in _leading_to_combatants(kind)


@cache
def _leading_to_combatants(kind: type[Struct]) -> dict[str, object]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in kind.__struct_fields__ if _holds_an_id(hints[name])}


def _holds_an_id(hint: object) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return bool(_leading_to_combatants(hint))
    return hint is Id or any(map(_holds_an_id, get_args(hint)))
