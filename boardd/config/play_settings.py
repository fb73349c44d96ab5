"""The keys of a board's table that the daemon reads, and that its driver never sees."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from boardd.config.light_settings import LightSettings
from boardd.config.sound_settings import SoundSettings
from boardd.drivers.settings import Settings
from boardd.protocol.errors import closest
from boardd.protocol.models import AS_NUMBER, Input, identifier


class PlaySettings(Input):
    """How the daemon plays on one board, whatever its hardware."""

    bot_seconds: Annotated[float, Field(ge=0, le=60), AS_NUMBER] = Field(
        1.5, description="Between a bot's darts."
    )
    sound: SoundSettings = Field(default_factory=SoundSettings, description="The speaker.")
    lights: LightSettings = Field(default_factory=LightSettings, description="The rings of light.")


def split_table(
    table: Mapping[str, Any], driver_model: type[Settings]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the daemon's keys and the driver's. A misspelt key goes with the one it resembles."""
    known = [*PlaySettings.model_fields, *driver_model.model_fields]

    def is_the_daemons(typed: str) -> bool:
        key = identifier(typed)
        return (key if key in known else closest(key, known)) in PlaySettings.model_fields

    own = {key: value for key, value in table.items() if is_the_daemons(key)}
    return own, {key: value for key, value in table.items() if key not in own}


def table_model(driver_model: type[Settings]) -> type[BaseModel]:
    """Return a model of the whole table, for the manual and the schemas."""
    return create_model(
        driver_model.__name__, __base__=(PlaySettings, driver_model), __doc__=driver_model.__doc__
    )
