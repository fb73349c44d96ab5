"""Golf."""

from collections import Counter
from typing import ClassVar

from pydantic import Field

from boardd.engine.actions import Action
from boardd.engine.game import Standing
from boardd.engine.games.scorecard import ScorecardGame
from boardd.engine.options import LastNumber, RoundOptions
from boardd.engine.scoring.beds import Meaning, zones_by
from boardd.engine.scoring.stats import average
from boardd.engine.words import counted
from boardd.protocol.segments import DOUBLE, INNER, OUTER, TRIPLE, Segment
from boardd.protocol.state import Target, Zone

# A board that cannot tell the two singles apart reports a plain `single`.
STROKES = {"double": 1, "triple": 2, "inner_single": 3, "outer_single": 4, "single": 4}
MOST_STROKES = 5
SINGLES = {"inner_single": " inside the treble", "outer_single": " outside the treble"}
# By the darts that are left, an average thrower expects no better than this from throwing on.
WORTH_KEEPING = {2: 3, 1: 4}


class GolfOptions(RoundOptions):
    round_limit: LastNumber = Field(
        9, title="Holes", description="Each hole has its own number, from 1 up to this one."
    )


class Stop(Action):
    """Keep your last dart as the score for this hole."""

    name = "stop"

    @classmethod
    def why_not(cls, game: "Golf") -> str | None:
        if game.turn.over:
            return "this hole is already over"
        return None if game.turn.darts else "throw at least one dart at each hole"

    def apply(self, game: "Golf") -> None:
        game.turn_thrown()


class Golf(ScorecardGame[GolfOptions]):
    """Take the fewest strokes over nine holes, on the numbers 1 to 9.

    Only your last dart at a hole counts, so press the button to stop when you like it. The double
    is 1 stroke, the treble 2, the inner single 3, the outer single 4, and anything else 5.
    """

    presets: ClassVar = {"9 holes": {}, "18 holes": {"round_limit": 18}}
    options_model = GolfOptions
    actions = (Stop,)
    button = "stop"
    missed_round = MOST_STROKES

    def throw(self, segment: Segment) -> None:
        strokes = self._strokes_for(segment)
        self.write_on_card(strokes)
        if strokes == 1:
            self.call("hole_in_one", self.turn.side)
        if segment.number == self.round:
            where = SINGLES.get(segment.ring, "")
        else:
            where = f" and not the {self.round}" if segment.number else ""
        self.recap_dart(f"{where}, for {_strokes(strokes)}")

    def _strokes_for(self, bed: Segment) -> int:
        return STROKES[bed.ring] if bed.number == self.round else MOST_STROKES

    @property
    def _held(self) -> int:
        """The thrower would take this many strokes by stopping now."""
        return self._strokes_for(self.turn.segments[-1]) if self.turn.darts else MOST_STROKES

    def turn_thrown(self) -> None:
        self.write_on_card(self._held)
        self.tallies[self.turn.side].update(holes=1, strokes=self._held)
        if self.turn.darts_left:
            self.recap = f"{self.turn.player} took {_strokes(self._held)} at hole {self.round}."
        self.end_turn()

    def is_over(self) -> bool:
        return self.round == self.options.round_limit

    def standing(self, side: int) -> Standing:
        return (-self.score(side),)

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        return {"strokes_per_hole": average(tally["strokes"], tally["holes"])}

    def bot_choice(self) -> Action | None:
        return Stop() if self.turn.darts and self._is_worth_keeping() else None

    def _is_worth_keeping(self) -> bool:
        """Whoever throws last in the game knows what wins, and plays for that."""
        side = self.turn.side
        rivals = [self.score(rival) for rival in self.sides_in if rival != side]
        if rivals and self.is_over() and self.is_last_turn_of_round:
            behind = self.score(side) - min(rivals)
            if behind < 0:
                return True
            if 0 < behind < self._held:
                return False
        return self._held <= WORTH_KEEPING[self.turn.darts_left]

    def prompt(self) -> str:
        player, hole, held = self.turn.player, self.round, self._held
        if not self.turn.darts:
            return f"{player}, hit the {hole}, where the double is a hole in one."
        if held == MOST_STROKES:
            return f"{player}, throw at the {hole} again, as you have nothing to lose."
        if held == 1:
            return f"{player}, press the button to keep your hole in one."
        return (
            f"{player}, press the button to keep {held} strokes, or give them up and throw again."
        )

    def zones(self) -> list[Zone]:
        def meaning_of(bed: Segment) -> Meaning:
            strokes = STROKES[bed.ring]
            return "harm" if strokes > self._held else "gain", _strokes(strokes)

        return zones_by(meaning_of, [ring[self.round] for ring in (DOUBLE, TRIPLE, INNER, OUTER)])

    def targets(self) -> list[Target]:
        """There is nothing to aim at while it is wiser to stop."""
        return [] if self.bot_choice() else [Target(segment=DOUBLE[self.round], purpose="hole")]


def _strokes(count: int) -> str:
    return counted(count, "stroke")
