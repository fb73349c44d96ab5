import json
import socket

from boardd.plugins import GAMES
from tests.fuzz.commands import assert_clear, assert_no_fault, next_payload, plain_start
from tests.fuzz.mutation import TIMES
from tests.rigs.daemon import boardd


def test_a_spoiled_command_is_obeyed_or_refused_without_a_change(launch, client, random):
    # A bot that moved would change the state behind a refusal.
    daemon = launch({"den": {"driver": "manual", "bot_seconds": 60}})
    den = client.board("den")
    den.connected()
    client.mqtt.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for game in GAMES:
        assert den.send_raw(json.dumps(plain_start(game, random)))["ok"]
        state = den.latest("state")
        for _ in range(40 * TIMES):
            client.messages.clear()
            payload = next_payload(game, state, random) or b" "
            reply = den.send_raw(payload)
            assert_clear(reply, payload)
            after = [state, *den.all("state")][-1]
            assert reply["ok"] or (after, den.all("event")) == (state, []), payload[:500]
            state = after
    assert daemon.stop() == 0

    client.messages.clear()
    daemon.start()
    assert den.latest("state") == state
    for command in (["stats"], ["export", "all.csv"], ["export", "all.jsonl"]):
        result = boardd(daemon.home, *command, "--config", daemon.config)
        assert result.returncode == 0, result.stderr
    assert all(map(json.loads, (daemon.home / "all.jsonl").read_bytes().splitlines()))
    assert_no_fault(daemon)
