"""What a journal holds: the commands that change play, and what was made of a board's signals."""

from typing import Annotated, Literal, Self

from pydantic import Field

from boardd.engine.match.moves import DartMove
from boardd.protocol.commands import Act, Dart, Next, PlayCommand, Throw
from boardd.protocol.events import IgnoreReason
from boardd.protocol.models import Input
from boardd.protocol.signals import Hit


class Button(Input):
    """The board's button or takeout sensor."""

    type: Literal["button"] = "button"


class TakeBack(Input):
    """The button showed that the last hits came from pulling darts."""

    type: Literal["take_back"] = "take_back"
    hits: int = Field(ge=1)


class Ignore(Throw):
    """A hit that does not score."""

    type: Literal["ignore"] = "ignore"
    reason: IgnoreReason

    @classmethod
    def of(cls, hit: Hit | DartMove, reason: IgnoreReason) -> Self:
        return cls(segment=hit.segment, x=hit.x, y=hit.y, reason=reason)


class ByBot(Input):
    """A bot's move. It follows from the entry before, so one undo takes back both."""

    type: Literal["bot"] = "bot"
    move: Annotated[Dart | Act | Next, Field(discriminator="type")]


Entry = Annotated[PlayCommand | Button | TakeBack | Ignore | ByBot, Field(discriminator="type")]
