import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from boardd.journal.database import JournalError, open_database
from boardd.journal.schema import MIGRATIONS
from tests.rigs.daemon import boardd


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_a_second_daemon_on_the_same_data_is_refused(den, home):
    second = boardd(home, "run", "--config", den.daemon.config)
    assert (second.returncode, "already using" in second.stderr) == (1, True)
    den.start()


def newer(path):
    sql(path, "PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def scribbled(path, start=8192):
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * (len(data) - start))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (newer, "from a newer boardd"),
        (foreign, "not a boardd journal"),
        (lambda path: (newer(path), scribbled(path, 200)), "from a newer boardd"),
    ],
)
def test_a_newer_or_foreign_journal_is_refused_and_left_as_it_is(den, home, harm, cause):
    den.start()
    den.daemon.stop()
    harm(den.daemon.database)
    before = den.daemon.database.read_bytes()
    result = boardd(home, "run", "--config", den.daemon.config)
    assert (result.returncode, cause in result.stderr) == (1, True), result.stderr
    assert "Traceback" not in result.stderr
    assert den.daemon.database.read_bytes() == before


@pytest.mark.parametrize(
    "harm",
    [
        scribbled,
        lambda path: sql(path, "UPDATE entries SET entry = '?' || entry"),
        lambda path: sql(path, "UPDATE entries SET entry = '{}'"),
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b""),
    ],
)
def test_a_damaged_journal_is_kept_and_play_goes_on(den, home, harm):
    den.start()
    den.daemon.stop()
    harm(den.daemon.database)
    before = den.daemon.database.read_bytes()
    den.daemon.start_again()
    [report] = den.latest("status", lambda status: status["health"]["damage"])["health"]["damage"]
    assert "Lost: unfinished game 1 on den" in report
    assert (home / "data/damaged-1/boardd.sqlite3").read_bytes() == before
    den.start()
    den.throw("T20")
    assert den.scores(441, 501)["game_id"] > 3


def test_damage_that_is_met_later_is_a_reply_and_no_crash(den):
    den.start()
    sql(den.daemon.database, "UPDATE entries SET events = '?'")
    assert den.send("events")["error"]["code"] == "internal"
    den.throw("T20")


def test_a_migration_is_applied_once_and_whole_or_not_at_all(home):
    addition = "CREATE TABLE extra (n); INSERT INTO extra VALUES (1);"
    with open_database(home) as database:
        identity = database.execute("SELECT id FROM daemon").fetchall()
    with pytest.raises(JournalError), open_database(home, MIGRATIONS | {99: addition + "NONSENSE"}):
        pass
    for _ in range(2):
        with open_database(home, MIGRATIONS | {99: addition}) as database:
            assert database.execute("SELECT n FROM extra").fetchall() == [(1,)]
            assert database.execute("SELECT id FROM daemon").fetchall() == identity


def test_the_journal_is_synced_at_each_entry(home):
    with open_database(home) as database:
        modes = [
            database.execute(f"PRAGMA {p}").fetchone() for p in ("journal_mode", "synchronous")
        ]
    assert modes == [("wal",), (2,)]


def test_a_finished_game_stores_its_result_until_it_is_undone(den):
    def results():
        with closing(sqlite3.connect(den.daemon.database)) as database:
            return [result for (result,) in database.execute("SELECT result FROM games")]

    den.start(start=20)
    den.throw("S20")
    assert [json.loads(result) for result in results()] == [den.state(winner=0)]
    den.do("undo")
    assert results() == [None]


KILLED_IN_MID_WRITE = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript(
    "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN;"
    "DELETE FROM entries; INSERT INTO daemon VALUES (zeroblob(1000000))"
)
os._exit(0)
"""


@pytest.mark.parametrize("restores", [False, True])
def test_a_crash_before_the_journal_had_turned_to_wal_is_rolled_back(den, home, restores):
    daemon, config = den.daemon, ("-c", den.daemon.config)
    den.start()
    den.throw("T20")
    daemon.stop()
    assert boardd(home, "backup", "copy", *config).returncode == 0
    subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, daemon.database], check=True)
    assert Path(f"{daemon.database}-journal").exists()
    if restores:
        assert boardd(home, "restore", "copy", *config).returncode == 0
        assert not Path(f"{daemon.database}-journal").exists()
    daemon.start_again()
    assert den.darts() == "T20"


def test_only_a_journal_of_up_to_16_mib_is_checked_whole_at_the_start(den, home):
    den.start()
    den.daemon.stop()
    path = den.daemon.database
    sound = path.read_bytes()
    for mebibytes, is_found in ((17, False), (15, True)):
        path.write_bytes(sound)
        sql(path, f"CREATE TABLE spare AS SELECT zeroblob({mebibytes} * 1024 * 1024)")
        with path.open("r+b") as file:
            file.seek(-8192, os.SEEK_END)
            file.write(b"\xff" * 4096)
        assert "is damaged" in boardd(home, "doctor", "-c", den.daemon.config).stdout
        den.daemon.start_again()
        assert ("has been rebuilt" in den.daemon.log) == is_found
        den.daemon.stop()
