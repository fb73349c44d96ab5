"""The broker that boardd runs when it is given none."""

import asyncio
import logging
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import iotcore

from boardd.config import LOOPBACK
from boardd.protocol.errors import BoarddError

log = logging.getLogger(__name__)

# Far above a command's limit, so that a large one gets a reply instead of a closed connection.
MAX_PAYLOAD_BYTES = 16 * 1024 * 1024
# After a crash, the old broker takes a moment to notice and give up the port.
PORT_WAIT_SECONDS = 2.0
CHECK_SECONDS = 1.0


@asynccontextmanager
async def embedded_broker(port: int) -> AsyncIterator[None]:
    broker = iotcore.Broker(port=port, listen=LOOPBACK, max_payload_size=MAX_PAYLOAD_BYTES)
    await asyncio.to_thread(_start, broker)
    keeping = asyncio.create_task(_keep_running(broker))
    try:
        yield
    finally:
        keeping.cancel()
        await asyncio.to_thread(broker.stop)


def _start(broker: iotcore.Broker) -> None:
    # The child inherits this thread's mask, and so outlives Ctrl-C to carry our last messages.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    deadline = time.monotonic() + PORT_WAIT_SECONDS
    while True:
        try:
            broker.start()
            return
        except (OSError, RuntimeError) as error:
            if time.monotonic() > deadline:
                raise BoarddError(
                    f"cannot start the embedded broker on port {broker.port} ({error}). If a "
                    f'broker is there already, set url = "mqtt://{LOOPBACK}:{broker.port}" '
                    "under [mqtt]; otherwise choose another embedded_port"
                ) from None
            time.sleep(0.1)


async def _keep_running(broker: iotcore.Broker) -> None:
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        if not broker.is_running:
            try:
                await asyncio.to_thread(_start, broker)
                log.warning("the embedded broker had stopped, and was started again")
            except BoarddError:
                continue  # the gateway has logged the outage
