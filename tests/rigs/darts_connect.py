"""A Darts Connect board. The fixed messages are those that archanglmr/darts-connect recorded."""

import asyncio
import struct
import threading
from contextlib import suppress

from tests.rigs.waiting import free_port, on_its_loop
from tests.rigs.wire import parts

HEARTBEAT = bytes.fromhex("23080000 ff000000 00000000 00000000 00000000")
ANSWER = bytes.fromhex("23080000 ff000000 01010000 08000000 00305040 01000000 00000000")
BUTTON = bytes.fromhex("23080000 01000000 04010000 08000000 52010000 a0ef7140 00100000")
GREETING = bytes.fromhex(
    "23080000 01000000 06010000 1c000000 a0ef7240"
    "38120000 00000000 00200000 02000000 08000000 00000000 52010000"
)
PLACES = [
    "5",
    "7",
    "3",
    "9",
    "1",
    "11",
    "2",
    "10",
    "4",
    "8",
    "6",
    "18",
    "14",
    "13",
    "16",
    "15",
    "19",
    "12",
    "17",
    "20",
]
# This one holds what looks like a press of the button.
PHOTOGRAPH = b"\xff\xd8" + 3000 * b"photo" + BUTTON + b"\xff\xd9"


def hit(bed, photograph=PHOTOGRAPH):
    ring, number, _ = parts(bed)
    code = {"SB": 0x19, "DB": 0x39}.get(bed) or (
        {"SI": 0, "SO": 128, "D": 32, "T": 64}[ring] + PLACES.index(str(number)) + 1
    )
    payload = struct.pack("<2I", 0, code) + photograph
    return struct.pack("<5I", 0x0823, 1, 0x102, len(payload), 0) + payload


class DartsConnectBoard:
    def __init__(self):
        self.port = free_port()
        self.heard = []
        self.answers = True
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    @on_its_loop
    async def start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        return self

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.drop()

    @on_its_loop
    async def send(self, data):
        # A client may think itself connected before the server has accepted it.
        while not self._writers:
            await asyncio.sleep(0.002)
        for writer in self._writers:
            writer.write(data)

    @on_its_loop
    def drop(self):
        while self._writers:
            self._writers.pop().close()

    async def _serve(self, reader, writer):
        self._writers.add(writer)
        writer.write(GREETING)
        with suppress(OSError, EOFError):
            while message := await reader.readexactly(len(HEARTBEAT)):
                self.heard.append(message)
                if self.answers:
                    writer.write(ANSWER)
        self._writers.discard(writer)
        writer.close()
