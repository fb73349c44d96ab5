"""Makes any name safe to print, whatever the locale, and even with a direction override in it."""

import sys
from io import TextIOWrapper
from typing import Any, TextIO, cast

from boardd.protocol.direction import escape_overrides


class SafeStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(escape_overrides(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def write_utf8() -> None:
    """Another encoding lacks some names' letters, and would make an export's JSON unreadable."""
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.encoding != "utf-8":
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def escape_overrides_in_output() -> None:
    """This covers all that any command prints or logs. JSON still means the same."""
    sys.stdout, sys.stderr = (
        cast(TextIO, stream and SafeStream(stream)) for stream in (sys.stdout, sys.stderr)
    )
