"""Many boards, each at one dart a second, in one daemon or several."""

import json
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from tests.bench.display import connection
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import NO_FILTERS, ROOT, Daemon
from tests.rigs.serial_board import SerialBoard

START = {"type": "start", "game": "x01", "players": ["Ann", "Bo"], "options": {"start": 1_000_000}}


def play_a_venue(daemons, boards_each, darts_each, gap=1.0):
    """Milliseconds from each hit to its state. Every board keeps its own time, as players do."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT)))
        broker, cables = stack.enter_context(Mosquitto(home)), {}
        for number in range(daemons):
            folder = home / str(number)
            folder.mkdir()
            own = {f"{number}-{n}": SerialBoard(folder / str(n)).plug() for n in range(boards_each)}
            tables = {
                name: {"driver": "lines", "port": cable.path, **NO_FILTERS}
                for name, cable in own.items()
            }
            daemon = Daemon(folder, {"url": broker.url}, tables).start()
            stack.callback(daemon.kill)
            daemon.logged(": connected", times=boards_each)
            daemon.logged("on the broker")
            cables |= own
        for cable in cables.values():
            stack.callback(cable.unplug)
        return _play(broker.port, cables, darts_each, gap)


def _play(port, cables, darts_each, gap):
    thrown, times, latest = {name: [] for name in cables}, [], {}

    def on_state(_client, _data, message):
        name = message.topic.split("/")[1]
        latest[name] = message.payload
        if thrown[name]:
            times.append(1000 * (time.perf_counter() - thrown[name].pop(0)))

    def listen_until(moment):
        while (left := moment - time.perf_counter()) > 0:
            display.loop(left)

    display, remote, random = connection(port), connection(port), Random(1)
    display.on_message = on_state
    display.subscribe("boardd/+/state")
    for name in cables:
        remote.publish(f"boardd/{name}/command", json.dumps(START))
    listen_until(began := time.perf_counter() + 2)
    plan = [((dart + random.random()) * gap, name) for name in cables for dart in range(darts_each)]
    for offset, name in sorted(plan):
        listen_until(began + offset)
        thrown[name].append(time.perf_counter())
        cables[name].say("S1")
    listen_until(time.perf_counter() + 1)
    for payload in latest.values():
        assert sum(side["score"] for side in json.loads(payload)["sides"]) == 2_000_000 - darts_each
    assert len(times) == len(plan), "a dart was lost"
    return times
