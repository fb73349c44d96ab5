"""What serial ports and input devices share."""

import asyncio
import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from boardd.drivers.link import BoardUnavailable, Link

READ_SIZE = 4096


@contextmanager
def reading(
    path: Path, descriptor: int, receive: Callable[[bytes], None], link: Link
) -> Iterator[None]:
    """Pass on whatever comes, until the device goes."""
    loop = asyncio.get_running_loop()

    def on_readable() -> None:
        try:
            data = os.read(descriptor, READ_SIZE)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            receive(data)
        else:
            # A dead device is always readable, and would spin the loop.
            loop.remove_reader(descriptor)
            link.end(unplugged(path))

    loop.add_reader(descriptor, on_readable)
    try:
        yield
    finally:
        loop.remove_reader(descriptor)


def unplugged(path: Path) -> BoardUnavailable:
    return BoardUnavailable(f"{path} was unplugged")


def why_not_opened(path: Path, error: Exception, group: str) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            fix = "plug the board in, or find it in Set-up or with `boardd scan`"
            return f"{path} is not there; {fix}"
        case errno.EACCES | errno.EPERM:
            return f"no permission for {path}; add boardd's user to the group {group}"
        case errno.EAGAIN | errno.EBUSY:
            return f"{path} is in use by another board or program"
    return f"cannot open {path}: {error}"
