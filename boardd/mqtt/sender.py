"""Publishing in order, without waiting for the broker."""

import asyncio
import math
from collections.abc import Callable
from functools import partial

import aiomqtt

from boardd.drivers.transports.broker import MOST_UNACKNOWLEDGED


class Sender:
    """Lasts as long as one connection."""

    def __init__(self, client: aiomqtt.Client) -> None:
        self._client = client
        self._unacknowledged: set[asyncio.Task[None]] = set()
        self._failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()

    def send(
        self,
        topic: str,
        payload: str,
        retain: bool = False,
        on_ack: Callable[[], None] | None = None,
    ) -> None:
        if len(self._unacknowledged) >= MOST_UNACKNOWLEDGED:
            self._fail(aiomqtt.MqttError("the broker has stopped acknowledging messages"))
        if self._failure.done():
            return
        # All at QoS 1: a broker with Nagle on holds back whatever follows a QoS 0 message.
        # No timer each, as the keepalive finds a dead broker.
        publish = self._client.publish(topic, payload, 1, retain, timeout=math.inf)
        task = asyncio.create_task(publish)
        self._unacknowledged.add(task)
        task.add_done_callback(partial(self._on_done, on_ack))

    async def flush(self) -> None:
        """Wait until the broker has all that was sent so far."""
        if self._unacknowledged:
            await asyncio.wait(self._unacknowledged)

    async def watch(self) -> None:
        """Raise `MqttError` when a message could not be sent."""
        raise await asyncio.shield(self._failure)

    def close(self) -> None:
        for task in self._unacknowledged:
            task.cancel()

    def _on_done(self, on_ack: Callable[[], None] | None, task: asyncio.Task[None]) -> None:
        self._unacknowledged.discard(task)
        if task.cancelled():
            return
        if error := task.exception():
            self._fail(error)
        elif on_ack:
            on_ack()

    def _fail(self, error: BaseException) -> None:
        if not self._failure.done():
            self._failure.set_result(error)
