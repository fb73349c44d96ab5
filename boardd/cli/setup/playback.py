"""Says what becomes of a board's traffic, by the traffic's own clock: decoder, filter and game."""

from random import Random
from typing import Any

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.cli.setup.recording_format import Moment
from boardd.config.board_setup import takeout_settings_of
from boardd.drivers.codes import word_for
from boardd.drivers.driver import ByteDriver
from boardd.drivers.runtime.hit_filter import HitFilter
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Ignored
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

LONGEST_SHOWN = 32


class Playback:
    def __init__(self, driver: ByteDriver[Any], start: Start | None) -> None:
        self.driver = driver
        self._now = 0.0
        driver.clock = lambda: self._now
        self._decoder = driver.decoder()
        self._filter = HitFilter(driver.settings)
        self._session = Session(GAMES, Random(0))
        if start:
            self._session.apply(start)
            driver.show(self._session.state())
        self._referee = Referee(self._session, "recorded", takeout_settings_of(driver.settings))

    def take(self, moment: Moment) -> None:
        self._now = moment.t
        if moment.data is not None:
            fates = map(self._fate_of, self._decoder.feed(moment.data))
            self._say(f"{_shown(moment.data):<{LONGEST_SHOWN}}  {', '.join(fates)}")
        elif moment.connected:
            self._filter.connected(moment.t)
            self._say("connected")
        else:
            self._filter.disconnected(moment.t)
            self._decoder = self.driver.decoder()
            self._say(f"not connected: {moment.reason!r}")

    def sum_up(self) -> None:
        if self._session.sheet:
            console.print(scoreboard(self._session.state().model_dump()))

    def _fate_of(self, signal: Signal) -> str:
        if isinstance(signal, UnknownCode):
            return f"unknown code {signal.code!r}"
        if not isinstance(signal, Hit | Cue):
            return type(signal).__name__.lower()
        key = signal.segment if isinstance(signal, Hit) else signal
        reason = self._filter.reason_to_ignore(key, self._now) or self._play(signal)
        return word_for(signal) + (f" (ignored: {reason})" if reason else "")

    def _play(self, signal: Hit | Cue) -> str | None:
        """Why it does not count, if so."""
        if not self._session.sheet:
            return None
        try:
            step = self._referee.take_signal(signal, self._now)
        except Refusal as refusal:
            return str(refusal)
        self.driver.show(self._session.state())
        return (
            next((e.reason for e in step.events if isinstance(e, Ignored)), None)
            if step
            else "nothing to do"
        )

    def _say(self, text: str) -> None:
        print(f"{self._now:9.3f}  {text}".rstrip(), flush=True)


def _shown(data: bytes) -> str:
    is_text = len(data) > 1 and all(32 <= byte < 127 or byte in b"\r\n" for byte in data)
    text = repr(data)[2:-1] if is_text else data.hex(" ")
    return text if len(text) <= LONGEST_SHOWN else text[: LONGEST_SHOWN - 3] + "..."
