"""Joiners and leavers in the records, through restarts, renames, deletion and damage."""

import json
import sqlite3
from contextlib import closing

from boardd.journal.database import connect
from boardd.journal.notices import ask_for_repair


def names(state):
    return [side["name"] for side in state["sides"]]


def test_a_joiner_and_a_leaver_are_people_like_any_other(club):
    den = club.run()
    den.start(players=["Ann", "Bo", "Di"], start=301)
    den.throw("T20 T20 T20")
    for command in ({"type": "join", "player": "Typo"}, {"type": "undo"}):
        den.do(command.pop("type"), **command)
    den.do("join", player={"name": "Cy", "handicap": 241})
    den.do("leave", player="Bo")

    den = club.run()
    assert (names(state := den.state()), state["left"]) == (["Ann", "Bo", "Di", "Cy"], ["Bo"])
    assert club.change("rename", "Cy", "Cyrus")["ok"]
    assert "Cy is in this game already" in den.send("join", player="Cyrus")["error"]["message"]
    den.throw("S1 S1 S1 T20")
    everything = club.everything()
    wins = {each["name"]: (each["wins"], each["rated_games"]) for each in everything["players"]}
    assert wins == {"Ann": (0, 1), "Bo": (0, 0), "Di": (0, 1), "Cyrus": (1, 0)}
    [record] = everything["records"]
    assert [side["rank"] for side in record["sides"]] == [2, 4, 3, 1]
    assert [(each.get("joined"), each.get("left")) for each in record["players"][1::2]] == [
        (None, True),
        (True, None),
    ]
    assert names(everything["history"][0]) == ["Ann", "Bo", "Di", "Cyrus"]
    assert "Typo" not in json.dumps(everything)
    assert '"Cy"' not in json.dumps(everything)

    club.daemon.logged("on the broker")
    club.daemon.stop()
    for file in (club.home / "data").glob("boardd.sqlite3*"):
        file.write_bytes(b"damage")
    club.run()
    assert club.records() == everything["records"]


def test_a_deleted_joiner_leaves_no_name_in_a_resumed_game_and_a_rematch_drops_leavers(club):
    den = club.run()
    den.start(players=["Ann", "Bo"])
    den.throw("T20")
    den.do("join", player="Cyrus")
    den.do("join", player={"name": "Di", "team": "Ann"})
    den.do("leave", player="Cyrus")
    den.do("abort")
    club.change("delete", "Cyrus")
    club.change("rename", "Ann", "Annie")
    [game] = club.get("unfinished", board="den")
    assert game["sides"] == [["Annie", "Di"], ["Bo"], ["Deleted player"]]
    den.do("resume")
    assert den.latest("state")["left"] == ["Deleted player"]
    with connect(club.daemon.database) as database:
        assert "Cyrus" not in str(database.execute("SELECT entry FROM entries").fetchall())
    den.do("rematch")
    assert (names(state := den.latest("state")), state["turn"]["player"]) == (
        ["Annie & Di", "Bo"],
        "Bo",
    )


def test_the_next_joiner_does_not_inherit_the_seat_of_a_join_that_damage_has_lost(club):
    den = club.run()
    den.start(players=["Ann", "Bo"], start=60)
    den.throw("S1")
    den.do("join", player="Cy")
    den.do("abort")
    club.wait_until_filed()
    club.daemon.stop()
    with closing(sqlite3.connect(club.daemon.database)) as database, database:
        database.execute("DELETE FROM entries WHERE entry LIKE '%newcomer%'")
    ask_for_repair(club.home / "data", "an entry is lost")
    den = club.run()
    den.do("resume")
    den.do("join", player="Di")
    den.throw("S1 S1 MISS MISS MISS T20")
    club.wait_until_filed()
    wins = {each["name"]: each["wins"] for each in club.get("players")}
    assert wins == {"Ann": 0, "Bo": 0, "Di": 1}
