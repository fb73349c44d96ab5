"""What the caller says and plays."""

from operator import not_
from typing import Literal

from pydantic import Field

from boardd.protocol.models import Output, is_none

Effect = Literal[
    "miss", "single", "double", "treble", "bull", "bust", "award", "leg", "win", "ready", "notice"
]
# Whatever plays calls lets this many wait behind the one that it is playing, and drops the oldest.
MOST_CALLS_WAITING = 2


class Headline(Output):
    """A moment that is worth showing large."""

    kind: Literal["bust", "win", "feat"] = Field(description="What sort of moment it is.")
    text: str = Field(description="Such as `Bust`, `Game shot` or `Touchdown`.")
    name: str | None = Field(None, exclude_if=is_none, description="Whose moment it is.")


class CallerMessage(Output):
    """One call: first the effects, and then the text."""

    seq: int = Field(description="That of the state which it is about.")
    effects: list[Effect] = Field([], description="Short sounds, in order.")
    text: str = Field("", description="Plain sentences to speak, if any. It is never markup.")
    interrupts: bool = Field(
        False,
        exclude_if=not_,
        description="Play has moved on, so stop and drop every earlier call.",
    )
    headline: Headline | None = Field(None, exclude_if=is_none, description="For screens.")
