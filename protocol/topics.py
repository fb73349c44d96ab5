"""Where things are on the broker."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator

from boardd.protocol.errors import quoted
from boardd.protocol.models import Name

Channel = Literal["state", "hit", "event", "status", "command", "reply"]


def _one_level(name: str) -> str:
    # No wildcard or slash, and no leading underscore: that is kept for the daemons' own topics.
    if not re.fullmatch(r"[^\W_][\w .-]*", name):
        raise ValueError(
            f"{quoted(name)} cannot be part of a topic: start with a letter or digit, "
            "and go on with those, spaces, '-', '_' or '.'"
        )
    return name


def _levels(prefix: str) -> str:
    return "/".join(_one_level(level) for level in prefix.strip("/").split("/"))


TopicLevel = Annotated[Name, AfterValidator(_one_level)]
Prefix = Annotated[Name, AfterValidator(_levels)]


def board_topic(prefix: str, board: str, channel: Channel) -> str:
    return f"{prefix}/{board}/{channel}"


def availability_topic(prefix: str, daemon: str) -> str:
    return f"{prefix}/_daemons/{daemon}/availability"
