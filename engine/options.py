"""The options that games share."""

from typing import Annotated, Literal

from pydantic import Field

from boardd.engine.actions import SideIndex
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, Input

Count = Annotated[int, Field(ge=1, le=10_000), AS_NUMBER]

RoundLimit = Annotated[Count | None, Field(description="Rounds after which the leader wins.")]
Bull = Annotated[
    Literal["fat", "split"],
    Field(description="A `fat` bull is 50 in both rings; a `split` one is 25 and 50."),
    AS_KEYWORD,
]
DartsInHand = Annotated[Count, Field(description="Darts that are thrown before they are pulled.")]


class Options(Input):
    """Every game has these options."""

    legs: Count = Field(1, description="Legs that win a set.")
    sets: Count = Field(1, description="Sets that win the match.")
    first: SideIndex | None = Field(0, description="Who throws first. A rematch moves it on.")
    darts_in_hand: DartsInHand = 3


class InputOptions(Options):
    """These suit a game that can also be played on its own equipment, with a scorekeeper."""

    input: Annotated[Literal["board", "entered"], AS_KEYWORD] = Field(
        "board", description="`entered` is the game on its own equipment, with a scorekeeper."
    )


class RoundOptions(Options):
    """These suit a game that can end after a number of rounds."""

    round_limit: RoundLimit = None
