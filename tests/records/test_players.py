"""A player is one person through renames and merges, and a deleted one's name is gone."""

import json
import re

import pytest


def win(den, players):
    den.start(players=players, start=180)
    den.throw("T20 T20 T20")


def games(club):
    club.wait_until_filed()
    return {each["name"]: each["games"] for each in club.get("players")}


def names(state):
    return [name for side in state["sides"] for name in side["players"]]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_rematch_is_played_under_the_present_names(club, restarts):
    den = club.run()
    win(den, ["Ann"])
    win(den, ["Anne", "Bo"])
    ids = [each["id"] for each in club.records()[0]["players"] + club.records()[1]["players"][1:]]
    assert club.change("rename", "Bo", "Robert")["ok"]
    assert club.change("merge", "Anne", "Ann")["ok"]
    den = club.run() if restarts else den
    den.do("rematch")
    den.throw("T20 T20 T20")
    assert names(den.latest("state")) == ["Ann", "Robert"]
    assert den.state(winner=1)
    assert games(club) == {"Ann": 3, "Robert": 2}
    assert [[each["id"] for each in record["players"]] for record in club.records()[1:]] == [
        ids
    ] * 2


def test_history_replays_and_exports_show_the_present_name_with_its_figures(club):
    den = club.run()
    team = [{"name": name, "team": "Bo & Bob"} for name in ("Bo", "Bob")]
    win(den, [*team, {"name": "Bo's bot", "bot": 3}])
    before = json.dumps(club.everything())
    club.change("rename", "Bo", 'Z\\1 "é"')
    side, bot = club.get("history", name='z\\1 "É"')[0]["sides"]
    assert (side["name"], bot["name"]) == ('Z\\1 "é" & Bob', 'Z\\1 "é"\'s bot')
    assert side["stats"]['Z\\1 "é"']["ppr"] == 180
    assert club.get("replay", board="den", game_id=1)["states"][0]["turn"]["player"] == 'Z\\1 "é"'
    assert {row["player"] for row in club.rows()} == {'Z\\1 "é"'}
    club.change("rename", 'Z\\1 "é"', "Bo")
    assert json.dumps(club.everything()) == before


def test_a_name_that_is_also_a_keyword_is_renamed_only_where_it_is_a_name(club):
    den = club.run()
    win(den, ["T20", "finished", "x01"])
    for old, new in (("T20", "Ann"), ("finished", "Bo"), ("x01", "Cy")):
        club.change("rename", old, new)
    *_, last = club.get("replay", board="den", game_id=1)["states"]
    assert names(last) == ["Ann", "Bo", "Cy"]
    assert (last["game"], last["phase"], last["turn"]["darts"][0]["segment"]) == (
        "x01",
        "finished",
        "T20",
    )


@pytest.mark.parametrize("is_put_aside", [False, True])
def test_no_change_during_a_game_gives_one_player_both_sides(club, is_put_aside):
    den = club.run()
    win(den, ["Ann"])
    win(den, ["Anne"])
    den.start(players=["Ann", "Anne", "Cy"], start=180)
    den.throw("S1 S1 S1 S2 S2 S2")
    if is_put_aside:
        den.do("abort")
    assert "two people" in club.change("merge", "Anne", "Ann")["error"]["message"]
    assert "already" in club.change("rename", "Anne", "Cy")["error"]["message"]
    # The two swap names.
    for old, new in (("Ann", "Was Ann"), ("Anne", "Ann"), ("Was Ann", "Anne")):
        assert club.change("rename", old, new)["ok"]
    if is_put_aside:
        den.do("resume")
        assert names(den.latest("state")) == ["Anne", "Ann", "Cy"]
        den = club.run()
    den.throw("T20 T20 T20")
    assert games(club) == {"Ann": 2, "Anne": 2, "Cy": 1}
    assert club.get("player", name="Anne")["beds"] == {"T20": 3, "S1": 3}
    assert club.get("player", name="Ann")["beds"] == {"T20": 3, "S2": 3}


def test_a_merge_during_a_game_sends_its_darts_to_the_remaining_player(club):
    den = club.run()
    win(den, ["Ann"])
    den.start(players=["Anne", "Bo"], start=180)
    assert club.change("merge", "Anne", "Ann")["ok"]
    den.throw("T20 T20 T20")
    assert games(club) == {"Ann": 2, "Bo": 1}
    assert [
        each["name"] for each in den.latest("record", lambda r: r["game_id"] > 1)["players"]
    ] == ["Ann", "Bo"]


def test_a_deleted_name_is_in_nothing_that_is_shown_or_exported(club):
    den = club.run()
    win(den, ["Zed"])
    team = [{"name": name, "team": "Zed & Cy"} for name in ("Zed", "Cy")]
    win(den, [*team, {"name": "Zed's bot", "bot": 3}])
    den.do("start", game="x01", players=["Zed", "Bo"], options={"start": 20}, recorded=False)
    den.throw("S20")
    den.start("popdarts", ["Zed", "Bo"])
    den.do("action", name="extra_rule", text="Zed throws left-handed")
    den.throw("S20")
    den.start("popdarts", ["Zed", "Bo"], format="board-play", input="entered")
    den.do("action", name="instant_win", player="zed", hit=False)
    entered = den.latest("state")["game_id"]
    den.start(players=["Zed"])
    den.start(players=["Bo", "Zed"], start=180)
    den.throw("T20 T20")
    assert all("Zed" in json.dumps(part) for part in club.everything().values())

    assert club.change("delete", "zed")["ok"]
    den.throw("T20")
    now = club.everything()
    # A packed replay is base64, which can spell a name by chance. `replays` has it unpacked.
    assert "zed" not in re.sub(r"[A-Za-z0-9+/]{100,}", "", json.dumps(now)).lower()
    assert (len(now["records"]), len(now["unfinished"])) == (5, 2)
    assert games(club) == {"Bo": 1, "Cy": 1}
    assert "deleted" in club.get("replay", board="den", game_id=1)["error"]["message"]
    published = den.latest("record", lambda record: record["game_id"] > entered)
    assert (
        published["players"][1] | {"name": "Deleted player", "deleted": True}
        == published["players"][1]
    )
    assert "has been deleted" in den.send("rematch")["error"]["message"]
    den.do("resume", game_id=entered)
    state = den.latest("state")
    assert (names(state), state["sides"][0]["detail"]["instant_wins"]) == (
        ["Deleted player", "Bo"],
        [],
    )

    win(den, ["Zed"])
    assert games(club)["Zed"] == 1
    assert club.export("jsonl", "--player", "Zed").count("\n") == 1
