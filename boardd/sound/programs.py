"""Runs the programs that make sound, and explains their failures."""

import subprocess
from collections.abc import Sequence

from boardd.protocol.errors import BoarddError

LONGEST_SECONDS = 10
PACKAGES = {"aplay": "alsa-utils", "espeak-ng": "espeak-ng", "sox": "sox"}


class SoundError(BoarddError):
    """Something cannot be heard. The message says why, and what to do."""


def output_of(command: Sequence[str], given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(command, input=given, capture_output=True, timeout=LONGEST_SECONDS)
    except OSError as error:
        raise cannot_run(command[0], error) from None
    except subprocess.TimeoutExpired:
        raise SoundError(f"{command[0]} took more than {LONGEST_SECONDS} s") from None
    if done.returncode:
        cause = last_line(done.stderr) or f"status {done.returncode}"
        raise SoundError(f"{command[0]} failed ({cause})")
    return done.stdout


def cannot_run(program: str, error: OSError) -> SoundError:
    if isinstance(error, FileNotFoundError) and program in PACKAGES:
        return SoundError(f"{program} is missing; run `sudo apt install {PACKAGES[program]}`")
    return SoundError(f"cannot run {program} ({error.strerror})")


def last_line(complaints: bytes) -> str:
    return complaints.decode(errors="replace").strip().rpartition("\n")[2][:200]
