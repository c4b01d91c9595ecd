"""A field that is added to a combatant reaches the players only once it is listed."""

from functools import partial

import msgspec
import pytest

from ansage.rules import events, evolve, profile, state
from ansage.views.secrets import public
from tests.support import random_play
from tests.support.handouts import given
from tests.support.table import Table

MARK = "fears-the-number-13"


def add_field(monkeypatch, kind, *makers):
    """From here on, each such record that the rules make has a field with a telltale value."""
    fields = [("weakness", str, "")]
    grown = msgspec.defstruct(kind.__name__, fields, bases=(kind,), frozen=True)
    make = partial(grown, weakness=MARK)
    make.__struct_fields__ = kind.__struct_fields__
    for module in makers:
        monkeypatch.setattr(module, kind.__name__, make)
    if kind is profile.Profile:
        monkeypatch.setattr(profile, "_BLANK", grown("", 0, weakness=MARK))
    for listed in (public.OF_EVERYONE, public.OF_PLAYER_CHARACTERS):
        if kind in listed:
            monkeypatch.setitem(listed, grown, listed[kind])
    return grown


GROWING = {
    "combatant": (state.Combatant, evolve),
    "profile": (profile.Profile,),
    "condition": (state.Condition, evolve),
}


def played(seed):
    table = Table(seed=seed)
    list(random_play.play_randomly(table, seed, entries=60))
    while table.fight.phase == "ended":
        table.play("undo")
    return table.play("add Zed 9 player\nadd Yin 8\nmark Zed Dazed\nmark Yin Dazed")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("record", GROWING)
def test_a_new_field_is_secret_until_it_is_listed(record, seed, monkeypatch):
    grown = add_field(monkeypatch, *GROWING[record])
    table = played(seed)
    assert MARK in given(table, players=False)["board"]
    assert [form for form, content in given(table).items() if MARK in content] == []
    monkeypatch.setitem(public.OF_EVERYONE, grown, public.OF_EVERYONE[grown] + " weakness")
    assert MARK in given(table)["board"]


def test_a_field_can_be_listed_for_player_characters_alone(monkeypatch):
    grown = add_field(monkeypatch, *GROWING["profile"])
    monkeypatch.setitem(public.OF_PLAYER_CHARACTERS, grown, "weakness")
    table = Table("add Orc 9")
    assert not [form for form, content in given(table).items() if MARK in content]
    assert MARK in given(table.play("add Zed 9 player"))["log --json"]


def test_a_kind_of_event_is_secret_until_it_is_listed(monkeypatch):
    table = Table("add Zed 9 player\nmark Zed Dazed")
    assert "Dazed" in given(table)["log"]
    monkeypatch.delitem(public.OF_EVERYONE, events.ConditionMarked)
    assert "Dazed" not in given(table)["log"]
