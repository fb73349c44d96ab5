"""The configuration file."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import unquote, urlsplit

import platformdirs
from pydantic import (
    Field,
    PrivateAttr,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from boardd.drivers.driver import Driver
from boardd.drivers.settings import ConfigPath
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError, unknown
from boardd.protocol.models import AS_NUMBER, Input, explain, identifier, keyword
from boardd.protocol.topics import Prefix, TopicLevel

MAX_CONFIG_BYTES = 256 * 1024
USUAL_PLACES = (
    platformdirs.user_config_path("boardd") / "boardd.toml",
    Path("/etc/boardd/boardd.toml"),
)
LOOPBACK = "127.0.0.1"
DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}


class ConfigError(BoarddError):
    """Trying again cannot help."""


class Broker(NamedTuple):
    host: str
    port: int
    tls: bool = False
    username: str | None = None
    password: SecretStr | None = None

    def __str__(self) -> str:
        return f"{'mqtts' if self.tls else 'mqtt'}://{self.host}:{self.port}"


class MqttSettings(Input):
    """The `[mqtt]` table."""

    url: SecretStr | None = Field(
        None, description="`mqtt://` or `mqtts://`. Without it, boardd runs its own broker."
    )
    embedded_port: Annotated[int, Field(ge=1, le=65535), AS_NUMBER] = Field(
        1883, description="Of boardd's own broker, which listens on loopback only."
    )
    prefix: Prefix = Field("boardd", description="The first level of every topic.")
    username: str | None = Field(None, description="Or in the URL, as `mqtt://user:password@host`.")
    password: SecretStr | None = Field(None, description="Never logged.")
    ca_file: ConfigPath | None = Field(None, description="By default, the system's authorities.")
    cert_file: ConfigPath | None = Field(None, description="A client certificate, in PEM.")
    key_file: ConfigPath | None = Field(None, description="Its key, if that is a separate file.")

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        broker = self.broker
        if not self.url and (self.username or self.password):
            raise ValueError("the embedded broker checks no passwords; give a `url`")
        if not self.url and not self.prefix[0].isascii():
            raise ValueError(
                "the embedded broker needs a `prefix` that starts with an ASCII letter"
            )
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
            return Broker(LOOPBACK, self.embedded_port)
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


class WebSettings(Input):
    """The `[web]` table. It is accepted, but no page is served yet."""

    enabled: bool = True
    listen: str = "127.0.0.1:8180"


class BoardSetup(NamedTuple):
    name: str
    family: str
    driver: Driver[Any]


class Config(Input):
    """The top level of the file."""

    data_dir: ConfigPath = Field(
        default_factory=lambda: platformdirs.user_data_path("boardd"),
        description="Holds the journal. By default `~/.local/share/boardd`.",
    )
    mqtt: MqttSettings = Field(default_factory=MqttSettings, description="The broker.")
    web: WebSettings = Field(default_factory=WebSettings, description="Reserved for the page.")
    boards: dict[TopicLevel, dict[str, Any]] = Field(
        {}, description="A table for each board, with its `driver` and that driver's settings."
    )
    _file: Path | None = PrivateAttr(None)

    @field_validator("boards", mode="wrap")
    @classmethod
    def _names_stay_distinct(cls, given: Any, validate: Any) -> Any:
        boards = validate(given)
        if len(boards) != len(given):
            raise ValueError("two boards have the same name, but for spaces or accents")
        return boards

    @classmethod
    def load(cls, file: Path | None) -> Self:
        """Without a file, the first of the usual ones that exists, or else the defaults."""
        file = file or next((place for place in USUAL_PLACES if place.exists()), None)
        if not file:
            return cls()
        try:
            if file.stat().st_size > MAX_CONFIG_BYTES:
                raise ValueError(f"a configuration has at most {MAX_CONFIG_BYTES} bytes")
            tables = tomllib.loads(file.read_text("utf-8-sig"))
            config = cls.model_validate(tables, context={"folder": file.absolute().parent})
        except ValidationError as error:
            raise ConfigError(f"{file}: {explain(error)}") from None
        except OSError as error:
            raise ConfigError(f"cannot read {file}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise ConfigError(f"{file}: {error}") from None
        config._file = file
        return config

    def set_up_boards(self) -> list[BoardSetup]:
        """With no board configured, there is one to enter darts on."""
        boards = self.boards or {"board": {"driver": "manual"}}
        try:
            return [self._set_up(name, table) for name, table in boards.items()]
        except BoarddError as error:
            raise ConfigError(f"{self._file}: {error}") from None

    def _set_up(self, name: str, table: dict[str, Any]) -> BoardSetup:
        settings = {key: value for key, value in table.items() if identifier(key) != "driver"}
        given = [table[key] for key in table.keys() - settings.keys()]
        if not given and (typos := get_close_matches("driver", table)):
            raise ConfigError(f"boards.{name}: {unknown('key', typos[0], ['driver'])}")
        if len(given) != 1:
            raise ConfigError(f"boards.{name}: give one `driver`, from {', '.join(DRIVERS)}")
        family = str(keyword(given[0]))
        if family not in DRIVERS:
            raise ConfigError(f"boards.{name}.driver: {unknown('driver', family, DRIVERS)}")
        driver = DRIVERS[family]
        folder = self._file.absolute().parent if self._file else Path()
        try:
            checked = driver.settings_model.model_validate(settings, context={"folder": folder})
        except ValidationError as error:
            raise ConfigError(explain(error, "boards", name)) from None
        return BoardSetup(name, family, driver(checked))
