"""Tests wait for conditions, so that a slow machine only makes them slow."""

import asyncio
import random
import signal
import socket
import time
from contextlib import contextmanager

PATIENCE_SECONDS = 30


def until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, (
            f"gave up waiting for {what() if callable(what) else what}"
        )
        time.sleep(0.01)
    return result


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def free_port():
    """Below the ports that the kernel hands out, so that nothing takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(15_000, 32_000)
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def on_its_loop(method):
    """For a rig with an event loop on a thread of its own."""

    def call(self, *arguments, **keywords):
        async def run():
            result = method(self, *arguments, **keywords)
            return await result if asyncio.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE_SECONDS)

    return call
