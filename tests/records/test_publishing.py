import json

import jsonschema
import pytest

from boardd.mqtt.records import LARGEST_MESSAGE_BYTES
from boardd.protocol.record import MatchRecord
from tests.rigs.waiting import until


def test_a_record_follows_its_match_through_a_repair_and_an_undo(club):
    den = club.run()
    den.start(start=60)
    den.throw("S1 S1 S1 T20")
    first = den.latest("record")
    jsonschema.validate(first, json.loads(club.cli("schema"))["record"])
    assert (first["finished"], first["winner"], first["revision"]) == (
        True,
        1,
        den.latest("state")["seq"],
    )
    assert first["darts"][-1] == [1, 1, 1, 1, "T20", 60, 0, True, None, None]
    shown = [state | {"seq": 0, "ready": 0} for state in den.all("state")[-4:]]
    states = [json.loads(state) for state in MatchRecord(**first).states()]
    assert [state | {"seq": 0, "ready": 0} for state in states] == [*shown, shown[-1]]

    den.do("correct", dart=1, segment="S5")
    repaired = den.latest("record", lambda record: record["revision"] > first["revision"])
    assert (repaired["id"], repaired["sides"][0]["score"]) == (first["id"], 53)
    den.do("undo")
    den.do("undo")
    reopened = den.latest("record", lambda record: not record["finished"])
    assert (reopened["id"], reopened["winner"], club.get("history")) == (first["id"], None, [])
    den.do("abort")
    den.start(start=20)
    den.throw("S20")
    last = den.latest("record", lambda record: record["finished"])
    assert last["id"] != first["id"]
    assert sum(not record["finished"] for record in den.all("record")) == 1


def test_matches_that_end_while_the_broker_is_away_are_published_after_a_restart(
    club, broker, client
):
    den = club.run()
    den.start(start=20)
    den.throw("S20")
    den.latest("record")
    until(lambda: not club.count("records WHERE unpublished"))
    broker.stop()
    for _ in range(12):
        for command in ({"type": "rematch"}, {"type": "dart", "segment": "S20"}):
            assert club.site.command(command)[0] == 200
    club.install()
    broker.start()
    den = club.run()
    until(lambda: len(den.all("record")) >= 12)
    assert den.all("record") == club.records()[1:]


def test_two_daemons_give_the_same_game_different_ids(launch_another, client):
    for name in ("one", "two"):
        launch_another({name: {"driver": "manual"}})
        board = client.board(name)
        board.connected()
        board.do("start", game="x01", players=["Ann"], options={"start": 20}, seed=1)
        board.throw("S20")
    assert client.board("one").latest("record")["id"] != client.board("two").latest("record")["id"]


@pytest.mark.slow
def test_a_match_too_long_for_one_message_is_published_without_its_darts(club):
    den = club.run()
    den.start(players=["Ann"], start=3600)
    for thrown in range(1, 3601):
        den.publish(json.dumps({"type": "dart", "segment": "S1", "x": thrown / 97, "y": 100.1}))
        # A dart is seven messages, and Mosquitto keeps only 1,000 for a client that lags.
        if thrown % 100 == 0:
            den.scores(3600 - thrown)
    record, [exported] = den.latest("record"), club.records()
    assert len(json.dumps(exported)) > LARGEST_MESSAGE_BYTES
    assert record == exported | {"darts": [], "replay": [], "partial": True}
    pages = [club.get("replay", board="den", game_id=1, since=n) for n in (3299, 3300, 3600)]
    assert [(len(page["states"]), page["more"]) for page in pages] == [
        (300, True),
        (300, False),
        (0, False),
    ]
    assert pages[0]["states"][0]["sides"][0]["score"] == 300
    replayed = json.loads(club.cli("replay", "-", "--json", stdin=json.dumps(exported)))
    assert replayed["state"]["winner"] == 0
