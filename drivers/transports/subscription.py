"""A transport that receives the messages on some MQTT topics, but not the retained ones."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import aiomqtt
from pydantic import AfterValidator, Field

from boardd.drivers.link import BoardUnavailable, Link, Write, no_writing
from boardd.drivers.settings import MapSettings
from boardd.drivers.transports.broker import BrokerSettings
from boardd.drivers.transports.mqtt_client import MqttClient


def _topic_filter(typed: str) -> str:
    return aiomqtt.Wildcard(typed.strip()).value


class SubscriptionSettings(BrokerSettings, MapSettings):
    topic: Annotated[str, AfterValidator(_topic_filter)] = Field(
        description="Where hits come. Without a `url`, on the daemon's own broker."
    )


class Subscription:
    def __init__(self, settings: BrokerSettings, topics: list[str]) -> None:
        self._broker = settings.broker
        self._tls = settings.tls_context()
        self._topics = topics

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        broker = self._broker
        try:
            async with MqttClient(broker, self._tls) as client:
                if not await client.subscribe_to(self._topics):
                    raise BoardUnavailable(f"{broker} does not allow reading {self._topics[0]}")
                with link.alongside(self._listen(client, link)):
                    yield no_writing
        except aiomqtt.MqttError as error:
            raise BoardUnavailable(f"no broker at {broker} ({error})") from None

    async def _listen(self, client: aiomqtt.Client, link: Link) -> None:
        async for message in client.messages:
            # A retained hit would score again at every connection.
            if not message.retain:
                link.receive(message.payload)
