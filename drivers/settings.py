"""The settings that drivers take from a board's table in the configuration."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar, Literal
from urllib.parse import SplitResult, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, ValidationInfo

from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, Input

HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


def _beside_the_configuration(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path()
    if "\0" in str(path):
        raise ValueError("cannot hold a NUL")
    try:
        return folder / path.expanduser()
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is nobody's home folder") from None


def _not_blank(path: object) -> object:
    if isinstance(path, str) and not (path := path.strip()):
        raise ValueError("cannot be empty")
    return path


def split_address(typed: str, *other_schemes: str) -> SplitResult:
    """Read a host and any port, typed or copied from a browser, or raise `ValueError`."""
    (typed,) = typed.split()
    url = urlsplit(typed if "://" in typed else f"http://{typed}")
    is_plain = url.hostname and "@" not in url.netloc and not url.netloc.endswith(":")
    if not is_plain or url.port == 0 or url.scheme not in ("http", *other_schemes):
        raise ValueError
    return url


def _an_address(typed: str) -> str:
    with suppress(ValueError):
        url = split_address(typed)
        is_bare = url.path in ("", "/") and not (url.query or url.fragment)
        if is_bare and HOST.fullmatch(url.hostname or "") and "[" not in url.netloc:
            return url.netloc
    raise ValueError("expected a name or an IPv4 address, such as 192.168.1.30 or name.local")


NetworkAddress = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=253), AfterValidator(_an_address)
]

# Only the configuration file may name a file. The owner's page cannot.
ConfigPath = Annotated[
    Path,
    Field(json_schema_extra={"file_only": True}),
    AfterValidator(_beside_the_configuration),
    BeforeValidator(_not_blank),
]

# A family overrides only the default, so the limits and the wording stand here once.
RepeatMs = Annotated[
    float,
    Field(ge=0, le=10_000, description="The same signal again within this time is an echo."),
    AS_NUMBER,
]
SettleSeconds = Annotated[
    float,
    Field(ge=0, le=60, description="Hits this soon after connecting are stale, and ignored."),
    AS_NUMBER,
]
TakeoutSeconds = Annotated[
    float,
    Field(ge=0, le=120, description="The referee's first guess of how long pulling darts takes."),
    AS_NUMBER,
]
TurnChange = Annotated[
    Literal["auto", "button"],
    Field(description="With `button`, no hit counts after a turn until the button is pressed."),
    AS_KEYWORD,
]


class Settings(Input):
    """What all families share. 0 turns a filter off."""

    # How long the firmware stops looking after each signal, which delays a stuck dart's next one.
    pause_ms: ClassVar[float] = 0

    repeat_ms: RepeatMs = 300
    settle_seconds: SettleSeconds = 2
    takeout_seconds: TakeoutSeconds = 5
    turn_change: TurnChange = "auto"


class MapSettings(Settings):
    """The settings of a family whose codes can come from a map file."""

    map: ConfigPath | None = Field(
        None, description="By default, the file that `boardd calibrate` wrote, if any."
    )


class Unfiltered(Settings):
    """The settings of a source with no echoes or stale hits, whose filters are off."""

    repeat_ms: RepeatMs = 0
    settle_seconds: SettleSeconds = 0
    takeout_seconds: TakeoutSeconds = 0
