"""Popdarts' options, and what it shows."""

from typing import Annotated, Literal

from pydantic import Field

from boardd.engine.actions import SideIndex
from boardd.engine.games.popdarts.scoring import Format
from boardd.engine.options import Count, InputOptions
from boardd.protocol.models import AS_KEYWORD, Output, is_none
from boardd.protocol.segments import Segment
from boardd.protocol.state import Detail

LONGEST_ROUND = 48  # eight pairs, with three darts a player


# The toss is yet to be entered, or its winner has the choice, or the other side chooses the order.
TossStage = Literal["open", "choice", "order"]


class PopdartsOptions(InputOptions):
    darts_in_hand: Count = Field(
        LONGEST_ROUND, description="Darts of all sides that are thrown before they are pulled."
    )
    format: Annotated[Format, AS_KEYWORD] = Field(
        "classic",
        description="The set of rules.",
        json_schema_extra={
            "help": {
                "classic": "The home game: the closest dart scores 3, and any other 1.",
                "apl": "League rules for two sides: a shot clock, faults and three more shots.",
                "board-play": "Two sides throw at circles worth 6, 3 and 1, with an Instant Win.",
            }
        },
    )
    to: Count = Field(21, title="Winning score", description="The first side to reach it wins.")
    first: SideIndex | None = Field(
        None, description="Who throws first. Without it, a toss may decide."
    )


class ScoredDart(Output):
    side: int = Field(description="Who threw it.")
    n: int | None = Field(exclude_if=is_none, description="On a board, its number in the match.")
    segment: Segment | None = Field(exclude_if=is_none, description="On a board, its bed.")
    x: float | None = Field(exclude_if=is_none, description="mm right of the bull, if known.")
    y: float | None = Field(exclude_if=is_none, description="mm above the bull, if known.")
    lie: list[str] = Field(description="Such as `closest`, `kiss` or `dead`.")
    points: int = Field(description="What it is worth as the darts now lie.")


class PopdartsDetail(Detail):
    first: int = Field(description="The side that throws first in this round.")
    marker: str | None = Field(description="In classic, the player who places the Marker.")
    extra_rule: str | None = Field(description="That player's rule for this round.")
    darts: list[ScoredDart] = Field(
        description="This round's darts, or the last round's while `is_scored`. Each has "
        "`side`, `lie` and `points`, and on a board `n`, `segment` and, if known, `x` and `y`."
    )
    is_scored: bool = Field(
        description="`darts` and `round_points` are those of a round that is over: on a board "
        "until its darts are pulled, and with entered input until the next has something to show."
    )
    shot_clock: int | None = Field(description="In the APL, the seconds allowed for a dart.")
    rethrow: list[int] = Field(description="After `tied_closest`, the sides that throw, in order.")
    instant_win: bool = Field(description="The next dart is a try for the Instant Win.")


class PopdartsSide(Detail):
    round_points: int = Field(description="What its `darts` are worth, less its faults.")
    darts_left: int = Field(description="Darts that it may still throw in this round.")
    timeout: bool | None = Field(
        exclude_if=is_none, description="In the APL, it still has this round's timeout."
    )
    instant_wins: list[str] | None = Field(
        exclude_if=is_none, description="In Board Play, its players who still have their try."
    )
