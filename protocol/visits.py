"""How a phone that is paired with one daemon sees and plays another daemon's board."""

from pydantic import Field, JsonValue

from boardd.protocol.calls import CallerMessage
from boardd.protocol.commands import MAX_ID_LENGTH
from boardd.protocol.models import Json, Output, is_none
from boardd.protocol.replies import Reply
from boardd.protocol.state import State
from boardd.protocol.status import Status

# A board publishes its views for this long after each visit.
VISIT_SECONDS = 12


class Visit(Output):
    """For other daemons: a phone has the board open. With no command, it asks for a whole view."""

    command: dict[str, JsonValue] | None = Field(
        None, exclude_if=is_none, description="It is held to the player link's limits."
    )
    ticket: str | None = Field(
        None, exclude_if=is_none, max_length=MAX_ID_LENGTH, description="Echoed with the reply."
    )


class Limits(Output):
    """What the player link cannot do at a board just now."""

    refused: list[str] = Field(description="The types of command that would be refused.")
    resumable: list[int] = Field(description="The games that can be resumed.")


class View(Output):
    """For other daemons: what has changed on a visited board's own page."""

    state: State | None = Field(None, description="Its own, or that of a match that it has joined.")
    status: Status | None = Field(None, description="The board's status.")
    limits: Limits | None = Field(None, description="The player link's limits.")
    events: list[Json] = Field([], description="The events that led to the state.")
    call: CallerMessage | None = Field(None, description="What the caller says.")
    reply: Reply | None = Field(None, description="The answer to a visit's command.")
    ticket: str | None = Field(None, description="That visit's `ticket`.")
