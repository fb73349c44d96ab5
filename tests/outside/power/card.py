"""A small ext4 disk with a write cache that a power cut empties.

None of QEMU's cache modes does that: a write that it has passed to the host outlives it, flushed
or not. So nbdkit serves the disk, holds the cache, and is killed too.
"""

import shlex
import subprocess

from tests.rigs.waiting import free_port, is_listening, until

# These are nbdkit's modes. A real card is somewhere between the first two, unless it is the third.
KEEPS_ONLY_FLUSHED = "writeback"
KEEPS_EVERY_WRITE = "writethrough"
IGNORES_FLUSHES = "unsafe"


class Card:
    def __init__(self, folder):
        self.image = folder / "card.img"
        self.cache = KEEPS_ONLY_FLUSHED
        self._port = free_port()
        self.url = f"nbd://127.0.0.1:{self._port}"
        self._server = None
        # With the block size and other settings of a full-sized card.
        options = ["-qT", "default", "-E", "lazy_itable_init=0,lazy_journal_init=0"]
        self.image.touch()
        subprocess.run(["mkfs.ext4", *options, self.image, "256M"], check=True)

    def power_on(self):
        server = f"nbdkit --exit-with-parent --log=null -i 127.0.0.1 -p {self._port} --filter=cache"
        cache = f"cache={self.cache} cache-min-block-size=4096"
        self._server = subprocess.Popen([*server.split(), "file", self.image, *cache.split()])
        until(lambda: is_listening(self._port), "nbdkit")

    def power_off(self):
        self._server.kill()
        self._server.wait()

    def copy(self, folder):
        subprocess.run(["cp", "--sparse=always", self.image, folder], check=True)
        return folder / self.image.name


def unpack(image):
    """Puts the folder `data` beside a card's image, as the next mount would find it."""
    for command in ("e2fsck -p -E journal_only", "debugfs -R 'rdump /data .'"):
        arguments = [*shlex.split(command), image]
        subprocess.run(arguments, cwd=image.parent, check=True, capture_output=True)
