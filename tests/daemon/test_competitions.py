import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.rigs.competitions import COMPETITIONS, FAST_WINS, Desk
from tests.rigs.daemon import boardd
from tests.rigs.sharing import until_in_step
from tests.rigs.waiting import free_port, until

MANUAL = {"driver": "manual"}
FOUR = ["Ann", "Bo", "Cy", "Di"]
CASUAL = {"type": "start", "game": "x01", "players": ["Ed"]}


def where_play_stands(state):
    return [state[key] for key in ("set", "leg", "round", "phase", "turn", "sides", "game")]


def retained(connect, broker):
    client = connect(broker.port)
    # The broker sends what it retains before anything that is published later.
    client.mqtt.publish("end", "", qos=1)
    until(lambda: any(message.topic == "end" for message in client.messages))
    return {m.topic: m.payload for m in client.messages if m.retain and "_competitions" in m.topic}


def test_one_daemon_runs_a_competition_with_no_broker(launch):
    nowhere = {"url": f"mqtt://127.0.0.1:{free_port()}"}
    desk = Desk(launch({"den": MANUAL, "shed": MANUAL}, nowhere))
    assert desk.get(COMPETITIONS) == {"competitions": [], "boards": ["den", "shed"]}
    for wrong, field in (({"game": "x02"}, "game"), ({"boards": ["dan"]}, "boards")):
        setup = {"name": "Cup", "format": "round-robin", "players": FOUR, "game": "x01"} | wrong
        assert desk.post(COMPETITIONS, setup)["error"]["field"] == field
    assert desk.post(COMPETITIONS, b"{")["error"]["code"] == "malformed"

    # A casual game keeps its board.
    desk.at("shed", CASUAL, "S1")
    desk.create(FOUR)
    state = desk.called("den", 1)
    assert state["prompt"].startswith("Cup, Semi-final 1: Ann against Di; to start, press")
    assert desk.ask(f"{COMPETITIONS}/{desk.id}/command", desk.play, {}).status == 403
    assert "another game on" in desk.send("move", match=1, board="shed")["error"]["message"]

    # One that starts on a called board gives the call back, and has it again afterwards.
    desk.at("den", CASUAL)
    desk.match(1, status="ready")
    desk.at("den", "abort")
    desk.called("den", 1)
    tap = {"type": "next", "id": "tap"}
    assert desk.ask("/api/boards/den/command", desk.play, tap).status == 200
    assert desk.post("/api/boards/den/command", tap)["error"]["code"] == "duplicate"
    desk.match(1, status="playing")

    # A match that is put aside waits at its board.
    desk.at("den", "S10", CASUAL)
    desk.view(lambda view: "put match 1 aside" in view["problems"].get("den", ""))
    desk.at("den", "abort")
    assert desk.called("den", 1)["up_next"]["has_begun"]
    desk.at("den", "next", "D20")
    desk.match(1, winner=0)

    # The win stays on the screen, and an undo revises the result.
    assert "up_next" not in desk.board("den")
    desk.at("den", "undo")
    desk.match(1, status="playing")
    desk.at("den", "next", "DB")
    assert [side["legs"] for side in desk.match(1, winner=3)["sides"]] == [0, 1]

    # A walkover takes its match off the board, and a correction calls the final anew.
    desk.at("shed", "abort")
    desk.called("shed", 2)
    desk.at("shed", "next", "S5")
    desk.match(2, status="playing")
    desk.do("walkover", match=2, winner=1)
    assert desk.called("shed", 3)["up_next"]["sides"] == ["Di", "Bo"]
    [offer] = desk.send("correct", match=1, result={"legs": [1, 0]})["error"]["offers"]
    desk.do("correct", **{key: each for key, each in offer["command"].items() if key != "type"})
    desk.board("shed", lambda state: state.get("up_next", {}).get("sides") == ["Ann", "Bo"])
    desk.do("withdraw", entrant=1)
    desk.called("shed", None)
    assert desk.view()["state"]["winner"] == 0
    unfinished = desk.get("/api/unfinished?board=shed")
    assert [game["sides"] for game in unfinished] == [[["Ed"]]]
    csv = desk.ask(f"{COMPETITIONS}/{desk.id}/csv", desk.watch).body.decode("utf-8-sig")
    assert "3,Final,,finished,,withdrawal,1,Ann,Bo,1,1,won" in csv.splitlines()


