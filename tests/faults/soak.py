"""One daemon must not grow with play: `python -m tests.faults.soak [darts=200000]`."""

import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tests.faults import counting_tasks
from tests.faults.evening import Evening
from tests.rigs.daemon import process_figure
from tests.rigs.waiting import until

SEED = 1
POINTS = 10
LONGEST_BURST = 100
# Bounded caches and SQLite's pages fill up at first, so growth is measured from this point.
WARM_POINT = 3


class Usage(NamedTuple):
    rss_mib: float
    descriptors: int
    threads: int
    tasks: int


# Recording a game takes a connection and a pooled thread, and a sample may fall within that.
LEEWAY = Usage(rss_mib=3, descriptors=3, threads=2, tasks=1)


def usage_of(daemon):
    report = daemon.home / "tasks"
    report.unlink(missing_ok=True)
    daemon.process.send_signal(signal.SIGUSR1)
    until(report.exists, "the number of tasks")
    rss, threads = (process_figure(daemon.process, "status", key) for key in ("VmRSS", "Threads"))
    return Usage(round(rss / 1024, 1), daemon.open_files(), threads, int(report.read_text()))


def soak(evening, darts):
    """Yield the usage at the start, and after each equal share of the darts."""
    for point in range(POINTS + 1):
        while (left := darts * point // POINTS - evening.counts["darts on the cable"]) > 0:
            evening.throw(min(left, LONGEST_BURST))
            evening.settle()
        evening.await_events()
        yield usage_of(evening.daemon)


def growth(samples):
    warm, *later = samples[WARM_POINT:]
    return [
        name
        for index, name in enumerate(Usage._fields)
        if max(sample[index] for sample in later) > warm[index] + LEEWAY[index]
    ]


def main(darts=200_000):
    began, samples = time.monotonic(), []
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
        program = sys.executable, counting_tasks.__file__
        evening = Evening(home, cleanup, SEED, typed_share=0, program=program)
        print("| Darts | Games | RSS, MiB | Descriptors | Threads | Tasks |\n" + "|--:" * 6 + "|")
        for usage in soak(evening, darts):
            samples.append(usage)
            row = evening.counts["darts on the cable"], len(evening.script.finished), *usage
            print("|", " | ".join(f"{cell:,}" for cell in row), "|", flush=True)
        evening.audit()
    if grown := growth(samples):
        sys.exit(f"not flat: {', '.join(grown)}")
    print(f"\nflat, after {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    # So that `timeout` too leaves no daemon behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main(*(int(word.rpartition("=")[2]) for word in sys.argv[1:]))
