"""Runs a module with a faster `time.monotonic`, so that quick darts seem to come at human pace."""

import runpy
import sys
import time
from pathlib import Path

SPEED = 40

if __name__ == "__main__":
    _, module, *sys.argv[1:] = sys.argv
    real = time.monotonic
    # The relay's event loop keeps its timers by this clock, and has no referee to mislead.
    if module == "boardd":
        time.monotonic = lambda: SPEED * real()
    sys.path[0] = str(Path.cwd())  # as with -m
    runpy.run_module(module, run_name="__main__")
