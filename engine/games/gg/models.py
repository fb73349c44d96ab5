"""GG's options, and what it shows. All lengths are inches."""

from typing import Annotated, Literal

from pydantic import Field

from boardd.engine.games.gg.inches import AS_INCHES
from boardd.engine.options import InputOptions
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER
from boardd.protocol.state import Detail

PowerUp = Literal["round_half", "total_half", "rethrow", "remove", "times_two"]
Position = Literal["first", "contention", "last"]

Inches = Annotated[float, Field(ge=0, le=10_000, multiple_of=0.5), AS_NUMBER, AS_INCHES]
Milestones = Annotated[list[Inches], Field(max_length=100)]


class GgOptions(InputOptions):
    wall: Annotated[Inches, Field(gt=0)] = Field(
        301, description="The total, in inches, that puts a side out."
    )
    off_board_penalty: Inches = Field(
        30, description="Inches added once if any dart is left off the board."
    )
    remove_deficit: Inches = Field(
        30,
        description="Inches by which last place must trail to earn Remove, which takes a dart out.",
    )
    remove_basis: Annotated[Literal["first", "next"], AS_KEYWORD] = Field(
        "first",
        description="Whom last place must trail to earn Remove.",
        json_schema_extra={"help": {"first": "The leader.", "next": "The side just ahead."}},
    )
    rethrow_milestones: Milestones = Field(
        [60, 120, 180, 240, 300], description="Totals that earn a Re-Throw of one dart."
    )
    times_two_milestones: Milestones = Field(
        [50, 100, 150, 200, 250, 300],
        description="Totals that earn a Times Two, which allows two power-ups in a turn.",
    )
    total_half_bull: Annotated[Literal["either", "inner"], AS_KEYWORD] = Field(
        "either",
        description="The bull in which six darts earn Total ½, on a board.",
        json_schema_extra={
            "help": {"either": "The outer bull counts too.", "inner": "Only the inner bull counts."}
        },
    )
    free_rethrow_deficit: Inches = Field(
        0, description="Inches by which last place must trail for its free Re-Throw each round."
    )
    wall_per_extra_side: Annotated[float, Field(ge=-1000, le=1000, multiple_of=0.5), AS_NUMBER] = (
        Field(
            0,
            description="Inches added to the wall for each side beyond two. It may be negative.",
        )
    )
    milestone_scale: Annotated[float, Field(ge=0.1, le=10), AS_NUMBER] = Field(
        1, description="Multiplies every milestone: 0.5 brings power-ups twice as soon."
    )


class GgDetail(Detail):
    wall: float = Field(description="The total that puts a side out in this game.")
    length: float | None = Field(description="This turn's string, rounded up to a half.")
    estimated: bool = Field(description="The length was estimated from beds.")
    measure_again: bool = Field(description="The darts have changed since the length was entered.")
    off_board: bool = Field(description="A dart is off the board, and would cost the penalty.")
    round_score: float | None = Field(description="This turn's score, with any penalty.")
    change: float | None = Field(description="What `lock` does to the total.")
    used: list[PowerUp] = Field(description="The power-ups of this turn.")


class GgSide(Detail):
    position: Position | None = Field(description="In this round. Null once it is out.")
    power_ups: list[PowerUp] = Field(description="The charges that it holds.")
    free_rethrow: bool = Field(description="It has last place's Re-Throw for this round.")
    last_round: float | None = Field(description="Its latest round score.")
