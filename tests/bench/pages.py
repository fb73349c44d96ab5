"""Open pages, as the daemon feels them. Run as a program, it is a crowd of them."""

import asyncio
import os
import select
import socket
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager
from statistics import median

from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.bench.display import PAUSE_SECONDS
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import row, table
from tests.bench.workbench import workbench


def url_of(port):
    return f"ws://127.0.0.1:{port}/api/boards/den/socket"


class SocketDisplay:
    """With no thread of its own, like the MQTT display."""

    def __init__(self, connection, port):
        self._connection = connection
        self._protocol = ClientProtocol(parse_uri(url_of(port)))
        self._protocol.send_request(self._protocol.connect())
        self.time(lambda: None)

    def _read(self):
        self._connection.sendall(b"".join(self._protocol.data_to_send()))
        self._protocol.receive_data(self._connection.recv(65536))
        return b"".join(getattr(each, "data", b"") for each in self._protocol.events_received())

    def drain(self):
        while select.select([self._connection], [], [], PAUSE_SECONDS)[0]:
            self._read()

    def time(self, cause):
        began = time.perf_counter()
        cause()
        while b'"state"' not in self._read():
            pass
        return 1000 * (time.perf_counter() - began)


@contextmanager
def socket_display(port):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        yield SocketDisplay(connection, port)


@contextmanager
def crowd(port, size):
    command = [sys.executable, "-m", "tests.bench.pages", str(port), str(size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield
        process.kill()
    time.sleep(0.2)


@contextmanager
def scoreboard(port):
    from tests.rigs.browser import TV, chromium

    with chromium() as browser:
        page = browser.new_page(**TV)
        page.goto(f"http://127.0.0.1:{port}/")
        page.wait_for_selector(".picture")
        yield page


def first_load_bytes(port):
    with scoreboard(port) as page:
        return page.evaluate(
            "performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)"
        )


async def _crowd(port, size):
    async def read(page):
        async for _ in page:
            pass

    # Real pages are on other machines, and take none of this one's time.
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    async with AsyncExitStack() as stack:
        opening = (connect(url_of(port), proxy=None) for _ in range(size))
        sockets = [await stack.enter_async_context(each) for each in opening]
        print(flush=True)
        await asyncio.gather(*map(read, sockets))


def page():
    table("The page, ms", "p50", "Against", "Ratio")
    darts = [command["segment"] for command in script_of("x01", 2, 900) if "segment" in command]
    with workbench() as bench:
        port = bench.daemon.web_port
        bench.display.command(ENDLESS)
        times = {"socket": [], "mqtt": [], "alone": [], "crowded": []}
        with socket_display(port) as browser:
            for on_socket, on_mqtt in zip(darts[::2], darts[1::2], strict=False):
                times["socket"].append(browser.time(lambda dart=on_socket: bench.cable.say(dart)))
                bench.display.drain()
                browser.drain()
                times["mqtt"].append(bench.throw(on_mqtt))
                browser.drain()
        # In turns, as this machine's speed drifts.
        for batch in range(0, 600, 50):
            times["alone"] += map(bench.throw, darts[batch : batch + 50])
            with crowd(port, 50):
                times["crowded"] += map(bench.throw, darts[batch : batch + 50])
        for label, ours, floor in (
            ("Hit to WebSocket, against hit to MQTT", "socket", "mqtt"),
            ("Hit to MQTT with 50 pages open, against none", "crowded", "alone"),
        ):
            ours, floor = median(times[ours]), median(times[floor])
            row(label, ours, floor, f"{ours / floor:.2f}x")
        print(f"\nFirst load: {first_load_bytes(port) / 1000:.0f} kB, headers included")


if __name__ == "__main__":
    asyncio.run(_crowd(*map(int, sys.argv[1:])))
