"""The moves of a match. Each records its leg and thrower, so that no repair can reassign it."""

from dataclasses import dataclass, field
from typing import Literal

from boardd.engine.actions import Action
from boardd.engine.match.sides import Seat
from boardd.protocol.commands import Player
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import Segment

Cause = Literal["play", "next", "button"]


@dataclass(slots=True, eq=False)
class Move:
    # This is the `seq` of the event that made the move. It never decreases along a log.
    origin: int
    leg: int
    cause: Cause = field(default="play", kw_only=True)


@dataclass(slots=True, eq=False)
class DartMove(Move):
    # The id is unique in its match, and survives corrections and renumbering.
    id: int
    seat: Seat
    segment: Segment
    x: float | None = None
    y: float | None = None
    # If a repair made this dart from an ignored hit, this is that hit's origin.
    ignored_as: int | None = None
    assumed: bool = False  # a miss that the board did not see


@dataclass(slots=True, eq=False)
class GoOn(Move):
    """The darts were pulled."""

    opens_leg: bool


@dataclass(slots=True, eq=False)
class ActionMove(Move):
    seat: Seat
    action: Action
    about: int = 0  # the id of the dart that its `dart` parameter names, if it has one


@dataclass(slots=True, eq=False)
class JoinMove(Move):
    number: int  # the player's place in the match's roster
    player: Player


@dataclass(slots=True, eq=False)
class LeaveMove(Move):
    players: tuple[str, ...]  # one player, or the whole of a team


@dataclass(slots=True, eq=False)
class SubstituteMove(Move):
    number: int  # the substitute's place in the match's roster
    name: str
    replaced: str


@dataclass(slots=True, eq=False)
class ConcedeMove(Move):
    side: int
    what: Literal["leg", "match"]


# These belong to no turn, so they stand wherever a repair leaves them.
LineUpMove = JoinMove | LeaveMove | SubstituteMove | ConcedeMove


class OutOfPlace(Refusal):
    """A move could not have been made where it stands."""

    def __init__(self, move: Move, reason: str, field: str | None = None) -> None:
        super().__init__(reason, field=field)
        self.move = move
