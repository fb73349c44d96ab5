import asyncio
import json
import socket
from contextlib import suppress
from urllib.parse import quote

import aiohttp
import pytest

from boardd.plugins import GAMES
from tests.fuzz.commands import assert_clear, assert_no_fault, next_payload
from tests.fuzz.mutation import TEXTS, TIMES, garbled, mutated, spoiled
from tests.fuzz.web import UPGRADE, Visitors, frame, read_response

SOCKETS = ["/api/boards/den/socket", "/api/wall/socket"]
RECORDS = ["players", "player", "history", "unfinished", "replay", "advice"]
PATHS = [
    *("/", "/api/boards", "/api/boards/den/state", "/api/boards/den/status"),
    *(f"/api/{each}?name=Ann" for each in RECORDS),
]
QUERY = {"name": "Ann", "board": "den", "game_id": 1, "before": 9, "since": 0, "out": "double"}
HEADERS = [
    *("Host", "Origin", "Authorization", "Accept-Encoding", "If-None-Match", "Range"),
    *("Content-Type", "Content-Encoding", "Cookie", "Forwarded", "Sec-WebSocket-Protocol"),
    *("Expect", "If-Match", "If-Range", "If-Modified-Since", "If-Unmodified-Since"),
    *UPGRADE,
]


@pytest.fixture
def site(launch, client):
    """With a finished game, one put aside, and one in play."""
    daemon = launch({"den": {"driver": "manual", "bot_seconds": 60}})
    den = client.board("den")
    den.connected()
    for start in (60, 301, 501):
        den.start(start=start)
        den.throw("T20")
    yield Visitors(daemon)
    den.start()
    assert_no_fault(daemon)


def escaped(value):
    return quote(str(value)[:1000], safe="", errors="surrogatepass")


def test_a_spoiled_query_or_path_is_answered_or_refused(site, random):
    before = site.state()
    for _ in range(300 * TIMES):
        key = random.choice(list(QUERY))
        query = QUERY | {key: mutated(QUERY[key], random)}
        pairs = "&".join(f"{key}={escaped(value)}" for key, value in query.items())
        text = escaped(random.choice(TEXTS))
        strays = [f"/{text}", f"/api/boards/{text}/state", f"/api/boards/{text}/socket"]
        path = random.choice([*(f"/api/{each}?{pairs}" for each in RECORDS), *strays])
        status, body = site.answer(site.request(path))
        assert status < 500, (path, body)
    assert site.state() == before


def test_a_spoiled_change_of_a_player_is_made_or_refused(site, random):
    for _ in range(150 * TIMES):
        change = {"type": random.choice(["rename", "merge", "delete"]), "name": "Ann", "to": "Bo"}
        body = spoiled(change, random)
        assert_clear(json.loads(site.answer(site.request("/api/player", body))[1]), body)
    assert site.answer(site.request("/api/players"))[0] == 200


def test_a_spoiled_header_is_taken_or_refused(site, random):
    for _ in range(300 * TIMES):
        path, body = random.choice([(each, None) for each in PATHS + SOCKETS] + [(PATHS[5], b"{}")])
        start = random.choice(["", "", "Bearer ", "http://", "token.", "localhost:"])
        value = start + random.choice(TEXTS).replace("\n", "")
        headers = (UPGRADE if path in SOCKETS else {}) | {random.choice(HEADERS): value}
        request = site.request(path, body, headers)
        assert site.answer(request)[0] < 500, request[:500]


def test_a_garbled_request_or_frame_changes_nothing(site, random):
    before, query = site.state(), b'{"type": "darts"}'
    requests = [site.request(path) for path in PATHS] + [
        site.request("/api/boards/den/command", query),
        site.request("/api/player", b"").replace(
            b"Content-Length: 0", b"Transfer-Encoding: chunked"
        )
        + b"2\r\n{}\r\n0\r\n\r\n",
    ]
    for _ in range(200 * TIMES):
        with site.connect() as visitor, suppress(ConnectionError):
            if random.random() < 0.3:
                visitor.sendall(site.request(random.choice(SOCKETS), headers=UPGRADE))
                assert read_response(visitor)[0] == 101
                sent = frame(query, random.choice([0, 1, 2, 3, 8, 9]), random.choice([0, 0x80]))
            else:
                sent = random.choice(requests)
            visitor.sendall(sent := garbled(sent, random))
            # Half a request rightly gets no answer, so none is waited for.
            visitor.settimeout(0.02)
            with suppress(socket.timeout):
                assert not visitor.recv(12).endswith(b" 500"), sent[:500]
    assert site.state() == before


def test_a_spoiled_command_by_post_or_socket_is_obeyed_or_refused(site, random):
    async def over_a_socket(page, payload):
        await page.send_bytes(payload)
        while "replies" not in (message := await page.receive_json()):
            pass
        return message["replies"][0]

    async def play(game):
        own_address = aiohttp.TCPConnector(local_addr=(next(site.addresses), 0))
        async with (
            aiohttp.ClientSession(connector=own_address) as session,
            site.open_socket(session, site.control) as page,
        ):
            state = site.state()
            for turn in range(40):
                payload = next_payload(game, state, random)[:100_000]
                if turn % 2:
                    reply = await over_a_socket(page, payload)
                else:
                    request = site.request("/api/boards/den/command", payload)
                    reply = json.loads(site.answer(request)[1])
                assert_clear(reply, payload)
                before, state = state, site.state()
                assert reply["ok"] or state == before, payload[:500]
                if state["game_id"] != before["game_id"] and before["game_id"]:
                    for route in RECORDS[:-1]:
                        path = f"/api/{route}?name=Ann&board=den&game_id={before['game_id']}"
                        assert site.answer(site.request(path))[0] < 500

    for game in [*GAMES] * TIMES:
        asyncio.run(play(game))
