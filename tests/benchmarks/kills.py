"""Kills a real `ansage play` at random moments and examines what it left.

python -m tests.benchmarks.kills 1000
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from ansage import Campaign, play
from ansage.campaign.soundness import check
from ansage.history.records import HeadMoved, StepTaken
from ansage.importing.script import lines_of
from ansage.store import file
from ansage.store.integrity import verified_records
from ansage.store.store import Store
from ansage.store.streams import fight_of

# Every die is written out, so the records of each line are known beforehand.
LINES = [*lines_of("book"), "undo round", "redo round", *lines_of("evening")] * 2
MOST_ANSWERS = 25


def run(kills, folder, seed=0):
    """Each play takes up the campaign that the last one was killed on. Raises at any loss."""
    chance, expected, tally = random.Random(seed), records_by_line(folder), Counter()
    saved = len(LINES)
    while tally["kills"] < kills:
        if saved > len(LINES) - 2 * MOST_ANSWERS:
            tally["campaigns"] += 1
            path, saved = folder / f"{tally['campaigns']}.ansage", 0
        answers, was_killed = play_and_kill(path, LINES[saved:], chance)
        tally["kills"] += was_killed
        tally["kills that left a journal"] += file.companions(path)[0].exists()
        tally["answered entries"] += answers
        answered = saved + answers
        saved = lines_saved(path, expected, answered)
        tally["entries saved but not yet answered"] += saved - answered
    return tally


def play_and_kill(path, lines, chance):
    script = path.with_suffix(".fight")
    script.write_text("\n".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "ansage_desktop", "play", path, script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        heard = b"".join(process.stdout.readline() for _ in range(chance.randint(1, MOST_ANSWERS)))
        # A few entries long, so that the kill meets every part of one.
        time.sleep(chance.uniform(0, 0.01))
        process.kill()
        heard += process.stdout.read()
        if complaint := process.stderr.read():
            raise AssertionError(complaint.decode())
    return heard.count(b"\n"), process.returncode != 0


def lines_saved(path, expected, answered):
    """The file must hold exactly the answered lines, or those and the whole of the next."""
    check(path)
    found = records_in(path)
    for count in (answered, answered + 1):
        if found == [record for line in expected[:count] for record in line]:
            return count
    raise AssertionError(f"{path} does not hold the {answered} lines that were answered")


def records_in(path):
    with closing(Store(path)) as store:
        return [timeless(each) for stream, each in verified_records(store) if fight_of(stream)]


def records_by_line(folder, lines=LINES):
    """As a run that nobody kills saves them."""
    with Campaign(folder / "unkilled.ansage", create=True) as campaign:
        store, found = campaign._store, []
        for line in lines:
            before = store.size()
            play(campaign, line)
            saved = store.log(before + 1, store.size())
            found.append([timeless(e.record) for e in saved if fight_of(e.originator_id)])
    return found


def timeless(record):
    return replace(record, at="") if isinstance(record, StepTaken | HeadMoved) else record


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=0)
    wish = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = run(wish.kills, Path(folder), wish.seed)
    for name, count in tally.items():
        print(f"{count:>7}  {name}")
    print("No answered entry was lost, and no half step was left.")


if __name__ == "__main__":
    main()
