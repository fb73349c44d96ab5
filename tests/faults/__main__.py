"""The long run: `python -m tests.faults [kills=500] [seed]`.

Two evenings run side by side, and each has half of the kills.
"""

import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from random import randrange

from tests.faults.faults import FAULTS
from tests.faults.room_faults import RoomsRun
from tests.faults.run import Run

KILLS_A_ROUND = 25
COMPOUND_A_ROUND = 4


def play_on_one_board(run, kills):
    kills = min(kills, KILLS_A_ROUND)
    run.round(kills, run.random.sample(FAULTS, min(kills, COMPOUND_A_ROUND)))
    run.counts["games finished"] = len(run.script.finished)
    run.counts["kinds of game"] = len(set(run.script.finished))
    run.counts["events"] = run.witness.seq
    run.counts["events that came again, unchanged"] = run.witness.repeated_events


EVENINGS = {"one board": (Run, play_on_one_board), "two rooms": (RoomsRun, RoomsRun.round)}


def play_evening(name, kills, seed):
    set_up, play_round = EVENINGS[name]
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
        run = set_up(home, cleanup, seed)
        try:
            while left := kills - run.counts["kills"]:
                play_round(run, left)
                print(f"{name}: {run.counts['kills']} kills", file=sys.stderr, flush=True)
            run.audit()
        finally:
            print_counts(name, run)


def print_counts(name, run):
    rows = (f"{number:>9,} {what}\n" for what, number in sorted(run.counts.items()))
    print(f"{name}:\n{''.join(rows)}", flush=True)


def main(kills=500, seed=None):
    seed = randrange(1_000_000) if seed is None else seed
    print(f"seed {seed}", flush=True)
    began, shares = time.monotonic(), (kills // 2, kills - kills // 2)
    evenings = [
        get_context("fork").Process(target=play_evening, args=(name, share, seed), daemon=True)
        for name, share in zip(EVENINGS, shares, strict=True)
    ]
    for evening in evenings:
        evening.start()
    for evening in evenings:
        evening.join()
    has_failed = any(evening.exitcode for evening in evenings)
    verdict = "FAILED" if has_failed else "passed"
    print(f"{verdict} after {time.monotonic() - began:.0f} s, with seed {seed}")
    sys.exit(has_failed)


if __name__ == "__main__":
    # So that `timeout` too leaves no daemon behind. The evenings are forked, and so inherit it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main(*(int(word.rpartition("=")[2]) for word in sys.argv[1:]))
