import ast
import importlib
from pathlib import Path
from string import Formatter

import pytest

import ansage
import ansage_desktop
from ansage.rules.announcing import OutOfReach
from ansage.rules.initiative import DieCannotShow
from ansage.rules.values import Refusal
from ansage.wording.refusals import explain
from tests.support.table import CAST, Table, announcing

SOURCES = {
    path: path.read_text(encoding="utf-8")
    for package in (ansage, ansage_desktop)
    for path in Path(package.__file__).parent.rglob("*.py")
}
MODULES = [".".join(path.parts[-3:])[:-3] for path in SOURCES if " = refusal(" in SOURCES[path]]
REFUSALS = {
    name: value
    for module in map(importlib.import_module, MODULES)
    for name, value in vars(module).items()
    if value in Refusal.__subclasses__()
}


def facts_of(refusal):
    parts = (part for each in refusal.sentences.values() for part in Formatter().parse(each))
    return {name for _text, name, _format, _conversion in parts if name}


@pytest.mark.parametrize("name", REFUSALS)
def test_every_refusal_has_a_sentence(name):
    refusal = REFUSALS[name]
    for case in refusal.sentences:
        for sample in (7, "{<b>}", ("a",) * 500):
            facts = {each: 7 if each == "code" else sample for each in facts_of(refusal)}
            sentence = explain(refusal(case, **facts))
            assert sentence.endswith(".")
            assert 10 < len(sentence) < 200


def test_every_refusal_is_raised_with_the_facts_that_it_mentions():
    raised = set()
    for node in (node for source in SOURCES.values() for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Call):
            kind, cases, facts = node.func, len(node.args), {each.arg for each in node.keywords}
        elif isinstance(node, ast.Raise):
            kind, cases, facts = node.exc, 0, set()
        else:
            continue
        for each in (kind.body, kind.orelse) if isinstance(kind, ast.IfExp) else (kind,):
            if refusal := REFUSALS.get(name := getattr(each, "id", getattr(each, "attr", ""))):
                assert facts >= facts_of(refusal), name
                assert cases == (None not in refusal.sentences), name
                raised.add(name)
    assert raised == REFUSALS.keys()
    assert len(raised) > 100


def test_a_refusal_names_the_rule_and_the_way_out():
    too_far = announcing().refuses("attack Eydan distance 6", OutOfReach)
    assert explain(too_far) == (
        "6 paces are beyond the reach of 5. Move up to the target, or spend the round closing in."
    )
    total = Table(CAST).refuses("Gordok: roll 21", DieCannotShow)
    assert explain(total) == "A d12 cannot show 21. If that is the total, enter =21."
