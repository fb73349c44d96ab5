"""What a GG player declares."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from boardd.engine.actions import AS_IDENTIFIER, Action, narrowed
from boardd.engine.games.gg import wording
from boardd.engine.games.gg.inches import AS_INCHES
from boardd.engine.games.gg.models import PowerUp
from boardd.protocol.commands import Serial
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_NUMBER

if TYPE_CHECKING:
    from boardd.engine.games.gg.game import GgDarts

LONGEST_STRING = 500


def _not_all_thrown(game: "GgDarts") -> str | None:
    return None if game.phase == "deciding" else "all six darts have to be thrown first"


def _not_measured(game: "GgDarts") -> str | None:
    unmeasured = "throw all six darts and measure them first"
    return _not_all_thrown(game) or (unmeasured if game.visit.length is None else None)


class Measure(Action):
    """Enter the length of a string around the darts. It replaces any that the turn had."""

    name = "measure"
    inches: Annotated[float, Field(ge=0, le=LONGEST_STRING), AS_NUMBER, AS_INCHES] | None = Field(
        None, description="Such as 12.5 or 12 1/2. It is rounded up to a half."
    )
    off_board: bool | None = Field(
        None, description="A dart is still off the board. By default, as it stood."
    )

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.inches is None and self.off_board is None:
            raise ValueError("give the string's length in inches")
        return self

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        return _not_all_thrown(game)

    @classmethod
    def help_now(cls, game: "GgDarts") -> str:
        if game.visit.length is None or game.visit.measure_again:
            return "Wrap a string around the darts, and enter its length."
        return f"Replaces the {wording.inches(game.visit.length)} with a new length."

    @classmethod
    def parameters(cls, game: "GgDarts") -> dict[str, Any]:
        inches = {
            "type": "number",
            "minimum": 0,
            "maximum": LONGEST_STRING if game.visit.longest is None else game.visit.longest,
            "description": cls.model_fields["inches"].description,
        }
        off_board = {"type": "boolean", "description": wording.help_with_off_board(game)}
        properties = {"inches": inches, "off_board": off_board}
        return {"type": "object", "properties": properties, "required": ["inches"]}

    def apply(self, game: "GgDarts") -> None:
        game.measure(self.inches, self.off_board)


class Declare(Action):
    """Claim a power-up for six in one number or the bull."""

    name = "declare"
    power_up: Annotated[Literal["round_half", "total_half"], AS_IDENTIFIER] = Field(
        description="What the throw has earned, once the table agrees."
    )

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        if not game.is_entered:
            return "the board sees for itself when a throw earns a power-up"
        return None if game.still_to_earn() else "this throw can earn nothing more"

    @classmethod
    def parameters(cls, game: "GgDarts") -> dict[str, Any]:
        lines = {each: wording.EARNED_BY[each] for each in game.still_to_earn()}
        return narrowed(cls, required=("power_up",), power_up=lines)

    def apply(self, game: "GgDarts") -> None:
        if self.power_up not in game.still_to_earn():
            when = "a game" if self.power_up == "total_half" else "a turn"
            raise Refusal(f"{wording.TITLES[self.power_up]} is earned at most once {when}")
        is_new = game.earn_by_throw(self.power_up)
        game.recap = wording.of_a_declaration(game, self.power_up, is_new)


class Use(Action):
    """Spend a power-up before you lock. A missed dart's one re-throw is free."""

    name = "use"
    power_up: Annotated[PowerUp, AS_IDENTIFIER] = Field(
        description="One a turn, or two with Times Two."
    )
    dart: Serial | None = Field(
        None, description="The dart to re-throw or remove. By default, the worst."
    )

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        return _not_measured(game) or (None if game.usable() else "no power-up can be used now")

    @classmethod
    def parameters(cls, game: "GgDarts") -> dict[str, Any]:
        lines = wording.help_with_power_ups(game)
        darts = [dart.n for dart in game.darts_to_change()]
        return narrowed(cls, required=("power_up",), power_up=lines, dart=darts)

    @classmethod
    def help_now(cls, game: "GgDarts") -> str:
        return wording.help_with_use(game)

    def rule_against(self, game: "GgDarts") -> str | None:
        # `GgDarts.use` checks the rules of the power-up that is named.
        return _not_measured(game)

    def apply(self, game: "GgDarts") -> None:
        game.use(self.power_up, self.dart)


class Lock(Action):
    """Take the round's score and end the turn. The button does this."""

    name = "lock"

    @classmethod
    def help_now(cls, game: "GgDarts") -> str:
        return wording.help_with_lock(game)

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        return _not_measured(game)

    def apply(self, game: "GgDarts") -> None:
        game.lock()
