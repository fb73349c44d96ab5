"""The configuration file."""

import re
import tomllib
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    PrivateAttr,
    SecretStr,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from boardd.config.origins import Origins
from boardd.config.own_port import default_port, port_in_use_for
from boardd.drivers.files import read_small
from boardd.drivers.settings import ConfigPath, split_address
from boardd.drivers.transports.broker import LOOPBACK, Broker, BrokerSettings
from boardd.protocol.errors import ConfigError
from boardd.protocol.invalid import explain
from boardd.protocol.models import AS_NUMBER, Input, name_key
from boardd.protocol.topics import Prefix, TopicLevel
from boardd.system.files import why_not

if TYPE_CHECKING:
    from platformdirs import PlatformDirs

WEB_PORT = 8180
LONE_BOARD = "board"  # The name of the board when the configuration lists none.
SYSTEM_FILE = Path("/etc/boardd/boardd.toml")
# tomllib's time and memory grow with the square of a dotted key's length.
TOO_DEEP = re.compile(r"""(\.[ \t]*([\w-]+|"(\\.|[^"\\\n])*"|'[^'\n]*')[ \t]*){32}""")


def _user_folders() -> "PlatformDirs":
    from platformdirs import PlatformDirs  # The service sets its paths, and never loads this.

    return PlatformDirs("boardd")


def _user_file() -> Path:
    return _user_folders().user_config_path / SYSTEM_FILE.name


class MqttSettings(BrokerSettings):
    """The `[mqtt]` table."""

    url: SecretStr | None = Field(
        None, description="`mqtt://` or `mqtts://`. Without it, boardd runs its own broker."
    )
    embedded_port: Annotated[int, Field(ge=1, le=65535), AS_NUMBER] | None = Field(
        None, description="Of boardd's own broker. By default 1883, or another if that is taken."
    )
    prefix: Prefix = Field("boardd", description="The first level of every topic.")

    @model_validator(mode="after")
    def _suits_the_embedded_broker(self) -> Self:
        if not self.url and (self.username or self.password):
            raise ValueError("the embedded broker checks no passwords; give a `url`")
        if not self.url and not self.prefix[0].isascii():
            raise ValueError(
                "the embedded broker needs a `prefix` that starts with an ASCII letter"
            )
        return self

    @property
    def leaves_the_port_open(self) -> bool:
        """Whether the daemon runs its own broker, on a port of its own choice."""
        return not (self.url or self.embedded_port)

    @property
    def broker(self) -> Broker:
        if self.url:
            return super().broker
        return Broker(LOOPBACK, self.embedded_port or default_port())


def _address_and_port(typed: str) -> str:
    try:
        url = split_address(typed)
        host = ip_address(LOOPBACK if url.hostname == "localhost" else url.hostname or "")
        if url.path.strip("/"):
            raise ValueError
    except ValueError:
        raise ValueError(f"expected an address and a port, such as 0.0.0.0:{WEB_PORT}") from None
    return f"{f'[{host}]' if host.version == 6 else host}:{url.port or WEB_PORT}"


class WebSettings(Input):
    """The `[web]` table."""

    enabled: bool = Field(True, description="Serve the page and its HTTP interface.")
    listen: Annotated[str, AfterValidator(_address_and_port)] = Field(
        f"{LOOPBACK}:{WEB_PORT}", description="`0.0.0.0:8180` opens it to the network."
    )
    hosts: list[Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]] = Field(
        [], description="Names by which it is reached, besides this machine's own."
    )
    framed_by: Origins = Field(
        [], description="Sites that may show the scoreboard in a frame, besides those in Set-up."
    )

    @property
    def host(self) -> IPv4Address | IPv6Address:
        return ip_address(self.listen.rpartition(":")[0].strip("[]"))

    @property
    def port(self) -> int:
        return int(self.listen.rpartition(":")[2])


class HomeAssistantSettings(Input):
    """The `[home_assistant]` table."""

    enabled: bool = Field(True, description="Announce each board as a device.")
    prefix: Prefix = Field("homeassistant", description="Home Assistant's discovery prefix.")


