"""The options that games share."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from boardd.engine.actions import SideIndex
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, Input

Count = Annotated[int, Field(ge=1, le=10_000), AS_NUMBER]
# A game that plays each round on its own number can have at most this many.
LastNumber = Annotated[int, Field(ge=1, le=20), AS_NUMBER]

RoundLimit = Annotated[
    Count | None, Field(description="The leg ends after this many rounds, and the leader wins.")
]
BULL_HELP = {
    "fat": "The whole bull is 50, and counts as a double.",
    "split": "The outer bull is 25, and the inner bull 50.",
}
Bull = Annotated[
    Literal["fat", "split"],
    Field(
        description="What the bull's outer ring scores.",
        json_schema_extra={"help": {**BULL_HELP}},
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
    # These four are left out while they are off, as the state carries the options at every dart.
    starts: Annotated[Literal["alternate", "loser"], AS_KEYWORD] = Field(
        "alternate",
        exclude_if="alternate".__eq__,
        description="Who throws first in the later legs.",
        json_schema_extra={
            "help": {
                "alternate": "The sides take it in turns.",
                "loser": "Whoever came last in the leg before.",
            }
        },
    )
    cork: bool = Field(
        False,
        exclude_if=not_,
        description="Begin with one dart each at the bull. The nearest throws first.",
    )
    cork_decider: bool = Field(
        False,
        exclude_if=not_,
        description="One dart each at the bull says who throws first in the deciding leg.",
    )
    cork_at_limit: Annotated[Literal["never", "level", "always"], AS_KEYWORD] = Field(
        "never",
        exclude_if="never".__eq__,
        description="When one dart each at the bull settles a leg that runs out of rounds.",
        json_schema_extra={
            "help": {
                "never": "The leader wins, and a level leg is drawn.",
                "level": "When the leaders are level.",
                "always": "Whenever a round limit cuts the leg short, whoever leads.",
            }
        },
    )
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
