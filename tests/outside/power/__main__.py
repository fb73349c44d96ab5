"""`make test-power-cuts`: `python -m tests.outside.power [cuts=100] [seed]`."""

import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import randrange

from tests.faults.__main__ import print_counts
from tests.outside.debian import CHECKOUT
from tests.outside.kernel.guest import Guest
from tests.outside.power.cuts import MOMENTS, Cuts
from tests.outside.power.machine import INSTALL
from tests.rigs import waiting


def main(cuts=100, seed=None):
    seed = randrange(1_000_000) if seed is None else seed
    print(f"seed {seed}")
    waiting.PATIENCE_SECONDS = 120
    guest = Guest(CHECKOUT / "build/power")
    guest.install(INSTALL)
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
        run = Cuts(home, cleanup, seed, guest)
        began = time.monotonic()
        try:
            while run.counts["cuts"] < cuts:
                (moment,) = run.random.choices([*MOMENTS], MOMENTS.values())
                run.suffer(moment, cuts)
                seconds = time.monotonic() - began
                print(f"{run.counts['cuts']} cuts in {seconds:.0f} s: {moment.__name__}")
            run.audit()
        finally:
            print_counts("power cuts", run)
            (guest.folder / "daemon.log").write_text(run.daemon.log)
        print(f"With a card that ignores flushes: {run.prove_that_a_loss_is_noticed()}")
        print(f"passed, with seed {seed}")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    # So that `timeout` too leaves no emulator behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main(*map(int, sys.argv[1:]))
