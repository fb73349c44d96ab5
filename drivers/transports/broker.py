"""Connections to an MQTT broker: for a source of hits, the daemon and the command line."""

import asyncio
import logging
import select
import socket
import ssl
import sys
from collections.abc import Awaitable, Iterable
from typing import NamedTuple, Self, TypeVar
from urllib.parse import unquote, urlsplit

import aiomqtt
from paho.mqtt.client import Client as PahoClient
from pydantic import Field, SecretStr, model_validator

from boardd.drivers.settings import ConfigPath
from boardd.protocol.errors import ConfigError
from boardd.protocol.models import Input

LOOPBACK = "127.0.0.1"
DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}
ANSWER_SECONDS = 5
KEEPALIVE_SECONDS = 15
MOST_UNACKNOWLEDGED = 20_000

T = TypeVar("T")
ClientT = TypeVar("ClientT", bound="BrokerClient")

# aiomqtt logs a traceback when the broker answers a call that has since been cancelled.
logging.getLogger("mqtt").addFilter(lambda record: "Unexpected message ID" not in str(record.msg))


class Broker(NamedTuple):
    host: str
    port: int
    tls: bool = False
    username: str | None = None
    password: SecretStr | None = None

    def __str__(self) -> str:
        return f"{'mqtts' if self.tls else 'mqtt'}://{self.host}:{self.port}"


class BrokerSettings(Input):
    """None of these is ever dumped, so that a recording holds no secret."""

    url: SecretStr | None = Field(None, exclude=True, description="`mqtt://` or `mqtts://`.")
    username: str | None = Field(
        None, exclude=True, description="Or in the URL, as `mqtt://user:password@host`."
    )
    password: SecretStr | None = Field(None, exclude=True, description="Never logged.")
    ca_file: ConfigPath | None = Field(
        None, exclude=True, description="By default, the system's authorities."
    )
    cert_file: ConfigPath | None = Field(
        None, exclude=True, description="A client certificate, in PEM."
    )
    key_file: ConfigPath | None = Field(
        None, exclude=True, description="Its key, if that is a separate file."
    )

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        broker = self.broker
        if not broker.tls and (self.ca_file or self.cert_file or self.key_file):
            raise ValueError("certificates need a `url` that starts with mqtts://")
        if broker.password and not broker.username:
            raise ValueError("a password needs a `username`")
        if self.key_file and not self.cert_file:
            raise ValueError("a `key_file` needs a `cert_file`")
        return self

    @property
    def local_port(self) -> int:
        """Of the broker that is meant when there is no `url`."""
        return DEFAULT_PORTS["mqtt"]

    @property
    def broker(self) -> Broker:
        if not self.url:
            return Broker(LOOPBACK, self.local_port)
        try:
            url = urlsplit(self.url.get_secret_value().strip())
            port = url.port or DEFAULT_PORTS[url.scheme]
            if url.scheme not in DEFAULT_PORTS or not url.hostname or url.path.strip("/"):
                raise ValueError
            if url.query or url.fragment:
                raise ValueError
            url.hostname.encode("idna")
        except (KeyError, ValueError):
            # The library's own message may quote the password.
            raise ValueError(
                "`url` should look like mqtt://host:1883 or mqtts://user:password@host"
            ) from None
        return Broker(
            url.hostname,
            port,
            url.scheme == "mqtts",
            self.username or unquote(url.username or "") or None,
            self.password or (SecretStr(unquote(url.password)) if url.password else None),
        )


class BrokerClient(aiomqtt.Client):
    """aiomqtt's client, with its faults mended. It leans on the protected names of aiomqtt 2."""

    @property
    def paho(self) -> PahoClient:
        return self._client

    async def __aenter__(self) -> Self:
        """If it is cancelled or the broker is late, aiomqtt's own goes on to stay connected."""
        # A drop that nobody was waiting for would be logged as a bug.
        self._disconnected.add_done_callback(lambda end: end.cancelled() or end.exception())
        connecting = asyncio.create_task(super().__aenter__())
        try:
            await asyncio.shield(connecting)
        except BaseException:
            connecting.add_done_callback(self._hang_up)
            raise
        return self

    async def subscribe_to(self, topics: Iterable[str], qos: int = 1) -> bool:
        """False if the broker refuses any of them."""
        granted = await self.subscribe([(topic, qos) for topic in topics])
        # A broker with Nagle on holds the first message until TCP has acknowledged its answer,
        # which the kernel would put off for 40 ms.
        if sys.platform == "linux" and isinstance(line := self.paho.socket(), socket.socket):
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        return not any(getattr(code, "is_failure", False) for code in granted)

    def _hang_up(self, connecting: asyncio.Task[Self]) -> None:
        if not connecting.cancelled():
            connecting.exception()  # so that asyncio does not log it
            self.paho.disconnect()

    async def _misc_loop(self) -> None:
        """uvloop calls a reader only once after a reset, and paho then reads only one packet."""
        while not self.paho.loop_misc():
            await asyncio.sleep(1)
            while (line := self.paho.socket()) and _is_broken(line.fileno()):
                self.paho.loop_read()

    async def _wait_for(self, fut: Awaitable[T], timeout: float | None) -> T:
        """Python 3.11's `wait_for` swallows a cancellation that comes with the answer."""
        try:
            async with asyncio.timeout(self.timeout if timeout is None else timeout):
                return await fut
        except TimeoutError:
            raise aiomqtt.MqttError("Operation timed out") from None


class Connector:
    def __init__(self, settings: BrokerSettings) -> None:
        self.broker = settings.broker
        self._tls = _tls_context(settings) if self.broker.tls else None

    def client(
        self, kind: type[ClientT], identifier: str | None = None, will: aiomqtt.Will | None = None
    ) -> ClientT:
        """Use each only once: after a drop, a client can seem connected when it was refused."""
        broker = self.broker
        return kind(
            broker.host,
            broker.port,
            username=broker.username,
            password=broker.password.get_secret_value() if broker.password else None,
            identifier=identifier,
            will=will,
            tls_context=self._tls,
            timeout=ANSWER_SECONDS,
            keepalive=KEEPALIVE_SECONDS,
            max_inflight_messages=MOST_UNACKNOWLEDGED,
            # Otherwise a second message waits some 40 ms for the first to be acknowledged.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )


def _is_broken(descriptor: int) -> bool:
    faults = select.poll()
    faults.register(descriptor, select.POLLHUP)
    return bool(faults.poll(0))


def _tls_context(settings: BrokerSettings) -> ssl.SSLContext:
    key = "ca_file"
    try:
        context = ssl.create_default_context(cafile=settings.ca_file)
        key = "cert_file"
        if settings.cert_file:
            # An empty password, or OpenSSL would ask for one on a terminal that nobody watches.
            context.load_cert_chain(settings.cert_file, settings.key_file, password="")
    except OSError as error:
        raise ConfigError(f"{key}: cannot use {getattr(settings, key)}: {error}") from None
    return context
