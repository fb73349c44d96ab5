"""The `[boards.NAME.sound]` table."""

import os
import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from boardd.drivers.settings import ConfigPath
from boardd.protocol.models import AS_NUMBER, Input, keyword

# The installed unit sets this. A daemon that somebody starts by hand is silent unless asked.
SPEAKER_VARIABLE = "BOARDD_SPEAKER"
DEFAULT_DEVICE = "default"
# Only these take arguments here. Others of ALSA's would write any file or run any command.
CARD_DEVICES = ("default", "sysdefault", "plughw", "hw", "dmix", "hdmi", "front", "iec958")
DEVICE = re.compile(rf"\w[\w-]*|({'|'.join(CARD_DEVICES)}):[\w=,-]+", re.ASCII)
# espeak-ng would take a path for a voice's file.
VOICE = re.compile(r"[a-z][\w-]*(\+\w+)?", re.ASCII | re.IGNORECASE)


def _a_device(name: str) -> str:
    if not DEVICE.fullmatch(name):
        raise ValueError(
            "expected a card as `aplay -L` lists it, such as sysdefault:CARD=Headphones, "
            "or a plain name from /etc/asound.conf"
        )
    return name


def _a_voice(name: str) -> str:
    if not VOICE.fullmatch(name):
        raise ValueError("expected one of espeak-ng's voices, such as en-us or en-gb+f3")
    return name


def _on_or_off(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else keyword(value)


Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
Argument = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]


class SoundSettings(Input):
    """The `sound` table of a board, for the speaker on the daemon's own machine."""

    speaker: Annotated[Literal["auto", "on", "off"], BeforeValidator(_on_or_off)] = Field(
        "auto",
        description="Whether this machine plays the board's calls.",
        json_schema_extra={
            "help": {
                "auto": "The installed service does, for its only board or one with a device.",
                "on": "It does.",
                "off": "It does not. Pages and MQTT still get the calls.",
            }
        },
    )
    volume: Annotated[int, Field(ge=0, le=100), AS_NUMBER] = Field(
        80, description="Percent of what the sound card is set to."
    )
    effects: bool = Field(True, description="Play short sounds for hits, busts and wins.")
    speech: bool = Field(True, description="Speak the scores, and what to do next.")
    voice: Annotated[Word, AfterValidator(_a_voice)] = Field(
        "en-gb", description="One of espeak-ng's, such as `en-us` or `en-gb+f3`."
    )
    words_a_minute: Annotated[int, Field(ge=80, le=450), AS_NUMBER] = Field(
        175, description="How fast espeak-ng speaks."
    )
    device: Annotated[Word, AfterValidator(_a_device)] = Field(
        DEFAULT_DEVICE, description="The sound card. The doctor lists those that there are."
    )
    command: Annotated[list[Argument], Field(min_length=1)] | None = Field(
        None,
        description="A program and its arguments, to speak in place of espeak-ng. It reads text "
        "and writes a WAV file to its output.",
        json_schema_extra={"file_only": True},
    )
    folder: ConfigPath | None = Field(
        None,
        description="Your own sound files, each named for the words or effect that it replaces.",
        json_schema_extra={"file_only": True},
    )

    def among(self, boards: int) -> Self:
        """Turn `auto` off where it would surprise, or where several boards would talk at once."""
        has_its_own = boards <= 1 or self.device != DEFAULT_DEVICE
        if self.speaker != "auto" or (has_its_own and os.environ.get(SPEAKER_VARIABLE)):
            return self
        return self.model_copy(update={"speaker": "off"})
