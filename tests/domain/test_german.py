"""The German is complete, and changes nothing but the words."""

import ast
import re

import polib
import pytest
from msgspec.structs import replace

from ansage import Campaign
from ansage.importing.script import EXAMPLES, lines_of
from ansage.language import LANGUAGES, _, use_language
from ansage.notation.verbs import VERBS
from ansage.notation.words import Unreadable
from ansage.rules.house_rules import BadHouseRule
from ansage.rules.joining import Hero
from ansage.rules.profile import Profile
from ansage.wording.refusals import explain
from ansage_desktop.cli.parser import subcommands
from tests.support import catalog
from tests.support.command_line import ansage, as_json
from tests.support.keywords import VERB_WORDS, meanings
from tests.support.table import Table, acting, announcing

ENTRIES = polib.pofile(str(catalog.GERMAN))
# Common in Ansage's English, and no words of German.
ENGLISH = re.compile(
    r"(?<![\w-])(the|and|is|are|of|to|for|with|not|no|has|from|or|this|such|round|step|hp|usage"
    r"|options?|error|arguments?|file|campaign|common|attacks?|damage|done|down|invalid)(?![\w-])",
    re.IGNORECASE,
)


def forms(entry):
    """Pairs of an original and its translation."""
    if not entry.msgid_plural:
        return [(entry.msgid, entry.msgstr)]
    return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]


def test_the_catalog_holds_what_the_source_says():
    """`python -m tests.support.catalog` adds what is new and marks what is gone."""
    assert {catalog.key(each) for each in ENTRIES} == {key for _file, key in catalog.messages()}


def test_the_compiled_catalog_is_up_to_date():
    """`python -m tests.support.catalog` compiles it."""
    assert catalog.COMPILED.read_bytes() == ENTRIES.to_binary()


def test_every_entry_is_translated():
    assert [each.msgid for each in ENTRIES if not each.translated()] == []


def test_no_string_is_out_of_the_catalogs_sight():
    """Before Python 3.12, Babel does not look into f-strings."""
    unseen = [
        f"{path.name}:{call.lineno}"
        for folder in ("domain", "desktop")
        for path in (catalog.ROOT / folder).rglob("*.py")
        for text in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("_", "ngettext", "pgettext")
    ]
    assert unseen == []


def test_translations_have_the_fields_of_their_originals():
    def fields(text):
        # argparse would name a Python type, and only whole numbers can be invalid.
        return set(re.findall(r"\{[^}]*\}|[{}]|%(?:\(\w+\))?[sr]", text)) - {"%(type)s"}

    pairs = (pair for entry in ENTRIES for pair in forms(entry))
    assert [german for english, german in pairs if fields(english) != fields(german)] == []


def test_no_number_follows_straight_on_a_name():
    """A member's name ends in a number, so "Kultist 2 4 Schaden" would read as 24."""
    texts = (text for entry in ENTRIES for pair in forms(entry) for text in pair)
    clash = r"\{(who|whom|name|target|others)\} (\d|\{(amount|count|number|value|left)\})"
    assert [text for text in texts if re.search(clash, text)] == []


def test_quotation_marks_are_german():
    texts = (german for entry in ENTRIES for _english, german in forms(entry))
    assert [text for text in texts if re.search("[„“”]", re.sub("„[^„“”]*“", "", text))] == []


def test_each_menu_has_a_letter_of_its_own():
    titles = [each.msgstr for each in ENTRIES if re.search(r"&\w", each.msgid)]
    letters = {title.partition("&")[2][:1].casefold() for title in titles} - {""}
    assert len(letters) == len(titles) > 1


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_helps_lines_can_be_played(code):
    use_language(code)
    chief = _("aim Chief").split()[1]
    lines = [_(verb.example[0]) for verb in VERBS if verb.example]
    rolling = f"add Eydan 16\nadd Sila 17\nadd {chief} 13 hp 20\nadd Gobblin 15 x3\n"
    rolled = rolling + f"Sila: roll =20\nEydan: roll =20\n{chief}: roll =15\nGobblin: roll =14\n"
    ready = rolled + f"Gobblin: pass\n{chief}: attack Sila\nEydan: pass\nSila: attack {chief}\n"
    late = ready + "done\ndone\n" + "note Filler\n" * 38 + f"{chief}: hit 14"
    for line in lines:
        verb = next(
            each
            for word in line.replace(";", " ").split()
            for each in meanings(word)
            if each in VERB_WORDS
        )
        assert code == "en" or verb not in line.split()
        if verb in ("add", "roll", "surprise", "withdraw", "start"):
            table = Table("add Eydan 16\nadd Sila 17")
        elif verb in ("delay", "done", "hit", "miss", "revoke", "undo"):
            table = Table(ready)
        else:
            table = Table(late if verb == "correct" else rolled + "Gobblin: pass")
        table.party = [Hero("mira", Profile("Mira", 11, player=True))]
        if chief in line and verb in ("approach", "aim", "guard"):
            table.play(f"{chief}: pass")
        before = table.step
        assert table.play(line).step != before


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_german_examples_play_to_the_same_numbers(example):
    def numbers(table):
        shown = table.show()
        words = (
            "action",
            "announcement",
            "conditions",
            "threatened_by",
            "effects",
            "side",
            "alias",
            "notes",
            "place",
            "abilities",
            "guarded_by",
        )
        cast = [
            {key: value for key, value in combatant.items() if key not in words}
            for combatant in shown["combatants"].values()
        ]
        actions = [combatant.turn.announcement for combatant in table.fight.cast]
        return (
            shown["step"],
            [type(event) for event in table.events],
            cast,
            [
                each and replace(each, what="", note="", ability="", free=len(each.free))
                for each in actions
            ],
            [shout.may_react for _at, shout in table.fight.shouts],
        )

    english, german = Table(), Table()
    for line, translated in zip(lines_of(example), lines_of(example, "de"), strict=True):
        assert line != translated
        assert numbers(german.play(translated)) == numbers(english.play(line))


