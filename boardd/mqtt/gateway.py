"""Keeps the boards on the broker, through any outage."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

import aiomqtt

from boardd.board.board import Board
from boardd.drivers.transports.broker import Connector
from boardd.mqtt.channel import BoardChannel
from boardd.mqtt.embedded import EmbeddedBroker
from boardd.mqtt.sender import Sender
from boardd.protocol.topics import availability_topic

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
FAREWELL_SECONDS = 1.0


class Gateway:
    def __init__(
        self,
        connector: Connector,
        prefix: str,
        daemon: str,
        boards: Iterable[Board],
        embedded: EmbeddedBroker | None,
    ) -> None:
        self._connector = connector
        self._daemon = daemon
        self._embedded = embedded
        self._availability = availability_topic(prefix, daemon)
        self._channels = [BoardChannel(prefix, board) for board in boards]
        self._outage_logged = False
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        """Returns after `stop`."""
        while not self._stopping.is_set():
            try:
                await self._connect()
            except* aiomqtt.MqttError as errors:
                if not self._outage_logged:
                    cause = errors.exceptions[0]
                    log.warning("no broker at %s (%s); play goes on", self._connector.broker, cause)
                elif self._embedded and not self._stopping.is_set():
                    await self._embedded.restart()
                self._outage_logged = True
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    await self._stopping.wait()

    def stop(self) -> None:
        self._stopping.set()

    async def _connect(self) -> None:
        will = aiomqtt.Will(self._availability, "offline", qos=1, retain=True)
        # Commands have a connection of their own. On a shared one, a broker with Nagle on would
        # hold each back behind its acknowledgements of our messages.
        async with (
            self._connector.client(Sender, f"boardd-{self._daemon}", will) as sender,
            self._connector.client(aiomqtt.Client, f"boardd-{self._daemon}-commands") as incoming,
        ):
            await incoming.subscribe([(channel.topics["command"], 1) for channel in self._channels])
            log.info("on the broker at %s", self._connector.broker)
            self._outage_logged = False
            try:
                await self._serve(sender, incoming)
            finally:
                for channel in self._channels:
                    channel.detach()
                # Leaving in good order suppresses the will.
                sender.send(self._availability, "offline", retain=True)
                with suppress(TimeoutError):
                    async with asyncio.timeout(FAREWELL_SECONDS):
                        await sender.flush()

    async def _serve(self, sender: Sender, incoming: aiomqtt.Client) -> None:
        sender.send(self._availability, "online", retain=True)
        for channel in self._channels:
            channel.attach(sender)
        jobs = [
            sender.watch(),
            *(self._take_commands(client) for client in (incoming, sender)),
            *(channel.catch_up() for channel in self._channels),
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(job) for job in jobs]
            await self._stopping.wait()
            for task in tasks:
                task.cancel()

    async def _take_commands(self, client: aiomqtt.Client) -> None:
        """Also how a lost connection is noticed."""
        by_topic = {channel.topics["command"]: channel for channel in self._channels}
        async for message in client.messages:
            channel = by_topic.get(message.topic.value)
            # A retained command would be obeyed at every start. An empty one clears it.
            if channel and message.payload and not message.retain:
                channel.board.submit(message.payload, channel.reply)
