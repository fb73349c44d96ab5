"""How a board answers a command."""

from operator import not_
from typing import Any, Self

from pydantic import Field

from boardd.protocol.commands import CommandId
from boardd.protocol.errors import ErrorCode, Refusal
from boardd.protocol.events import Started
from boardd.protocol.models import Output, is_none
from boardd.protocol.segments import Segment


class OfferedCommand(Output):
    """A command that would work in place of a refused repair."""

    label: str = Field(description="What it would do, for a button.")
    command: dict[str, Any] = Field(description="To send as it is, while the game is unchanged.")


class Problem(Output):
    """Why a command was refused, or why its outcome is not known."""

    code: ErrorCode = Field(description="For programs.")
    message: str = Field(description="For people.")
    field: str | None = Field(
        None, exclude_if=is_none, description="The value at fault, such as `players.1.handicap`."
    )
    offers: list[OfferedCommand] = Field(
        [], exclude_if=not_, description="For a refused repair: those that would work."
    )
    retry_id: CommandId | None = Field(
        None, exclude_if=is_none, description="For `unconfirmed`: the `id` to send it again with."
    )


class ListedDart(Output):
    """A dart of the game so far."""

    n: int = Field(description="Its number in the match.")
    segment: Segment = Field(description="The bed.")
    side: int = Field(description="The thrower's side.")
    player: str = Field(description="The thrower.")
    counted: bool = Field(description="False if a repair put a bust or a win before it.")
    leg: int = Field(description="From 1 through the whole match.")
    cork: bool = Field(False, exclude_if=not_, description="It was thrown in that leg's cork.")
    opens_hand: bool = Field(description="It follows a pull, or another player's dart.")


class Standing(Output):
    """How a side stood when its game was left."""

    name: str = Field(description="The team's name, or the player's.")
    score: int | float | None = Field(description="In that leg. Null if it is not known.")
    legs: int = Field(description="Legs won in that set.")
    sets: int = Field(description="Sets won.")


class UnfinishedGame(Started):
    """The `started` event of a game that can be resumed, and how the game stands."""

    standings: list[Standing] = Field(description="One for each side.")
    left: int = Field(description="The event at which it was left. The list is in this order.")


class Reply(Output):
    """The answer to a command, sent after the state that it led to."""

    id: CommandId | None = Field(None, description="The command's id, if it could be read.")
    ok: bool = Field(description="If false, nothing changed, unless it is `unconfirmed`.")
    error: Problem | None = Field(None, exclude_if=is_none, description="Why not.")
    events: list[dict[str, Any]] | None = Field(
        None, exclude_if=is_none, description="For `events`: the oldest first."
    )
    darts: list[ListedDart] | None = Field(None, exclude_if=is_none, description="For `darts`.")
    games: list[UnfinishedGame] | None = Field(
        None, exclude_if=is_none, description="For `unfinished`: the last to be left first."
    )
    more: bool | None = Field(None, exclude_if=is_none, description="Another page follows.")

    @classmethod
    def refusing(cls, command_id: CommandId | None, refusal: Refusal) -> Self:
        offers = [OfferedCommand(**offer._asdict()) for offer in refusal.offers]
        problem = Problem(
            code=refusal.code, message=str(refusal), field=refusal.field, offers=offers
        )
        return cls(id=command_id, ok=False, error=problem)

    @classmethod
    def unconfirmed(cls, cause: str) -> Self:
        message = f"{cause}, so this may or may not count"
        return cls(ok=False, error=Problem(code="unconfirmed", message=message))
