"""How a board and its daemon are doing."""

from typing import Literal

from pydantic import Field

from boardd.protocol.models import Output
from boardd.protocol.segments import Segment


class Health(Output):
    """What needs a person's attention."""

    stuck: list[Segment] = Field([], description="Beds that a wedged dart or tip holds down.")
    unknown_codes: list[str] = Field([], description="The latest codes that meant nothing.")
    storage: str | None = Field(None, description="Why darts cannot be saved, if so.")


class Status(Output):
    """A board's link. It holds while the daemon's `availability` topic says `online`."""

    connected: bool = Field(False, description="Hits can arrive.")
    reason: str | None = Field("connecting", description="If not connected, why, and what to do.")
    driver: str = Field(description="The board's family.")
    daemon: str = Field(description="The name of the daemon that serves the board.")
    battery: int | None = Field(None, description="Percent, from boards that report it.")
    health: Health = Field(default_factory=Health, description="Warnings.")


Availability = Literal["online", "offline"]
