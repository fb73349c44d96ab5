"""WLED's protocol: `/json/info` over HTTP, and real-time frames over UDP.

Nothing is ever written over HTTP, so the lamp's own state and presets stay as they are.
"""

import asyncio
import math
import os
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from typing import Self
from urllib.parse import urlsplit

import aiohttp
from pydantic import BaseModel, Field

from boardd.protocol.errors import BoarddError

ANSWER_SECONDS = 3
# A real answer has a few kilobytes at most.
LONGEST_ANSWER = 64 * 1024
NOT_WLED = "does not answer as WLED does; check its address"

# The kind of packet that has the number of its first LED, and then red, green and blue for each.
DNRGB = 4
MOST_LEDS_A_PACKET = 489
# The lamp goes back to its own look this long after the last packet, so also after a crash.
HOLD_SECONDS = 3
# A hold of 0 ends real-time mode at once.
RELEASE = bytes([DNRGB, 0])


class Leds(BaseModel):
    count: int = Field(ge=0, lt=2**16)


class Info(BaseModel):
    """The part of `/json/info` that is used."""

    leds: Leds
    udpport: int = Field(ge=0, lt=2**16)
    live: bool


class Wled:
    """One lamp. Each `BoarddError` has a message that follows the lamp's name."""

    def __init__(self, address: str) -> None:
        url = urlsplit(f"//{address}")
        self._host, self._http_port = url.hostname or "", url.port or 80
        self._udp_address: tuple[str, int] | None = None
        self.is_held = False

    async def __aenter__(self) -> Self:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._session = aiohttp.ClientSession(
            # The lamp has room for few connections, and its owner's phone needs one.
            connector=aiohttp.TCPConnector(force_close=True),
            timeout=aiohttp.ClientTimeout(ANSWER_SECONDS),
            skip_auto_headers=["Accept-Encoding"],
            auto_decompress=False,
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        self.forget()
        self._socket.close()
        await self._session.close()

    async def ask(self) -> Info:
        """Ask the lamp about itself. Frames go only to an address that has answered."""
        ip = self._udp_address[0] if self._udp_address else await _look_up(self._host)
        try:
            info = Info.model_validate_json(await self._get_info(ip))
        except (ValueError, aiohttp.ClientResponseError):
            raise BoarddError(NOT_WLED) from None
        except (aiohttp.ClientError, OSError) as error:
            number = getattr(error, "errno", None)
            cause = f" ({os.strerror(number)})" if number else ""
            raise BoarddError(f"does not answer{cause}; check its power and its address") from None
        if not info.udpport:
            raise BoarddError("has no UDP port; set one in WLED's Sync Interfaces")
        self._udp_address = ip, info.udpport
        return info

    def show(self, frame: bytes, first_led: int) -> None:
        """Light some LEDs for `HOLD_SECONDS`. A frame has three bytes for each."""
        leds = len(frame) // 3
        # WLED drops a packet with only one LED, so a long frame is cut into even parts.
        each = math.ceil(leds / math.ceil(leds / MOST_LEDS_A_PACKET))
        for led in range(0, leds, each):
            header = bytes([DNRGB, HOLD_SECONDS]) + (first_led + led).to_bytes(2, "big")
            self._send(header + frame[3 * led : 3 * (led + each)])
        self.is_held = True

    def release(self) -> None:
        """Give the lamp its own look back."""
        if self.is_held:
            self._send(RELEASE)
        self.is_held = False

    def forget(self) -> None:
        """Send no more to the lamp's IP address, and look its name up afresh."""
        self.release()
        self._udp_address = None

    async def _get_info(self, ip: str) -> bytes:
        url, body = f"http://{ip}:{self._http_port}/json/info", b""
        async with self._session.get(url, allow_redirects=False) as response:
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > LONGEST_ANSWER:
                    raise BoarddError(NOT_WLED)
            if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise BoarddError(f"answers with the error {response.status}; restart it")
        return body

    def _send(self, packet: bytes) -> None:
        if self._udp_address:
            # The next frame replaces a lost one, and `ask` finds out about a lasting fault.
            with suppress(OSError):
                self._socket.sendto(packet, self._udp_address)


async def _look_up(host: str) -> str:
    """A look-up that hangs must hold up neither the event loop's own threads nor the exit."""
    found: Future[str] = Future()
    found.set_running_or_notify_cancel()

    def look_up() -> None:
        try:
            found.set_result(socket.gethostbyname(host))
        except OSError:
            advice = "cannot be found by that name; check its power, or give its IP address"
            found.set_exception(BoarddError(advice))

    threading.Thread(target=look_up, name="lamp look-up", daemon=True).start()
    return await asyncio.wrap_future(found)
