"""Starts and stops a board's speaker, and sounds each hit on time even if the disk is slow."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from boardd.config.sound_settings import SoundSettings
from boardd.engine.calling.moments import effect_of_hit
from boardd.protocol.calls import CallerMessage
from boardd.protocol.segments import Segment

if TYPE_CHECKING:
    from boardd.sound.speaker import Speaker

log = logging.getLogger(__name__)

# A hit's effect lets the state go first, unless that takes longer than this.
WAIT_FOR_THE_STATE_SECONDS = 0.01
# An effect that has sounded early belongs to no call that comes later than this.
LATEST_CALL_SECONDS = 2


class SpeakerControl:
    def __init__(self, board: str, on_fault: Callable[[str | None], None]) -> None:
        self._board = board
        self._on_fault = on_fault
        self._speaker: Speaker | None = None
        self._timers: deque[asyncio.TimerHandle] = deque()
        self._sounded_at: deque[float] = deque(maxlen=16)

    def start(self, settings: SoundSettings) -> None:
        if settings.speaker == "off" or self._speaker:
            return
        from boardd.sound.speaker import Speaker

        loop = asyncio.get_running_loop()

        def on_fault(fault: str | None) -> None:
            loop.call_soon_threadsafe(self._report, fault)

        self._speaker = Speaker(settings, on_fault)

    async def change(self, settings: SoundSettings) -> None:
        """Go on with new settings, and let the owner hear them."""
        await self.stop()
        self._on_fault(None)
        self.start(settings)
        if self._speaker:
            self._speaker.play(["treble"], "Treble 20.")

    async def stop(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            await asyncio.to_thread(speaker.close)

    def expect(self, bed: Segment) -> None:
        """A hit has come that will very likely count."""
        if self._speaker and not self._speaker.lacks_a_card:
            loop = asyncio.get_running_loop()
            self._timers.append(loop.call_later(WAIT_FOR_THE_STATE_SECONDS, self._sound_early, bed))

    def play(self, call: CallerMessage | None, event_types: set[str]) -> None:
        has_sounded = bool(event_types & {"dart", "ignored"}) and self._take_a_hit()
        if not self._speaker or not call:
            return
        # Looking for a card takes several programs, which is too much to do at every dart.
        if "dart" in event_types and self._speaker.lacks_a_card:
            return
        if has_sounded and "dart" in event_types:
            self._speaker.play(call.effects[1:], call.text)
        else:
            self._speaker.play(call.effects, call.text, call.interrupts)

    def _take_a_hit(self) -> bool:
        """Stop waiting for the oldest hit, and say whether its effect has sounded."""
        while self._sounded_at:
            if time.monotonic() - self._sounded_at.popleft() < LATEST_CALL_SECONDS:
                return True
        if self._timers:
            self._timers.popleft().cancel()
        return False

    def _sound_early(self, bed: Segment) -> None:
        self._timers.popleft()
        self._sounded_at.append(time.monotonic())
        if self._speaker:
            self._speaker.play([effect_of_hit(bed)], interrupts=True)

    def _report(self, fault: str | None) -> None:
        if fault:
            log.warning("%s: sound: %s", self._board, fault)
        else:
            log.info("%s: sound is working again", self._board)
        self._on_fault(fault)
