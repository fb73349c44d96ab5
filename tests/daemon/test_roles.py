import asyncio
import json

import aiohttp

from boardd.system.tokens import load_tokens
from tests.daemon.test_http import STATE
from tests.daemon.test_venue import MANUAL, TWO_ROOMS, joined
from tests.rigs.site import COMMAND, Site

SHORT = {"game": "x01", "players": ["Ann", "Bo"], "options": {"start": 40}}


def test_a_file_with_two_tokens_gains_a_third_and_keeps_them(tmp_path):
    old = {"control": "c" * 32, "watch": "w" * 32}
    (tmp_path / "tokens.json").write_text(json.dumps(old))
    tokens = load_tokens(tmp_path)
    assert [tokens.role_of(each) for each in (*old.values(), tokens.play)] == [*old, "play"]
    assert load_tokens(tmp_path) == tokens
    assert load_tokens(tmp_path, ("control",)).play == tokens.play
    assert load_tokens(tmp_path, ("play",)).role_of(tokens.play) is None
    assert load_tokens(tmp_path).watch == old["watch"]


def sender(site, token, board="den"):
    """Gives what sends a command, and returns "ok" or the code of its refusal."""

    def send(kind, **more):
        response = site.ask(f"/api/boards/{board}/command", token, {"type": kind, **more})
        return json.loads(response.body).get("error", {"code": "ok"})["code"]

    return send


def over_a_socket(site, token, *commands):
    """Sends them all at once, and returns the same for each."""

    async def talk():
        replies = []
        async with aiohttp.ClientSession() as session, site.open_socket(session, token) as page:
            for command in commands:
                await page.send_json(command)
            while len(replies) < len(commands):
                replies += (await page.receive_json()).get("replies", [])
        return [reply.get("error", {"code": "ok"})["code"] for reply in replies]

    return asyncio.run(talk())


def test_a_player_plays_and_leaves_earlier_matches_alone(den):
    site = Site(den.daemon)
    player, owner = sender(site, site.play), sender(site, site.control)
    ids = []
    for _ in range(2):
        assert [player("start", **SHORT), player("dart", segment="S1")] == ["ok", "ok"]
        ids.append(json.loads(site.ask(STATE).body)["game_id"])
    assert player("correct", dart=1, segment="S2") == "ok"
    assert [player(kind) for kind in ("abort", "undo", "next", "undo", "redo")] == ["ok"] * 5
    assert [player("resume", game_id=each) for each in ids] == ["ok", "ok"]
    assert [player("start", **SHORT), player("dart", segment="D20")] == ["ok", "ok"]
    assert [player("undo"), player("redo")] == ["ok", "ok"]
    relay = {"board": "den", "game_id": 1, "signal": "button", "takeout_seconds": 0}
    assert {
        player("discard", game_id=ids[0]),
        player("release"),
        player("reclaim"),
        player("relay", **relay, waits_for_button=False),
    } == {"forbidden"}
    assert site.ask("/api/player", site.play, {"type": "delete", "name": "Ann"}).status == 403
    assert site.ask("/api/players", site.play).status == 200

    # After a restart, no game is of a moment ago.
    den.daemon.stop()
    den.daemon.start_again()
    before = site.ask(STATE, site.play).body
    reopening = [
        {"type": "undo"},
        {"type": "correct", "dart": 1, "segment": "S20"},
        {"type": "insert", "dart": 1, "segment": "S20"},
        {"type": "remove", "dart": 1},
        {"type": "resume"},
        {"type": "resume", "game_id": ids[0]},
    ]
    assert {site.ask(COMMAND, site.play, each).status for each in reopening} == {403}
    assert set(over_a_socket(site, site.play, *reopening)) == {"forbidden"}
    assert site.ask(STATE).body == before
    assert [owner("undo"), owner("start", **SHORT)] == ["ok", "ok"]

    # The untouched game on the board has replaced one, which the first undo must not hide.
    den.daemon.stop()
    den.daemon.start_again()
    burst = {"type": "rematch"}, {"type": "undo"}, {"type": "undo"}
    assert over_a_socket(site, site.play, *burst) == ["ok", "ok", "forbidden"]
    assert owner("undo") == "ok"


def test_a_player_keeps_other_boards_in_a_match_but_brings_none_in(launch, client):
    site = Site(launch({"den": MANUAL, "shed": MANUAL}))
    den, shed = client.board("den"), client.board("shed")
    shed.connected()
    player, owner = sender(site, site.play), sender(site, site.control)
    guest = sender(site, site.play, "shed")
    both = SHORT | {"players": TWO_ROOMS}
    assert [player("start", **both), player("start", **SHORT)] == ["forbidden", "ok"]
    assert player("join", player={"name": "Cy", "board": "shed"}) == "forbidden"
    assert player("substitute", player="Bo", by={"name": "Di", "board": "shed"}) == "forbidden"
    assert [player("join", player="Cy"), player("leave", player="Bo")] == ["ok", "ok"]
    assert [player("substitute", player="Cy", by="Di"), player("concede", player="Di")] == [
        "ok"
    ] * 2
    assert owner("start", **both) == "ok"
    joined(den, shed)
    assert guest("undo") == "forbidden"
    assert [guest("dart", segment="D20"), guest("undo")] == ["ok", "ok"]
    assert [player("rematch"), player("start", **both), player("abort")] == ["ok"] * 3
    assert player("rematch") == "forbidden"


def test_no_route_is_open_to_others_by_accident(launch):
    site = Site(launch(web={"hosts": ["darts.example"]}))
    for path, body in (("/api/screens", None), ("/api/screens", {}), ("/api/player", {})):
        statuses = [site.ask(path, token, body).status for token in (None, site.watch, site.play)]
        assert statuses == [401, 403, 403]
    assert site.ask("/api/none", site.watch).status == 404


def test_revoking_the_player_link_closes_its_sockets_and_no_others(den):
    site = Site(den.daemon)

    async def listen():
        async with (
            aiohttp.ClientSession() as session,
            site.open_socket(session, site.play) as player,
            site.open_socket(session, site.control) as owner,
        ):
            assert "release" in (await player.receive_json())["limits"]["refused"]
            assert "limits" not in await owner.receive_json()
            await asyncio.to_thread(den.daemon.links, "--revoke", "play")
            async for _ in player:
                pass
            await owner.send_json({"type": "start", **SHORT})
            while "replies" not in (message := await owner.receive_json()):
                pass
            return player.close_code, message["replies"][0]["ok"]

    assert asyncio.run(listen()) == (1008, True)
    assert site.ask(STATE, site.play).status == 401
