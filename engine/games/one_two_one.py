"""121, and Random checkout."""

from collections import Counter
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from boardd.engine.game import Drill, Standing
from boardd.engine.games.count_down import CountDown, WayOut
from boardd.engine.options import Bull, Options
from boardd.engine.scoring.checkout import Scoring
from boardd.engine.scoring.stats import average
from boardd.engine.words import counted
from boardd.protocol.models import AS_NUMBER
from boardd.protocol.state import Detail

TURNS_AN_ATTEMPT = 3

Finish = Annotated[int, Field(ge=2, le=170), AS_NUMBER]


class OneTwoOneOptions(Options):
    attempts: Annotated[int, Field(ge=1, le=100), AS_NUMBER] = Field(
        7, description="How many finishes everyone tries, with three turns for each."
    )
    start: Finish = Field(121, description="The first target. It never drops below this.")
    random: bool = Field(
        False, description="Draw each target instead, and count how many are finished."
    )
    lowest: Finish = Field(41, description="The lowest target that can be drawn.")
    highest: Finish = Field(100, description="The highest target that can be drawn.")
    way_out: WayOut = Field("double", alias="out")
    bull: Bull = "split"

    @model_validator(mode="after")
    def _can_draw(self) -> Self:
        if self.lowest > self.highest:
            raise ValueError(f"the lowest target, {self.lowest}, is above the highest")
        return self


class OneTwoOneSide(Detail):
    target: int = Field(description="What this attempt began from, or the last one did.")
    left: int = Field(description="What is left of it.")
    attempt: int = Field(description="Which attempt it is, from 1.")
    finishes: int = Field(description="How many attempts have succeeded.")


class OneTwoOne(CountDown[OneTwoOneOptions]):
    """Finish 121 in nine darts, and then one more each time.

    Count down as in X01, ending on a double. A finish within three turns puts your target up by
    one, and a failure puts it down by one, but never below 121. The highest target after the last
    attempt wins. In Random checkout the targets are drawn, and the most finishes win.
    """

    title = "121"
    presets: ClassVar = {"121": {}, "Random checkout": {"random": True, "attempts": 10}}
    options_model = OneTwoOneOptions
    side_detail_model = OneTwoOneSide

    def set_up(self) -> None:
        options, count, luck = self.options, len(self.sides), self.luck()
        self.scoring = Scoring("straight", options.way_out, options.bull == "fat")
        # Everybody gets the same draws.
        draws = range(options.attempts * options.random)
        self.drawn = [luck.randint(options.lowest, options.highest) for _ in draws]
        self.ladder = [options.start] * count
        self.tried, self.finishes = [0] * count, [0] * count
        self.left_over = [0] * count  # in all the attempts that failed
        self.target = [self._next_target(side) for side in range(count)]
        self.left, self.turns_left = list(self.target), [TURNS_AN_ATTEMPT] * count

    def _next_target(self, side: int) -> int:
        return self.drawn[self.tried[side]] if self.options.random else self.ladder[side]

    def _go_out(self) -> None:
        side = self.turn.side
        self.finishes[side] += 1
        self.ladder[side] += 1
        self.tallies[side]["finishes"] += 1
        self.recap_dart(f" and finished {self.target[side]}")
        self.call("checkout", side)
        self._end_attempt(side)
        self.end_turn()

    def _go_bust(self) -> None:
        self._use_up_turn()
        self.bust()

    def turn_thrown(self) -> None:
        self._use_up_turn()
        self.end_turn()

    def _use_up_turn(self) -> None:
        side = self.turn.side
        self.turns_left[side] -= 1
        if not self.turns_left[side]:
            self.left_over[side] += self.left[side]
            self.ladder[side] = max(self.options.start, self.ladder[side] - 1)
            self.recap = f"{self.turn.player} did not finish {self.target[side]} in three turns."
            self._end_attempt(side)

    def _end_attempt(self, side: int) -> None:
        self.tried[side] += 1
        self.tallies[side]["attempts"] += 1
        if self._has_attempts_left(side):
            self.left[side] = self.target[side] = self._next_target(side)
            self.turns_left[side] = TURNS_AN_ATTEMPT

    def _has_attempts_left(self, side: int) -> bool:
        return self.tried[side] < self.options.attempts

    def round_order(self) -> list[int]:
        return [side for side in super().round_order() if self._has_attempts_left(side)]

    def round_thrown(self) -> None:
        if not any(map(self._has_attempts_left, self.sides_in)):
            self.finish_after_last_round()

    def side_left(self, side: int) -> None:
        self.round_thrown()

    def score(self, side: int) -> int:
        return self.finishes[side] if self.options.random else self.ladder[side]

    def standing(self, side: int) -> Standing:
        """Beginners seldom finish, and without the last of these their legs would be drawn."""
        return self.score(side), self.finishes[side], -self.left_over[side]

    def tie_break(self, winner: int) -> str:
        return "on finishes and points left over"

    @classmethod
    def drill_for(cls, options: OneTwoOneOptions) -> Drill:
        return Drill("Finish percentage" if options.random else "Final target")

    def drill_result(self) -> float:
        if self.options.random:
            return average(100 * self.finishes[0], self.options.attempts)
        return self.ladder[0]

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"finish_percent": average(100 * tally["finishes"], tally["attempts"])}

    @classmethod
    def title_for(cls, options: OneTwoOneOptions) -> str:
        return "Random checkout" if options.random else "121"

    def side_detail(self, side: int) -> OneTwoOneSide:
        return OneTwoOneSide(
            target=self.target[side],
            left=self.left[side],
            attempt=min(self.tried[side] + 1, self.options.attempts),
            finishes=self.finishes[side],
        )

    def prompt(self) -> str:
        later_turns = self.turns_left[self.turn.side] - 1
        darts = counted(self.turn.darts_left + later_turns * self.darts_per_turn, "dart")
        return f"{self.turn.player}, you require {self._left}, with {darts} left."

    @property
    def _left(self) -> int:
        return self.left[self.turn.side]

    def _set_left(self, left: int) -> None:
        self.left[self.turn.side] = left
