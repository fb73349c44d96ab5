"""How a board and its daemon are doing."""

from operator import not_
from typing import Literal

from pydantic import Field

from boardd.protocol.models import Output, is_none
from boardd.protocol.segments import Segment

FIRING_AT_RANDOM = (
    "the board fires at random, so its hits are ignored; check its contacts and wiring, and then "
    "leave it quiet for a minute or start a game"
)


class Sharing(Output):
    """How the daemon's records stand with those of the others on its broker."""

    state: Literal["off", "alone", "catching_up", "in_step"] = Field(
        description="It is `alone` without the broker, or if no other daemon there shares."
    )
    daemons: int = Field(0, description="How many others share records now.")
    fault: str | None = Field(None, description="Why the records differ, if that is known.")


class Health(Output):
    """What needs a person's attention."""

    stuck: list[Segment] = Field([], description="Beds that a wedged dart or tip holds down.")
    chattering: list[Segment] = Field(
        [], description="Beds whose last hit echoed more than a sound contact does."
    )
    silent: list[Segment] = Field(
        [],
        exclude_if=not_,
        description="Beds that never fire, though those around them do. One hit clears each.",
    )
    firing_at_random: bool = Field(
        False, description="The board fires by itself, so nothing that it sends counts."
    )
    unknown_codes: list[str] = Field([], description="The latest codes that meant nothing.")
    lights: str | None = Field(
        None, exclude_if=is_none, description="Why the WLED lamp cannot be used, and what to do."
    )
    low_battery: bool = Field(False, description="The battery is low, so darts may go missing.")
    clash: str | None = Field(None, description="Another daemon that has a board of this name.")
    venue: list[str] = Field([], description="The faults of the other boards in this match.")
    setup: str | None = Field(None, description="What is left to set up, and how.")
    rules: str | None = Field(None, description="Why the game that was in play cannot be resumed.")
    storage: str | None = Field(None, description="Why darts cannot be saved, if so.")
    damage: list[str] = Field(
        [], description="What damage to the data folder has cost, until that is dismissed."
    )
    backups: str | None = Field(None, description="Why a backup cannot be made, if so.")
    sound: str | None = Field(
        None, exclude_if=is_none, description="Why the speaker cannot be heard, and what to do."
    )
    sharing: Sharing | None = Field(
        None,
        exclude_if=is_none,
        description="Of records. Left out until another daemon is seen, unless it is off.",
    )


class Status(Output):
    """A board's connection. This is valid only while the daemon's `availability` is `online`."""

    connected: bool = Field(False, description="Hits can arrive.")
    reason: str | None = Field("connecting", description="If not connected, why, and what to do.")
    released: bool = Field(False, description="The `release` command has freed it.")
    needs: Literal["finding", "calibrating"] | None = Field(
        None,
        exclude_if=is_none,
        description="The owner's next step, if no board is added or its codes are not known.",
    )
    plays_in: str | None = Field(None, description="The board whose match it has joined.")
    joined_game_id: int | None = Field(
        None, exclude_if=is_none, description="That match's `game_id`."
    )
    settling: bool = Field(
        False,
        exclude_if=not_,
        description="It plays in such a match, and has connected too lately for hits to count.",
    )
    driver: str = Field(description="The board's family.")
    address: str | None = Field(None, description="A Bluetooth board's address, once known.")
    daemon: str = Field(description="The name of the daemon that serves the board.")
    battery: int | None = Field(None, description="Percent, from boards that report it.")
    speaker: bool = Field(
        False, exclude_if=not_, description="The daemon's own machine is set to play its calls."
    )
    health: Health = Field(default_factory=Health, description="Warnings.")

    @property
    def takes_hits(self) -> bool:
        return self.connected and not self.health.firing_at_random


class Claim(Output):
    """The board names that a daemon uses on the broker."""

    boards: list[str] = Field([], description="The boards that it publishes.")
    clashes: list[str] = Field([], description="The boards whose names another daemon had first.")


def warnings_of(health: Health) -> list[str]:
    """Return a sentence for each fault, for the log and the command line."""
    warnings = [
        *(f"{bed} is stuck; pull the dart or the broken tip" for bed in health.stuck),
        *(f"{bed} chatters; look for a broken tip or a worn contact" for bed in health.chattering),
        silence_in_words(health.silent),
        FIRING_AT_RANDOM if health.firing_at_random else None,
        "the battery is low, so darts may go missing" if health.low_battery else None,
        health.clash and f"the daemon {health.clash} has a board of the same name; rename one",
        *health.venue,
        health.lights,
        health.setup,
        health.rules,
        health.storage and f"darts cannot be saved: {health.storage}",
        *(report.removesuffix(".") for report in health.damage),
        health.backups and f"a backup cannot be made: {health.backups}",
        health.sound and f"the speaker cannot be heard: {health.sound}",
    ]
    return [warning for warning in warnings if warning]


def silence_in_words(beds: list[Segment]) -> str | None:
    if not beds:
        return None
    have, each = ("has", "it") if len(beds) == 1 else ("have", "each")
    return (
        f"{', '.join(beds)} {have} gone silent; press {each} to test, as one hit clears this, "
        "and if nothing registers, look for a broken tip or a loose ribbon cable"
    )


def sharing_in_words(sharing: Sharing | None) -> str:
    if not sharing or sharing.state == "alone":
        return "on, but no other daemon that shares records is in reach"
    if sharing.state == "off":
        return "turned off"
    others = f"{sharing.daemons} other daemon{'s' * (sharing.daemons != 1)}"
    return f"{'in step' if sharing.state == 'in_step' else 'catching up'} with {others}"


Availability = Literal["online", "offline"]
