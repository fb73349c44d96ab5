"""Builds each board's driver from its table in the configuration."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from aiomqtt import Topic
from pydantic import ValidationError

from boardd.config.config import Config
from boardd.config.light_settings import LightSettings
from boardd.config.play_settings import PlaySettings, split_table
from boardd.config.sound_settings import SoundSettings
from boardd.config.stored import stored_map
from boardd.drivers.code_map import CodeMap
from boardd.drivers.driver import Driver
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.settings import Settings
from boardd.drivers.transports.broker import BrokerSettings
from boardd.drivers.transports.subscription import SubscriptionSettings
from boardd.engine.referee.judge import TakeoutSettings
from boardd.plugins import DRIVERS
from boardd.protocol.errors import BoarddError, ConfigError, closest, unknown
from boardd.protocol.invalid import explain
from boardd.protocol.models import identifier, keyword
from boardd.protocol.topics import board_topic
from boardd.system.files import why_not


class BoardSetup(NamedTuple):
    name: str
    family: str
    driver: Driver[Any]
    map_file: Path
    bot_seconds: float
    sound: SoundSettings
    lights: LightSettings

    @property
    def can_write_map(self) -> bool:
        """Whether `boardd calibrate` may write the map. Any but a CSV file is another program's."""
        return self.map_file.suffix.lower() == ".csv"

    def left_to_learn(self) -> str | None:
        lack = self.driver.uncalibrated()
        return f"{lack}; calibrate it in Set-up, or with `boardd calibrate`" if lack else None

    def read_map(self) -> str | None:
        """Give the driver its map, and return a warning if parts of that cannot be used.

        If the whole file cannot, this raises `BoarddError` and the driver keeps its earlier map.
        """
        driver = self.driver
        if not isinstance(driver, MappedDriver):
            return None
        try:
            is_there, is_file = self.map_file.exists(), self.map_file.is_file()
        except OSError as error:
            raise BoarddError(f"cannot read the map {self.map_file}: {why_not(error)}") from None
        if driver.settings.map and not is_there:
            fix = "`boardd calibrate` writes it" if self.can_write_map else "copy it there"
            raise BoarddError(f"the map {self.map_file} is not there; {fix}")
        if is_there and not is_file:
            # Reading a pipe or a port could hold up every board for ever.
            raise BoarddError(f"cannot read the map {self.map_file}: it is not a regular file")
        loaded = driver.load_map(self.map_file) if is_there else CodeMap({})
        driver.use_map(loaded.meanings)
        return loaded.warning


def takeout_settings_of(settings: Settings) -> TakeoutSettings:
    return TakeoutSettings(
        settings.takeout_seconds, waits_for_button=settings.turn_change == "button"
    )


def set_up_boards(config: Config) -> list[BoardSetup]:
    """Set up every board, without its map. With none configured, one takes typed darts."""
    return [set_up_board(config, name, table) for name, table in config.served_boards.items()]


def set_up_board(config: Config, name: str, table: Mapping[str, Any]) -> BoardSetup:
    """Check a board's table and build its driver, without reading its map."""
    folder = config.file.absolute().parent
    try:
        family, given = _split_off_the_driver(name, table)
        kind = DRIVERS[family]
        for_the_daemon, for_the_driver = split_table(given, kind.settings_model)
        play = PlaySettings.model_validate(for_the_daemon, context={"folder": folder})
        if "lights" in kind.settings_model.model_fields:
            for_the_driver["lights"] = play.lights.built_in
        settings = kind.settings_model.model_validate(for_the_driver, context={"folder": folder})
        if isinstance(settings, SubscriptionSettings):
            settings = _on_its_broker(config, settings)
            _refuse_a_loop(config, name, settings)
        map_file = getattr(settings, "map", None) or _usual_map(config, name, family)
        sound = play.sound.among(len({*config.boards, name}))
        return BoardSetup(
            name, family, kind(settings), map_file, play.bot_seconds, sound, play.lights
        )
    except ValidationError as error:
        raise ConfigError(f"{config.file}: {explain(error, 'boards', name)}") from error
    except BoarddError as error:
        raise ConfigError(f"{config.file}: {error}") from None


def table_text(name: str, table: Mapping[str, str]) -> str:
    """Write a board's table as TOML, in which a JSON string is valid too."""
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())
    return f"[boards.{name}]\n{''.join(lines)}"


def _usual_map(config: Config, name: str, family: str) -> Path:
    """Return the map that the page made, or else the one beside the configuration."""
    with suppress(OSError):
        if (kept := stored_map(config.data_dir, name, family)).exists():
            return kept
    return config.file.absolute().parent / f"{name}.{family}.csv"


def _split_off_the_driver(name: str, table: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    settings = {key: value for key, value in table.items() if identifier(key) != "driver"}
    given = [table[key] for key in table.keys() - settings.keys()]
    if not given and (typo := closest("driver", table)):
        raise ConfigError(f"boards.{name}: {unknown('key', typo, ['driver'])}")
    if len(given) != 1:
        raise ConfigError(f"boards.{name}: give one `driver`, from {', '.join(DRIVERS)}")
    family = str(keyword(given[0]))
    if family not in DRIVERS:
        raise ConfigError(f"boards.{name}.driver: {unknown('driver', family, DRIVERS)}")
    return family, settings


def _on_its_broker(config: Config, settings: SubscriptionSettings) -> SubscriptionSettings:
    ours = config.mqtt
    if settings.url:
        return settings
    own = {key: getattr(settings, key) for key in settings.model_fields_set}
    shared = {key: getattr(ours, key) for key in BrokerSettings.model_fields}
    return settings.model_validate(shared | {"url": ours.url or str(ours.broker)} | own)


def _refuse_a_loop(config: Config, name: str, settings: SubscriptionSettings) -> None:
    ours = config.mqtt
    own_hits = Topic(board_topic(ours.prefix, name, "hit"))
    if str(settings.broker) == str(ours.broker) and own_hits.matches(settings.topic):
        raise BoarddError(f"boards.{name}: its `topic` would take in the board's own hits again")
