"""Cutting traffic into codes: pieces of text, single bytes, or whole packets."""

import re
from collections.abc import Callable, Iterable

from boardd.drivers.codes import Read, hex_code
from boardd.protocol.signals import Signal, UnknownCode

# Several times the longest frame of any family. Anything longer is noise.
LONGEST_FRAME = 64
# A serial line carries these stray bytes while its board resets.
IDLE = "\x00\xff"
# A board with its own end mark may also send a line break after it.
BETWEEN_FRAMES = IDLE + "\r\n"
COLOUR = re.compile(r"\x1b\[[\d;]*m")
NOT_TEXT = re.compile(r"[^\t -~]+")


def signals_of(codes: Iterable[str], read: Read) -> list[Signal]:
    return [signal for code in codes if (signal := read(code))]


class ByteDecoder:
    """Each byte is a code."""

    def __init__(self, read: Read) -> None:
        self._read = read

    def feed(self, data: bytes) -> list[Signal]:
        return signals_of(map(hex_code, data), self._read)


class PacketDecoder:
    """Each packet is a code, or holds one that `code_in` picks out."""

    def __init__(self, read: Read, code_in: Callable[[bytes], bytes] = bytes) -> None:
        self._read = read
        self._code_in = code_in

    def feed(self, data: bytes) -> list[Signal]:
        return signals_of([hex_code(*self._code_in(data))] if data else [], self._read)


class TextDecoder:
    def __init__(self, read: Read, ends: str = "\r\n") -> None:
        """`read` gives the meaning of one frame, which any one character of `ends` closes."""
        self._read = read
        self._split = re.compile(f"[{re.escape(ends)}]").split
        self._pending = ""

    def feed(self, data: bytes) -> list[Signal]:
        *frames, rest = self._split(self.without_chatter(self._pending + data.decode("latin-1")))
        # The start of an overlong frame is kept, so that its end is never read as a whole one.
        self._pending = rest.lstrip(BETWEEN_FRAMES)[: LONGEST_FRAME + 1]
        return signals_of(filter(None, frames), self._decode)

    def _decode(self, frame: str) -> Signal | None:
        if len(frame := frame.lstrip(BETWEEN_FRAMES)) > LONGEST_FRAME:
            return None
        text = frame if frame.isascii() and frame.isprintable() else _salvaged(frame)
        if text is None:
            return UnknownCode(frame.encode("unicode_escape").decode())
        return self._read(text) if (text := text.strip()) else None

    def without_chatter(self, text: str) -> str:
        """Remove messages that have no end mark. A family that sends any overrides this."""
        return text


def _salvaged(frame: str) -> str | None:
    """Strip noise from around a frame. Damage within gives None, as T19 must not become T9."""
    match NOT_TEXT.split(COLOUR.sub("", frame).rstrip(IDLE)):
        case [text]:
            return text
        case ["", text] if not text[:1].isdigit():
            return text
    return None
