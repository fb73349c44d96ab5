"""The long run: `python -m tests.faults [kills=500] [seed]`."""

import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import randrange

from tests.faults.faults import FAULTS
from tests.faults.run import Run

KILLS_A_ROUND = 25
COMPOUND_A_ROUND = 4


def main(kills=500, seed=None):
    seed = randrange(1_000_000) if seed is None else seed
    print(f"seed {seed}", flush=True)
    began = time.monotonic()
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
        run, verdict = Run(home, cleanup, seed), "FAILED"
        try:
            while left := min(kills - run.counts["kills"], KILLS_A_ROUND):
                run.round(left, run.random.sample(FAULTS, min(left, COMPOUND_A_ROUND)))
                print(f"{run.counts['kills']} kills", file=sys.stderr, flush=True)
            run.audit()
            verdict = "passed"
        finally:
            summarise(run)
            print(f"{verdict} after {time.monotonic() - began:.0f} s, with seed {seed}")


def summarise(run):
    rows = dict(sorted(run.counts.items())) | {
        "games finished": len(run.script.finished),
        "kinds of game": len(set(run.script.finished)),
        "events": run.witness.seq,
        "events that came again, unchanged": run.witness.repeated_events,
    }
    for name, number in rows.items():
        print(f"{number:>9,} {name}")


if __name__ == "__main__":
    # So that `timeout` too leaves no daemon behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main(*(int(word.rpartition("=")[2]) for word in sys.argv[1:]))
