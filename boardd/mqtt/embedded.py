"""The broker that boardd runs when it is given none."""

import asyncio
import signal
import time
from contextlib import suppress
from typing import Self

from boardd.drivers.transports.broker import LOOPBACK
from boardd.protocol.errors import BoarddError

# This is far above a command's limit, so that a large one gets a reply, not a closed connection.
MAX_PAYLOAD_BYTES = 16 * 1024 * 1024
# After a crash, the old broker takes a moment to notice and give up the port.
PORT_WAIT_SECONDS = 2.0


class EmbeddedBroker:
    def __init__(self, port: int) -> None:
        import iotcore  # A daemon with a `url` never loads these 2 MiB.

        self._broker = iotcore.Broker(port, LOOPBACK, max_payload_size=MAX_PAYLOAD_BYTES)

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(self._start)
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self._broker.stop)

    async def restart(self) -> None:
        """Restart it even if its process lives, as a non-ASCII topic can kill just its router."""
        await asyncio.to_thread(self._broker.stop)
        with suppress(BoarddError):
            await asyncio.to_thread(self._start)

    def _start(self) -> None:
        # The child inherits this thread's mask, and so outlives Ctrl-C to carry our last messages.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        deadline, port = time.monotonic() + PORT_WAIT_SECONDS, self._broker.port
        while True:
            try:
                self._broker.start()
                return
            except (OSError, RuntimeError) as error:
                if time.monotonic() > deadline:
                    raise BoarddError(
                        f"cannot start the embedded broker on port {port} ({error}). If a broker "
                        f'is there already, set url = "mqtt://{LOOPBACK}:{port}" under [mqtt]; '
                        "otherwise choose another embedded_port"
                    ) from None
                time.sleep(0.1)
