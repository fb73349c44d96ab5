"""Puts a bad block at every place in every file of a data folder, after 24 games and `kill -9`.

The games are played on a real daemon. Each damaged copy of its folder then goes through the steps
of a daemon's start in this process, as thousands of processes would take hours.
"""

import gzip
import json
import logging
import re
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pytest

from boardd.config.config import Config
from boardd.journal.database import open_database
from boardd.journal.notices import damage_reports
from boardd.journal.numbers import read_numbers
from boardd.journal.recovery import restore_session
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.errors import BoarddError
from boardd.records.archive import filed_games, filed_record
from boardd.records.copies import copy_players
from boardd.records.filing import Failed, file_all
from boardd.records.reading import Records
from boardd.storage.diagnosis import check_copies
from boardd.storage.inspection import find_damage
from boardd.storage.repair import repair_if_damaged
from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.records import Club
from tests.rigs.waiting import until

BLOCK = 4096
MATCHES = 24
DELETED = "Zebedee"
PAIRS = (("Ann", "Bo"), ("Cy", DELETED), ("Bob", "Ann"), ("Di", "Cy"))
# The first player wins a game of 301.
DARTS = "S20 S20 S20 S1 S2 S3 T20 T20 S20 S4 S5 S6 T20 S1 D20"


def play_an_evening(club):
    """Leave the folder of a killed daemon, with changed players and two unfinished games."""
    den = club.run()
    for number in range(MATCHES):
        den.start(players=PAIRS[number % len(PAIRS)], start=301)
        for place, bed in enumerate(DARTS.split()):
            # A reply with no id would pass for the answer to the next command.
            den.publish(json.dumps({"type": "dart", "segment": bed, "id": f"{number}-{place}"}))
        if number == 10:
            den.start("cricket", players=[DELETED, "Ann"])
            den.throw("T20 T19")
        if number == 20:
            den.do("undo")
            den.throw("S20 S1 S1 S1 S20")
    den.start(players=["Di", "Ann"])
    den.throw("T20 T20")
    club.wait_until_filed()
    for change in (("rename", "Di", "Diana"), ("merge", "Bob", "Bo"), ("delete", DELETED)):
        assert club.change(*change)["ok"]
    den.throw("S5 S7")
    folder, seq = club.home / "data", den.events("dart", 1)[-1]["seq"]
    until(lambda: not club.count("records WHERE uncopied"), "the second copy")
    until(lambda: read_numbers(folder).boards["den"].seq >= seq, "the note of numbers")
    club.daemon.kill()
    return folder


def evening_folder(stack):
    home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
    with ExitStack() as playing:
        broker = playing.enter_context(Mosquitto(home))
        client = playing.enter_context(closing(Client(broker.port)))
        return play_an_evening(Club(home, broker, client, playing))


def places(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [
        (file.relative_to(folder), offset, fill)
        for file in files
        for offset in range(0, file.stat().st_size, BLOCK)
        for fill in ("zeros", "garbage")
    ]


def spoil(path, offset, fill):
    size = min(BLOCK, path.stat().st_size - offset)
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(bytes(size) if fill == "zeros" else Random(offset).randbytes(size))


def start_and_read(folder):
    """Return all that the journal holds once a daemon has started on it."""
    repair_if_damaged(Config(data_dir=folder))
    with open_database(folder) as database:
        store = Store(database)
        session, problem = restore_session(store, GAMES, "den")
        assert not problem, problem
        failed = Failed()
        list(file_all(store, failed, with_version_4=True))
        assert not failed
        copy_players(store, folder)
        records = Records(store)
        filed = [filed_record(store, *game) for game in filed_games(store, None)]
        return {
            "matches": [record for record in filed if record.finished],
            "history": records.history(),
            "careers": [records.player(each["name"]) for each in records.leaderboard()],
            "players": database.execute("SELECT * FROM players ORDER BY id").fetchall(),
            "id": store.daemon_id(),
            "seq": session.seq,
            "events": dict(store.events("den", 0, 10**6)),
            "unfinished": {
                game: store.entries("den", game) for game in store.unfinished_games("den")
            },
            "on the board": session.game_id,
        }


def try_a_bad_block(original, sound, work, file, offset, fill):
    """Raise if a promise is broken, and else say what came of it."""
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(original, work)
    spoil(work / file, offset, fill)
    spoilt = (work / file).read_bytes()
    was_noticed = find_damage(work, whole=True)
    if file.parts[0] == "matches":
        with pytest.raises(BoarddError, match="second copy are damaged"):
            check_copies(Config(data_dir=work))
    now, report = start_and_read(work), " ".join(damage_reports(work))

    for part in ("matches", "history", "careers", "players", "id"):
        assert now[part] == sound[part], part
    assert now["seq"] >= sound["seq"]
    assert bool(report) == bool(was_noticed)
    assert not find_damage(work, whole=True)
    assert now["events"].items() <= sound["events"].items()
    for path in (work / "matches").rglob("*.gz"):
        assert path == work / file or DELETED.encode() not in gzip.decompress(path.read_bytes())
    if not report:
        assert now == sound
        return "nothing needed"

    assert f"kept: all {MATCHES}." in report, report
    assert (work / "damaged-1" / file).read_bytes() == spoilt
    events = re.search(r"events ([^;.]*)", report)
    named = {
        seq
        for first, last in re.findall(r"(\d+)(?: to (\d+))? on den", events[1] if events else "")
        for seq in range(int(first), int(last or first) + 1)
    }
    assert named == sound["events"].keys() - now["events"].keys(), report
    games = {
        int(game)
        for listed in re.findall(r"game ([^;.]*)", report)
        for game in re.findall(r"(\d+) on den", listed)
    }
    harmed = {
        game for game, rows in sound["unfinished"].items() if now["unfinished"].get(game) != rows
    }
    assert games == harmed, report
    assert now["unfinished"].keys() <= sound["unfinished"].keys()
    if sound["on the board"] not in harmed:
        assert now["on the board"] == sound["on the board"]
    if games:
        return "rebuilt, but for darts of an unfinished game"
    return "rebuilt, but for events" if named else "rebuilt whole"


def try_places(original, work, chosen):
    """Yield each place with what came of it."""
    shutil.copytree(original, work)
    sound = start_and_read(work)
    assert (len(sound["matches"]), len(sound["unfinished"])) == (MATCHES, 2)
    assert not damage_reports(work)
    for place in chosen:
        try:
            yield place, try_a_bad_block(original, sound, work, *place)
        except Exception as error:
            yield place, f"FAILED: {error!r}"


def main():
    logging.disable(logging.ERROR)
    with ExitStack() as stack:
        original = evening_folder(stack)
        work = original.with_name("work")
        chosen, outcomes = places(original), Counter()
        # So a run that is stopped early has still been to every file.
        Random(0).shuffle(chosen)
        for count, (place, outcome) in enumerate(try_places(original, work, chosen), 1):
            if is_failure := outcome.startswith("FAILED"):
                print(*place, outcome, flush=True)
            outcomes[place[0].parts[0], "FAILED" if is_failure else outcome] += 1
            if count % 200 == 0:
                print(f"{count} of {len(chosen)}", flush=True)
    for (file, outcome), count in sorted(outcomes.items()):
        print(f"{count:5}  {file}: {outcome}")
    sys.exit(any(outcome == "FAILED" for _, outcome in outcomes))


if __name__ == "__main__":
    main()
