"""Publishing at once and in order, without waiting for the broker."""

import asyncio
from collections.abc import Callable
from typing import Any

import aiomqtt

from boardd.drivers.transports.broker import MOST_UNACKNOWLEDGED, BrokerClient

OnAck = Callable[[], None] | None


class Sender(BrokerClient):
    """Lasts as long as one connection.

    aiomqtt's own `publish` takes a task and three turns of the event loop for each message. This
    goes to the paho client beneath it, and so leans on the protected names of aiomqtt 2.
    """

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._unacknowledged: dict[int, OnAck] = {}
        self._all_acknowledged = asyncio.Event()
        self._is_writing = False
        self._failure: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    def send(self, topic: str, payload: str, retain: bool = False, on_ack: OnAck = None) -> None:
        if self._failure.done():
            return
        paho = self._client
        # Behind a backlog, the event loop writes when there is room.
        is_clear = self._is_writing = not paho.want_write()
        try:
            if len(self._unacknowledged) >= MOST_UNACKNOWLEDGED:
                raise aiomqtt.MqttError("the broker has stopped acknowledging messages")
            # All at QoS 1: a broker with Nagle on holds back whatever follows a QoS 0 message.
            sent = paho.publish(topic, payload, 1, retain)
            if sent.rc or (is_clear and paho.loop_write()):
                raise aiomqtt.MqttError("the connection was lost")
        except (aiomqtt.MqttError, OSError) as error:
            self._failure.set_result(error)
            return
        finally:
            self._is_writing = False
        self._unacknowledged[sent.mid] = on_ack
        self._all_acknowledged.clear()
        if is_clear and paho.want_write():
            self._on_socket_register_write(paho, None, paho.socket())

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

    def _on_socket_register_write(self, *arguments: Any) -> None:
        if not self._is_writing:
            super()._on_socket_register_write(*arguments)

    def _on_publish(self, _paho: Any, _data: Any, mid: int, *_: Any) -> None:
        if on_ack := self._unacknowledged.pop(mid, None):
            on_ack()
        if not self._unacknowledged:
            self._all_acknowledged.set()
