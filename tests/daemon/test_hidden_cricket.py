"""Real daemons give no hidden number away."""

import json
import re

import pytest

from tests.rigs.competitions import COMPETITIONS, Desk
from tests.rigs.site import COMMAND, Site
from tests.rigs.waiting import until

# Both hide 17, 12 and 9. The first also hides 19, 8 and 6, and the second 5, 4 and 3.
SEEDS = {"den": 271828182853, "hut": 271828182855}
START = {"game": "cricket", "players": ["Ann", "Bo"]}
OPTIONS = {"numbers": "hidden", "round_limit": 1}
HIDDEN = {"game": "cricket", "options": {"numbers": "hidden"}}
ROUTES = (
    "/api/boards/{}/state",
    "/api/boards/{}/status",
    "/api/recent?board={}",
    "/api/unfinished?board={}",
    "/api/replay?board={}&game_id={game_id}",
)


def plain(payload, board):
    """Take out the board's name, the time, and the ids that are made of those or given by us."""
    text = re.sub(r'"(time|started)": ?[\d.]+|"id": ?"\w+"', "", payload.decode())
    return re.sub(rf"\b{board}\b", "BOARD", text)


def heard_by(client):
    """Return every message on `#` but our own commands, one of which has the seed."""
    return [each for each in list(client.messages) if not each.topic.endswith("/command")]


def said_by(board, client):
    topics = {}
    for message in heard_by(client):
        if board in message.topic.split("/"):
            topic = message.topic.replace(board, "BOARD")
            topics.setdefault(topic, []).append(plain(message.payload, board))
    return topics


def test_no_topic_and_no_watchers_route_tells_them_apart(launch, client):
    """Two boards hide different numbers, and are given the same darts."""
    site = Site(launch({name: {"driver": "manual"} for name in SEEDS}))
    answers = {name: [] for name in SEEDS}
    for name, seed in SEEDS.items():
        board = client.board(name)
        board.connected()
        board.do("start", **START, options=OPTIONS, seed=seed)
        game_id = board.state(game="cricket")["game_id"]

        def look(name=name, game_id=game_id):
            for route in ROUTES:
                answer = site.ask(route.format(name, game_id=game_id), site.watch)
                assert answer.status == 200, answer.body
                answers[name].append(plain(answer.body, name))

        board.throw("T17 S20 D9 S17 DB T1")
        board.latest("record", lambda record: record["finished"])
        look()
        # The leg is open again, after its record has been published.
        board.do("undo")
        board.latest("record", lambda record: not record["finished"])
        look()
        board.do("abort")
        board.events("aborted", 1)
        look()
    assert answers["den"] == answers["hut"]

    # The second board's last messages may still be on their way.
    until(lambda: said_by("den", client) == said_by("hut", client), lambda: said_by("hut", client))
    channels = {topic.rpartition("/")[2] for topic in said_by("den", client)}
    assert {"state", "event", "call", "reply", "record", "status"} <= channels

    # What is the whole daemon's cannot be compared, but could tell the numbers only by the seed.
    shared = [site.ask(f"/api/{path}", site.watch).body for path in ("history", "player?name=Ann")]
    for payload in (*shared, *(message.payload for message in heard_by(client))):
        assert not any(str(seed).encode() in payload for seed in SEEDS.values())

    refusal = site.ask(COMMAND, site.play, {"type": "start", **START, "seed": 1})
    assert json.loads(refusal.body)["error"]["code"] == "forbidden"


@pytest.mark.parametrize(
    ("game", "has_secrets"),
    [
        (HIDDEN, True),
        ({"game": "medley", "options": {"games": [{"game": "cricket"}, HIDDEN, "choice"]}}, True),
        ({"game": "cricket", "options": {}}, False),
    ],
)
def test_a_competition_passes_on_no_seed_that_hides_numbers(
    launch, launch_another, client, game, has_secrets
):
    desk = Desk(launch({"den": {"driver": "manual"}}))
    far = Desk(launch_another({"shed": {"driver": "manual"}}))
    desk.until(COMPETITIONS, lambda seen: len(seen["boards"]) == 2)
    desk.create(["Ann", "Bo"], boards=["shed"], **game)
    far.id = desk.id
    far.called("shed", 1)
    far.at("shed", "next", "DB")
    desk.match(1, status="playing")

    def reported():
        reports = [each.payload for each in heard_by(client) if "/reports/" in each.topic]
        return [call for each in reports if each for call in json.loads(each)["calls"]]

    until(reported)
    assert any(call.get("progress") for call in reported()) != has_secrets
    desk.do("move", match=1, board="den")
    assert desk.called("den", 1)["up_next"].get("has_begun", False) != has_secrets
    assert ("starts afresh" in desk.view()["problems"].get("den", "")) == has_secrets
