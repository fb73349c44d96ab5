"""What a football player elects, and what a scorekeeper enters."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from boardd.engine.actions import AS_IDENTIFIER, Action, narrowed
from boardd.engine.games.football.layout import scoring_beds
from boardd.engine.games.football.outcomes import (
    DOWNS,
    FIELD,
    LINES,
    LONGEST_FIELD_GOAL,
    MIDFIELD,
    PUNTS,
    Kind,
    Outcome,
    Play,
    Spot,
)
from boardd.engine.games.football.prompts import beds_in_words, kick_in_words
from boardd.engine.words import counted, listed
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_NUMBER

if TYPE_CHECKING:
    from boardd.engine.games.football.game import Football

# A scorekeeper may enter these kinds of target, each with its line of help.
ON_A_DOWN: dict[Kind, str] = {
    "miss": "No active target, which costs a down.",
    "field": "An active target ahead: four new downs from there.",
    "end_zone": "An active target in the end zone, for 6 points.",
    "touchdown": "The automatic target, for 6 points.",
    "interception": "A diamond, or the outer bull.",
    "own_end_zone": "From your own goal line this is a safety, and otherwise a miss.",
}
ON_A_PUNT: dict[Kind, str] = {"punt": "A punt target.", "miss": "No target, which goes 10 yards."}
ON_A_KICK: dict[Kind, str] = {"miss": "Outside the target.", "good": "In the target."}
FIRST_AT_THE_BULL: dict[Kind, str] = {"miss": "Outside the bull.", "bull": "In either bull."}
SECOND_AT_THE_BULL: dict[Kind, str] = {
    "miss": "Further from the bull than the first dart.",
    "bull": "In either bull. It is level with a first dart that is too.",
    "nearer": "Nearer to the bull than the first dart.",
    "level": "Both throw again.",
}


def _next_dart(game: "Football") -> str:
    """Return what the next dart is for, such as "the extra point"."""
    names = {"down": "a down", "toss": "the toss", "fumble": "the loose ball"}
    return names.get(game.play) or kick_in_words(game.play, game.spot)


def _not_a_down(game: "Football") -> str | None:
    return None if game.play == "down" else f"the next dart is for {_next_dart(game)}"


@cache
def _aim(play: Play, spot: Spot) -> str:
    return beds_in_words(scoring_beds(play, spot))


def _where_punted(spot: Spot, yards: int) -> str:
    ball = spot.after_punt(yards)
    line = min(ball, FIELD - ball) or "goal line"
    return "Touchback." if yards > spot.to_go else f"To the {line}."


class Defer(Action):
    """Get the ball at half time instead of now."""

    name = "defer"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return None if game.may_defer else "only the winner of the toss may defer, before throwing"

    def apply(self, game: "Football") -> None:
        player = game.turn.player
        game.begin_game(receiver=1 - game.offense)
        game.recap = f"{player} deferred, so the ball goes to {game.sides[game.offense].name}."


class Punt(Action):
    """Give up the ball, 10 to 50 yards further on."""

    name = "punt"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        too_early = "a punt is for fourth down only"
        return _not_a_down(game) or (None if game.down == DOWNS else too_early)

    def apply(self, game: "Football") -> None:
        game.elect("punt")
        game.recap = f"{game.turn.player} chose to punt."


class FieldGoal(Action):
    """End the drive with a kick for 3 points."""

    name = "field_goal"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        if rule := _not_a_down(game):
            return rule
        if (yards := game.spot.to_go) > LONGEST_FIELD_GOAL:
            return f"the longest field goal is {LONGEST_FIELD_GOAL} yards, and this is {yards}"
        return None

    @classmethod
    def help_now(cls, game: "Football") -> str:
        spot = game.spot
        aim = "" if game.is_entered else f": hit {_aim('field_goal', spot)}"
        length = f" {spot.to_go} yards" if spot.to_go else ""
        return f"Kick{length} for 3 points{aim}."

    def apply(self, game: "Football") -> None:
        game.elect("field_goal")
        game.recap = f"{game.turn.player} chose to kick a field goal."


class TwoPoint(Action):
    """Instead of the kick, hit your own 20-yard target."""

    name = "two_point"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return None if game.play == "pat" else "two points are tried only after a touchdown"

    @classmethod
    def help_now(cls, game: "Football") -> str:
        if game.is_entered:
            return super().help_now(game)
        return f"Instead of the kick, hit {_aim('two_point', game.spot)}."

    def apply(self, game: "Football") -> None:
        game.elect("two_point")
        game.recap = f"{game.turn.player} chose to go for two points."


class Timeout(Action):
    """Put this first down's step back on the clock."""

    name = "timeout"
    side: Annotated[int, Field(ge=0, le=1), AS_NUMBER] | None = Field(
        None, description="Who calls it. By default the offense, while it has any."
    )

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        if not game.may_call_timeout:
            return "a timeout comes straight after a first down, once, unless that ended a quarter"
        return None if any(game.timeouts) else "neither side has a timeout left in this half"

    @classmethod
    def parameters(cls, game: "Football") -> dict[str, Any]:
        return _timeout_schema(game.offense, tuple(game.timeouts))

    def apply(self, game: "Football") -> None:
        side = game.offense if self.side is None else self.side
        name = game.sides[side].name
        if not game.timeouts[side]:
            raise Refusal(f"{name} has no timeout left in this half")
        game.timeout(side)
        game.recap = f"{name} called a timeout, so the clock goes back to {game.clock}."


@cache
def _timeout_schema(offense: int, timeouts: tuple[int, ...]) -> dict[str, Any]:
    lines = {
        side: counted(left, "timeout")
        + (" left." if side == offense else " left. The thrower must pull the darts.")
        for side, left in enumerate(timeouts)
        if left
    }
    return narrowed(Timeout, required=() if offense in lines else ("side",), side=lines)


class Fumble(Action):
    """A dart fell out, so both throw for the ball."""

    name = "fumble"

    @classmethod
    def why_not(cls, game: "Football") -> str | None:
        return _not_a_down(game) if game.is_dart_off else None

    @classmethod
    def help_now(cls, game: "Football") -> str:
        if game.play in ("pat", "two_point"):
            return "A dart fell out, so the try is no good."
        return super().help_now(game)

    def apply(self, game: "Football") -> None:
        game.fumble()


class Hit(Action):
    """Enter what a dart hit on the game's own board."""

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
            lengths = {yards: _where_punted(game.spot, yards) for yards in PUNTS}
            return narrowed(cls, required=("kind", "yard"), kind=kinds, yard=lengths)
        return narrowed(
            cls, required=("kind",), kind=kinds, yard=(0, *LINES, FIELD) if "field" in kinds else ()
        )

    @staticmethod
    def _kinds(game: "Football") -> dict[Kind, str]:
        if game.is_dart_off:
            return SECOND_AT_THE_BULL if game.to_beat else FIRST_AT_THE_BULL
        return {"down": ON_A_DOWN, "punt": ON_A_PUNT}.get(game.play, ON_A_KICK)

    def apply(self, game: "Football") -> None:
        if self.kind not in (kinds := self._kinds(game)):
            raise Refusal(f"a dart for {_next_dart(game)} is one of {listed(list(kinds), 'or')}")
        if self.kind == "punt" and self.yard not in PUNTS:
            raise Refusal("a punt needs its length, from 10 to 50 yards")
        usual = MIDFIELD if self.kind == "interception" else game.spot.active(FIELD)[-1]
        game.enter(Outcome(self.kind, usual if self.yard is None else self.yard))
