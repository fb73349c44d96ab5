"""Publishes at once and in order, without waiting for the broker."""

import asyncio
import ssl
from collections.abc import Callable
from typing import Any, Self

import aiomqtt

from boardd.drivers.transports.mqtt_client import MqttClient

OnAck = Callable[[], None] | None

CONNECTION_LOST = "the connection was lost"
MOST_UNACKNOWLEDGED = 20_000
# The acknowledgement of a `hit` arrives just when that dart's state is due. Reading it this much
# later lets the state go first.
READ_LATER_SECONDS = 0.002


class Sender(MqttClient):
    """A client that only publishes, for as long as one connection lasts.

    aiomqtt's `publish` takes a task and three turns of the event loop for each message. So once
    aiomqtt has connected, this class calls the paho client beneath it.
    """

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        self._unacknowledged: dict[int, OnAck] = {}
        self._all_acknowledged = asyncio.Event()
        self._failure: asyncio.Future[str] = self._event_loop.create_future()
        self.paho.disable_logger()
        self.paho.on_publish = self._acknowledged
        # Without this callback, paho writes as it publishes.
        self.paho.on_socket_register_write = None
        self._watch_socket()
        return self

    def send(self, topic: str, payload: str, retain: bool = False, on_ack: OnAck = None) -> None:
        """Publish a message. This never raises: `raise_on_failure` reports what goes wrong."""
        if len(self._unacknowledged) >= MOST_UNACKNOWLEDGED:
            self._fail("the broker has stopped acknowledging messages")
        if self._failure.done():
            return
        # Always QoS 1, because a broker with Nagle on holds back what follows a QoS 0 message.
        sent = self.paho.publish(topic, payload, 1, retain)
        if sent.rc:
            self._fail(CONNECTION_LOST)
            return
        self._unacknowledged[sent.mid] = on_ack
        self._all_acknowledged.clear()
        if self.paho.want_write() and (socket := self.paho.socket()):
            # The socket is full. aiomqtt removes this writer when all has been written.
            self._event_loop.add_writer(socket.fileno(), self.paho.loop_write)

    async def flush(self) -> None:
        """Wait until the broker has all that was sent so far."""
        if self._unacknowledged:
            await self._all_acknowledged.wait()

    async def raise_on_failure(self) -> None:
        """Raise `MqttError` when the connection is lost, or a message could not be sent."""
        # No message ever comes, but waiting for one is how aiomqtt reports a lost connection.
        lost = asyncio.ensure_future(anext(self.messages))
        ends: list[asyncio.Future[Any]] = [lost, self._failure]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            lost.cancel()
        raise aiomqtt.MqttError(self._failure.result() if self._failure.done() else CONNECTION_LOST)

    def _watch_socket(self) -> None:
        if socket := self.paho.socket():
            self._event_loop.add_reader(socket.fileno(), self._read_later, socket.fileno())

    def _read_later(self, descriptor: int) -> None:
        self._event_loop.remove_reader(descriptor)
        self._event_loop.call_later(READ_LATER_SECONDS, self._read)

    def _read(self) -> None:
        self.paho.loop_read()
        # The event loop cannot see what TLS has already decrypted.
        while isinstance(socket := self.paho.socket(), ssl.SSLSocket) and socket.pending():
            self.paho.loop_read()
        self._watch_socket()

    def _acknowledged(self, _paho: object, _data: object, mid: int, *_: object) -> None:
        if on_ack := self._unacknowledged.pop(mid, None):
            on_ack()
        if not self._unacknowledged:
            self._all_acknowledged.set()

    def _fail(self, cause: str) -> None:
        if not self._failure.done():
            self._failure.set_result(cause)
