"""The address of an MQTT broker, and the credentials for it."""

import ssl
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

from pydantic import Field, SecretStr, model_validator

from boardd.drivers.settings import ConfigPath
from boardd.protocol.errors import ConfigError
from boardd.protocol.models import Input

LOOPBACK = "127.0.0.1"
DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}


class Broker(NamedTuple):
    host: str
    port: int
    tls: bool = False
    username: str | None = None
    password: SecretStr | None = None

    def __str__(self) -> str:
        return f"{'mqtts' if self.tls else 'mqtt'}://{self.host}:{self.port}"


class BrokerSettings(Input):
    """These fields are never dumped, so that a recording holds no secret."""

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
    def broker(self) -> Broker:
        if not self.url:
            return Broker(LOOPBACK, DEFAULT_PORTS["mqtt"])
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

    def tls_context(self) -> ssl.SSLContext | None:
        """Load the certificates, if the broker is reached by TLS."""
        if not self.broker.tls:
            return None
        key = "ca_file"
        try:
            context = ssl.create_default_context(cafile=self.ca_file)
            key = "cert_file"
            if self.cert_file:
                # An empty password, or OpenSSL would ask for one on a terminal that nobody watches.
                context.load_cert_chain(self.cert_file, self.key_file, password="")
        except OSError as error:
            raise ConfigError(f"{key}: cannot use {getattr(self, key)}: {error}") from None
        return context
