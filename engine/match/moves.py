"""The steps of a match. Each records where it was made, so that no repair can shift it."""

from dataclasses import dataclass, field
from typing import Literal

from boardd.engine.actions import Action
from boardd.engine.match.sides import Seat
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import Segment

Cause = Literal["play", "next", "button"]


@dataclass(slots=True, eq=False)
class Move:
    origin: int  # the event number at which it came; never falls along a script
    leg: int
    cause: Cause = field(default="play", kw_only=True)


@dataclass(slots=True, eq=False)
class DartMove(Move):
    seat: Seat
    segment: Segment
    x: float | None = None
    y: float | None = None
    assumed: bool = False  # a miss that only the button vouches for
    ignored_as: int | None = None  # the `ignored` event that `count` overruled
    identity: object = field(default_factory=object)  # outlasts corrections and renumbering


@dataclass(slots=True, eq=False)
class GoOn(Move):
    """The darts were pulled."""

    opens_leg: bool


@dataclass(slots=True, eq=False)
class ActionMove(Move):
    seat: Seat
    action: Action
    about: object = None  # the identity of the dart that its `dart` parameter names


class OutOfPlace(Refusal):
    """A move could not have been made where it stands."""

    def __init__(self, move: Move, reason: str) -> None:
        super().__init__(reason)
        self.move = move
