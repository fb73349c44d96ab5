"""Keeps one WLED lamp showing a board's game, and finds out when it does not."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from boardd.config.light_settings import LightSettings
from boardd.drivers.lighting import YIELD_SECONDS
from boardd.lights.frames import Frames
from boardd.lights.ring import Ring
from boardd.lights.wled import HOLD_SECONDS, Wled
from boardd.protocol.errors import BoarddError
from boardd.protocol.state import State

FRAME_SECONDS = 0.05
# A still picture is sent again this often, so that a lost packet does not end it.
REPEAT_SECONDS = HOLD_SECONDS / 3
ASK_SECONDS = 5
ASK_AGAIN_SECONDS = 2
IGNORES_FRAMES = (
    "did not show what it was sent; turn on Receive UDP realtime in WLED's Sync Interfaces"
)


class Lamp:
    def __init__(
        self, settings: LightSettings, state: State, on_fault: Callable[[str | None], None]
    ) -> None:
        """`on_fault` is given a sentence on what is wrong, or None, each time that is known."""
        self._settings = settings
        self._state = state
        self._on_fault = on_fault
        self._ring: Ring | None = None  # None while the lamp cannot be used
        self._changed = asyncio.Event()
        self._unseen = 0  # the answers in a row by which it was not showing our frames

    def show(self, state: State) -> None:
        self._state = state
        self._changed.set()

    async def run(self) -> None:
        """When this is cancelled, the lamp gets its own look back."""
        async with Wled(self._settings.address or "") as wled, asyncio.TaskGroup() as group:
            group.create_task(self._keep_asking(wled))
            group.create_task(self._keep_drawing(wled))

    async def _keep_asking(self, wled: Wled) -> None:
        """UDP is never answered, so only asking shows that the lamp has gone."""
        has_failed = True
        while True:
            try:
                await self._ask(wled)
            except BoarddError as error:
                # Wi-Fi loses the odd answer, so a lamp that was working gets a second chance.
                if has_failed:
                    self._ring = None
                    wled.forget()
                    self._on_fault(_sentence(self._settings, error))
                has_failed = True
            else:
                has_failed = False
                self._on_fault(
                    _sentence(self._settings, IGNORES_FRAMES) if self._unseen > 1 else None
                )
            await asyncio.sleep(ASK_AGAIN_SECONDS if has_failed or self._unseen else ASK_SECONDS)

    async def _ask(self, wled: Wled) -> None:
        was_held = wled.is_held
        info = await wled.ask()
        if not self._ring or self._ring.leds_of_lamp != info.leds.count:
            self._ring = Ring(self._settings, info.leds.count)
            self._changed.set()
        if was_held and wled.is_held:
            self._unseen = 0 if info.live else self._unseen + 1

    async def _keep_drawing(self, wled: Wled) -> None:
        frames = Frames(self._state, time.monotonic(), self._settings.line_up)
        while True:
            self._changed.clear()
            frames.follow(self._state, now := time.monotonic())
            if frame := self._ring and frames.draw(self._ring, now):
                wled.show(frame, self._settings.skip_leds)
            else:
                wled.release()
            await asyncio.sleep(FRAME_SECONDS)
            if not (frame and frames.is_moving):
                with suppress(TimeoutError):
                    async with asyncio.timeout(REPEAT_SECONDS if frame else None):
                        await self._changed.wait()
                await asyncio.sleep(YIELD_SECONDS)


async def fault_of(settings: LightSettings) -> str | None:
    """Ask a lamp once, without lighting it, and say what is wrong."""
    try:
        async with Wled(settings.address or "") as wled:
            Ring(settings, (await wled.ask()).leds.count)
    except BoarddError as error:
        return _sentence(settings, error)
    return None


def _sentence(settings: LightSettings, fault: object) -> str:
    return f"the lamp at {settings.address} {fault}"
