"""Tests wait for conditions, so that a slow machine only makes them slow."""

import asyncio
import fcntl
import os
import random
import signal
import socket
import tempfile
import time
from contextlib import contextmanager
from functools import cache

PATIENCE_SECONDS = 30
# These are below the ports that the kernel hands out, so that no connection takes one.
PORTS = range(15_000, 32_000)
UNTRIED_PORTS = iter(random.SystemRandom().sample(PORTS, len(PORTS)))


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


@cache
def port_locks():
    """Return a file in which each process that runs tests locks a byte for each of its ports."""
    name = f"{tempfile.gettempdir()}/boardd-test-ports-{os.getuid()}"
    return os.open(name, os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW, 0o600)


def free_port():
    """Return a port that no other test is given, even while nothing listens on it."""
    for port in UNTRIED_PORTS:
        try:
            fcntl.lockf(port_locks(), fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise AssertionError("no port is left")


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
