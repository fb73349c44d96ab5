import asyncio
import json
import select
import time
from contextlib import ExitStack, suppress

import aiohttp
import pytest

from tests.fuzz.web import UPGRADE, Visitors, read_response
from tests.rigs.waiting import until

pytestmark = pytest.mark.cold_start

COMMAND, STATE, WALL = "/api/boards/den/command", "/api/boards/den/state", "/api/wall/socket"
QUERY = b'{"type": "darts"}'


@pytest.fixture
def site(capped):
    return Visitors(capped.daemon)


def is_served(site, visitor):
    with suppress(ConnectionError):
        visitor.sendall(site.request(STATE))
        return read_response(visitor)[0] == 200
    return False


def test_a_request_of_any_size_is_not_kept_in_memory(site):
    for size, status in ((65_536, 200), (65_537, 413)):
        assert site.answer(site.request(COMMAND, QUERY.ljust(size)))[0] == status
    endless = {"Content-Length": 2**40}
    for opening, status in (
        (site.request(COMMAND, b"", endless), 413),
        (site.request("/api/player", b"", endless), 413),
        (b"GET /", 400),
        (b"GET / HTTP/1.1\r\nCookie: ", 400),
    ):
        with site.connect() as visitor:
            visitor.sendall(opening)
            with suppress(ConnectionError):
                while not select.select([visitor], [], [], 0)[0]:
                    visitor.sendall(b"x" * 2**16)
            assert visitor.recv(12).endswith(b" %d" % status), opening

    async def over_a_socket(size):
        async with aiohttp.ClientSession() as session, site.open_socket(session) as page:
            with suppress(ConnectionError):
                await page.send_bytes(QUERY.ljust(size))
            async for message in page:
                if message.type is aiohttp.WSMsgType.TEXT and "replies" in message.json():
                    return message.json()["replies"][0].get("error", {}).get("code", "taken")
        return "closed"

    answers = [asyncio.run(over_a_socket(size)) for size in (65_536, 65_537, 20_000_000)]
    assert answers == ["taken", "too_large", "closed"]


def test_a_burst_of_300_is_taken_and_a_flood_holds_up_no_other_address(site):
    began, statuses = time.monotonic(), []
    with site.connect("127.0.2.1") as visitor:
        while statuses.count(429) < 500:
            visitor.sendall(site.request(STATE))
            statuses.append(read_response(visitor)[0])
    assert set(statuses[:300]) == {200}
    assert statuses.count(200) <= 301 + 50 * (time.monotonic() - began)
    assert site.answer(site.request(STATE))[0] == 200


def test_128_connections_from_one_address_are_served_and_512_in_all(site, capped):
    with ExitStack() as visitors:
        for house in range(1, 6):
            served = sum(
                is_served(site, visitors.enter_context(site.connect(f"127.0.2.{house}")))
                for _ in range(150)
            )
            assert served == (128 if house <= 4 else 0)
        capped.throw("T20")
    until(lambda: is_served(site, visitors.enter_context(site.connect())))
    visitors.close()


def test_the_wall_shows_256_boards_however_many_there_are(site, capped, client):
    state = json.dumps(capped.latest("state"))
    for number in range(600):
        sent = client.mqtt.publish(f"boardd/board{number}/state", state, qos=1, retain=True)
    sent.wait_for_publish()

    async def watch():
        tiles, url = {}, f"http://127.0.0.1:{site.port}{WALL}"
        async with aiohttp.ClientSession() as session, session.ws_connect(url) as wall:
            while len(tiles) < 256:
                tiles |= (await wall.receive_json())["tiles"]
            client.mqtt.publish("boardd/one-more/state", state)
            client.mqtt.publish(f"boardd/{(gone := min(tiles))}/state", b"")
            while tiles[gone]:
                tiles |= (await wall.receive_json())["tiles"]
        return tiles

    assert len(asyncio.run(watch())) == 256


def test_a_wall_that_is_closed_at_once_leaves_nothing_open(site, capped, random):
    site.state()
    before = capped.daemon.open_sockets()
    for _ in range(150):
        with site.connect() as visitor:
            visitor.sendall(site.request(WALL, headers=UPGRADE))
            assert read_response(visitor)[0] == 101
            time.sleep(random.random() / 300)
    until(lambda: capped.daemon.open_sockets() <= before, capped.daemon.open_sockets)
