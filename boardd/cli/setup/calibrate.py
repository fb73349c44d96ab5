"""`boardd calibrate` asks a person to tap each bed, and writes a map file of the codes."""

import asyncio
import logging
import math
import os
import re
import sys
import termios
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from boardd.cli.setup.calibration_screen import CalibrationScreen, describe
from boardd.cli.setup.hardware_lease import HardwareLease, RawSupervisor
from boardd.config.board_setup import BoardSetup
from boardd.config.config import Config
from boardd.drivers.calibration.calibration import Calibration, Clash, Progress
from boardd.drivers.files import read_small
from boardd.drivers.map_file import map_text
from boardd.drivers.mapped import MappedDriver
from boardd.protocol.errors import BoarddError, quoted
from boardd.protocol.signals import Signal, UnknownCode
from boardd.system.files import write_whole

# No finger reaches the next bed this soon, so a code within this time is the same tap's release.
TRAILER_SECONDS = 0.2
MOST_TRAILERS = 500
ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O]?[\d;]*.?")
# An idle calibration ends after this long, which frees a keyboard that was mistaken for a board.
IDLE_SECONDS = 600


def run_calibration(config: Config, board: str | None, afresh: bool) -> bool:
    """Calibrate a board, and return False if that was left unfinished."""
    lease = HardwareLease(config, board)
    setup = lease.setup
    if not isinstance(setup.driver, MappedDriver):
        raise BoarddError(f"a {setup.family} board has no codes to learn")
    if not setup.can_write_map:
        raise BoarddError(f"{setup.map_file} is no .csv file; change `map`, or leave it out")
    # The screen shows outages itself, and log lines would garble it.
    logging.disable(logging.WARNING)
    try:
        return asyncio.run(CalibrationDialogue(setup, setup.driver, afresh).run(lease))
    except OSError as error:
        raise BoarddError(f"cannot write {setup.map_file}: {error}") from None


class CalibrationDialogue:
    """Asks a person for each tap, and hands the board's codes to a `Calibration`."""

    def __init__(self, setup: BoardSetup, driver: MappedDriver[Any], afresh: bool) -> None:
        driver.learning = True
        self._setup = setup
        self._driver = driver
        self._progress_file = setup.map_file.with_suffix(".unfinished.json")
        progress = None if afresh else _saved_progress(self._progress_file, setup.family)
        self._calibration = Calibration(driver, progress or Progress(family=setup.family))
        self._news = "Going on from where you stopped." if progress and progress.answers else ""
        self._supervisor = RawSupervisor(setup, self._on_signal, self._on_link)
        self._outage_shown = self._supervisor.outage
        self._ignore_until = math.inf
        self._last_code, self._last_heard, self._last_answered = "", -math.inf, -math.inf
        self._woken = asyncio.Event()
        self._is_leaving = False

    async def run(self, lease: HardwareLease) -> bool:
        # Saving now reveals a folder that cannot be written, before the first tap.
        self._save()
        async with lease.taken(self._supervisor, self._leave):
            with _keys(self._on_key), CalibrationScreen(self._calibration) as screen:
                await self._converse(screen)
            if self._calibration.asked:
                print("Stopped. Run it again to go on from here.")
                return False
            self._write_map()
        if lease.needs_restart:
            print("The daemon still runs another driver for this board. Restart it.")
        return True

    async def _converse(self, screen: CalibrationScreen) -> None:
        while self._calibration.asked and not self._is_leaving:
            self._woken.clear()
            settling = self._ignore_until - time.monotonic()
            is_settling = 0 < settling < math.inf
            wait = self._supervisor.outage or ("the board is starting" if is_settling else None)
            screen.show(wait, self._news)
            try:
                async with asyncio.timeout(settling if is_settling else IDLE_SECONDS):
                    await self._woken.wait()
            except TimeoutError:
                self._is_leaving = not is_settling
            self._save()

    def _on_link(self) -> None:
        settled = time.monotonic() + self._driver.settings.settle_seconds
        self._ignore_until = math.inf if self._supervisor.outage else settled
        if self._supervisor.outage != self._outage_shown:
            self._outage_shown = self._supervisor.outage
            self._woken.set()

    def _on_signal(self, signal: Signal) -> None:
        calibration, now = self._calibration, time.monotonic()
        if not isinstance(signal, UnknownCode) or now < self._ignore_until or not calibration.asked:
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
                self._news = f"{quoted(code)} looks like a release. If it is this bed, tap again."
            else:
                step = calibration.asked
                calibration.answer(code)
                self._news, self._last_answered = (
                    f"{describe(step).capitalize()} is {quoted(code)}.",
                    now,
                )
        except ValueError:
            self._news = f"Garbled: {quoted(code)}. Check `driver` and, on a serial port, `baud`."
        except Clash as other:
            self._news = f"That was {describe(str(other))}. If that one is wrong, go back to it."
            self._last_answered = now
        self._last_code, self._last_heard = code, now
        self._woken.set()

    def _on_key(self, key: str) -> None:
        calibration = self._calibration
        actions = {
            "b": calibration.back,
            "s": calibration.skip,
            "n": calibration.disown,
            "q": self._leave,
        }
        if key in actions and calibration.asked:
            actions[key]()
            self._news, self._last_code = "", ""
            self._woken.set()

    def _leave(self) -> None:
        self._is_leaving = True
        self._woken.set()

    def _save(self) -> None:
        write_whole(self._progress_file, self._calibration.progress.model_dump_json())

    def _write_map(self) -> None:
        file, meanings = self._setup.map_file, self._calibration.map()
        if not any(meanings.values()):
            self._progress_file.unlink()
            raise BoarddError("every step was skipped, so no map was written")
        if file.exists():
            earlier = file.with_suffix(".old.csv")
            earlier.write_bytes(file.read_bytes())
            print(f"The earlier map is now {earlier}.")
        write_whole(file, map_text(meanings))
        self._progress_file.unlink()
        print(f"Done: {len(meanings)} codes are in {file}.")


def _saved_progress(file: Path, family: str) -> Progress | None:
    if not file.exists():
        return None
    try:
        progress = Progress.model_validate_json(read_small(file))
    except ValueError:
        raise BoarddError(f"{file} is damaged; give --afresh to start again") from None
    return progress if progress.family == family else None


@contextmanager
def _keys(on_key: Callable[[str], None]) -> Iterator[None]:
    loop, stdin = asyncio.get_running_loop(), sys.stdin.fileno()

    def read() -> None:
        with suppress(OSError):
            if typed := os.read(stdin, 256):
                for key in ESCAPE_SEQUENCE.sub("", typed.decode("latin-1")).lower():
                    on_key(key)
                return
        loop.remove_reader(stdin)

    with ExitStack() as stack:
        if os.isatty(stdin):
            stack.enter_context(suppress(termios.error))
            stack.callback(termios.tcsetattr, stdin, termios.TCSANOW, termios.tcgetattr(stdin))
            tty.setcbreak(stdin)
        # A file, such as /dev/null, cannot be waited on.
        with suppress(PermissionError):
            loop.add_reader(stdin, read)
            stack.callback(loop.remove_reader, stdin)
        yield
