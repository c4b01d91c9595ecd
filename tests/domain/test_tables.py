"""What is known of one thing stands in a row of a table. A forgotten row fails here."""

import subprocess
import sys
from typing import get_args

import pytest

import ansage
from ansage.history.entries import Begin
from ansage.notation.moves import DETAILS
from ansage.notation.verbs import VERBS
from ansage.rules import house_rules
from ansage.rules.command import Move
from ansage.rules.events import Event, HouseRuleSet
from ansage.rules.evolve import evolve
from ansage.rules.profile import TRAITS, Profile
from ansage.rules.recall import COMMANDS
from ansage.rules.state import Fight
from ansage.rules.values import Announcement, Kind
from ansage.wording.actions import KINDS
from ansage.wording.house_rules import HOUSE_RULES
from ansage.wording.traits import TRAIT_WORDS


def test_every_kind_of_action_has_its_words_and_a_key_of_its_own():
    assert [words.kind for words in KINDS if not words.ranged] == list(Kind)
    assert len({words.key for words in KINDS}) == len(KINDS)


@pytest.mark.parametrize("kind", Kind)
def test_a_kind_uses_details_that_can_be_typed_and_stored(kind):
    typed = {"target", "what", *(keyword.english for keyword in DETAILS)}
    assert set(kind.details) <= typed & set(Announcement.__struct_fields__)


def test_a_kind_with_a_target_can_be_told_without_it():
    """Players are not told a hidden target."""
    assert all(words.without_target for words in KINDS if words.kind.has_target)


def test_every_house_rule_and_value_has_its_words():
    assert tuple(HOUSE_RULES) == house_rules.NAMES
    worded = {name: tuple(map(str, words.choices)) for name, words in HOUSE_RULES.items()}
    assert {name: values for name, values in worded.items() if values} == house_rules.CHOICES


def test_every_field_of_a_profile_is_a_trait_with_its_words():
    assert {*TRAITS, "wounds", "hp_dice"} == set(Profile.__struct_fields__)
    assert [words.trait for words in TRAIT_WORDS] == list(TRAITS.values())


def test_every_command_has_a_verb():
    assert {*COMMANDS, Begin} - {Move} <= {entry for verb in VERBS for entry in verb.entries}


def test_recall_imports_every_file_with_a_command():
    # In a process of its own, since here other imports may have come first.
    script = """if True:
        import importlib, pkgutil, sys, types
        package = sys.modules["ansage"] = types.ModuleType("ansage")
        package.__path__ = [sys.argv[1]]
        from ansage.rules import __path__, recall
        for module in pkgutil.iter_modules(__path__):
            importlib.import_module(f"ansage.rules.{module.name}")
        found = {*recall.Command.__subclasses__(), *recall.Move.__subclasses__()}
        assert found == set(recall.COMMANDS), found - set(recall.COMMANDS)
    """
    subprocess.run([sys.executable, "-c", script, *ansage.__path__], check=True)


def test_no_two_commands_are_recorded_as_the_same_event():
    recorded = [command.recorded_as for command in COMMANDS if command.recorded_as]
    assert len(set(recorded)) == len(recorded)
    assert set(recorded) <= set(get_args(Event))


def test_a_stored_house_rule_is_not_judged_again():
    assert evolve(Fight(), HouseRuleSet("reach", "2000000")).rules.reach == 2_000_000
