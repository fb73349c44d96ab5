"""The Autodarts board manager on the local network. Each message is the whole visit so far."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core import from_json

from boardd.drivers.driver import ByteDriver, Listener
from boardd.drivers.settings import TurnChange, Unfiltered, split_address
from boardd.drivers.transports.web_socket import WebSocket
from boardd.drivers.visit import Dart, Visit
from boardd.protocol.errors import quoted
from boardd.protocol.segments import BULL, MISS, Segment
from boardd.protocol.signals import Cue, Detection, Hit, Signal, UnknownCode

PORT = 3180
MM_TO_THE_DOUBLES_EDGE = 170
MOST_DARTS_IN_A_VISIT = 32
SINGLES = {"singleinner": "SI", "singleouter": "SO"}

STOPPED = (
    "Autodarts has stopped detecting darts, as it does when idle; press Start in its board manager"
)
STATUS_FAULTS = {
    "stopped": STOPPED,
    "stopping": STOPPED,
    "starting": "Autodarts is starting its cameras; wait before you throw",
    "calibrating": "Autodarts is calibrating; wait before you throw",
    "setup": "Autodarts is being set up; finish that in its board manager",
    "error": "Autodarts reports an error; look in its board manager",
}
DETECTING = Detection(fault=None)
# Darts are not counted during a takeout, and version 2.0.2 can stay in one until it is reset.
TAKEOUT_IN_PROGRESS = "takeoutinprogress"
STUCK_IN_TAKEOUT = (
    "Autodarts is stuck in a takeout; pull all darts, or press Reset in its board manager"
)
LONGEST_TAKEOUT_SECONDS = 30
LONGEST_EMPTY_TAKEOUT_SECONDS = 5


def _either(flat: str, *nested: str) -> AliasChoices:
    """Accept a field under either name, as version 2.1 flattens what earlier ones nest."""
    return AliasChoices(flat, AliasPath(*nested))


def _none_if_invalid(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValueError:
        return None


T = TypeVar("T")
# A field that the score does not depend on must never cost a dart.
Detail = Annotated[T | None, WrapValidator(_none_if_invalid)]
# A position is in radii of the board, and none beyond this can be real.
Coordinate = Annotated[float, Field(ge=-10, le=10)]


class Throw(BaseModel):
    multiplier: int = Field(validation_alias=_either("multiplier", "segment", "multiplier"))
    # A miss needs no number.
    number: Detail[int] = Field(
        None, validation_alias=_either("segmentNumber", "segment", "number")
    )
    bed: Detail[str] = Field(None, validation_alias=_either("bed", "segment", "bed"))
    x: Detail[Coordinate] = Field(None, validation_alias=_either("coordsX", "coords", "x"))
    y: Detail[Coordinate] = Field(None, validation_alias=_either("coordsY", "coords", "y"))
    bouncer: Detail[bool] = None
    failed: Detail[bool] = None

    def hit(self) -> Hit:
        ring = {1: "S", 2: "D", 3: "T"}.get(self.multiplier, "?")
        if ring == "S" and self.bed and self.number != BULL:
            ring = SINGLES.get(self.bed.lower(), ring)
        segment = Segment(f"{ring}{self.number}") if self.multiplier else MISS
        # A bounce-out is reported at the bull.
        if self.bouncer or self.failed or self.x is None or self.y is None:
            return Hit.on(segment)
        x, y = (round(MM_TO_THE_DOUBLES_EDGE * each, 1) for each in (self.x, self.y))
        return Hit.on(segment, x, y)


class BoardState(BaseModel):
    # Both versions' words are the same in lower case and without spaces.
    status: Annotated[str, AfterValidator(lambda text: text.lower().replace(" ", ""))]
    running: Detail[bool] = None
    throws: list[Any] | None = Field(None, max_length=MOST_DARTS_IN_A_VISIT)

    def detection(self) -> Detection:
        if fault := STATUS_FAULTS.get(self.status, STOPPED if self.running is False else None):
            return Detection(fault)
        if self.status == TAKEOUT_IN_PROGRESS:
            seconds = LONGEST_TAKEOUT_SECONDS if self.throws else LONGEST_EMPTY_TAKEOUT_SECONDS
            return Detection(STUCK_IN_TAKEOUT, seconds)
        return DETECTING


class AutodartsDecoder:
    """Compares each list of darts with the one before.

    It outlives a connection, so that what was thrown during a drop still counts.
    """

    def __init__(self, awaits_takeout: Callable[[], bool]) -> None:
        self._awaits_takeout = awaits_takeout
        self._visit: Visit | None = None
        self._detection = DETECTING
        self._was_stopped = False
        self._is_first_message = True

    def begin_connection(self) -> None:
        self._detection, self._is_first_message = DETECTING, True

    def feed(self, data: bytes) -> list[Signal]:
        try:
            message = from_json(data, allow_inf_nan=False)
            # The answer over HTTP has no envelope.
            if "type" in message and message["type"] != "state":
                return []
            state = BoardState.model_validate(message.get("data", message))
        except (ValueError, TypeError, AttributeError):
            return [UnknownCode(quoted(data))]
        detection = state.detection()
        signals: list[Signal] = [] if detection == self._detection else [detection]
        is_stopped = bool(detection.fault) and state.status != TAKEOUT_IN_PROGRESS
        signals += self._changes_in(state, is_restart=is_stopped or self._was_stopped)
        self._detection, self._was_stopped, self._is_first_message = detection, is_stopped, False
        return signals

    def _changes_in(self, state: BoardState, is_restart: bool) -> list[Signal]:
        darts = [_read_dart(throw) for throw in state.throws or []]
        if self._visit is None:
            self._visit = Visit(already_in_the_board=darts)
            return []
        if self._is_another_visit(self._visit.darts, darts):
            self._visit = Visit()
            # Stopping empties the list too, though nobody has pulled the darts.
            is_takeout = not is_restart or (bool(darts) and self._awaits_takeout())
            return [*([Cue.TAKEOUT] if is_takeout else []), *self._visit.update(darts)]
        if state.status == TAKEOUT_IN_PROGRESS and len(darts) < len(self._visit.darts):
            # A dart that is being pulled has not been withdrawn.
            return []
        return self._visit.update(darts)

    def _is_another_visit(self, before: list[Dart], darts: list[Dart]) -> bool:
        if not before:
            # A dart in an empty board shows that the last ones were pulled, perhaps unseen.
            return bool(darts) and self._awaits_takeout()
        if any(dart in before for dart in darts):
            return False
        # A lone dart that differs has been corrected, unless it ended a turn before a drop.
        return not darts or len(before) > 1 or (self._is_first_message and self._awaits_takeout())


def _read_dart(throw: object) -> Dart:
    try:
        return Throw.model_validate(throw).hit()
    except ValueError:
        return UnknownCode(quoted(throw))


def _origin(typed: str) -> str:
    try:
        url = split_address(typed, "ws")
        return f"http://{url.netloc}" + ("" if url.port else f":{PORT}")
    except ValueError:
        raise ValueError(f"expected a host, such as 192.168.1.20 or darts.local:{PORT}") from None


class AutodartsSettings(Unfiltered):
    host: Annotated[str, AfterValidator(_origin)] = Field(
        f"127.0.0.1:{PORT}", validate_default=True, description="Where the board manager runs."
    )
    # The cameras see darts being pulled, so a dart after a bust is never the next player's.
    turn_change: TurnChange = "button"


class Autodarts(ByteDriver[AutodartsSettings]):
    """Network: an Autodarts board manager, with each dart's position."""

    settings_model = AutodartsSettings
    is_always_thrown_at = True
    _decoder: AutodartsDecoder | None = None

    def transport(self) -> WebSocket:
        return WebSocket(self.settings.host, "/api/state", "/api/events")

    def decoder(self) -> AutodartsDecoder:
        self._decoder = self._decoder or AutodartsDecoder(lambda: self.state.phase == "takeout")
        self._decoder.begin_connection()
        return self._decoder

    async def run(self, listener: Listener) -> None:
        try:
            await super().run(listener)
        except asyncio.CancelledError:
            # The board was released, so darts from now on must not count when it is reclaimed.
            self._decoder = None
            raise
