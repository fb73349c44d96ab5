"""Football's options, and what it shows."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from boardd.engine.games.football.outcomes import Play
from boardd.engine.options import DartsInHand, InputOptions
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER
from boardd.protocol.state import Detail


class FootballOptions(InputOptions):
    darts_in_hand: DartsInHand = 4
    clock: Annotated[
        Literal[9, 12, 15],
        BeforeValidator(lambda n: int(n) if isinstance(n, str) and n.strip().isdecimal() else n),
    ] = Field(9, description="Clock steps in a quarter.")
    reach: Annotated[int, Field(ge=10, le=100, multiple_of=10), AS_NUMBER] = Field(
        20, description="Lines up to this many yards ahead of the ball are active."
    )
    first: Annotated[int, Field(ge=0, le=1), AS_NUMBER] | None = Field(
        None, description="The side that receives. By default, a dart each at the bull decides."
    )
    layout: Annotated[Literal["standard", "hard"], AS_KEYWORD] = Field(
        "standard", description="On a board, `hard` counts a line only in its double or treble."
    )


class FootballDetail(Detail):
    play: Play = Field(description="What the next dart is thrown for.")
    ball: int = Field(description="Yards from the left goal line, 0 to 100.")
    active: list[int] = Field(description="On a down, the yards of the lines that would count.")
    down: int = Field(description="1 to 4.")
    clock: int = Field(description="Steps left in this quarter.")
    quarter: int = Field(description="1 to 4; 5 is overtime.")
    offense: int | None = Field(description="The side with the ball. Null during the toss.")
    last_call: str | None = Field(description="What the last dart came to, if anything.")


class FootballSide(Detail):
    attacks: Literal["left", "right"] | None = Field(description="Null during the toss.")
    timeouts: int = Field(description="Left in this half.")
