import json
import socket
import sys
from contextlib import suppress

import pytest

from boardd.setup.recording import MOST_BYTES
from tests.rigs.daemon import NO_FILTERS, boardd
from tests.rigs.site import Site
from tests.rigs.waiting import PATIENCE_SECONDS, until

GETS = ["links", "doctor", "damage", "recording", "recording/file", "backups", "backup"]
POSTS = [
    *("links/revoke", "damage/dismiss", "damage/repair"),
    *("recording/start", "recording/stop", "recording/discard"),
    *(f"restore/{step}" for step in ("check", "upload", "choose", "confirm", "cancel")),
]


def begin_upload(site, size, start):
    connection = socket.create_connection(("127.0.0.1", site.port), PATIENCE_SECONDS)
    connection.sendall(
        "POST /api/setup/restore/upload HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {site.control}\r\nContent-Length: {size}\r\n\r\n".encode()
        + start
    )
    return connection


def test_upkeep_under_systemd_with_hard_cases(launch, client, cable, home, cleanup):
    systemd = cleanup.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
    systemd.bind(f"{home}/notify")
    systemd.setblocking(False)
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}
    daemon = launch({"den": table}, NOTIFY_SOCKET=f"{home}/notify")
    den, site, staged = client.board("den"), Site(daemon), home / "data/transfers/staged"
    den.connected()
    told = []

    def ask(path, body=None):
        # The kernel queues only ten messages for a reader.
        with suppress(BlockingIOError):
            while True:
                told.append(systemd.recv(999))
        answer = json.loads(site.ask(f"/api/setup/{path}", site.control, body).body)
        return answer["error"]["message"] if "error" in answer else answer

    for token, status in ((site.play, 403), (site.watch, 403), ("wrong", 401)):
        assert {site.ask(f"/api/setup/{path}", token).status for path in GETS} == {status}
        assert {site.ask(f"/api/setup/{path}", token, {}).status for path in POSTS} == {status}
    assert "in use" in ask("links/revoke", {"link": "control", "owner_token": site.play})

    assert "no damage" in ask("damage/repair", {})

    # A board that babbles fills a recording, which then ends.
    ask("recording/start", {"board": "den"})
    assert "being made" in ask("recording/start", {"board": "den"})
    for _ in range(MOST_BYTES // 4000):
        cable.send(b" " * 1999 + b"\n")
    until(lambda: ask("recording")["recording"]["ended"] == "it was full")
    recording = site.ask("/api/setup/recording/file", site.control).body
    assert MOST_BYTES / 2 < len(recording) <= MOST_BYTES

    den.start()
    den.throw("T20")
    good = site.ask("/api/setup/backup", site.control).body
    den.throw("T19")
    zeroed = good[:4096] + bytes(len(good) - 4096)
    for content, words in ((b"", "not a boardd"), (good[:-1], "cut short"), (zeroed, "damaged")):
        assert words in ask("restore/upload", content)
    for name in ("../boardd.toml", "boardd.sqlite3", str(daemon.database)):
        assert "no longer there" in ask("restore/choose", {"id": name})
    with begin_upload(site, 10**12, good[:100]) as oversized:
        assert b" 413 " in oversized.recv(999)
    with begin_upload(site, len(good), good[:5000]):
        until(staged.exists)
        assert "under way" in ask("restore/upload", good)
    until(lambda: not staged.exists(), "a broken upload to be removed")

    proposal = until(lambda: isinstance(answer := ask("restore/upload", good), dict) and answer)
    assert "no longer waiting" in ask("restore/confirm", {"ticket": "another"})
    assert not list(home.glob("data/before-restore*"))
    (home / "data/backups").mkdir()
    (home / "data/backups/boardd-1-2.sqlite3").write_bytes(good)
    last = den.scores(384, 501)["seq"]
    ask("restore/confirm", {"ticket": proposal["ticket"]})
    assert den.scores(441, 501)["seq"] > last
    daemon.logged("the page is on", times=2)
    copies = ask("backups")["copies"]
    assert [copy["kind"] for copy in copies] == ["automatic", "before_restore"]
    assert "ticket" in ask("restore/choose", {"id": copies[0]["id"]})
    den.connected()
    cable.say("S1")
    den.scores(440, 501)
    assert any(b"Restoring" in each for each in told)
    assert not any(b"STOPPING" in each for each in told)
    assert "Traceback" not in daemon.log


@pytest.mark.cold_start
def test_a_recording_ends_by_itself_and_plays_back_its_first_dart(launch, client, cable, home):
    hurried = (
        "import runpy, boardd.setup.recording as recording; recording.LONGEST_SECONDS = 3;"
        "runpy.run_module('boardd', run_name='__main__')"
    )
    table = {"driver": "lines", "port": cable.plug().path, "settle_seconds": 1}
    site = Site(launch({"den": table}, program=(sys.executable, "-c", hurried)))
    client.board("den").connected()
    site.ask("/api/setup/recording/start", site.control, {"board": "den"})
    cable.say("T20")
    until(lambda: b"its time was up" in site.ask("/api/setup/recording", site.control).body)
    cable.say("T19")
    (home / "fault").write_bytes(site.ask("/api/setup/recording/file", site.control).body)
    played = boardd(home, "playback", "fault", "x01", "Ann").stdout
    assert ("441" in played, "T19" in played) == (True, False)
