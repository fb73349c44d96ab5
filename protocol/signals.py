"""What a board can report, whatever its family."""

from dataclasses import dataclass
from enum import Enum
from operator import not_
from typing import Self

from pydantic import Field

from boardd.protocol.models import Millimetres, Output, is_none
from boardd.protocol.segments import Ring, Segment


class Hit(Output):
    """A bed was struck."""

    segment: Segment = Field(description="The bed.")
    number: int = Field(description="1 to 20; 25 for a bull; 0 for a miss.")
    multiplier: int = Field(description="1 to 3; 0 for a miss.")
    ring: Ring = Field(description="The ring, as exactly as the board reports it.")
    points: int = Field(description="Number times multiplier, whatever the game.")
    x: Millimetres | None = Field(
        None, exclude_if=is_none, description="mm right of the bull, if known."
    )
    y: Millimetres | None = Field(
        None, exclude_if=is_none, description="mm above the bull, if known."
    )
    relayed: bool = Field(False, exclude_if=not_, description="It came from another boardd.")

    @classmethod
    def on(cls, segment: Segment, x: float | None = None, y: float | None = None) -> Self:
        if x is None or y is None:
            x = y = None
        return cls(
            segment=segment,
            number=segment.number,
            multiplier=segment.multiplier,
            ring=segment.ring,
            points=segment.points,
            x=x,
            y=y,
        )


class Cue(Enum):
    """A signal from a button or a sensor, as opposed to a bed."""

    BUTTON = "button"
    TAKEOUT = "takeout"
    UNDO = "undo"


class CueGiven(Output):
    """A board's button was pressed, or its takeout sensor fired."""

    cue: Cue = Field(description="The button or sensor.")
    relayed: bool = Field(False, exclude_if=not_, description="It came from another boardd.")


@dataclass(frozen=True, slots=True)
class Amendment:
    """The board has changed or withdrawn a dart that it reported earlier in this visit."""

    back: int  # 1 is the latest dart that the board reported and has not withdrawn
    was: Segment  # the same as the new hit's bed if only the position has changed
    hit: Hit | None  # None withdraws the dart


@dataclass(frozen=True, slots=True)
class Detection:
    """The board has stopped or resumed looking for darts, while its connection stays up."""

    fault: str | None  # why darts go unseen, and what to do; None once they are seen again
    after_seconds: float = 0  # the condition is a fault only if it lasts this long


@dataclass(frozen=True, slots=True)
class UnknownCode:
    """The board sent something that its decoder does not know. It never scores."""

    code: str


@dataclass(frozen=True, slots=True)
class Jammed:
    """The board itself says that the bed which it last reported is still held down."""


@dataclass(frozen=True, slots=True)
class Battery:
    """The board has reported its charge."""

    percent: int


Signal = Hit | Cue | Amendment | Detection | UnknownCode | Jammed | Battery
