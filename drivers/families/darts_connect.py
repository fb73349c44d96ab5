"""Darts Connect, a Wi-Fi board that sends a photograph with each hit."""

import asyncio
import struct
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from pydantic import Field

from boardd.drivers.codes import Read, hex_code, tidy_hex
from boardd.drivers.framing import signals_of
from boardd.drivers.link import Write
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.settings import MapSettings, NetworkAddress
from boardd.drivers.transports.tcp import Tcp
from boardd.protocol.segments import DB, DOUBLE, INNER, OUTER, SB, TRIPLE
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

PORT = 11080
# The board hangs up on a client that has been quiet for about five minutes.
HEARTBEAT_SECONDS = 10
# It answers each heartbeat, so this much silence means that it has lost power or the network.
SILENT_SECONDS = 25

# A header has the mark, a type, a subtype, the payload's length and a word that means nothing.
HEADER = struct.Struct("<4s3I4x")
MARK = b"\x23\x08\x00\x00"
NEWS, HEARTBEAT = 0x01, 0xFF
HIT, BUTTON = 0x102, 0x104
CODE_AT = 24
# No photograph is this large, so such a length is noise.
LONGEST_PAYLOAD = 4 * 1024 * 1024

RINGS = {0x00: INNER, 0x20: DOUBLE, 0x40: TRIPLE, 0x80: OUTER}
NUMBERS = (5, 7, 3, 9, 1, 11, 2, 10, 4, 8, 6, 18, 14, 13, 16, 15, 19, 12, 17, 20)


class Header(NamedTuple):
    mark: bytes
    type: int
    subtype: int
    length: int


class MessageSplitter:
    """Yields each message only as far as a hit's code.

    So a dart does not wait for its photograph, and no recording holds a picture of the players.
    """

    def __init__(self) -> None:
        self._pending = b""
        self._to_skip = 0

    def split(self, data: bytes) -> Iterator[bytes]:
        self._pending += data
        while header := self._next_header():
            size = HEADER.size + header.length
            if len(self._pending) < (kept := min(size, CODE_AT + 1)):
                return
            self._to_skip = size
            yield self._pending[:kept]

    def _next_header(self) -> Header | None:
        """Drop the rest of the last message and any noise, and return the header that follows."""
        rest = self._pending[self._to_skip :]
        self._to_skip = max(0, self._to_skip - len(self._pending))
        while (start := rest.find(MARK)) >= 0:
            self._pending = rest[start:]
            if len(self._pending) < HEADER.size:
                return None
            header = Header(*HEADER.unpack_from(self._pending))
            if header.type <= HEARTBEAT and header.length <= LONGEST_PAYLOAD:
                return header
            rest = self._pending[1:]
        self._pending = rest[1 - len(MARK) :]
        return None


class DartsConnectDecoder:
    def __init__(self, read: Read) -> None:
        self._read = read

    def feed(self, message: bytes) -> list[Signal]:
        if len(message) < HEADER.size:
            return [UnknownCode(hex_code(*message))]
        header = Header(*HEADER.unpack_from(message))
        if (header.type, header.subtype) == (NEWS, HIT):
            return signals_of([hex_code(*message[CODE_AT : CODE_AT + 1])], self._read)
        return [Cue.BUTTON] if (header.type, header.subtype) == (NEWS, BUTTON) else []


class DartsConnectSettings(MapSettings):
    host: NetworkAddress = Field(description="The board's IP address, which your router lists.")


class DartsConnect(MappedDriver[DartsConnectSettings]):
    """Network: Darts Connect, over Wi-Fi."""

    settings_model = DartsConnectSettings
    codes: ClassVar = {
        **{
            hex_code(ring | index): Hit.on(beds[number])
            for ring, beds in RINGS.items()
            for index, number in enumerate(NUMBERS, 1)
        },
        "0x19": Hit.on(SB),
        "0x39": Hit.on(DB),
    }

    def transport(self) -> Tcp:
        return Tcp(self.settings.host, PORT, SILENT_SECONDS, lambda: MessageSplitter().split)

    def decoder(self) -> DartsConnectDecoder:
        return DartsConnectDecoder(self.read)

    def tidy_code(self, typed: str) -> str:
        return tidy_hex(typed, 1)

    async def talk(self, write: Write) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await write(HEADER.pack(MARK, HEARTBEAT, 0, 0))
