"""Chooses the port of boardd's own broker, and finds the one that a running daemon chose."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardd.drivers.transports.broker import DEFAULT_PORTS, LOOPBACK
from boardd.protocol.errors import BoarddError
from boardd.system.markers import folder_id, is_marked, marked

# The order is fixed, so that a daemon has the same port after a restart, and its clients return.
PORTS = (DEFAULT_PORTS["mqtt"], *range(11883, 11915))


def why_taken(port: int) -> str | None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        return os.strerror(error.errno or 0)
    return None


def first_free_port() -> int:
    for port in PORTS:
        if not is_marked(_reserved(port)) and not why_taken(port):
            return port
    raise BoarddError(
        f"ports {PORTS[0]} and {PORTS[1]} to {PORTS[-1]} are all taken; "
        "set `url` or `embedded_port` under [mqtt]"
    )


@contextmanager
def reserve_port(data_dir: Path) -> Iterator[int]:
    """Keep the first free port from other daemons, even while the broker is not on it."""
    while True:
        port = first_free_port()
        with marked(_reserved(port)) as is_ours:
            if is_ours:
                with marked(_used_for(data_dir, port)):
                    yield port
                return


def port_in_use_for(data_dir: Path) -> int | None:
    return next((port for port in PORTS if is_marked(_used_for(data_dir, port))), None)


def default_port() -> int:
    return PORTS[0]


def _reserved(port: int) -> str:
    return f"broker/{port}"


def _used_for(data_dir: Path, port: int) -> str:
    return f"{folder_id(data_dir)}/broker/{port}"
