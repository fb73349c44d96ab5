"""A sound card, through one aplay that stays open from sound to sound."""

import fcntl
import os
import select
import subprocess
from contextlib import suppress

from boardd.sound.effects import RATE
from boardd.sound.programs import SoundError, cannot_run, last_line, output_of

BLOCK_SECONDS = 0.02
BLOCK_BYTES = 2 * round(BLOCK_SECONDS * RATE)
# The usual pipe would hold more than a second, which no later call could interrupt.
PIPE_BYTES = 8192
# Once this much has been taken, aplay has opened the card and played to it.
PROOF_BYTES = 3 * PIPE_BYTES
STALL_SECONDS = 3
# Left alone, aplay would start only when it had half a second in hand. These are microseconds.
TIMING = ("--buffer-time=200000", "--period-time=20000", "--start-delay=1")


class Device:
    def __init__(self, name: str) -> None:
        self._name = name
        self._written = 0
        self._complaints = b""
        command = ["aplay", "-q", f"--device={name}", "-t", "raw", "-f", "S16_LE", "-r", str(RATE)]
        try:
            self._aplay = subprocess.Popen(
                [*command, *TIMING], stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
            )
        except OSError as error:
            raise cannot_run("aplay", error) from None
        assert self._aplay.stdin
        assert self._aplay.stderr
        self._input, self._errors = self._aplay.stdin, self._aplay.stderr
        fcntl.fcntl(self._input, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        os.set_blocking(self._errors.fileno(), False)
        self._room = select.poll()
        self._room.register(self._input, select.POLLOUT)

    @property
    def has_played(self) -> bool:
        return self._written >= PROOF_BYTES

    def write(self, block: bytes) -> None:
        """Hand over a block of samples, or raise `SoundError`."""
        # aplay reports each underrun, and would stop if nobody read those lines.
        self._read_complaints()
        if not self._room.poll(1000 * STALL_SECONDS):
            raise SoundError(f"the sound device {self._name} is busy, or has stopped playing")
        try:
            self._written += self._input.write(block)
        except BrokenPipeError:
            self._read_complaints()
            cause = last_line(self._complaints).rpartition(": ")[2] or "aplay stopped"
            raise SoundError(
                f"cannot play on the device {self._name} ({cause}); {_fix()}"
            ) from None

    def close(self) -> None:
        with self._aplay:
            self._aplay.kill()

    def _read_complaints(self) -> None:
        self._complaints = self._errors.read(PIPE_BYTES) or self._complaints


def sound_cards() -> list[str]:
    """Return a value of `device` for each card, in the form that converts any samples."""
    with suppress(SoundError):
        names = output_of(["aplay", "--list-pcms"]).decode(errors="replace").splitlines()
        return [name for name in names if name.startswith("sysdefault:")]
    return []


def _fix() -> str:
    if cards := sound_cards():
        return f"set the sound's `device` to {' or '.join(cards)}"
    return "no sound card is found, so plug one in, or turn the sound's `speaker` off"
