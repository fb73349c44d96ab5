"""What a GG player declares."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from boardd.engine.actions import AS_IDENTIFIER, Action, narrowed
from boardd.engine.games.gg.models import PowerUp
from boardd.protocol.commands import Serial
from boardd.protocol.errors import Refusal
from boardd.protocol.models import AS_NUMBER

if TYPE_CHECKING:
    from boardd.engine.games.gg.game import GgDarts


def _not_all_thrown(game: "GgDarts") -> str | None:
    return None if game.phase == "deciding" else "all six darts have to be thrown first"


def _not_measured(game: "GgDarts") -> str | None:
    unmeasured = "throw all six darts and `measure` them first"
    return _not_all_thrown(game) or (unmeasured if game.visit.length is None else None)


class Measure(Action):
    """Enter the string's length. On a board, it replaces the length worked out from the darts."""

    name = "measure"
    inches: Annotated[float, Field(ge=0, le=500), AS_NUMBER] = Field(
        description="As measured. It is rounded up to a half."
    )
    off_board: bool | None = Field(
        None, description="A dart is still off the board. By default, as it stood."
    )

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        return _not_all_thrown(game)

    def apply(self, game: "GgDarts") -> None:
        game.measure(self.inches, self.off_board)


class Declare(Action):
    """Claim a power-up that the throw has earned, once the table has confirmed it."""

    name = "declare"
    power_up: Annotated[Literal["round_half", "total_half"], AS_IDENTIFIER] = Field(
        description="`round_half` for six in one number, `total_half` for six in the bull."
    )

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        if not game.is_entered:
            return "the board sees for itself when a throw earns a power-up"
        return None if game.still_to_earn() else "this throw can earn nothing more"

    @classmethod
    def parameters(cls, game: "GgDarts") -> dict[str, Any]:
        return narrowed(cls, required=("power_up",), power_up=game.still_to_earn())

    def apply(self, game: "GgDarts") -> None:
        if self.power_up not in game.still_to_earn():
            when = "a game" if self.power_up == "total_half" else "a turn"
            raise Refusal(f"{self.power_up} is earned at most once {when}")
        game.earn_by_throw(self.power_up)


class Use(Action):
    """Spend a power-up, before `lock`. A `rethrow` of a dart that missed the board is free."""

    name = "use"
    power_up: Annotated[PowerUp, AS_IDENTIFIER] = Field(description="The power-up.")
    dart: Serial | None = Field(
        None, description="On a board, the dart to re-throw or remove. By default, the worst."
    )

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        return _not_measured(game) or (None if game.usable() else "no power-up can be used now")

    @classmethod
    def parameters(cls, game: "GgDarts") -> dict[str, Any]:
        darts = [dart.n for dart in game.turn.darts]
        return narrowed(cls, required=("power_up",), power_up=game.usable(), dart=darts)

    def rule_against(self, game: "GgDarts") -> str | None:
        # `GgDarts.use` checks the rules of the power-up that is named.
        return _not_measured(game)

    def apply(self, game: "GgDarts") -> None:
        game.use(self.power_up, self.dart)


class Lock(Action):
    """Take the round's score and end the turn. The button does this."""

    name = "lock"

    @classmethod
    def why_not(cls, game: "GgDarts") -> str | None:
        return _not_measured(game)

    def apply(self, game: "GgDarts") -> None:
        game.lock()
