"""The data folder is deleted, replaced or damaged under a running daemon."""

import shutil

import pytest

from boardd.records.copies import match_files
from tests.daemon.test_database import foreign
from tests.rigs.daemon import BOARDD, boardd
from tests.rigs.records import PLUGIN
from tests.rigs.waiting import until
from tests.storage.test_damage import spoil_root_page


def play_a_match_and_a_dart(club, **env):
    den = club.run(**env)
    den.start(start=20)
    den.throw("S20")
    den.start()
    den.throw("T20")
    until(lambda: match_files(club.home / "data") and not club.count("records WHERE uncopied"))
    return den


def report_of(den, words):
    def has_it(status):
        return any(words in report for report in status["health"]["damage"])

    return " ".join(den.latest("status", has_it)["health"]["damage"])


def delete_the_folder(data):
    # With one rename, the daemon cannot make files faster than they are deleted.
    shutil.rmtree(data.rename(data.with_name("deleted")))


def replace_the_folder(data):
    shutil.copytree(data, copy := data.with_name("copy"))
    delete_the_folder(data)
    copy.rename(data)


@pytest.mark.parametrize(
    "harm",
    [
        delete_the_folder,
        replace_the_folder,
        lambda data: (data / "boardd.sqlite3").unlink(),
        lambda data: (data / "boardd.sqlite3-wal").unlink(),
    ],
)
def test_a_journal_that_is_deleted_or_replaced_is_put_back_whole(club, harm):
    den, data = play_a_match_and_a_dart(club), club.home / "data"
    with club.daemon.frozen():
        harm(data)
    den.throw("T19")
    assert "Lost: nothing" in report_of(den, "put back")
    den.throw("T18")
    until(lambda: match_files(data))
    assert "already using" in boardd(club.home, "run", "-c", club.daemon.config).stderr
    den = club.run()
    assert den.darts() == "T20 T19 T18"
    assert [record["finished"] for record in club.records()] == [True, False]
    assert len(den.connected()["health"]["damage"]) == 1


def test_a_foreign_database_in_its_place_is_left_alone_and_darts_wait(club):
    den, database = play_a_match_and_a_dart(club), club.daemon.database
    with club.daemon.frozen():
        delete_the_folder(database.parent)
        database.parent.mkdir()
        database.touch()
        foreign(database)
    before = database.read_bytes()
    assert "not a boardd journal" in report_of(den, "cannot be put back")
    den.publish('{"type": "dart", "segment": "T19"}')
    den.latest("status", lambda status: status["health"]["storage"])
    assert den.scores(441, 501)
    assert database.read_bytes() == before
    database.unlink()
    den.scores(384, 501)
    assert club.run().darts() == "T20 T19"


def test_a_service_whose_folder_cannot_be_made_again_carries_its_journal_over_a_restart(club):
    (cache := club.home / "cache").mkdir()
    data = club.home / "data"
    play_a_match_and_a_dart(club, BOARDD_RESCUE_DIR=str(cache))
    with club.daemon.frozen():
        delete_the_folder(data)
        data.touch()
    assert club.daemon.process.wait(30) == 1
    data.unlink()
    den = club.run((BOARDD,), BOARDD_RESCUE_DIR=str(cache))
    assert den.darts() == "T20"
    assert "Lost: nothing" in report_of(den, "put back")
    assert not list(cache.iterdir())
    until(lambda: len(match_files(data)) == 2)


@pytest.mark.parametrize("finder", ["a command", "the daemon"])
def test_a_bad_page_that_turns_up_in_play_is_repaired_and_the_game_goes_on(club, finder):
    play_a_match_and_a_dart(club)
    club.daemon.stop()
    den = club.run()
    spoil_root_page(club.home / "data", "careers")
    if finder == "a command":
        assert "Ann" in club.cli("stats", "-c", club.daemon.config)
    else:
        club.site.ask("/api/players", club.site.control)
    assert "kept: all 1. Lost: nothing." in report_of(den, "rebuilt")
    den.connected()
    den.throw("T19")
    den.scores(384, 501)


def test_doctor_finds_empty_tokens_and_a_game_whose_plugin_is_gone(club):
    club.run(**PLUGIN).start("first-bull")
    club.daemon.stop()
    (club.home / "data/tokens.json").write_text("")
    findings = boardd(club.home, "doctor", "-c", club.daemon.config).stdout
    assert "FAIL  page: " in findings
    assert "boardd pair --revoke all" in findings
    assert "FAIL  board den: game 1" in findings
    assert "its plugin is not installed" in findings
