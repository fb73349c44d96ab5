"""Unfinished games through restarts, and a deleted one through repairs."""

import shutil
import sqlite3
from contextlib import closing

from boardd.journal.database import connect
from boardd.journal.store import Store
from boardd.records.copies import read_players
from boardd.storage.rebuild import REPLACEMENT, rebuild
from tests.rigs.waiting import until


def ids(den):
    return [game["seq"] for game in den.do("unfinished")["games"]]


def test_undo_and_resume_know_their_game_after_a_restart_and_a_deletion_outlasts_repairs(club):
    den, data = club.run(), club.home / "data"
    den.start()
    den.throw("T20")
    den.start("cricket")
    den.throw("T20 S20")
    cricket = den.state(game="cricket")["game_id"]
    den.do("resume")
    den.start("fight")
    den = club.run()
    den.do("undo")
    den.scores(441, 501)
    den.do("abort")
    assert ids(den) == [1, cricket]
    den = club.run()
    den.do("undo")
    den.scores(441, 501)
    [listed] = den.do("unfinished")["games"]
    assert [(side["name"], side["score"]) for side in listed["standings"]] == [
        ("Ann", 20),
        ("Bo", 0),
    ]

    club.wait_until_filed()
    older = club.home / "older.sqlite3"
    with connect(club.daemon.database) as live, closing(sqlite3.connect(older)) as copy:
        live.backup(copy)
    assert "on the board" in den.send("discard", game_id=1)["error"]["message"]
    assert den.send("discard", game_id=cricket, if_seq=1)["error"]["code"] == "stale"
    assert ids(den) == [cricket]
    den.do("discard", game_id=cricket)
    assert den.events("discarded", 1)[0]["game_id"] == cricket
    until(lambda: read_players(data).discarded, "the second copy")
    den = club.run()
    den.scores(441, 501)
    assert ids(den) == []
    assert not den.send("resume", game_id=cricket)["ok"]
    assert "deleted" in club.get("replay", board="den", game_id=cricket)["error"]["message"]
    assert "cricket" not in [record["game"] for record in club.records()]
    club.daemon.kill()

    def lose_all_but_the_second_copy(folder):
        for file in folder.glob("boardd.sqlite3*"):
            file.unlink()
        shutil.copy(older, folder / "boardd.sqlite3")

    def lose_all_but_the_entry(folder):
        shutil.rmtree(folder / "matches")
        with closing(sqlite3.connect(folder / "boardd.sqlite3")) as database, database:
            database.execute("DELETE FROM discarded")

    for harm in (lose_all_but_the_second_copy, lose_all_but_the_entry):
        harm(folder := shutil.copytree(data, club.home / harm.__name__))
        losses = rebuild(folder, None)
        assert ("den", cricket) not in losses.unfinished + losses.shortened
        with connect(folder / REPLACEMENT) as database:
            unfinished = Store(database).unfinished_games("den")
        assert (1 in unfinished, cricket in unfinished) == (True, False), harm.__name__
