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


async def report_to_systemd(status: Callable[[], str]) -> None:
    """This runs on the event loop, so that the watchdog restarts a daemon whose loop hangs."""
    if not is_a_service():
        return
    watchdog_seconds = int(os.environ.get("WATCHDOG_USEC", "0")) / 1_000_000
    notify(f"READY=1\nSTATUS={status()}")
    try:
        while True:
            await asyncio.sleep(min(watchdog_seconds / 4 or STATUS_SECONDS, STATUS_SECONDS))
            notify(f"WATCHDOG=1\nSTATUS={status()}")
    finally:
        notify("STOPPING=1\nSTATUS=Stopping")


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
