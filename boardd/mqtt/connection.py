"""Connections to the broker, for the daemon and for the command line."""

import socket
import ssl

import aiomqtt

from boardd.config import ConfigError, MqttSettings

ANSWER_SECONDS = 5
KEEPALIVE_SECONDS = 15
MOST_UNACKNOWLEDGED = 20_000


class Connector:
    def __init__(self, settings: MqttSettings) -> None:
        self.broker = settings.broker
        self.prefix = settings.prefix
        self._tls = _tls_context(settings) if self.broker.tls else None

    def client(
        self, identifier: str | None = None, will: aiomqtt.Will | None = None
    ) -> aiomqtt.Client:
        """Use each only once: after a drop, a client can seem connected when it was refused."""
        broker = self.broker
        client = aiomqtt.Client(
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
        client.pending_calls_threshold = MOST_UNACKNOWLEDGED
        return client


def _tls_context(settings: MqttSettings) -> ssl.SSLContext:
    key = "ca_file"
    try:
        context = ssl.create_default_context(cafile=settings.ca_file)
        key = "cert_file"
        if settings.cert_file:
            # An empty password, or OpenSSL would ask for one on a terminal that nobody watches.
            context.load_cert_chain(settings.cert_file, settings.key_file, password="")
    except OSError as error:
        raise ConfigError(f"mqtt.{key}: cannot use {getattr(settings, key)}: {error}") from None
    return context
