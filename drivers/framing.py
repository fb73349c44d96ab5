"""Decoding for the boards that send short pieces of text."""

import re
from collections.abc import Callable

from boardd.protocol.signals import Signal

# Several times the longest frame of any family. Anything longer is noise.
LONGEST_FRAME = 64

# Resets and loose wires add bytes that no family's text has.
_NOT_TEXT = bytes(byte for byte in range(256) if not 0x20 <= byte < 0x7F and byte not in b"\r\n")


class TextDecoder:
    def __init__(self, read: Callable[[str], Signal | None], ends: str = "\r\n") -> None:
        """`read` gives the meaning of one frame, which any one character of `ends` closes."""
        self._read = read
        self._split = re.compile(f"[{re.escape(ends)}]").split
        self._pending = ""

    def feed(self, data: bytes) -> list[Signal]:
        text = self._pending + data.translate(None, _NOT_TEXT).decode("ascii")
        *frames, rest = self._split(self.without_chatter(text))
        # The start of an overlong frame is kept, so that its end is never read as a whole one.
        self._pending = rest[: LONGEST_FRAME + 1]
        signals = (
            self._read(frame.strip())
            for frame in frames
            if frame.strip() and len(frame) <= LONGEST_FRAME
        )
        return [signal for signal in signals if signal]

    def without_chatter(self, text: str) -> str:
        """For families that send things with no end mark."""
        return text
