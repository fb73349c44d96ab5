"""Decoding for the boards that send short pieces of text."""

import re
from collections.abc import Callable

from boardd.protocol.signals import Signal, UnknownCode

# Several times the longest frame of any family. Anything longer is noise.
LONGEST_FRAME = 64
# What a line carries around a reset.
IDLE = "\x00\xff"
NOT_TEXT = re.compile(r"[^\t -~]+")


class TextDecoder:
    def __init__(self, read: Callable[[str], Signal | None], ends: str = "\r\n") -> None:
        """`read` gives the meaning of one frame, which any one character of `ends` closes."""
        self._read = read
        self._split = re.compile(f"[{re.escape(ends)}]").split
        self._pending = ""

    def feed(self, data: bytes) -> list[Signal]:
        *frames, rest = self._split(self.without_chatter(self._pending + data.decode("latin-1")))
        # The start of an overlong frame is kept, so that its end is never read as a whole one.
        self._pending = rest.lstrip(IDLE)[: LONGEST_FRAME + 1]
        signals = (self._decode(frame.lstrip(IDLE)) for frame in frames)
        return [signal for signal in signals if signal]

    def _decode(self, frame: str) -> Signal | None:
        if len(frame) > LONGEST_FRAME:
            return None
        # A damaged character is never just dropped: T19 would become T9, or 19.
        match NOT_TEXT.split(frame.rstrip(IDLE)):
            case [text]:
                pass
            case ["", text] if not text[:1].isdigit():
                pass
            case _:
                return UnknownCode(frame.encode("unicode_escape").decode())
        return self._read(text.strip()) if text.strip() else None

    def without_chatter(self, text: str) -> str:
        """For families that send things with no end mark."""
        return text
