"""One connection to the broker, which passes each incoming message to its topic's handler."""

from collections.abc import Callable

import aiomqtt

from boardd.drivers.transports.mqtt_client import MqttClient
from boardd.mqtt.sender import Sender

Handler = Callable[[aiomqtt.Message], None]


class Connection:
    def __init__(self, sender: Sender, incoming: MqttClient) -> None:
        self.sender = sender
        self._incoming = incoming
        self._exact: dict[str, Handler] = {}
        self._patterns: dict[str, Handler] = {}

    async def listen(self, handlers: dict[str, Handler]) -> None:
        """Subscribe to these topics. One that has a handler already keeps it."""
        new = [topic for topic in handlers if topic not in self._exact | self._patterns]
        for topic in new:
            (self._patterns if "+" in topic else self._exact)[topic] = handlers[topic]
        if new:
            await self._incoming.subscribe_to(new)

    def is_listening(self, topic: str) -> bool:
        return topic in self._exact

    async def dispatch(self) -> None:
        """Call the handlers until the connection is lost, and then raise `MqttError`."""
        async for message in self._incoming.messages:
            if handler := self._exact.get(message.topic.value):
                handler(message)
                continue
            for pattern, handler in self._patterns.items():
                if message.topic.matches(pattern):
                    handler(message)