class SharingSettings(Input):
    """The `[sharing]` table."""

    enabled: bool | None = Field(
        None,
        description="Share matches and players with the broker's other daemons. Without this, "
        "the page's Set-up decides, where it starts on.",
    )


class Config(Input):
    """The top level of the file."""

    data_dir: ConfigPath = Field(
        default_factory=lambda: _user_folders().user_data_path,
        description="Holds the journal. By default `~/.local/share/boardd`.",
    )
    backup_dir: ConfigPath | None = Field(
        None, description="A folder on another drive, such as a USB stick, for more backups."
    )
    mqtt: MqttSettings = Field(default_factory=MqttSettings, description="The broker.")
    web: WebSettings = Field(default_factory=WebSettings, description="The page.")
    home_assistant: HomeAssistantSettings = Field(
        default_factory=HomeAssistantSettings, description="Discovery."
    )
    sharing: SharingSettings = Field(default_factory=SharingSettings, description="Of records.")
    boards: dict[TopicLevel, dict[str, Any]] = Field(
        {}, description="A table for each board, with its `driver` and that driver's settings."
    )
    _file: Path | None = PrivateAttr(None)
    _boards_in_file: dict[str, dict[str, Any]] | None = PrivateAttr(None)
    _lone_board: dict[str, Any] = PrivateAttr({})
    _stored_faults: list[str] = PrivateAttr([])

    @field_validator("boards", mode="wrap")
    @classmethod
    def _names_stay_distinct(cls, given: Any, validate: Any) -> Any:
        boards = validate(given)
        if len({name_key(name) for name in boards}) != len(given):
            raise ValueError("two boards have the same name, but for case, spaces or accents")
        return boards

    @property
    def file(self) -> Path:
        """The file that was read, or else the one that would be read if it existed."""
        return self._file or _user_file()

    @property
    def boards_in_file(self) -> dict[str, dict[str, Any]]:
        """The boards' tables as the file has them, without the stored settings."""
        return self.boards if self._boards_in_file is None else self._boards_in_file

    @property
    def served_boards(self) -> dict[str, dict[str, Any]]:
        """The boards' tables. With none configured, one board takes typed darts."""
        return self.boards or {LONE_BOARD: self._lone_board | {"driver": "manual"}}

    @property
    def stored_faults(self) -> list[str]:
        """Why some of the stored settings are left out."""
        return self._stored_faults

    def with_boards(
        self, boards: dict[str, dict[str, Any]], lone_board: dict[str, Any], faults: list[str]
    ) -> Self:
        """Return a copy that has these tables, into which the stored settings were merged."""
        copy = self.model_copy(update={"boards": boards})
        copy._boards_in_file = self.boards_in_file
        copy._lone_board, copy._stored_faults = lone_board, faults
        return copy

    def on_port(self, port: int | None) -> Self:
        """Return a copy in which boardd's own broker has this port."""
        return self.model_copy(
            update={"mqtt": self.mqtt.model_copy(update={"embedded_port": port})}
        )

    @classmethod
    def load(cls, file: Path | None) -> Self:
        """Read the configuration. If its daemon is running, fill in the port which that chose."""
        config = cls._read(file)
        if config.mqtt.leaves_the_port_open:
            return config.on_port(port_in_use_for(config.data_dir))
        return config

    @classmethod
    def _read(cls, file: Path | None) -> Self:
        """Read the given file, else the user's, else the system's, else use the defaults."""
        file = file or next(
            (place for place in (_user_file(), SYSTEM_FILE) if place.exists()), None
        )
        if not file:
            return cls()
        try:
            if TOO_DEEP.search(text := read_small(file)):
                raise ValueError("a dotted key may have at most 32 parts")
            tables = tomllib.loads(text)
            config = cls.model_validate(tables, context={"folder": file.absolute().parent})
        except ValidationError as error:
            raise ConfigError(f"{file}: {explain(error)}") from None
        except OSError as error:
            raise ConfigError(f"cannot read {file}: {why_not(error)}") from None
        except (ValueError, RecursionError) as error:
            raise ConfigError(f"{file}: {error}") from None
        config._file = file
        return config
