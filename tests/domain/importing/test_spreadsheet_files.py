"""Encodings, workbooks and limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ansage import AnsageError
from ansage.importing.spreadsheet import pasted_sheet, read_sheet
from ansage.importing.user_files import LARGEST
from ansage.rules.profile import Profile
from tests.support.sheets import ROSTERS, account, altered, imported, packed, parts_of

PARTY = [
    Profile("Eydan", 16, 22, player=True, languages=("Common", "Elfisch"), notes="Elf"),
    Profile("Jörg", 13, 30, player=True),
    Profile("Großer Bär", 9),
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "roster"

    def read(content):
        path.write_bytes(content)
        return read_sheet(path)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Jörg", "Ü", "„Weiß“ – €", "½ × ÄÖÜ"])
def test_encodings(read, encoding, name):
    text = f"Name;INI{';' * 30}\r\n{name};13\r\n"
    assert imported(read(text.encode(encoding))) == [Profile(name, 13)]


@pytest.mark.parametrize("fixture", ["party.xlsx", "party.ods"])
def test_workbooks_are_known_by_their_content(read, fixture):
    assert imported(read((ROSTERS / fixture).read_bytes())) == PARTY


def test_every_visible_worksheet_with_headings_is_read():
    sheet = read_sheet(ROSTERS / "worksheets.xlsx")
    assert imported(sheet) == [Profile("Eydan", 16, player=True), Profile("Wolf", 14, 12)]


def test_a_formulas_error_is_named_with_its_worksheet():
    with pytest.raises(AnsageError, match="xlsx, row 3 of “Monster”: “#DIV/0!”"):
        imported(read_sheet(ROSTERS / "error.xlsx"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "is not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old xls file or has a password"),
        (b"PK\x03\x04 and then nothing", "is damaged"),
        (packed({"word/document.xml": "<document/>"}), "not an xlsx or ods"),
    ],
    ids=["picture", "xls", "cut short", "docx"],
)
def test_other_files_are_refused_with_the_cause(read, content, message):
    with pytest.raises(AnsageError, match=message):
        read(content)


def test_a_missing_file_is_a_refusal(tmp_path):
    with pytest.raises(AnsageError, match="There is no file at"):
        read_sheet(tmp_path / "gone.csv")


def test_ten_megabytes_are_the_limit_for_files_and_for_pasting(read):
    with pytest.raises(AnsageError, match="more than 10 MB"):
        read(b"x" * (LARGEST + 1))
    with pytest.raises(AnsageError, match="more than 10 MB"):
        pasted_sheet("x" * (LARGEST + 1))


def test_the_limit_holds_for_a_workbook_unpacked(read):
    with pytest.raises(AnsageError, match="more than 10 MB"):
        read(altered("party.xlsx", ("</sheetData>", " " * LARGEST + "</sheetData>")))


ROW, CELL = "<table:table-row", '<table:table-cell office:value-type="float"'
LONG_TEXTS = "<row>" + '<c t="s"><v>0</v></c>' * 300 + "</row></sheetData>"
UNFOLDING = {
    "far corner": ("party.xlsx", ('r="C7"', 'r="XFD1048576"')),
    "far right": ("party.xlsx", ('r="C7"', 'r="XFD700"')),
    "far down": ("party.xlsx", ('r="C7"', 'r="C20001"')),
    "shared text": ("party.xlsx", ("Unsere Runde", "x" * 100_000), ("</sheetData>", LONG_TEXTS)),
    "repeated rows": ("party.ods", (f"{ROW}>", f'{ROW} table:number-rows-repeated="99999">')),
    "repeated cells": ("party.ods", (CELL, f'{CELL} table:number-columns-repeated="999999"')),
    "repeated spaces": ("party.ods", ("Eydan", '<text:s text:c="9999999999"/>')),
}


@pytest.mark.parametrize("kind", UNFOLDING)
def test_a_small_workbook_that_unfolds_hugely_never_reaches_calamine(read, kind, monkeypatch):
    monkeypatch.setattr("ansage.importing.spreadsheet.workbook.CalamineWorkbook", None)
    with pytest.raises(AnsageError, match="spans more than"):
        read(altered(*UNFOLDING[kind]))


def test_too_many_filled_rows_are_refused_without_parsing_them(read, monkeypatch):
    monkeypatch.setattr("ansage.importing.spreadsheet.workbook.fromstring", None)
    rows = "<row><c><v>1</v></c></row>" * 20_000
    with pytest.raises(AnsageError, match="spans more than"):
        read(altered("party.xlsx", ("</sheetData>", rows + "</sheetData>")))


def test_a_wrong_count_of_texts_does_no_harm(read):
    assert (
        imported(read(altered("party.xlsx", ('uniqueCount="', 'uniqueCount="99999999')))) == PARTY
    )


def test_empty_cells_that_are_only_formatted_do_not_count(read):
    far = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert imported(read(altered("party.xlsx", ("</sheetData>", far)))) == PARTY


@pytest.mark.parametrize(
    "text",
    ["a;1\n" * 20_001, "a;1" + ";" * 600_000, "a;1" + ";" * 999 + "\nb;2" * 999],
    ids=["long", "wide", "ragged"],
)
def test_too_many_cells_of_text(text):
    with pytest.raises(AnsageError, match="spans more than"):
        pasted_sheet(text)


def gives_entries_or_a_sentence(read, content):
    try:
        sheet = read(content)
        return account(sheet).endswith(".") and all(each.name for each in imported(sheet))
    except AnsageError as error:
        return str(error).endswith(".")


PIECES = [
    b"Name;INI;SC\n",
    b"Eydan",
    b"16",
    b"x",
    b"sep=",
    b"\xff\xfe",
    *map(str.encode, ';,"\n\r'),
]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=30).map(b"".join))
def test_any_bytes_give_entries_or_a_sentence(read, content):
    assert gives_entries_or_a_sentence(read, content)


@seeded
@given(
    st.sampled_from([("party.xlsx", "xl/worksheets/sheet1.xml"), ("party.ods", "content.xml")]),
    st.integers(1, 1500),
    st.sampled_from([b"", b"0", b"9", b"99999", b"-", b"Z", b"<"]),
)
def test_so_does_an_altered_workbook(read, target, back, patch):
    fixture, name = target
    parts = parts_of(fixture)
    parts[name] = parts[name][: -back - 1] + patch + parts[name][-back:]
    assert gives_entries_or_a_sentence(read, packed(parts))


@pytest.mark.parametrize(
    "content",
    [b'{\n  "characters": []}', b'[{"name": "Brann"}]', b"<?xml version='1.0'?>", b"%PDF-1.4\0"],
)
def test_other_kinds_of_file_are_told_which_ones_ansage_reads(read, content):
    with pytest.raises(AnsageError, match="Ansage reads CSV, TSV, Markdown"):
        read(content)


JÖRGS_POINTS = '<table:table-cell office:value-type="float" office:value="30"><text:p>30</text:p>'


def merged(*areas):
    cells = "".join(f'<mergeCell ref="{area}"/>' for area in areas)
    return "</sheetData>", f"</sheetData><mergeCells>{cells}</mergeCells>"


@pytest.mark.parametrize(
    "content",
    [
        altered("party.xlsx", merged("A1:F1", "D6:D7")),
        altered("party.xlsx", merged("D6:D1048576")),
        altered(
            "party.ods", ('office:value="30"', 'office:value="30" table:number-rows-spanned="2"')
        ),
    ],
    ids=["xlsx", "to the last row", "ods"],
)
def test_a_merged_cell_holds_for_all_its_rows(read, content):
    assert [each.hp for each in imported(read(content))] == [22, 30, 30]


def test_rows_that_share_a_name_are_one_entry(read):
    assert imported(read(altered("party.xlsx", merged("B4:B5", "C4:C5")))) == PARTY


ODS_ERROR = 'office:value-type="string" office:string-value=""><text:p>#DIV/0!</text:p>'
BROKEN = {
    "xlsx, empty": ("party.xlsx", "<v>30</v>", "<f>2*15</f><v/>", "never calculated"),
    "xlsx, none": ("party.xlsx", "<v>30</v>", "<f>2*15</f>", "never calculated"),
    "xlsx, beyond the rest": (
        "party.xlsx",
        '"F4" t="s"><v>9</v>',
        '"F4"><f>A1</f>',
        "never calculated",
    ),
    "xlsx, among texts": (
        "party.xlsx",
        '"F4" t="s"><v>9',
        '"F4" t="e"><v>#SPILL!',
        "“#SPILL!”.*error",
    ),
    "ods": (
        "party.ods",
        JÖRGS_POINTS,
        '<table:table-cell table:formula="of:=2*15">',
        "never calculated",
    ),
    "ods, error": ("party.ods", JÖRGS_POINTS, f"<table:table-cell {ODS_ERROR}", "“#DIV/0!”.*error"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_formula_without_a_value_is_a_bad_cell_and_not_an_empty_one(read, kind):
    fixture, old, new, cause = BROKEN[kind]
    with pytest.raises(AnsageError, match=cause):
        imported(read(altered(fixture, (old, new))))


def test_a_formula_may_yield_the_empty_text(read):
    content = altered("party.xlsx", ('"D6"><v>30</v>', '"D6" t="str"><f>""</f><v></v>'))
    assert imported(read(content))[1].hp is None
