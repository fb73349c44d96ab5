import json
import re
import resource
import time

import pytest

from tests.fuzz.caps import cap
from tests.fuzz.commands import assert_no_fault
from tests.fuzz.mutation import as_json, nested
from tests.rigs.daemon import NO_FILTERS
from tests.rigs.waiting import until

pytestmark = pytest.mark.cold_start

LONGEST = 65_536


def padded(size):
    return b'{"type": "darts"}'.ljust(size)


def start(players, **options):
    return as_json({"type": "start", "game": "x01", "players": players, "options": options})


def in_teams(count):
    return start([{"name": f"{n}", "team": n % 8} for n in range(count)])


def with_sides(count):
    return start([f"{n}" for n in range(count)])


def with_a_name(length):
    return start(["🎯" * length])


def with_an_id(length):
    return json.dumps({"type": "darts", "id": "x" * length})


def test_each_limit_on_a_command_is_where_the_manual_says(capped):
    for make, most, far_past, code, cause in (
        (padded, LONGEST, 30_000_000, "too_large", "65536"),
        (in_teams, 32, 2000, "invalid", "32"),
        (with_sides, 8, 32, "invalid", "8"),
        (with_a_name, 64, 5000, "invalid", "64"),
        (with_an_id, 128, 60_000, "invalid", "128"),
        (lambda count: start(["Ann"], round_limit=count), 10_000, 10**400, "invalid", "10000"),
    ):
        assert capped.send_raw(make(most))["ok"]
        before = capped.latest("state")
        for size in (most + 1, far_past):
            error = capped.send_raw(make(size))["error"]
            assert (error["code"], cause in error["message"]) == (code, True), error
        assert capped.latest("state") == before

    for depth, code in ((200, "invalid"), (202, "malformed"), (30_000, "malformed")):
        command = as_json({"type": "dart", "segment": nested(depth - 1)})
        assert capped.send_raw(command)["error"]["code"] == code


def test_commands_that_pile_up_behind_a_full_disk_are_refused_as_busy(capped):
    def refusals():
        return [each["error"]["code"] for each in capped.all("reply") if not each["ok"]]

    fitting, sent = 2 * 2**20 // LONGEST + 1, 300
    with capped.daemon.full_disk():
        capped.publish(json.dumps({"type": "dart", "segment": "S1"}))
        capped.latest("status", lambda status: status["health"]["storage"])
        for _ in range(sent):
            capped.publish(padded(LONGEST))
        until(lambda: len(refusals()) == sent - fitting, refusals)
    until(lambda: len(capped.all("reply")) == sent + 2)
    assert refusals() == ["busy"] * (sent - fitting)


def test_a_source_that_is_released_while_it_connects_leaves_nothing_open(launch, client, random):
    daemon, den = launch({"den": {"driver": "mqtt", "topic": "hits"}}), client.board("den")
    den.connected()
    before = daemon.open_sockets()
    for _ in range(50):
        for kind in ("reclaim", "release"):
            den.publish(json.dumps({"type": kind}))
            time.sleep(random.random() / 300)
    until(lambda: len(den.all("reply")) == 100)
    until(lambda: daemon.open_sockets() < before, daemon.open_sockets)
    assert_no_fault(daemon)


@pytest.mark.slow
def test_no_more_than_50_000_signals_wait_for_a_full_disk(launch, client, cable):
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}})
    den = client.board("den")
    den.connected()
    cap(daemon.process.pid)
    den.start(start=100_000)
    client.close()  # it would keep every hit
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
    for _ in range(110):
        cable.send(b"S1\nS2\n" * 250)
    daemon.logged("more signals than can be saved")
    assert daemon.stop() == 1
    assert re.search(r"never saved: 5000\d on den", daemon.log), daemon.log
