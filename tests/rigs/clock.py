"""A wall clock that a test sets, for a daemon, through libfaketime."""

from pathlib import Path


class WallClock:
    def __init__(self, home):
        self._file = home / "clock"
        self.set("+0")
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        assert library, "libfaketime is not installed; `make test` installs it"
        self.environment = {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            # Its workaround for old glibc turns each of Python's timed waits into a spin.
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
        }

    def set(self, offset):
        """Such as `-30y` or `+2h`."""
        self._file.with_suffix(".new").write_text(f"{offset}\n")
        self._file.with_suffix(".new").rename(self._file)
