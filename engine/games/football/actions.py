"""What a football player elects, and what a scorekeeper enters."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from boardd.engine.actions import AS_IDENTIFIER, Action, narrowed
from boardd.engine.games.football.outcomes import (
    DOWNS,
    FIELD,
    LINES,
    MIDFIELD,
    PUNTS,
    Kind,
    Outcome,
)
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_NUMBER

if TYPE_CHECKING:
    from boardd.engine.games.football.game import Football

LONGEST_FIELD_GOAL = 50


def _not_a_down(game: "Football") -> str | None:
    return None if game.play == "down" else f"the next dart is for the {game.play}"


class Defer(Action):
    """Having won the toss, receive in the second half instead."""

    name = "defer"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return None if game.may_defer else "only the winner of the toss may, before throwing"

    def apply(self, game: "Football") -> None:
        game.begin_game(receiver=1 - game.offense)


class Punt(Action):
    """On fourth down: the next dart is a punt."""

    name = "punt"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        too_early = "a punt is for fourth down only"
        return _not_a_down(game) or (None if game.down == DOWNS else too_early)

    def apply(self, game: "Football") -> None:
        game.elect("punt")


class FieldGoal(Action):
    """Within 50 yards of the goal line: the next dart is a kick for 3 points."""

    name = "field_goal"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        yards = game.spot.to_go
        too_far = f"the longest is {LONGEST_FIELD_GOAL} yards, and this is {yards}"
        return _not_a_down(game) or (too_far if yards > LONGEST_FIELD_GOAL else None)

    def apply(self, game: "Football") -> None:
        game.elect("field_goal")


class TwoPoint(Action):
    """After a touchdown: go for two instead of the PAT."""

    name = "two_point"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return None if game.play == "pat" else "it is elected after a touchdown, instead of the PAT"

    def apply(self, game: "Football") -> None:
        game.elect("two_point")


class Timeout(Action):
    """Straight after a first down: put its step back on the clock."""

    name = "timeout"
    side: Annotated[int, Field(ge=0, le=1), AS_NUMBER] | None = Field(
        None, description="Who calls it. By default the offense, while it has any."
    )

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        if game.clock == 1:
            return "no timeout can be used when the clock is at 1"
        if not game.may_call_timeout:
            return "a timeout comes straight after a first down, once"
        return None if any(game.timeouts) else "neither side has a timeout left in this half"

    @classmethod
    def parameters(cls, game: "Football") -> dict[str, Any]:
        sides = [side for side in (0, 1) if game.timeouts[side]]
        return narrowed(cls, required=() if game.offense in sides else ("side",), side=sides)

    def apply(self, game: "Football") -> None:
        side = game.offense if self.side is None else self.side
        if not game.timeouts[side]:
            raise Refusal(f"{game.sides[side].name} has no timeout left in this half")
        game.timeout(side)


class Fumble(Action):
    """A dart fell, or knocked another out. Declare it instead of entering that dart."""

    name = "fumble"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return _not_a_down(game)

    def apply(self, game: "Football") -> None:
        game.fumble()


class Hit(Action):
    """With entered input: what a dart hit on the game's own board."""

    name = "target"
    kind: Annotated[Kind, AS_IDENTIFIER] = Field(description="The kind of target.")
    yard: Annotated[int, Field(ge=0, le=100, multiple_of=10), AS_NUMBER] | None = Field(
        None,
        description="For `field` (by default the next line) and `interception` (by default 50), "
        "yards from the left. For `punt`, its length.",
    )

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return None if game.is_entered else "the board reports the darts in this game"

    @classmethod
    def parameters(cls, game: "Football") -> dict[str, Any]:
        kinds = cls._kinds(game)
        if game.play == "punt":
            return narrowed(cls, required=("kind", "yard"), kind=kinds, yard=PUNTS)
        return narrowed(
            cls, required=("kind",), kind=kinds, yard=(0, *LINES, FIELD) if "field" in kinds else ()
        )

    @staticmethod
    def _kinds(game: "Football") -> tuple[Kind, ...]:
        match game.play:
            case "down":
                return "miss", "field", "end_zone", "touchdown", "interception", "own_end_zone"
            case "punt":
                return "punt", "miss"
            case "toss" | "fumble":
                return (
                    ("miss", "bull")
                    if game.to_beat is None
                    else ("miss", "bull", "nearer", "level")
                )
        return "miss", "good"

    def apply(self, game: "Football") -> None:
        if self.kind not in (kinds := self._kinds(game)):
            raise Refusal(f"a dart for the {game.play} is one of {', '.join(kinds)}")
        if self.kind == "punt" and self.yard not in PUNTS:
            raise Refusal("a punt needs its length as `yard`, from 10 to 50")
        spot = game.spot
        usual = (
            MIDFIELD
            if self.kind == "interception"
            else spot.ball + (10 if spot.rightwards else -10)
        )
        game.enter(Outcome(self.kind, usual if self.yard is None else self.yard))
