"""A data folder after 24 games and `kill -9`, harmed in each way."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.journal import replacing
from boardd.journal.backup import back_up
from boardd.journal.database import PAGE_BYTES, JournalError, connect, open_database
from boardd.journal.notices import damage_reports
from boardd.journal.numbers import Position, read_numbers, write_numbers
from boardd.journal.store import Store
from boardd.records.copies import match_files
from boardd.records.filing import Failed, file_all
from boardd.records.people import PlayerChange, change_player
from boardd.records.reading import Records
from boardd.storage.repair import repair_if_damaged
from tests.faults.bad_blocks import BLOCK, DELETED, places, spoil, start_and_read, try_places
from tests.records.test_version_4 import RATED, averages, unchanged
from tests.rigs.daemon import boardd
from tests.rigs.records import answers_of_version_4

RECORDS = ("matches", "history", "careers", "players", "id")


def records_of(everything):
    return {part: everything[part] for part in RECORDS}


def delete_the_database(data):
    for file in data.glob("boardd.sqlite3*"):
        file.unlink()


def spoil_root_page(data, table):
    """Call this only when the write-ahead log is empty."""
    with connect(data / "boardd.sqlite3") as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(query, (table,)).fetchone()
    spoil(data / "boardd.sqlite3", (page - 1) * PAGE_BYTES // BLOCK * BLOCK, "zeros")


def test_a_sample_of_bad_blocks_in_each_kind_of_file_loses_no_match(evening, home):
    by_file = {}
    for place in places(evening):
        by_file.setdefault(place[0].parts[0], []).append(place)
    chosen = [
        place
        for name, each in by_file.items()
        for place in (*each[:2], *Random(0).choices(each, k=8 if "sqlite3" in name else 1))
    ]
    outcomes = dict(try_places(evening, home / "work", chosen))
    assert {place: outcome for place, outcome in outcomes.items() if "FAILED" in outcome} == {}
    assert len(set(outcomes.values())) > 1


def test_commands_and_the_daemon_rebuild_after_losing_the_log_and_say_what_was_lost(club, data):
    last = read_numbers(data).boards["den"].seq
    (data / "boardd.sqlite3-wal").write_bytes(b"")
    config = ("-c", club.install().daemon.config)
    assert "FAIL  database" in boardd(club.home, "doctor", *config).stdout
    export = boardd(club.home, "export", "--format", "jsonl", *config)
    assert sum(json.loads(line)["finished"] for line in export.stdout.splitlines()) == 24
    assert DELETED not in export.stdout
    assert "Diana" in club.cli("stats", *config)
    club.cli("backup", "copy", *config)

    den = club.run()
    [report] = den.connected()["health"]["damage"]
    assert "Finished matches kept: all 24." in report
    assert f" to {last} on den" in report
    assert report in export.stderr
    assert report in boardd(club.home, "doctor", *config).stdout
    assert len(club.everything()["replays"]) >= 24
    assert not den.do("events", since=last)["more"]
    den.start(start=20)
    den.throw("S20")
    assert den.events("finished", 1)[0]["seq"] > last
    assert "All is well" in club.cli("doctor", "--dismiss", *config)
    den.latest("status", lambda status: not status["health"]["damage"])


def test_a_loss_in_the_log_is_noticed_when_a_power_cut_has_left_the_numbers_behind(club):
    den, data = club.run(), club.home / "data"
    den.start()
    log = data / "boardd.sqlite3-wal"
    before = log.stat().st_size
    den.throw("S1 S2 S3 S4 S5 S6")
    last = den.events("dart", 6)[-1]["seq"]
    club.daemon.kill()
    write_numbers(data, read_numbers(data)._replace(boards={"den": Position()}))
    spoil(log, before, "garbage")
    den = club.run()
    [report] = den.connected()["health"]["damage"]
    assert "write-ahead log" in report
    assert "Lost: nothing." in report
    assert den.darts() == "S1 S2 S3 S4 S5 S6"
    assert den.state()["seq"] > last


@pytest.mark.parametrize("harm", [delete_the_database, "empty"])
def test_every_match_comes_back_from_its_second_copy_alone(data, home, harm):
    sound = start_and_read(shutil.copytree(data, home / "sound"))
    (data / "boardd.sqlite3").write_bytes(b"") if harm == "empty" else harm(data)
    now = start_and_read(data)
    assert records_of(now) == records_of(sound)
    assert now["seq"] > sound["seq"]
    assert f"events 1 to {sound['seq']} on den" in damage_reports(data)[0]


def test_a_backup_brings_back_games_but_no_name_that_was_deleted_since(data):
    start_and_read(data)
    (data / "backups").mkdir()
    back_up(data, data / "backups/boardd-1-1.sqlite3")
    with open_database(data) as database:
        change_player(Store(database), PlayerChange(type="delete", name="Diana"))
        change_player(Store(database), PlayerChange(type="rename", name="Ann", to="Diana"))
    sound = start_and_read(data)
    delete_the_database(data)
    assert start_and_read(data) | {"seq": 0} == sound | {"seq": 0}
    assert "Lost: nothing." in damage_reports(data)[0]
    assert not any(b"Ann" in gzip.decompress(f.read_bytes()) for f in data.glob("matches/*.gz"))


def test_a_match_that_is_damaged_in_both_places_is_owned_up_to(data):
    delete_the_database(data)
    spoil(match_files(data)[0], 0, "garbage")
    assert len(start_and_read(data)["matches"]) in (23, 24)
    assert "1 matches whose second copy is damaged too" in damage_reports(data)[0]
    assert "kept: all" not in damage_reports(data)[0]


def test_a_second_repair_reports_only_its_own_losses(data):
    (data / "boardd.sqlite3-wal").write_bytes(b"")
    first = start_and_read(data)
    spoil_root_page(data, "careers")
    assert start_and_read(data) | {"seq": 0} == first | {"seq": 0}
    assert "Lost: nothing." in damage_reports(data)[1]


@pytest.mark.parametrize("moved", range(3))
def test_a_repair_that_is_cut_short_is_finished_at_the_next_start(data, home, monkeypatch, moved):
    spoil(data / "boardd.sqlite3-wal", 0, "zeros")
    whole = start_and_read(shutil.copytree(data, home / "whole"))
    set_aside = replacing.set_aside

    def stop_part_way(folder, names, aside):
        set_aside(folder, names[: 2 * moved], aside)
        raise KeyboardInterrupt

    monkeypatch.setattr(replacing, "set_aside", stop_part_way)
    with pytest.raises(KeyboardInterrupt):
        start_and_read(data)
    monkeypatch.undo()
    assert start_and_read(data) == whole


def test_a_newer_journal_is_left_alone_even_with_its_header_gone(data):
    write_numbers(data, read_numbers(data)._replace(version=99))
    (data / "boardd.sqlite3").write_bytes(b"")
    with pytest.raises(JournalError, match="from a newer boardd"):
        start_and_read(data)
    assert not list(data.glob("damaged-*"))


def test_the_copies_of_another_journal_are_not_mixed_in(data):
    start_and_read(data)
    with closing(sqlite3.connect(data / "boardd.sqlite3")) as database:
        database.executescript("UPDATE daemon SET id = 'other'")
    repair_if_damaged(Config(data_dir=data))
    assert len(match_files(data / "replaced-1")) == 25
    assert "Another journal" in damage_reports(data)[0]


def test_a_damaged_journal_of_version_4_is_rebuilt_and_migrated(club):
    data = club.put_version_4().home / "data"
    spoil_root_page(data, "careers")
    repair_if_damaged(Config(data_dir=data))
    with open_database(data) as database:
        list(file_all(store := Store(database), Failed(), with_version_4=True))
        players = Records(store).leaderboard()
    old = answers_of_version_4()["players"]
    assert unchanged(players) == unchanged(old)
    assert averages(players) == RATED


def test_a_bad_block_in_the_remembered_board_only_means_looking_again(home):
    (home / "found-board.toml").write_bytes(bytes(100))
    assert known_boards(Config(data_dir=home)).boards == {}
