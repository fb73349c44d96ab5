"""A finished match never needs the rules again, and an unfinished one never changes its score."""

import json

import pytest

from tests.rigs.records import CHANGED_RULES, PLUGIN, with_a_field_of_start_renamed

TIE_BREAK = "T20 S19 MISS S20 MISS MISS"


def play_the_scenes(den):
    den.start("first-bull")
    den.throw("S1 SB")
    den.start("fight", numbers=[1, 2])
    den.throw("T2 T2 T2")
    den.start(start=10)
    den.throw("S1 S2 S3 S9")
    den.do("correct", dart=2, segment="S1")
    den.throw("S1")
    den.start(start=101)
    den.throw("S1 S1 S1 S1 S1 S1")
    level = den.scores(98, 98)["game_id"]
    den.start("cricket", round_limit=1)
    den.throw(TIE_BREAK)
    return level, den.state(winner=0)


def test_changed_rules_and_a_removed_plugin_change_nothing_that_was_played(club):
    level, last = play_the_scenes(club.run(**PLUGIN))
    before = club.everything()
    assert [game["winner"] for game in before["history"]] == [0, 1, 0, 0]
    assert before["careers"][0]["games"]["x01"]["ppd"] > 0

    den = club.run(CHANGED_RULES)
    assert den.state(winner=0) == last
    assert not den.latest("status")["health"]["rules"]
    assert club.everything() == before
    error = den.send("resume", game_id=level)["error"]
    assert "rules have changed, and would make 98 to 98 into 92 to 92" in error["message"]
    assert den.latest("state") == last
    den.do("rematch")
    den.throw(TIE_BREAK)
    assert den.state(winner=0)


def test_a_kill_as_the_win_is_shown_leaves_a_whole_record(club, client):
    den = club.run()

    def kill_at_the_win(_client, _data, message):
        client.messages.append(message)
        if json.loads(message.payload)["winner"] is not None:
            club.daemon.process.kill()

    for is_killed in (False, True):
        den.start(start=40)
        for _ in range(78):
            den.publish(json.dumps({"type": "dart", "segment": "S1"}))
        den.scores(1, 1)
        if is_killed:
            client.mqtt.message_callback_add("boardd/den/state", kill_at_the_win)
        den.publish(json.dumps({"type": "dart", "segment": "S1"}))
        den.state(winner=0)
    club.daemon.process.wait()
    client.mqtt.message_callback_remove("boardd/den/state")

    den = club.run(CHANGED_RULES)
    undisturbed, killed = club.records()
    assert "partial" not in killed
    for part in ("winner", "sides", "players", "darts"):
        assert killed[part] == undisturbed[part]
    states = club.get("replay", board="den", game_id=killed["game_id"])["states"]
    assert [state["sides"][0]["score"] for state in states[-3:]] == [1, 1, 0]
    assert len(states) == 79
    assert den.latest("record", lambda record: record["id"] == killed["id"]) == killed


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_game_in_play_whose_rules_change_says_so_and_comes_back_with_the_old(club, is_killed):
    den = club.run()
    den.start(start=101)
    den.throw("S1 S1 S1 S1 S1 S1")
    club.daemon.kill() if is_killed else club.daemon.stop()

    den = club.run(CHANGED_RULES)
    problem = den.latest("status")["health"]["rules"]
    assert "game 1 (x01) cannot be resumed" in problem
    assert "98 to 98 into 92 to 92" in problem
    assert problem in club.daemon.log
    assert den.send("resume")["error"]["message"] == problem
    assert den.state(phase="idle")["sides"] == []
    [record] = club.records()
    assert [side["score"] for side in record["sides"]] == [98, 98]
    assert [row["points"] for row in club.rows()] == ["1"] * 6
    assert record.get("partial", False) == is_killed
    den.start("cricket")
    den.latest("status", lambda status: not status["health"]["rules"])

    den = club.run()
    den.do("resume")
    assert den.scores(98, 98)


@pytest.mark.slow
def test_a_renamed_field_of_start_leaves_new_and_old_games_readable(club, tmp_path):
    den = club.put_version_4().run(**PLUGIN)
    level, _ = play_the_scenes(den)
    before = club.everything()

    den = club.run(**with_a_field_of_start_renamed(tmp_path))
    assert (
        "unknown key"
        in den.send("start", game="x01", players=["A"], recorded=True)["error"]["message"]
    )
    assert club.everything() == before
    for game_id in (level, before["unfinished"][1]["seq"]):
        den.do("resume", game_id=game_id)
        assert den.scores(98, 98)["game_id"] == game_id


def test_a_match_that_its_plugin_cannot_show_still_has_its_result(club):
    den = club.run(**PLUGIN)
    den.start("faulty")
    den.throw("S7 S1 S1 SB")
    record = den.latest("record")
    assert (record["winner"], record["partial"]) == (1, True)
    assert [dart[4] for dart in record["darts"]] == ["S7", "S1", "S1", "SB"]
    assert club.get("history")[0]["winner"] == 1