def test_refusals_name_the_german_keywords():
    use_language("de")
    assert explain(Table().refuses("regel neuwurf immer", BadHouseRule)) == (
        "Die Hausregel neuwurf kann nicht „immer“ lauten. Möglich sind: jede-runde, einmal."
    )
    assert "„fern“" in explain(announcing().refuses("angriff Eydan fern fern", Unreadable))
    assert "„angreifen“" in explain(announcing().refuses("greift Eydan an", Unreadable))


def test_verbs_agree_with_how_many_act():
    use_language("de")
    table = acting("fertig")
    assert table.play("gob1: fertig").told == "Gobblin 1 greift Gordok an."
    assert table.play("fertig").told == "Gobblin 2 und 3 greifen Gordok an."


def test_an_amount_on_several_is_said_to_be_for_each():
    use_language("de")
    assert "Gobblin 1 und 2 nehmen je 3 Schaden" in acting("schaden gob1, gob2 3").told
    assert "je 3 Schaden bei Gobblin 1 und 2" in acting("Eydan: schaden gob1, gob2 3").told
    assert "Gobblin 1 nimmt 3 Schaden" in acting("schaden gob1 3").told


def played(path, code, monkeypatch):
    """The German evening, with the interface in that language."""
    monkeypatch.setenv("LANGUAGE", code)
    ran = ansage("play", path, "-", stdin="\n".join(lines_of("evening", "de")).encode())
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_what_is_stored_and_the_json_do_not_depend_on_the_language(tmp_path, monkeypatch):
    def kept(code):
        path = tmp_path / f"{code}.ansage"
        played(path, code, monkeypatch)
        with Campaign(path, writable=False) as campaign:
            stored = [(step.revision, step.events) for step in campaign.read_fight(1).line]
        log = [{**step, "at": None} for step in as_json("log", path)]
        for_players = [as_json(command, path, "--players") for command in ("show", "log")]
        return stored, log, as_json("show", path), for_players

    assert kept("de") == kept("en")


def test_the_command_line_speaks_no_english(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = [played("k.ansage", "de", monkeypatch)]
    (tmp_path / "k.csv").write_text("Name;INI;Sprachen\nEydan;16;Gemeinsprache\n")
    (tmp_path / "ordner").mkdir()
    runs = {
        0: [
            *(f"{name} --help" for name in ("", *subcommands())),
            *(f"{name} k.ansage" for name in ("show", "log", "roster", "check")),
            "show k.ansage --step 54",
            "show k.ansage --step 54 --players",
            "log k.ansage --players",
            "roster k.ansage k.csv",
        ],
        1: [
            "show fehlt.ansage",
            "show k.csv",
            "show k.ansage --fight 9",
            "play k.ansage k.csv",
            "play k.ansage ordner",
            "export k.ansage fehlt/k.md",
        ],
        2: [
            "show",
            "show k.ansage mehr",
            "show k.ansage --fight",
            "show k.ansage --fight x",
            "show k.ansage --json=x",
            "k.ansage --example",
        ],
    }
    for status, lines in runs.items():
        for line in lines:
            ran = ansage(*line.split())
            assert ran.status == status, line
            said.append(ran.out + ran.err)
    for name in ("k.md", "k.html"):
        for edition in ((), ("--players",)):
            assert ansage("export", "k.ansage", name, *edition).status == 0
            text = (tmp_path / name).read_text(encoding="utf-8")
            code = r"<style.*?</style>|<script>.*?</script>|<[^>]*>"
            said.append(re.sub(code, " ", text, flags=re.DOTALL))
    assert [line for text in said for line in text.splitlines() if ENGLISH.search(line)] == []