def test_a_match_goes_on_from_a_dead_board_and_counts_once(launch, launch_another, broker, connect):
    home, away = launch(), launch_another({"shed": MANUAL})
    desk, far = Desk(home), Desk(away)
    desk.until(COMPETITIONS, lambda listed: "shed" in listed["boards"])
    options = {"start": 50, "out": "straight", "legs": 2, "sets": 2}
    desk.create(["Ann", "Bo"], boards=["shed"], options=options)
    far.id = desk.id
    assert not far.view()["is_own"]
    assert "keeps this competition" in far.send("pause")["error"]["message"]
    far.called("shed", 1)

    # The board plays on while the organizer is down, and the broker forgets all.
    home.kill()
    substitute = {"type": "substitute", "player": "Bo", "by": "Cy"}
    far.at("shed", "next", "DB", "next", substitute, "S1", "next", "S5", "S7", "undo")
    broker.stop()
    broker.start()
    home.start_again()
    desk.match(1, status="playing")
    before = far.board("shed")

    # Cut off, it plays to the end, and dies. So do the organizer and the broker.
    broker.stop()
    far.at("shed", {"type": "concede", "player": "Ann", "what": "match"})
    until(lambda: far.games_of("Cy") == 1)
    far.at("shed", CASUAL, "abort")
    away.kill()
    home.kill()
    broker.start()
    home.start_again()

    assert "out of reach" in desk.view(lambda view: view["problems"])["problems"]["shed"]
    desk.do("move", match=1, board="den")
    assert desk.called("den", 1)["up_next"]["has_begun"]
    desk.at("den", "next")
    assert where_play_stands(desk.board("den")) == where_play_stands(before)
    home.kill()
    home.start_again()
    assert where_play_stands(desk.board("den")) == where_play_stands(before)
    desk.at("den", "undo")
    assert desk.board("den")["sides"][0]["score"] == 50

    away.start_again()
    until(lambda: far.games_of("Cy") == 0)
    while (state := desk.board("den"))["phase"] != "finished":
        is_anns = state["turn"]["player"] == "Ann" and state["phase"] == "throwing"
        desk.at("den", "DB" if is_anns else "next")
    assert [side["legs"] for side in desk.match(1, winner=0)["sides"]] == [4, 0]
    until_in_step([home, away])
    assert (desk.games_of("Ann"), far.games_of("Ann")) == (1, 1)
    far.match(1, winner=0)

    # Whatever is not a competition's message changes nothing.
    client = connect(broker.port)
    for payload in ("{", "[]", json.dumps({"is_free": "x" * 1_100_000})):
        for topic in (f"{desk.id}/reports/shed", f"{desk.id}/calls", "other/state"):
            client.mqtt.publish(f"boardd/_competitions/{topic}", payload, qos=1).wait_for_publish()
    assert len(retained(connect, broker)) == 3

    # A board that misses the deletion learns of it, and nothing is left.
    with away.frozen():
        broker.stop()
        broker.start()
        desk.delete()
    until(lambda: far.get(COMPETITIONS)["competitions"] == [])
    until(lambda: not retained(connect, broker))
    assert "Traceback" not in home.log + away.log


def test_a_win_is_seen_before_the_button_starts_the_next_match(launch, client, cable):
    table = {"driver": "lines", "port": cable.plug().path, "settle_seconds": 0}
    desk, den = Desk(launch({"den": table}, **FAST_WINS)), client.board("den")
    desk.create(FOUR)
    desk.called("den", 1)
    den.latest("call", lambda call: "Ann against Di" in call["text"])
    cable.say("BUTTON")
    den.state(phase="throwing", ready=True)
    cable.say("DB")
    [won], [*_, called] = den.events("finished", 1), den.events("up_next", 2)
    assert (called["match"], called["seq"] > won["seq"]) == (2, True)
    assert den.state(seq=called["seq"])["winner"] == 0
    cable.say("BUTTON")
    assert den.state(phase="throwing")["sides"][0]["name"] == "Bo"


def test_a_competition_outlasts_damage_and_a_restore(launch, broker, connect):
    daemon = launch()
    desk = Desk(daemon)
    desk.create(FOUR, "round-robin")
    first = desk.called("den", 1)["up_next"]
    backup = daemon.home / "backup.sqlite3"
    assert boardd(daemon.home, "backup", "-c", daemon.config, backup).returncode == 0
    desk.at("den", "next", "DB")
    desk.match(1, status="finished")
    desk.do("walkover", match=2, winner=desk.match(2)["sides"][0]["entrant"])
    later = Desk(daemon)
    later.create(["Ed", "Flo"])

    # An entry that has rotted in both costs what follows it, but the board still has its result.
    daemon.stop()
    (daemon.database.parent / "competitions" / f"{desk.id}.log").write_text("rot")
    with closing(sqlite3.connect(daemon.database)) as database, database:
        database.execute("UPDATE competition_entries SET entry = entry || char(0) WHERE number = 3")
    daemon.start_again()
    assert desk.match(1, status="finished")["decided_by"] == "play"
    assert desk.match(2)["status"] != "finished"
    assert "Lost: the latest results of Cup" in daemon.log

    # The second copy has all that the journal loses.
    desk.do("walkover", match=2, winner=desk.match(2)["sides"][0]["entrant"])
    daemon.stop()
    daemon.database.write_bytes(bytes(8192))
    daemon.start_again()
    assert desk.view()["state"]["recent"] == [2, 1]

    daemon.stop()
    restore = boardd(daemon.home, "restore", "-c", daemon.config, backup)
    assert restore.returncode == 0, restore
    daemon.start_again()
    assert desk.called("den", 1)["up_next"] == first
    assert len(desk.get(COMPETITIONS)["competitions"]) == 1
    until(lambda: all(desk.id in topic for topic in retained(connect, broker)))


