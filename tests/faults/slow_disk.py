"""A disk whose writes are slow when a test says so, through a preloaded library."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

# In place of the milliseconds, this holds each write until the disk is no longer slow.
UNTIL_RELEASED = -1


class SlowDisk:
    def __init__(self, home, milliseconds=2000):
        assert shutil.which("cc"), "there is no C compiler; install gcc and libc6-dev"
        self.library = home / "slow_disk.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.library, source], check=True)
        self._tally = home / "slow"
        self.environment = {"SLOW_DISK": str(self._tally), "SLOW_MS": str(milliseconds)}

    @contextmanager
    def slow(self):
        self._tally.touch()
        yield
        self._tally.unlink()

    def writes_begun(self):
        return self._tally.stat().st_size
