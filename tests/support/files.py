"""Campaign files for tests: making them, looking into them and spoiling them."""

import shutil
import sqlite3
import subprocess
import sys
import textwrap
import zlib
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

import pytest

from ansage import Campaign, play
from ansage.campaign.commands import SaveToRoster
from ansage.store import codec, file

FIXTURES = Path(__file__).parents[1] / "fixtures" / "formats"
TWO_FIGHTS = """
    fight Bridge
    add Eydan 16 hp 22 player
    add Troll 9 hp 40
    Eydan: roll 10
    Troll: roll 2
    damage Troll 7
    end
    fight Cave
    add Eydan 16 hp 22 player
    add Bat 18 x2
    note It is dark
"""

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and limits")


def played(campaign, lines):
    for line in filter(None, map(str.strip, lines.split("\n"))):
        play(campaign, line)
    return campaign


def made(path, lines=TWO_FIGHTS):
    with Campaign(path, create=True) as campaign:
        played(campaign, lines)
    return path


def memory(campaign):
    """All that an open campaign knows: every step, undone ones too, the head and what redo has."""
    history = campaign.history
    first = history.line[0]
    steps, todo = {}, [first]
    while todo:
        step = todo.pop()
        if step.id not in steps:
            steps[step.id] = step
            todo += [each for run in history.undone_after(step) for each in run]
            todo += history.line[step.number : step.number + 1]
    line = [step.id for step in history.line]
    return campaign.number, history.head.id, line, steps


def stored(path):
    with Campaign(path, writable=False) as campaign:
        return memory(campaign)


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def swap_bytes(path, old, new):
    data = path.read_bytes()
    assert old in data and len(old) == len(new)
    path.write_bytes(data.replace(old, new))


def spoil_index(path):
    data = path.read_bytes()
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE type='index'")
    at = data.index(b"fight-1", (page - 1) * 4096)
    path.write_bytes(data[:at] + b"e" + data[at + 1 :])


def forge(path, stream, *records):
    """Appends records with valid checksums, whether or not they make sense."""
    [(last,)] = sql(path, "SELECT count(*) FROM stored_events WHERE originator_id=?", stream)
    for version, record in enumerate(records, last + 1):
        row = (stream, version, *codec.encode(record, stream, version))
        sql(path, "INSERT INTO stored_events VALUES (?,?,?,?)", *row)


def forge_raw(path, stream, topic, data):
    [(last,)] = sql(path, "SELECT count(*) FROM stored_events WHERE originator_id=?", stream)
    row = (stream, last + 1, topic, sealed(stream, last + 1, topic, data))
    sql(path, "INSERT INTO stored_events VALUES (?,?,?,?)", *row)


def sealed(stream, version, topic, data):
    """Spelled out as in the manual, so that it also holds the codec to the format."""
    crc = zlib.crc32(f"{stream} {version} {topic} ".encode() + data)
    return b'{"crc":%d,"data":%s}' % (crc, data)


@contextmanager
def each_connection(*pragmas, trace=None):
    """Sets up the connections to a campaign file that are made meanwhile."""
    configure = file.configure

    def configured(connection):
        configure(connection)
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        connection.set_trace_callback(trace)

    with mock.patch.object(file, "configure", configured):
        yield


def python(code, *arguments, **options):
    command = [sys.executable, "-c", textwrap.dedent(code), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@contextmanager
def running(code, *arguments):
    """A process that has printed its first line, and is killed at the end."""
    command = [sys.executable, "-c", textwrap.dedent(code), *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            process.kill()


def torn_campaign(folder):
    """A power cut has wiped its header in the middle of a write. Its journal lies beside it."""
    return shutil.copytree(FIXTURES.with_name("power-cut"), folder, dirs_exist_ok=True) / "c.ansage"


def leave_hot_journal(path):
    """Kills a writer whose unfinished transaction has already reached the file."""
    before = path.read_bytes()
    code = """
        import sqlite3, sys
        connection = sqlite3.connect(sys.argv[1])
        connection.execute("PRAGMA cache_size=1")
        connection.execute("UPDATE stored_events SET state=zeroblob(9000)")
        print("writing", flush=True)
        input()
    """
    with running(code, path):
        pass
    assert path.with_name(f"{path.name}-journal").exists() and path.read_bytes() != before


def saved(campaign, *profiles):
    """Into the roster."""
    return campaign.enter(SaveToRoster(profiles))
