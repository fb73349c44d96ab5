import asyncio
import gzip
import json
import socket
import stat
from http.client import HTTPConnection

import aiohttp
import pytest

from tests.rigs.daemon import boardd
from tests.rigs.site import COMMAND, Site
from tests.rigs.waiting import PATIENCE_SECONDS, free_port, is_listening, until

STATE = "/api/boards/den/state"
START = {"type": "start", "game": "x01", "players": ["Ann", "Bo"]}
DART = {"type": "dart", "segment": "T20"}


@pytest.fixture
def site(den):
    return Site(den.daemon)


def test_the_state_and_commands_are_those_of_mqtt(site, den):
    assert site.command(START | {"id": "one"}) == (200, {"id": "one", "ok": True})
    assert site.command(DART | {"if_seq": 2})[0] == 200
    assert json.loads(site.ask(STATE).body) == den.scores(441, 501)
    for body, status, code in (
        (START | {"id": "one"}, 409, "duplicate"),
        (DART | {"if_seq": 2}, 409, "stale"),
        ({"type": "redo"}, 409, "illegal"),
        ({"type": "dart", "segment": "T21"}, 400, "invalid"),
        (b"\xff", 400, "malformed"),
        (b" " * 100_000, 413, "too_large"),
    ):
        got, reply = site.command(body)
        assert (got, reply["error"]["code"]) == (status, code)
    assert site.ask("/api/boards/none/state").status == 404
    assert den.darts() == "T20"


def test_control_always_needs_its_token(site, den):
    for token, status in ((None, 401), ("wrong", 401), ("é", 401), (site.watch, 403)):
        assert site.ask(COMMAND, token, START).status == status
    assert site.ask(COMMAND, site.watch, {"type": "events"}).status == 200

    async def over_a_socket(token):
        async with aiohttp.ClientSession() as session, site.open_socket(session, token) as page:
            await page.receive()
            await page.send_json(START)
            return (await page.receive_json())["replies"][0]["error"]["code"]

    assert {asyncio.run(over_a_socket(token)) for token in (None, site.watch)} == {"forbidden"}
    assert den.state(phase="idle")


def test_beyond_loopback_watching_needs_a_token_too(launch):
    site = Site(launch(web={"listen": f"0.0.0.0:{(port := free_port())}"}), port)
    statuses = [site.ask(STATE, token).status for token in (None, site.watch, site.control)]
    assert statuses == [401, 200, 200]
    assert site.ask("/").status == 200


def test_other_sites_and_proxies_get_nowhere(site):
    own = f"http://127.0.0.1:{site.port}"
    assert site.command(START, Origin=own)[0] == 200
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{site.port + 1}"):
        assert site.command(DART, Origin=origin)[0] == 403
    rebound = f"evil.example:{site.port}"
    assert site.ask(STATE, Host=rebound, Origin=f"http://{rebound}").status == 403
    assert site.ask(STATE, Host=f"LOCALHOST:{site.port}").status == 200
    assert site.ask(STATE, **{"X-Forwarded-For": "10.0.0.1"}).status == 401
    assert "default-src 'none'" in site.ask("/").headers["Content-Security-Policy"]
    assert site.ask("/../tokens.json").status == 404


def test_tokens_are_private_lasting_revocable_and_never_logged(site, home):
    assert stat.S_IMODE((home / "data/tokens.json").stat().st_mode) == 0o600
    with socket.create_connection(("127.0.0.1", site.port)) as garbled:
        garbled.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {site.control}\r\n\r\n".encode())
        garbled.recv(100)
    assert Site(site.daemon).control == site.control
    site.daemon.links("--revoke", "control")
    assert site.command(START)[0] == 401
    assert site.ask(STATE, site.watch).status == 200
    assert Site(site.daemon).command(START)[0] == 200
    assert site.control not in site.daemon.log
    assert "█" in boardd(home, "pair", "-c", site.daemon.config).stdout


@pytest.mark.slow
def test_a_flood_of_requests_or_connections_is_refused(site, cleanup):
    until(lambda: any(site.ask(STATE).status == 429 for _ in range(200)))
    visitors = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(140)]
    for visitor in visitors:
        cleanup.enter_context(visitor)
    assert visitors[-1].recv(1) == b""
    assert visitors[0].recv(1) == b""  # after a while, for saying nothing
    assert site.ask(STATE).status == 200


def test_a_stalled_page_holds_nobody_up_and_then_gets_only_the_latest(site, den):
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    stalled.connect(("127.0.0.1", site.port))
    stalled.sendall(
        b"GET /api/boards/den/socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    den.start(players=[f"{n}" * 60 for n in range(8)], start=100_000)
    for sent in range(50, 1501, 50):
        for _ in range(50):
            den.publish(json.dumps(DART))
        until(lambda sent=sent: len(den.all("reply")) > sent)
    last, heard = f'"seq":{den.latest("state")["seq"]},"game"'.encode(), b""
    with stalled:
        while last not in heard or not heard.endswith(b"}]}"):
            heard += stalled.recv(65536)
    assert heard.count(b'"state":') < 200
    assert max(message.count(b'"time":') for message in heard.split(b'{"state":')) == 64


def test_a_port_that_is_taken_stops_no_play(launch, client):
    with socket.create_server(("127.0.0.1", port := free_port())):
        daemon = launch(web={"listen": f"localhost:{port}"})
        daemon.logged("change `listen`")
        client.board("den").connected()
        client.board("den").start()
    assert Site(daemon, port).ask(STATE).status == 200


def test_the_page_can_be_turned_off(launch, client):
    daemon = launch(web={"enabled": False})
    client.board("den").connected()
    assert not is_listening(daemon.web_port)


def test_the_pages_files_are_compressed_and_cached_on_one_connection(site):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE_SECONDS)

    def ask(path, method="GET", **headers):
        connection.request(method, path, headers={"Accept-Encoding": "gzip", **headers})
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    # The document itself is never taken from a cache, as its policy lists who may frame it.
    _, headers, body = ask("/")
    assert (headers["ETag"], gzip.decompress(body)) == (None, site.ask("/index.html").body)
    assert ask("/", "HEAD")[::2] == (200, b"")
    for path in ("/index.html", "/main.js"):
        plain = site.ask(path)
        status, headers, body = ask(path)
        assert (status, headers["Cache-Control"]) == (200, "no-cache")
        assert gzip.decompress(body) == plain.body
        # Stray bytes after an answer that has no body would spoil the next answer.
        assert ask(path, **{"If-None-Match": headers["ETag"]})[::2] == (304, b"")
        assert ask(path, "HEAD")[::2] == (200, b"")
        assert ask(path, Range="bytes=0-9")[::2] == (206, plain.body[:10])
    for path in ("/nothing.js", "/" + "x" * 5000, "/%00", "/%2e%2e/server.py", "//etc"):
        assert ask(path)[0] == 404, path
    assert ask("/main.js")[0] == 200
    connection.close()
    assert "ERROR" not in site.daemon.log


def test_an_expect_header_that_is_not_utf8_is_refused_on_any_path(site):
    for path in ("/", "/main.js", STATE, COMMAND, "/nothing"):
        for body in (None, DART):
            assert site.ask(path, site.control, body, Expect=b"\xff").status == 417
    assert site.command(START, Expect="100-continue")[0] == 200
