"""Keeps boardd's own broker running, and restarts one that ends, jams or grows too large."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

import aiomqtt

from boardd.config.config import Config, MqttSettings
from boardd.config.own_port import default_port, reserve_port
from boardd.mqtt.connector import Connector
from boardd.mqtt.own_broker.process import BrokerProcess, start_broker
from boardd.mqtt.own_broker.programs import IOTCORE, MOSQUITTO_ADVICE, installed_mosquitto
from boardd.protocol.errors import BoarddError
from boardd.system.tasks import stop_all

log = logging.getLogger(__name__)

ANSWER_SECONDS = 3
# One unanswered probe may mean only that the machine, or the daemon itself, stood still.
PROBE_TRIES = 2
RETRY_SECONDS = 1
# No setting limits what a broker keeps for all its clients and topics together.
MOST_MEMORY_MIB = 128


@contextmanager
def with_a_port(config: Config) -> Iterator[Config]:
    """Yield the configuration, with a free port for the broker if it names none."""
    if not config.mqtt.leaves_the_port_open:
        yield config
        return
    with reserve_port(config.data_dir) as port:
        if port != default_port():
            log.warning(
                "port %d is taken, so boardd's own broker is on port %d. To use a broker that is "
                "there already, set `url` under [mqtt]",
                default_port(),
                port,
            )
        yield config.on_port(port)


class OwnBroker:
    def __init__(self, settings: MqttSettings) -> None:
        self._connector = Connector(settings)
        self._port = settings.broker.port
        self._program = installed_mosquitto() or IOTCORE

    async def __aenter__(self) -> Self:
        try:
            self._process = await self._start_first()
        except BoarddError as error:
            raise BoarddError(f"cannot start a broker on port {self._port}: {error}") from None
        log.info("running %s as its own broker", self._program.name)
        if not installed_mosquitto():
            log.info("%s", MOSQUITTO_ADVICE)
        self._supervising = asyncio.create_task(self._supervise())
        return self

    async def __aexit__(self, *_: object) -> None:
        await stop_all([self._supervising])
        await self._process.kill()

    async def _start_first(self) -> BrokerProcess:
        try:
            return await start_broker(self._program, self._port)
        except BoarddError as error:
            if self._program is IOTCORE:
                raise
            # A Mosquitto that is too old or broken must not stop play.
            self._program = IOTCORE
            process = await start_broker(IOTCORE, self._port)
            log.warning("Mosquitto does not start (%s)", error)
            return process

    async def _supervise(self) -> None:
        while True:
            fault = await self._wait_for_a_fault()
            log.warning("restarting %s, as %s", self._program.name, fault)
            await self._process.kill()
            self._process = await self._start_again()

    async def _wait_for_a_fault(self) -> str:
        ended = self._process.ended
        while True:
            await asyncio.wait([ended], timeout=self._program.probe_seconds)
            if ended.done():
                return ended.result()
            if self._process.memory_mib() > MOST_MEMORY_MIB:
                return f"it has grown beyond {MOST_MEMORY_MIB} MiB"
            if not await self._takes_a_client() and not ended.done():
                return "it takes no new clients"

    async def _takes_a_client(self) -> bool:
        for _ in range(PROBE_TRIES):
            with suppress(aiomqtt.MqttError, TimeoutError):
                # The id is always the same, as iotcore remembers each one for ever.
                async with asyncio.timeout(ANSWER_SECONDS), self._connector.client("boardd-probe"):
                    return True
        return False

    async def _start_again(self) -> BrokerProcess:
        said = None
        while True:
            try:
                return await start_broker(self._program, self._port)
            except BoarddError as error:
                if str(error) != said:
                    log.error("cannot restart %s: %s", self._program.name, said := str(error))
            await asyncio.sleep(RETRY_SECONDS)
