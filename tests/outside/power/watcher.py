"""Runs in the guest. Given a line, it mounts the card, and then names each file as it changes.

Its standard output is a pipe to the launcher, so it speaks to the host on standard error.
"""

import os
import subprocess
from pathlib import Path

from inotify_simple import INotify, flags

CARD = Path("/mnt")
CHANGES = flags.MODIFY | flags.CREATE | flags.MOVED_TO
WRITTEN_FOR_EVERY_DART = ("-wal", "-shm", "numbers.json.gz")

watcher = INotify()
input()
subprocess.run(["mount", "-t", "ext4", "/dev/vdb", CARD], check=True)
folders = {watcher.add_watch(folder, CHANGES): Path(folder) for folder, *_ in os.walk(CARD)}
os.write(2, b"mounted\n")
print(flush=True)
while True:
    for change in watcher.read():
        path = folders[change.wd] / change.name
        if change.mask & flags.ISDIR:
            folders[watcher.add_watch(path, CHANGES)] = path
        elif not change.name.endswith(WRITTEN_FOR_EVERY_DART):
            os.write(2, f"changed {path}\n".encode())
