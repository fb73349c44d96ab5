"""The options that games share."""

from typing import Annotated

from pydantic import Field

from boardd.protocol.models import AS_NUMBER, Input

Count = Annotated[int, Field(ge=1, le=10_000), AS_NUMBER]


class Options(Input):
    """What every game can be told."""

    legs: Count = Field(1, description="Legs that win a set.")
    sets: Count = Field(1, description="Sets that win the match.")
    darts_in_hand: Count = Field(3, description="Darts that a player throws before pulling them.")


class RoundOptions(Options):
    """For games that can be cut short."""

    round_limit: Count | None = Field(None, description="Rounds after which the leader wins.")
