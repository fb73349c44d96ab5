"""Open pages, as the daemon feels them. Run as a program, it is a crowd of them."""

import asyncio
import os
import select
import socket
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager

from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.bench.display import PAUSE_SECONDS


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


def first_load_bytes(port):
    from tests.rigs.browser import TV, chromium

    with chromium() as browser:
        page = browser.new_page(**TV)
        page.goto(f"http://127.0.0.1:{port}/")
        page.wait_for_selector(".picture")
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


if __name__ == "__main__":
    asyncio.run(_crowd(*map(int, sys.argv[1:])))
