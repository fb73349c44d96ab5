"""aiomqtt's client, with its faults mended.

This is the only module that uses aiomqtt's private names, which are `_client` and `_disconnected`.
pyproject.toml pins aiomqtt's version for it.
"""

import asyncio
import logging
import math
import select
import socket
import ssl
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, Self

import aiomqtt
from paho.mqtt.client import Client as PahoClient

from boardd.drivers.transports.broker import Broker

ANSWER_SECONDS = 5
KEEPALIVE_SECONDS = 15
RESET_CHECK_SECONDS = 1

# aiomqtt logs a traceback when the broker answers a call that has since been cancelled.
logging.getLogger("mqtt").addFilter(lambda record: "Unexpected message ID" not in str(record.msg))


class MqttClient(aiomqtt.Client):
    """Use each client only once: after a drop, one can seem connected when it was refused."""

    def __init__(self, broker: Broker, tls: ssl.SSLContext | None, **options: Any) -> None:
        super().__init__(
            broker.host,
            broker.port,
            username=broker.username,
            password=broker.password.get_secret_value() if broker.password else None,
            tls_context=tls,
            timeout=ANSWER_SECONDS,
            keepalive=KEEPALIVE_SECONDS,
            # Otherwise a second message waits some 40 ms for the first to be acknowledged.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
            **options,
        )
        self._event_loop = asyncio.get_running_loop()
        self.paho.on_socket_register_write = self._write_soon

    @property
    def paho(self) -> PahoClient:
        return self._client

    async def __aenter__(self) -> Self:
        """Connect. aiomqtt alone would stay connected after a cancellation or a late answer."""
        # asyncio would log a drop that nobody was waiting for as a bug.
        self._disconnected.add_done_callback(lambda end: end.cancelled() or end.exception())
        connecting = asyncio.create_task(super().__aenter__())
        try:
            await asyncio.shield(connecting)
        except BaseException:
            connecting.add_done_callback(self._disconnect_after)
            raise
        # On Python 3.11, aiomqtt's own timeouts can swallow a cancellation. See `answer_timeout`.
        self.timeout = math.inf
        self._draining = asyncio.create_task(self._drain_after_reset())
        return self

    async def __aexit__(self, *error: Any) -> None:
        self._draining.cancel()
        async with answer_timeout():
            await super().__aexit__(*error)

    async def subscribe_to(self, topics: Iterable[str], qos: int = 1) -> bool:
        """Subscribe, and return whether the broker allowed every topic."""
        async with answer_timeout():
            granted = await self.subscribe([(topic, qos) for topic in topics])
        return not any(getattr(code, "is_failure", False) for code in granted)

    async def _drain_after_reset(self) -> None:
        """uvloop calls a reader only once after a reset, and paho then reads only one packet."""
        while True:
            await asyncio.sleep(RESET_CHECK_SECONDS)
            while (connection := self.paho.socket()) and _has_hung_up(connection.fileno()):
                self.paho.loop_read()

    def _write_soon(self, _paho: object, _data: object, connection: Any) -> None:
        """aiomqtt would watch the descriptor even if the socket had closed in between.

        uvloop refuses to watch one that has been reset, which `_drain_after_reset` sees to.
        """

        def watch() -> None:
            if connection.fileno() >= 0 and not _has_hung_up(connection.fileno()):
                self._event_loop.add_writer(connection.fileno(), self._write)

        # paho also calls this on the thread that connects.
        self._event_loop.call_soon_threadsafe(watch)

    def _write(self) -> None:
        try:
            self.paho.loop_write()
        except Exception as error:
            if not self._disconnected.done():
                self._disconnected.set_exception(error)

    def _disconnect_after(self, connecting: asyncio.Task[Self]) -> None:
        if not connecting.cancelled():
            connecting.exception()  # so that asyncio does not log it
            self.paho.disconnect()


def _has_hung_up(descriptor: int) -> bool:
    faults = select.poll()
    faults.register(descriptor, select.POLLHUP)
    return bool(faults.poll(0))


@asynccontextmanager
async def answer_timeout() -> AsyncIterator[None]:
    """Limit a call to a connected client, which has no timeout of its own."""
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            yield
    except TimeoutError:
        raise aiomqtt.MqttError("Operation timed out") from None
