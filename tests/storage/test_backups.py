"""The daemon's own backups, with its minute of idleness cut short."""

import shutil
import sys

import pytest

from boardd.config.config import Config
from boardd.journal.database import JournalError
from boardd.records.copies import match_files, read_match, read_players
from boardd.storage import backups
from boardd.storage.backups import add_backup, backups_in, is_due, make_room
from boardd.storage.second_folder import mounted_backup_dir
from tests.faults.bad_blocks import spoil
from tests.rigs.waiting import until

IMPATIENT = (
    sys.executable,
    "-P",
    "-c",
    "from boardd.storage import upkeep; upkeep.IDLE_SECONDS = 0.3\n"
    "from boardd.cli import main; main()",
)


def run_with(club, cleanup, backup_dir):
    daemon = club.install(IMPATIENT).daemon
    daemon.config.write_text(f'backup_dir = "{backup_dir}"\n{daemon.config.read_text()}')
    cleanup.callback(daemon.kill)
    daemon.start_again()
    return club.den


@pytest.mark.slow
def test_a_stick_that_comes_late_gets_everything_and_replaces_a_lost_card(
    club, cleanup, data, stick
):
    spoil(damaged := match_files(data)[0], 0, "zeros")
    den = run_with(club, cleanup, folder := stick / "darts")
    den.latest("status", lambda status: "is not there" in (status["health"]["backups"] or ""))
    assert read_match(damaged)
    den.throw("T20")
    assert not folder.exists()
    folder.mkdir()
    den.latest("status", lambda status: not status["health"]["backups"])
    [own] = folder.iterdir()
    assert (len(backups_in(data)), len(backups_in(own))) == (1, 1)
    assert club.change("delete", "Cy")["ok"]
    until(lambda: read_players(own) == read_players(data))
    players, darts, seq = club.get("players"), den.darts(), den.state()["seq"]

    club.daemon.kill()
    shutil.rmtree(data)
    den = run_with(club, cleanup, folder)
    assert den.darts() == darts
    assert club.get("players") == players
    assert den.state()["seq"] > seq
    assert "the data folder is empty" in club.daemon.log


def test_an_empty_mount_point_is_refused(home):
    (home / "usb").mkdir()
    with pytest.raises(JournalError, match="not on a drive of its own"):
        mounted_backup_dir(Config(data_dir=home, backup_dir=home / "usb"))


def test_a_backup_that_would_fill_its_drive_is_refused(stick):
    with pytest.raises(JournalError, match="no room"):
        make_room(stick, shutil.disk_usage(stick).free)


def test_only_the_latest_three_are_kept_and_fewer_if_they_are_large(data, monkeypatch):
    make_room(data, 0)
    for entries in range(11):
        add_backup(data, data, entries, lambda: None)
    assert [path.stem for path in backups_in(data)] == ["boardd-11-10", "boardd-10-9", "boardd-9-8"]
    monkeypatch.setattr(backups, "MOST_BYTES", 2.5 * backups_in(data)[0].stat().st_size)
    add_backup(data, data, 11, lambda: None)
    assert len(backups_in(data)) == 2


def test_a_backup_that_play_cuts_short_leaves_nothing(data):
    def play():
        raise InterruptedError

    make_room(data, 0)
    with pytest.raises(JournalError):
        add_backup(data, data, 1, play)
    assert not list((data / "backups").iterdir())


def test_backups_cost_at_most_1500_bytes_an_entry(home):
    (home / "backups").mkdir()
    written = count = 0
    for entries in range(1000, 1_000_001, 1000):
        if is_due(home, entries, size := 200_000 + 700 * entries):
            count, written = count + 1, written + size
            (home / f"backups/boardd-{count}-{entries}.sqlite3").touch()
        assert written <= 1500 * entries
    assert count >= 10
