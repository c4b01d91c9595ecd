"""A file that is not a sound campaign is refused with the cause and left as it was."""

import pytest

from ansage import Campaign
from ansage.campaign.soundness import check
from ansage.store import errors
from ansage.store.topics import FORMAT_VERSION
from tests.support.command_line import ansage
from tests.support.files import contents, made, spoil_index, sql, swap_bytes


def by_sql(*statements):
    return lambda path: [sql(path, statement) for statement in statements]


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def without(condition):
    return by_sql(f"DELETE FROM stored_events WHERE {condition}")


def renumbered_without(condition):
    return by_sql(
        f"CREATE TABLE kept AS SELECT * FROM stored_events WHERE NOT ({condition})",
        "DELETE FROM stored_events",
        "INSERT INTO stored_events SELECT * FROM kept",
        "DROP TABLE kept",
    )


def changed(assignment):
    return by_sql(f"UPDATE stored_events SET {assignment} WHERE topic='Damaged.2'")


TRIGGER = "CREATE TRIGGER t AFTER INSERT ON stored_events BEGIN DELETE FROM stored_events; END"
FOREIGN = "not an Ansage campaign"
FAULTS = {
    "text": (lambda path: path.write_text("Dear diary" * 50), FOREIGN),
    "empty": (cut(0), FOREIGN),
    "another program's": (by_sql("PRAGMA application_id=7"), FOREIGN),
    "newer": (by_sql(f"PRAGMA user_version={FORMAT_VERSION + 1}"), "newer Ansage"),
    "no version": (by_sql("PRAGMA user_version=0"), "header was changed"),
    "WAL": (by_sql("PRAGMA journal_mode=WAL"), "header was changed"),
    "cut by a byte": (cut(-1), "cut short"),
    "cut by a page": (cut(-4096), "cut short"),
    "cut to the header": (cut(100), "cut short"),
    "trigger": (by_sql(TRIGGER), "tables were changed"),
    "view": (by_sql("CREATE VIEW v AS SELECT 1"), "tables were changed"),
    "no table": (by_sql("DROP TABLE stored_events"), "tables were changed"),
    "byte in an old fight": (lambda path: swap_bytes(path, b"Troll", b"Droll"), "was altered"),
    "not UTF-8": (lambda path: swap_bytes(path, b"Damaged.2", b"Dam\xffged.2"), "do not fit"),
    "relabelled": (changed("topic='Healed.1'"), "was altered"),
    "moved": (changed("originator_version=99"), "was altered"),
    "no state": (changed("state=NULL"), "was altered"),
    "no stream": (changed("originator_id=NULL"), "was altered"),
    "index": (spoil_index, "pages do not fit"),
    "end of an old fight": (
        without("originator_id='fight-1' AND originator_version > 13"),
        "records are missing",
    ),
    "half a step": (without("topic='Noted.1'"), "record 8 of “fight-2” is missing"),
    "a whole fight": (renumbered_without("originator_id='fight-1'"), "“fight-1” is missing"),
    "the campaign": (renumbered_without("originator_id='campaign'"), "“campaign” is missing"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_is_refused_and_left_byte_for_byte(path, tmp_path_factory, fault):
    spoil, cause = FAULTS[fault]
    spoil(path)
    before = contents(path.parent)
    script = tmp_path_factory.mktemp("script") / "lines.fight"
    script.write_text("note more")
    for command in (["play", path, script], ["check", path]):
        status, out, complaint = ansage(*command)
        assert (status, out) == (1, "")
        assert complaint.startswith(path.name) and cause in complaint
    assert contents(path.parent) == before


def test_a_roster_is_not_imported_into_an_altered_file(path):
    sheet = path.with_name("party.csv")
    sheet.write_text("name,base\nMira,11\n")
    swap_bytes(path, b"Troll", b"Droll")
    before = contents(path.parent)
    status, _out, complaint = ansage("roster", path, sheet)
    assert status == 1 and "was altered" in complaint
    assert contents(path.parent) == before


def test_without_verifying_only_the_open_fight_is_read(path):
    made(path, "start")
    swap_bytes(path, b"Troll", b"Droll")
    with Campaign(path, verify=False) as campaign:
        assert campaign.history.fight.title == "Cave"
        for look in (campaign.verify, lambda: campaign.open_fight(1)):
            with pytest.raises(errors.Corrupt, match="“fight-1” was altered"):
                look()
        assert campaign.number == 2


def test_lost_records_do_not_make_a_campaign_look_new(path):
    without("originator_id='campaign'")(path)
    with pytest.raises(errors.Corrupt):
        Campaign(path, verify=False)


def test_nor_does_an_index_that_finds_nothing(path):
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE type='index'")
    with path.open("r+b") as opened:
        # The number of entries on that page.
        opened.seek((page - 1) * 4096 + 3)
        opened.write(bytes(2))
    with pytest.raises(errors.Corrupt):
        Campaign(path, verify=False)


def test_only_a_writer_that_is_asked_to_creates_a_file(tmp_path):
    missing = tmp_path / "missing.ansage"
    for options in ({}, {"writable": False}, {"writable": False, "create": True}):
        with pytest.raises(errors.Missing):
            Campaign(missing, **options)
    with pytest.raises(errors.Missing):
        check(missing)
    with pytest.raises(errors.Foreign):
        Campaign(tmp_path, create=True)
    with pytest.raises(errors.Inaccessible, match="folder is missing"):
        Campaign(tmp_path / "no" / "c.ansage", create=True)
    assert not list(tmp_path.iterdir())
