"""The options that games share."""

from typing import Annotated, Literal

from pydantic import Field

from boardd.engine.actions import SideIndex
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, Input

Count = Annotated[int, Field(ge=1, le=10_000), AS_NUMBER]

RoundLimit = Annotated[
    Count | None, Field(description="The leg ends after this many rounds, and the leader wins.")
]
Bull = Annotated[
    Literal["fat", "split"],
    Field(
        description="What the bull's outer ring scores.",
        json_schema_extra={
            "help": {
                "fat": "The whole bull is 50, and counts as a double.",
                "split": "The outer bull is 25, and the inner bull 50.",
            }
        },
    ),
    AS_KEYWORD,
]
DartsInHand = Annotated[
    Count, Field(description="How many darts you throw before you pull them from the board.")
]


class Options(Input):
    """Every game has these options."""

    legs: Count = Field(1, description="A leg is one game. The first to this many wins the set.")
    sets: Count = Field(1, description="The first to this many sets wins the match.")
    first: SideIndex | None = Field(0, description="Who throws first. A rematch moves it on.")
    darts_in_hand: DartsInHand = 3


class InputOptions(Options):
    """These suit a game that can also be played on its own equipment, with a scorekeeper."""

    input: Annotated[Literal["board", "entered"], AS_KEYWORD] = Field(
        "board",
        description="Where the game is played.",
        json_schema_extra={
            "help": {
                "board": "On the electronic board, which scores each dart.",
                "entered": "On the game's own equipment, while somebody enters the results.",
            }
        },
    )


class RoundOptions(Options):
    """These suit a game that can end after a number of rounds."""

    round_limit: RoundLimit = None
