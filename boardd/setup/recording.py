"""Records a board's raw traffic while the daemon goes on playing with it."""

import asyncio
import time
from importlib.metadata import version
from typing import Any

from boardd.board.board import Board
from boardd.board.listener import BoardListener
from boardd.config.board_setup import BoardSetup
from boardd.drivers.codes import word_for
from boardd.drivers.driver import ByteDriver
from boardd.drivers.mapped import MappedDriver
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.protocol.status import Status
from boardd.setup.recording_format import Heading, Moment, line_of

LONGEST_SECONDS = 600
MOST_BYTES = 2_000_000
# This is about what a moment costs besides its own bytes, in memory and in the file.
BYTES_FOR_A_MOMENT = 200


def traffic_of(setup: BoardSetup) -> ByteDriver[Any]:
    if not isinstance(setup.driver, ByteDriver):
        raise Refusal(f"a {setup.family} board has no traffic to record")
    return setup.driver


def heading_of(setup: BoardSetup, start: Start | None = None) -> Heading:
    driver = traffic_of(setup)
    meanings = driver.map if isinstance(driver, MappedDriver) else {}
    return Heading(
        recording=1,
        boardd=version("boardd"),
        driver=setup.family,
        settings=driver.settings.model_dump(mode="json", exclude={"map"}, exclude_none=True),
        map={code: word_for(meaning) for code, meaning in meanings.items()},
        start=start,
    )


class Recording(BoardListener):
    """It starts at once, is kept in memory, and ends by itself when it is long or full."""

    def __init__(self, board: Board, heading: Heading) -> None:
        self.board = board
        self.messages = 0
        self.ended: str | None = None  # why
        self._driver = traffic_of(board.hardware.setup)
        self._heading = heading
        self._moments: list[tuple[float, dict[str, Any]]] = []
        self._size = 0
        self._outage: str | None = ""
        self._began = time.monotonic()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(LONGEST_SECONDS, self.end, "its time was up")
        self._ends_at = self._began + LONGEST_SECONDS
        self.on_status(board.status)
        if board.status.connected:
            # Playback ignores hits for this long after a connection, but this one is not new.
            self._began -= self._driver.settings.settle_seconds
        self._driver.tap = self._on_data
        board.add_listener(self)

    @property
    def seconds_left(self) -> float:
        return 0 if self.ended else max(0, self._ends_at - time.monotonic())

    def on_status(self, status: Status) -> None:
        if self.board.hardware.setup.driver is not self._driver:
            self.end("the board's settings were changed")
        elif status.reason != self._outage:
            self._outage = status.reason
            self._note(len(status.reason or ""), connected=status.connected, reason=status.reason)

    def end(self, why: str) -> None:
        if not self.ended:
            self.ended, self._driver.tap = why, None
            self._timer.cancel()
            # The board may be going through its listeners.
            asyncio.get_running_loop().call_soon(self.board.remove_listener, self)

    async def content(self) -> bytes:
        lines = [line_of(self._heading)]
        for seconds, what in list(self._moments):
            lines.append(line_of(Moment(t=round(seconds, 4), **what)))
            await asyncio.sleep(0)  # A dart may be waiting.
        return b"".join(lines)

    def _on_data(self, data: bytes) -> None:
        # The file has each byte as two hex digits.
        self.messages += self._note(2 * len(data), data=data)

    def _note(self, size: int, **what: Any) -> bool:
        """This is on a dart's way, so the moment is turned into JSON later."""
        self._size += size + BYTES_FOR_A_MOMENT
        if self._size > MOST_BYTES:
            self.end("it was full")
        if not self.ended:
            self._moments.append((time.monotonic() - self._began, what))
        return not self.ended