def test_nothing_is_told_that_is_not_saved(launch):
    daemon = launch()
    desk = Desk(daemon)
    desk.create(FOUR)
    desk.called("den", 1)
    with daemon.full_disk():
        assert "cannot be saved" in desk.send("walkover", match=1, winner=0)["error"]["message"]
        assert desk.match(1)["status"] == "called"
    desk.do("walkover", match=1, winner=3)
    desk.called("den", 2)
    daemon.kill()
    daemon.start_again()
    assert desk.match(1)["winner"] == 3


def test_a_cloned_card_leaves_the_competition_to_the_first(launch, launch_another):
    first, clone = launch(), launch_another({"shed": MANUAL})
    desk, far = Desk(first), Desk(clone)
    desk.create(FOUR, boards=["den"])
    clone.stop()
    far.id = desk.id
    with closing(sqlite3.connect(clone.database)) as database, database:
        database.execute("ATTACH ? AS first", (str(first.database),))
        database.execute("INSERT INTO competition_entries SELECT * FROM first.competition_entries")
    desk.do("walkover", match=1, winner=0)
    clone.start_again()
    far.view(lambda view: not view["is_own"])
    desk.do("move", match=2, board="shed")
    far.called("shed", 2)
    desk.called("den", None)

    # Results need no shared records.
    for each in (desk, far):
        assert not each.post("/api/setup/sharing", {"enabled": False})["enabled"]
    far.at("shed", "next", "DB")
    desk.match(2, winner=1)


def test_two_competitions_share_neither_a_board_nor_a_player(launch, launch_another):
    cup, plate = (
        Desk(launch({"den": MANUAL, "bar": MANUAL})),
        Desk(launch_another({"shed": MANUAL})),
    )
    cup.create(["Ann", "Bo"], boards=["den"])
    cup.called("den", 1)
    plate.until(COMPETITIONS, lambda seen: seen["competitions"] and len(seen["boards"]) == 3)
    plate.create(["ann", "Cy", "Di", "Ed"], boards=["den", "bar"])
    assert cup.called("bar", 2)["up_next"]["competition"] == plate.id
    assert plate.match(1)["status"] == "ready"
    cup.do("walkover", match=1, winner=1)
    cup.board("den", lambda state: state.get("up_next", {}).get("sides") == ["ann", "Ed"])


@pytest.mark.cold_start
def test_their_code_is_loaded_only_once_there_is_one(launch):
    daemon = launch(PYTHONPROFILEIMPORTTIME="1")
    desk = Desk(daemon)
    desk.at("den", CASUAL, "S1", "next")
    assert desk.get(COMPETITIONS)["competitions"] == []
    heavy = r"boardd\.(engine\.|protocol\.)?competition\b"
    assert not re.search(heavy, daemon.log)
    desk.create(FOUR)
    assert re.search(heavy, daemon.log)


def test_a_board_that_cannot_start_a_match_gives_it_back_and_says_why(den):
    start = {"game": "of-a-plugin", "players": ["Ann", "Bo"]}
    call = {"token": "2-0123abcd", "board": "den", "match": 1, "label": "Final", "start": start}
    calls = {"organizer": "bar", "name": "Cup", "wants_boards": True, "void": [], "problems": {}}
    den.client.mqtt.publish(
        "boardd/_competitions/cup/calls", json.dumps(calls | {"calls": [call]}), 1, retain=True
    )
    den.latest("state", lambda state: "up_next" in state)
    assert "unknown game" in den.send("next")["error"]["message"]
    topics = den.client.board("_competitions/cup")
    report = topics.latest("reports/den", lambda report: report["calls"])
    assert (report["calls"][0]["is_given_back"], report["is_free"]) == (True, False)
    assert report["problem"].startswith("den could not start match 1: unknown game")
    assert "up_next" not in den.state()
