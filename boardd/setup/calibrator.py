"""Asks a person to tap each bed, and writes a map file of the codes."""

import asyncio
import math
import time
from pathlib import Path
from typing import Any, Literal

from boardd.config.board_setup import BoardSetup
from boardd.drivers.calibration.calibration import AGAIN, BEDS, EXTRAS, Calibration, Clash, Progress
from boardd.drivers.files import read_small
from boardd.drivers.map_file import map_text
from boardd.drivers.mapped import MappedDriver
from boardd.protocol.errors import BoarddError, quoted
from boardd.protocol.segments import NUMBERS, Segment
from boardd.protocol.signals import Signal, UnknownCode
from boardd.setup.dialogue import Dialogue
from boardd.setup.maps import earlier_map, progress_file
from boardd.system.files import replace_whole, write_whole

# No finger reaches the next bed this soon, so a code within this time is the same tap's release.
TRAILER_SECONDS = 0.2
MOST_TRAILERS = 500
OTHER_STEPS = {
    AGAIN: "the same bed again",
    "BUTTON": "the next-player button",
    "UNDO": "the undo button",
    "MISS": "the miss sensor or button",
}

Action = Literal["back", "skip", "noise", "afresh"]


def describe(step: str) -> str:
    if step in OTHER_STEPS:
        return OTHER_STEPS[step]
    bed = Segment(step)
    ring = bed.ring.replace("_", " ")
    return f"the {ring} {bed.number}" if bed.number in NUMBERS else f"the {ring}"


def driver_to_calibrate(setup: BoardSetup) -> MappedDriver[Any]:
    """Return the board's driver, or raise `BoarddError` if it cannot be calibrated."""
    if not isinstance(setup.driver, MappedDriver):
        raise BoarddError(f"a {setup.family} board has no codes to learn")
    if not setup.can_write_map:
        raise BoarddError(f"{setup.map_file} is no .csv file; change `map`, or leave it out")
    return setup.driver


def saved_progress(setup: BoardSetup) -> Progress | None:
    """Return an unfinished calibration's answers, or raise `BoarddError` if they are damaged."""
    file = progress_file(setup.map_file)
    if not file.exists():
        return None
    try:
        progress = Progress.model_validate_json(read_small(file))
    except ValueError:
        raise BoarddError(f"{file} is damaged; give --afresh to start again") from None
    return progress if progress.family == setup.family else None


class Calibrator(Dialogue):
    """Hands the board's codes to a `Calibration`. A file that cannot be written is an `OSError`."""

    def __init__(self, setup: BoardSetup, progress: Progress | None) -> None:
        self._driver = driver_to_calibrate(setup)
        self._driver.learning = True
        super().__init__(setup)
        self.calibration = Calibration(self._driver, progress or Progress(family=setup.family))
        self.news = "Going on from where you stopped." if progress and progress.answers else ""
        self._map_file = setup.map_file
        self._saved = ""
        self._last_code, self._last_heard, self._last_answered = "", -math.inf, -math.inf

    @property
    def is_complete(self) -> bool:
        return not self.calibration.asked

    @property
    def request(self) -> str:
        step = str(self.calibration.asked)
        if wait := self.reason_to_wait:
            return f"Wait: {wait}"
        return f"Tap {describe(step)}" + (", or skip it" if step in EXTRAS else "")

    @property
    def marked(self) -> str | None:
        """The step to pick out on a picture of the board."""
        step = self.calibration.asked
        return None if self.reason_to_wait else BEDS[0] if step == AGAIN else step

    def act(self, action: Action) -> None:
        calibration = self.calibration
        if self.is_complete:
            return
        if action == "afresh":
            self.calibration = Calibration(
                self._driver, Progress(family=calibration.progress.family)
            )
        else:
            {"back": calibration.back, "skip": calibration.skip, "noise": calibration.disown}[
                action
            ]()
        self.news, self._last_code = "", ""
        self._changed(has_advanced=True)

    async def save(self) -> None:
        """Save the answers so far, so that a later calibration can go on from them."""
        while (text := self.calibration.progress.model_dump_json()) != self._saved:
            await asyncio.to_thread(write_whole, progress_file(self._map_file), text)
            self._saved = text

    def write_map(self) -> tuple[int, Path | None]:
        """Return the number of codes in the map, and where any earlier map now is."""
        file, meanings = self._map_file, self.calibration.map()
        if not any(meanings.values()):
            progress_file(file).unlink()
            raise BoarddError("every step was skipped, so no map was written")
        if earlier := earlier_map(file) if file.exists() else None:
            replace_whole(earlier, file.read_bytes())
        write_whole(file, map_text(meanings))
        progress_file(file).unlink()
        return len(meanings), earlier

    async def _keep_progress(self) -> None:
        await self.save()

    def _on_signal(self, signal: Signal) -> None:
        calibration, now = self.calibration, time.monotonic()
        if not isinstance(signal, UnknownCode) or not (step := calibration.asked):
            return
        code, window = signal.code, self._driver.settings.repeat_ms / 1000
        if calibration.is_among(code, calibration.progress.noise):
            return
        is_again = calibration.is_among(code, [self._last_code])
        if is_again and now - self._last_heard < window:
            self._last_heard = now
            return
        try:
            self._driver.tidy_code(code)
            if now - self._last_answered < min(window, TRAILER_SECONDS):
                if len(calibration.progress.trailers) < MOST_TRAILERS:
                    calibration.trailer(code)
                return
            if not is_again and calibration.is_among(code, calibration.progress.trailers):
                self.news = f"{quoted(code)} looks like a release. If it is this bed, tap again."
            else:
                calibration.answer(code)
                self.news = f"{describe(step).capitalize()} is {quoted(code)}."
                self._last_answered = now
        except ValueError:
            self.news = f"Garbled: {quoted(code)}. Check `driver` and, on a serial port, `baud`."
        except Clash as other:
            self.news = f"That was {describe(str(other))}. If that one is wrong, go back to it."
            self._last_answered = now
        self._last_code, self._last_heard = code, now
        self._changed(has_advanced=calibration.asked != step)
