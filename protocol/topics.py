"""The names of the MQTT topics."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator

from boardd.protocol.errors import quoted
from boardd.protocol.models import Name
from boardd.protocol.state import State
from boardd.protocol.status import Status

RetainedChannel = Literal["state", "status", "match"]
Channel = Literal[
    RetainedChannel, "hit", "cue", "event", "call", "record", "command", "reply", "visit", "view"
]
# A display follows these channels. It checks each message, as anyone could have published it.
DISPLAYED: dict[str, type[State | Status]] = {"state": State, "status": Status}


def _one_level(name: str) -> str:
    # A leading underscore is kept for the daemons' own topics, and a dollar for the broker's.
    if name[:1] in ("", "_", "$") or {*name} & {*"/+#"} or not name.isprintable():
        raise ValueError(
            f"{quoted(name)} cannot be part of a topic: leave out '/', '+' and '#', "
            "and do not start with '_' or '$'"
        )
    return name


def _levels(prefix: str) -> str:
    return "/".join(_one_level(level) for level in prefix.strip("/").split("/"))


TopicLevel = Annotated[Name, AfterValidator(_one_level)]
Prefix = Annotated[Name, AfterValidator(_levels)]


def board_topic(prefix: str, board: str, channel: Channel) -> str:
    return f"{prefix}/{board}/{channel}"


def daemon_topic(prefix: str, daemon: str, kind: str = "availability") -> str:
    return f"{prefix}/_daemons/{daemon}/{kind}"


class CompetitionTopic(NamedTuple):
    """A competition's `state` or `calls`, or under `reports` what one board tells it."""

    competition: str
    kind: str
    board: str = ""

    @classmethod
    def read(cls, prefix: str, topic: str) -> Self | None:
        """Return None for any other topic under the competitions' own."""
        found = re.fullmatch(
            r"(\w{1,64})/(?:(state|calls)|(reports)/([^/]{1,64}))",
            topic.removeprefix(f"{prefix}/_competitions/"),
        )
        return found and cls(found[1], found[2] or found[3], found[4] or "")

    def under(self, prefix: str) -> str:
        return "/".join(filter(None, (prefix, "_competitions", *self)))


def records_topic(prefix: str, *levels: str) -> str:
    """Daemons share their records under this. The first level is the sender's name."""
    return "/".join((prefix, "_records", *levels))
