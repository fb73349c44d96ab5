"""Football's options, and what it shows."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from boardd.engine.games.football.layout import Layout
from boardd.engine.games.football.outcomes import Play
from boardd.engine.options import DartsInHand, InputOptions
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER
from boardd.protocol.state import Detail


class FootballOptions(InputOptions):
    darts_in_hand: DartsInHand = 4
    clock: Annotated[
        Literal[9, 12, 15],
        BeforeValidator(lambda n: int(n) if isinstance(n, str) and n.strip().isdecimal() else n),
    ] = Field(
        9,
        description="Steps in a quarter. A first down, a touchdown or a field goal try takes one.",
    )
    reach: Annotated[int, Field(ge=10, le=100, multiple_of=10), AS_NUMBER] = Field(
        20, description="On a board, one dart can gain up to this many yards."
    )
    first: Annotated[int, Field(ge=0, le=1), AS_NUMBER] | None = Field(
        None, description="Who starts with the ball. By default, a dart each at the bull decides."
    )
    layout: Annotated[Layout, AS_KEYWORD] = Field(
        "standard",
        description="On a board, which beds of a lit number move the ball.",
        json_schema_extra={
            "help": {
                "standard": "Any bed of the number.",
                "hard": "Only its double or treble, for good players.",
            }
        },
    )


class FootballDetail(Detail):
    play: Play = Field(description="What the next dart is thrown for.")
    ball: int = Field(description="Yards from the left goal line, 0 to 100.")
    to_go: int = Field(description="Yards from the ball to the goal line that is attacked.")
    kick: int | None = Field(description="On a field goal or a PAT, its length in yards.")
    active: list[int] = Field(description="On a down, the yards of the lines that would count.")
    down: int = Field(description="1 to 4.")
    clock: int = Field(description="Steps left in this quarter.")
    quarter: int = Field(description="1 to 4; 5 is overtime.")
    offense: int | None = Field(description="The side with the ball. Null during the toss.")
    last_call: str | None = Field(description="What the last dart came to, if anything.")


class FootballSide(Detail):
    attacks: Literal["left", "right"] | None = Field(description="Null during the toss.")
    timeouts: int = Field(description="Left in this half.")
