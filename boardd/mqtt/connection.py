"""One stay on the broker, as the gateway's parts see it."""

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
        """A topic that is already listened to stays as it is."""
        new = [topic for topic in handlers if topic not in self._exact | self._patterns]
        for topic in new:
            (self._patterns if "+" in topic else self._exact)[topic] = handlers[topic]
        if new:
            await self._incoming.subscribe_to(new)

    async def dispatch(self) -> None:
        """Also how a lost connection is noticed."""
        async for message in self._incoming.messages:
            if handler := self._exact.get(message.topic.value):
                handler(message)
                continue
            for pattern, handler in self._patterns.items():
                if message.topic.matches(pattern):
                    handler(message)
