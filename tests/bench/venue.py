"""Many boards, each at one dart a second, in one daemon or several."""

import json
import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles

from tests.bench.display import connection
from tests.bench.scripts import ENDLESS
from tests.bench.tables import row, table
from tests.bench.workbench import NO_DELAY, folder_on_disk
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import NO_FILTERS, Daemon
from tests.rigs.serial_board import SerialBoard


def play_a_venue(daemons, boards_each, darts_each, broker_settings):
    """Milliseconds from each hit to its state. Every board keeps its own time, as players do."""
    with ExitStack() as stack:
        home = stack.enter_context(folder_on_disk())
        broker, cables = (
            stack.enter_context(Mosquitto(home, f"allow_anonymous true\n{broker_settings}")),
            {},
        )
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
        return _play(broker.port, cables, darts_each)


def _play(port, cables, darts_each):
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
        remote.publish(f"boardd/{name}/command", json.dumps(ENDLESS))
    listen_until(began := time.perf_counter() + 2)
    plan = [(dart + random.random(), name) for name in cables for dart in range(darts_each)]
    for offset, name in sorted(plan):
        listen_until(began + offset)
        thrown[name].append(time.perf_counter())
        cables[name].say("S1")
    listen_until(time.perf_counter() + 1)
    for payload in latest.values():
        assert sum(side["score"] for side in json.loads(payload)["sides"]) == 2_000_000 - darts_each
    assert len(times) == len(plan), "a dart was lost"
    return times


def venue():
    table("A dart a second on each board, ms", "Darts, none lost", "p50", "p99", "p99 against one")
    alone = None
    for label, *size in (
        ("One board", 1, 1, 100, NO_DELAY),
        ("64 boards in one daemon", 1, 64, 20, NO_DELAY),
        ("8 daemons of 8 boards", 8, 8, 20, NO_DELAY),
        ("64 in one, default Mosquitto", 1, 64, 20, ""),
    ):
        times = play_a_venue(*size)
        p99 = quantiles(times, n=100, method="inclusive")[98]
        alone = alone or p99
        row(label, f"{len(times):,}", median(times), p99, f"{p99 / alone:.2f}x")
