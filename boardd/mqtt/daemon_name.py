"""A daemon's name on the broker."""

import re
import socket
import zlib
from contextlib import suppress
from pathlib import Path

from boardd.journal.store import Store

PI_SERIAL_NUMBER = Path("/sys/firmware/devicetree/base/serial-number")


def daemon_name(store: Store) -> str:
    """A Pi's serial number goes into it, as cloned SD cards share a host name and a journal."""
    own = store.daemon_id()
    with suppress(OSError):
        own = f"{zlib.crc32(own.encode() + PI_SERIAL_NUMBER.read_bytes()):08x}"
    return re.sub(r"[^\w-]", "-", f"{socket.gethostname()}-{own}")
