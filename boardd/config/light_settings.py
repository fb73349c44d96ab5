"""The `[boards.NAME.lights]` table."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from boardd.drivers.settings import NetworkAddress
from boardd.protocol.models import AS_KEYWORD, AS_NUMBER, Input

# With fewer, some number would have no LED.
FEWEST_LEDS = 20
MOST_LEDS = 2000
# A blank address names no lamp.
AS_OPTIONAL = BeforeValidator(
    lambda typed: typed.strip() or None if isinstance(typed, str) else typed
)


class LightSettings(Input):
    """The `lights` table of a board, for a WLED ring around it and for a ring of its own."""

    address: Annotated[NetworkAddress | None, AS_OPTIONAL] = Field(
        None, description="The WLED lamp's name or IP address. Without one, no lamp is used."
    )
    line_up: bool = Field(
        False,
        description="Show a test pattern: blue on the first LED, white at the 20, green at the 6.",
    )
    starts_at: Annotated[int, Field(ge=1, le=20), AS_NUMBER] = Field(
        20, description="The number on the board beside the ring's first LED."
    )
    direction: Annotated[Literal["clockwise", "anticlockwise"], AS_KEYWORD] = Field(
        "clockwise", description="The way that the LEDs run from there, as the thrower sees them."
    )
    nudge: Annotated[int, Field(ge=-50, le=50), AS_NUMBER] = Field(
        0, description="Move everything clockwise by this many LEDs, or back if it is negative."
    )
    brightness: Annotated[int, Field(ge=1, le=100), AS_NUMBER] = Field(
        100, description="Percent of what the lamp itself is set to."
    )
    white: Annotated[int, Field(ge=0, le=70), AS_NUMBER] = Field(
        0, description="Percent of white behind the colours, if the ring also lights the board."
    )
    leds: Annotated[int, Field(ge=FEWEST_LEDS, le=MOST_LEDS), AS_NUMBER] | None = Field(
        None, description="How many LEDs go round the board. By default, the lamp is asked."
    )
    skip_leds: Annotated[int, Field(ge=0, le=MOST_LEDS), AS_NUMBER] = Field(
        0, description="How many LEDs of the strip come before the ring."
    )
    built_in: bool = Field(True, description="Use the board's own ring, if it is a GranBoard.")

    def shares_leds_with(self, other: "LightSettings") -> bool:
        """One long strip may go round two boards, if each has its own part."""
        if not (self.address and other.address) or self.address.lower() != other.address.lower():
            return False
        first, second = sorted((self, other), key=lambda each: each.skip_leds)
        return first.leds is None or first.skip_leds + first.leds > second.skip_leds

    @model_validator(mode="before")
    @classmethod
    def _from_a_switch(cls, data: object) -> object:
        return {"built_in": data} if isinstance(data, bool) else data
