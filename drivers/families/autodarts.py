"""The Autodarts board manager on the local network. Each message is the whole visit so far."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, AliasChoices, AliasPath, BaseModel, Field
from pydantic_core import from_json

from boardd.drivers.driver import ByteDriver, Listener
from boardd.drivers.settings import TurnChange, Unfiltered
from boardd.drivers.transports.web_socket import WebSocket
from boardd.protocol.errors import quoted
from boardd.protocol.segments import BULL, MISS, Segment
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

PORT = 3180
MM_TO_THE_DOUBLES_EDGE = 170
MOST_DARTS_IN_A_VISIT = 32
SINGLES = {"singleinner": "SI", "singleouter": "SO"}


def _either(flat: str, *nested: str) -> AliasChoices:
    """Version 2.1 has flat fields where earlier ones nest them."""
    return AliasChoices(flat, AliasPath(*nested))


class Throw(BaseModel):
    number: int = Field(validation_alias=_either("segmentNumber", "segment", "number"))
    multiplier: int = Field(validation_alias=_either("multiplier", "segment", "multiplier"))
    bed: str = Field("", validation_alias=_either("bed", "segment", "bed"))
    x: float | None = Field(None, validation_alias=_either("coordsX", "coords", "x"))
    y: float | None = Field(None, validation_alias=_either("coordsY", "coords", "y"))
    bouncer: bool | None = False
    failed: bool | None = False

    def hit(self) -> Hit:
        ring = {1: "S", 2: "D", 3: "T"}.get(self.multiplier, "?")
        if ring == "S" and self.number != BULL:
            ring = SINGLES.get(self.bed.lower(), ring)
        segment = Segment(f"{ring}{self.number}") if self.multiplier else MISS
        # A bounce-out is reported at the bull.
        if self.bouncer or self.failed or self.x is None or self.y is None:
            return Hit.on(segment)
        x, y = (round(MM_TO_THE_DOUBLES_EDGE * each, 1) for each in (self.x, self.y))
        return Hit.on(segment, x, y)


class Visit(BaseModel):
    status: str
    throws: list[Any] | None = Field(None, max_length=MOST_DARTS_IN_A_VISIT)


class AutodartsDecoder:
    """It outlives a connection, so that what was thrown during a drop still counts."""

    def __init__(self, awaits_takeout: Callable[[], bool]) -> None:
        self._awaits_takeout = awaits_takeout
        self._seen: list[Any] | None = None
        self._longest: list[Any] = []

    def feed(self, data: bytes) -> list[Signal]:
        try:
            message = from_json(data, allow_inf_nan=False)
            # The answer over HTTP has no envelope.
            if "type" in message and message["type"] != "state":
                return []
            throws = Visit.model_validate(message.get("data", message)).throws or []
        except (ValueError, TypeError, AttributeError):
            return [UnknownCode(quoted(data))]
        seen, self._seen = self._seen, throws
        longest = self._longest
        self._longest = [*throws, *longest[len(throws) :]]
        if seen is None:
            # These darts were in the board before we came.
            return []
        is_cleared = len(throws) < len(seen) and not any(throw in seen for throw in throws)
        # A dart in an empty board also shows that the last ones were pulled, perhaps unseen.
        if is_cleared or (throws and not seen and self._awaits_takeout()):
            self._longest = throws
            return [Cue.TAKEOUT, *map(_signal, throws)]
        # A dart that was withdrawn can come back.
        added = enumerate(throws[len(seen) :], len(seen))
        return [_signal(throw) for n, throw in added if longest[n : n + 1] != [throw]]


def _signal(throw: object) -> Signal:
    try:
        return Throw.model_validate(throw).hit()
    except ValueError:
        return UnknownCode(quoted(throw))


def _origin(typed: str) -> str:
    try:
        url = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
        if not url.hostname or url.username or url.scheme not in ("http", "ws"):
            raise ValueError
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
    _decoder: AutodartsDecoder | None = None

    def transport(self) -> WebSocket:
        return WebSocket(self.settings.host, "/api/state", "/api/events")

    def decoder(self) -> AutodartsDecoder:
        self._decoder = self._decoder or AutodartsDecoder(lambda: self.state.phase == "takeout")
        return self._decoder

    async def run(self, listener: Listener) -> None:
        try:
            await super().run(listener)
        except asyncio.CancelledError:
            # Released: what is thrown from now on is for another program.
            self._decoder = None
            raise
