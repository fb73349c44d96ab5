"""`boardd calibrate` asks a person to tap each bed, and writes a map file of the codes."""

import asyncio
import logging
import os
import re
import sys
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from boardd.cli.setup.calibration_screen import CalibrationScreen
from boardd.cli.setup.hardware_lease import HardwareLease
from boardd.config.config import Config
from boardd.protocol.errors import BoarddError
from boardd.setup.calibrator import Action, Calibrator, driver_to_calibrate, saved_progress

KEYS: dict[str, Action] = {"b": "back", "s": "skip", "n": "noise"}
ESCAPE_SEQUENCE = re.compile(r"\x1b[\[O]?[\d;]*.?")
# An idle calibration ends after this long, which frees a keyboard that was mistaken for a board.
IDLE_SECONDS = 600


def run_calibration(config: Config, board: str | None, afresh: bool) -> bool:
    """Calibrate a board, and return False if that was left unfinished."""
    lease = HardwareLease(config, board)
    setup = lease.setup
    driver_to_calibrate(setup)
    # The screen shows outages itself, and log lines would garble it.
    logging.disable(logging.WARNING)
    try:
        return asyncio.run(_calibrate(lease, afresh))
    except OSError as error:
        raise BoarddError(f"cannot write {setup.map_file}: {error}") from None


async def _calibrate(lease: HardwareLease, afresh: bool) -> bool:
    calibrator = Calibrator(lease.setup, None if afresh else saved_progress(lease.setup))

    def on_key(key: str) -> None:
        if key in KEYS:
            calibrator.act(KEYS[key])
        elif key == "q":
            calibrator.leave()

    # Saving now reveals a folder that cannot be written, before the first tap.
    await calibrator.save()
    async with lease.taken(calibrator.supervisor, calibrator.leave):
        with _keys(on_key), CalibrationScreen(calibrator) as screen:
            await calibrator.converse(screen.show, IDLE_SECONDS)
        if not calibrator.is_complete:
            print("Stopped. Run it again to go on from here.")
            return False
        codes, earlier = calibrator.write_map()
        if earlier:
            print(f"The earlier map is now {earlier}.")
        print(f"Done: {codes} codes are in {lease.setup.map_file}.")
    if lease.needs_restart:
        print("The daemon still runs another driver for this board. Restart it.")
    return True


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
