"""Plays a board's traffic through the daemon's decoder, filter and referee, on its own clock."""

from random import Random
from typing import Any

from boardd.cli.play.scoreboard import console, scoreboard
from boardd.config.board_setup import takeout_settings_of
from boardd.drivers.codes import word_for
from boardd.drivers.driver import ByteDriver
from boardd.drivers.runtime.signal_filter import SignalFilter
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import Start
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Event, Ignored, IgnoreReason, NextIgnored, Revised
from boardd.protocol.signals import Amendment, Cue, Hit, Signal, UnknownCode
from boardd.setup.recording_format import Moment

LONGEST_SHOWN = 32


class Playback:
    def __init__(self, driver: ByteDriver[Any], start: Start | None) -> None:
        self.driver = driver
        self._now = 0.0
        driver.clock = lambda: self._now
        self._decoder = driver.decoder()
        self._filter = SignalFilter(driver.settings)
        self._session = Session(GAMES, Random(0))
        self._referee = Referee(self._session, "recorded", takeout_settings_of(driver.settings))
        if start:
            self._referee.take_command(start, 0)
            driver.show(self._session.state())

    def take(self, moment: Moment) -> None:
        self._now = moment.t
        if moment.data is not None:
            outcomes = map(self._describe, self._decoder.feed(moment.data))
            self._say(f"{_shown(moment.data):<{LONGEST_SHOWN}}  {', '.join(outcomes)}")
        elif moment.connected:
            self._filter.hits.connected(moment.t)
            self._say("connected")
        else:
            self._filter.hits.disconnected(moment.t)
            self._decoder = self.driver.decoder()
            self._say(f"not connected: {moment.reason!r}")

    def sum_up(self) -> None:
        if self._session.sheet:
            console.print(scoreboard(self._session.state().model_dump()))

    def _describe(self, signal: Signal) -> str:
        if isinstance(signal, UnknownCode):
            return f"unknown code {signal.code!r}"
        if isinstance(signal, Hit | Cue):
            name = word_for(signal)
            reason, is_admitted, is_passed_on = self._filter.take(
                signal, self._now, self.driver.state
            )
            if not is_passed_on:
                return f"{name} (ignored: {reason if is_admitted else 'firing at random'})"
            return name + self._play(signal, reason)
        name = type(signal).__name__.lower()
        return name + self._play(signal, None) if isinstance(signal, Amendment) else name

    def _play(self, signal: Hit | Cue | Amendment, reason: IgnoreReason | None) -> str:
        """Give a signal to the referee, and return any remarks to print after its name."""
        events: list[Event] = []
        if self._session.sheet:
            self._referee.take_time(self._now)
            try:
                step = self._referee.take_signal(signal, self._now, reason)
            except Refusal as refusal:
                return f" (ignored: {refusal})"
            self.driver.show(self._session.state())
            events = step.events if step else [NextIgnored()]
        remarks, why = "", str(reason or "")
        for event in events:
            if isinstance(event, Revised) and event.message:
                remarks += f"  {event.message}"
            elif isinstance(event, Ignored) and event.dart is None:
                why = event.reason
            elif isinstance(event, NextIgnored):
                why = why or "nothing to do"
        return (f" (ignored: {why})" if why else "") + remarks

    def _say(self, text: str) -> None:
        print(f"{self._now:9.3f}  {text}".rstrip(), flush=True)


def _shown(data: bytes) -> str:
    is_text = len(data) > 1 and all(32 <= byte < 127 or byte in b"\r\n" for byte in data)
    text = repr(data)[2:-1] if is_text else data.hex(" ")
    return text if len(text) <= LONGEST_SHOWN else text[: LONGEST_SHOWN - 3] + "..."
