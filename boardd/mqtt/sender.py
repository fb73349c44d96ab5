"""Publishing at once and in order, without waiting for the broker."""

import asyncio
import ssl
from collections.abc import Callable
from typing import Any, Self

import aiomqtt

from boardd.drivers.transports.broker import MOST_UNACKNOWLEDGED, BrokerClient

OnAck = Callable[[], None] | None

# paho takes longer to read an acknowledgement than to publish. That of a `hit` comes just as its
# state is due, so it waits.
READ_LATER_SECONDS = 0.002


class Sender(BrokerClient):
    """Lasts as long as one connection.

    aiomqtt's own `publish` takes a task and three turns of the event loop for each message. So
    once aiomqtt has connected, this drives the paho client beneath it.
    """

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        self._unacknowledged: dict[int, OnAck] = {}
        self._all_acknowledged = asyncio.Event()
        self._failure: asyncio.Future[str] = self._loop.create_future()
        self.paho.disable_logger()
        self.paho.on_publish = self._acknowledged
        # Without this callback, paho writes as it publishes.
        self.paho.on_socket_register_write = None
        self._await_answers()
        return self

    def send(self, topic: str, payload: str, retain: bool = False, on_ack: OnAck = None) -> None:
        if len(self._unacknowledged) >= MOST_UNACKNOWLEDGED:
            self._fail("the broker has stopped acknowledging messages")
        if self._failure.done():
            return
        # All at QoS 1: a broker with Nagle on holds back whatever follows a QoS 0 message.
        sent = self.paho.publish(topic, payload, 1, retain)
        if sent.rc:
            self._fail("the connection was lost")
            return
        self._unacknowledged[sent.mid] = on_ack
        self._all_acknowledged.clear()
        if self.paho.want_write() and (line := self.paho.socket()):
            # The socket is full. aiomqtt removes this writer when all has gone.
            self._loop.add_writer(line.fileno(), self.paho.loop_write)

    async def flush(self) -> None:
        """Wait until the broker has all that was sent so far."""
        if self._unacknowledged:
            await self._all_acknowledged.wait()

    async def watch(self) -> None:
        """Raise `MqttError` when the connection is lost, or a message could not be sent."""
        ends: list[asyncio.Future[Any]] = [self._failure, self._disconnected]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        cause = self._failure.result() if self._failure.done() else self._disconnected.exception()
        raise aiomqtt.MqttError(str(cause))

    def _await_answers(self) -> None:
        if line := self.paho.socket():
            self._loop.add_reader(line.fileno(), self._read_later, line.fileno())

    def _read_later(self, descriptor: int) -> None:
        self._loop.remove_reader(descriptor)
        self._loop.call_later(READ_LATER_SECONDS, self._read)

    def _read(self) -> None:
        self.paho.loop_read()
        # The event loop cannot see what TLS has already decrypted.
        while isinstance(line := self.paho.socket(), ssl.SSLSocket) and line.pending():
            self.paho.loop_read()
        self._await_answers()

    def _acknowledged(self, _paho: object, _data: object, mid: int, *_: object) -> None:
        if on_ack := self._unacknowledged.pop(mid, None):
            on_ack()
        if not self._unacknowledged:
            self._all_acknowledged.set()

    def _fail(self, cause: str) -> None:
        if not self._failure.done():
            self._failure.set_result(cause)
