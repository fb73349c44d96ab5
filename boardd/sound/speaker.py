"""Plays calls in turn on a thread of its own, so that no dart waits for a sound."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import get_args

from boardd.config.sound_settings import SoundSettings
from boardd.protocol.calls import MOST_CALLS_WAITING, Effect
from boardd.sound.device import BLOCK_BYTES, BLOCK_SECONDS, Device
from boardd.sound.programs import SoundError
from boardd.sound.voice import Voice

# The card is kept this far ahead. More would delay an effect, and less would make speech crackle.
LEAD_SECONDS = 0.1
# Silence is played for this long after a sound, since a TV misses the start of each new stream.
LINGER_SECONDS = 60
RETRY_SECONDS = 30
# The voice's programs wait this long, so that the broker and the screens have the processor first.
SPEECH_DELAY_SECONDS = 0.03


@dataclass(eq=False)
class Playing:
    """What is left of one call. Its speech may still be in the making."""

    sounds: deque[Future[bytes]]
    speech: Future[bytes] | None = None
    offset: int = 0


class Speaker:
    def __init__(self, settings: SoundSettings, on_fault: Callable[[str | None], None]) -> None:
        """`on_fault` is called on another thread, each time that what is wrong changes."""
        self._settings = settings
        self._on_fault = on_fault
        self._voice = Voice(settings)
        self._faults: dict[str, str] = {}
        self._calls: deque[Playing] = deque()
        self._changed = threading.Condition()
        self._is_urgent = self._is_closed = False
        self._open_until = 0.0
        self._maker = ThreadPoolExecutor(1, "voice")
        self._effects: dict[Effect, Future[bytes]] = {}
        self._prepare()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    @property
    def lacks_a_card(self) -> bool:
        return "device" in self._faults

    def play(self, effects: Sequence[Effect], text: str = "", interrupts: bool = False) -> None:
        """Queue a call. This never waits for a program or for the card."""
        with self._changed:
            if interrupts:
                self._drop_all()
            call = Playing(deque(self._effects[each] for each in effects if self._settings.effects))
            if text and self._settings.speech:
                call.speech = self._make("speech", partial(self._say_soon, text))
                call.sounds.append(call.speech)
            if not call.sounds:
                return
            self._is_urgent = not self._calls
            self._calls.append(call)
            if len(self._calls) > 1 + MOST_CALLS_WAITING:
                self._drop(self._calls[1])
            self._open_until = time.monotonic() + LINGER_SECONDS
            self._changed.notify()

    def close(self) -> None:
        """Stop, and wait until the card is free."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join()
        self._maker.shutdown(wait=False, cancel_futures=True)

    def _run(self) -> None:
        while not self._is_closed:
            try:
                self._stream()
            except SoundError as error:
                self._note("device", str(error))
                with self._changed:
                    # They would be stale by the time that the card was back.
                    self._drop_all()
            with self._changed:
                seconds = RETRY_SECONDS if self._faults else None
                self._changed.wait_for(lambda: self._calls or self._is_closed, seconds)
                self._prepare()

    def _stream(self) -> None:
        """Play until there has been nothing to play for a while. With no call, this is a test."""
        device = Device(self._settings.device)
        try:
            written_until = 0.0
            while not self._is_closed and (
                self._calls or not device.has_played or time.monotonic() < self._open_until
            ):
                with self._changed:
                    # The clock sets the pace, as the card's own buffer is too long to interrupt.
                    early = written_until - LEAD_SECONDS - time.monotonic()
                    self._changed.wait_for(lambda: self._is_urgent, early)
                    self._is_urgent = False
                    block = self._next_block()
                device.write(block.ljust(BLOCK_BYTES, b"\0"))
                written_until = max(written_until, time.monotonic()) + BLOCK_SECONDS
                if device.has_played:
                    self._note("device", None)
        finally:
            device.close()

    def _next_block(self) -> bytes:
        while self._calls:
            call = self._calls[0]
            if not call.sounds:
                self._calls.popleft()
            elif not call.sounds[0].done():
                break
            elif block := call.sounds[0].result()[call.offset : call.offset + BLOCK_BYTES]:
                call.offset += BLOCK_BYTES
                return block
            else:
                call.sounds.popleft()
                call.offset = 0
        return b""

    def _drop_all(self) -> None:
        while self._calls:
            self._drop(self._calls[0])

    def _drop(self, call: Playing) -> None:
        self._calls.remove(call)
        if call.speech:
            call.speech.cancel()

    def _prepare(self) -> None:
        """Make the effects and try the voice, at first and for as long as either fails."""
        is_first = not self._effects
        for effect in get_args(Effect):
            if is_first or effect in self._faults:
                self._effects[effect] = self._make(effect, partial(self._voice.effect, effect))
        if self._settings.speech and (is_first or "speech" in self._faults):
            self._make("speech", partial(self._voice.say, "Game on."))

    def _say_soon(self, text: str) -> bytes:
        time.sleep(SPEECH_DELAY_SECONDS)
        return self._voice.say(text)

    def _make(self, part: str, samples: Callable[[], bytes]) -> Future[bytes]:
        def make() -> bytes:
            try:
                made = samples()
            except SoundError as error:
                self._note(part, str(error))
                return b""
            self._note(part, None)
            return made

        return self._maker.submit(make)

    def _note(self, part: str, fault: str | None) -> None:
        with self._changed:
            if self._is_closed or fault == self._faults.get(part):
                return
            if fault:
                self._faults[part] = fault
            else:
                del self._faults[part]
            self._on_fault("; ".join(dict.fromkeys(self._faults.values())) or None)
