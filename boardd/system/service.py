"""Reports to systemd and logs for journald, when the daemon runs as a service."""

import asyncio
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress

STATUS_SECONDS = 5
SYSLOG_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4}
SYSLOG_ERROR = 3


def is_a_service() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel, suppress(OSError):
            name = "\0" + address[1:] if address.startswith("@") else address
            channel.sendto(message.encode(), socket.MSG_DONTWAIT, name)


class SystemdReporter:
    """It runs on the event loop, so that the watchdog restarts a daemon whose loop hangs.

    It outlasts the daemon's other parts, which stop and start again for a restore.
    """

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None

    def report(self, status: Callable[[], str]) -> None:
        """Say that the daemon is ready, and keep giving this status."""
        if self._timer:
            self._timer.cancel()
        if is_a_service():
            self._send("READY=1", status)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            notify("STOPPING=1\nSTATUS=Stopping")

    def _send(self, message: str, status: Callable[[], str]) -> None:
        notify(f"{message}\nSTATUS={status()}")
        watchdog_seconds = int(os.environ.get("WATCHDOG_USEC", "0")) / 1_000_000
        seconds = min(watchdog_seconds / 4 or STATUS_SECONDS, STATUS_SECONDS)
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(seconds, self._send, "WATCHDOG=1", status)


class JournalFormatter(logging.Formatter):
    """journald stamps each line itself, and reads its priority from the front."""

    def format(self, record: logging.LogRecord) -> str:
        priority = SYSLOG_PRIORITIES.get(record.levelno, SYSLOG_ERROR)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


def start_logging() -> None:
    handler, stream = logging.StreamHandler(), os.fstat(2)
    # The variable is inherited, also by a terminal that a desktop's service has started.
    if os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}":
        handler.setFormatter(JournalFormatter())
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s", handlers=[handler]
    )
