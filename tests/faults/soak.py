"""A daemon and its own broker must not grow with play.

python -m tests.faults.soak [darts=200000] [broker=Mosquitto or iotcore]
"""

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
from tests.rigs.own_broker import broker_of, launcher, memory_mib
from tests.rigs.unit import memory_settings
from tests.rigs.waiting import until

SEED = 1
POINTS = 10
LONGEST_BURST = 100
# Bounded caches and SQLite's pages fill up at first, so growth is measured from this point.
WARM_POINT = 3


class Usage(NamedTuple):
    daemon_mib: float
    broker_mib: float
    descriptors: int
    threads: int
    tasks: int


# Recording a game takes a connection and a pooled thread, and a sample may fall within that.
LEEWAY = Usage(daemon_mib=3, broker_mib=3, descriptors=3, threads=2, tasks=1)


def usage_of(daemon, broker):
    report = daemon.home / "tasks"
    report.unlink(missing_ok=True)
    daemon.process.send_signal(signal.SIGUSR1)
    until(report.exists, "the number of tasks")
    return Usage(
        daemon_mib=memory_mib(daemon.process.pid),
        broker_mib=memory_mib(broker),
        descriptors=daemon.open_files(),
        threads=process_figure(daemon.process, "status", "Threads"),
        tasks=int(report.read_text()),
    )


def move_to_its_own_broker(evening):
    """That takes the port of the evening's Mosquitto, so the witness finds it."""
    daemon, broker = evening.daemon, evening.broker
    daemon.stop()
    broker.stop()
    settings = daemon.config.read_text()
    daemon.config.write_text(
        settings.replace(f'url = "{broker.url}"', f"embedded_port = {broker.port}")
    )
    daemon.start_again()
    evening.await_daemon()


def soak(evening, darts):
    """Yield the usage at the start, and after each equal share of the darts."""
    broker = broker_of(evening.daemon)
    for point in range(POINTS + 1):
        while (left := darts * point // POINTS - evening.counts["darts on the cable"]) > 0:
            evening.throw(min(left, LONGEST_BURST))
            evening.settle()
        evening.await_events()
        yield usage_of(evening.daemon, broker)


def growth(samples):
    warm, *later = samples[WARM_POINT:]
    return [
        name
        for index, name in enumerate(Usage._fields)
        if max(sample[index] for sample in later) > warm[index] + LEEWAY[index]
    ]


def main(darts=200_000, broker="Mosquitto"):
    began, samples = time.monotonic(), []
    with ExitStack() as cleanup:
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="boardd-")))
        how = launcher(broker, script=counting_tasks.__file__) | memory_settings()
        evening = Evening(home, cleanup, SEED, typed_share=0, **how)
        move_to_its_own_broker(evening)
        evening.daemon.logged(f"running {broker} as")
        print(f"| Darts | Games | Daemon, MiB | {broker}, MiB | Descriptors | Threads | Tasks |")
        print("|--:" * 7 + "|")
        for usage in soak(evening, int(darts)):
            samples.append(usage)
            row = evening.counts["darts on the cable"], len(evening.script.finished), *usage
            print("|", " | ".join(f"{cell:,}" for cell in row), "|", flush=True)
        evening.audit()
        assert "restarting" not in evening.daemon.log, evening.daemon.log
    if grown := growth(samples):
        sys.exit(f"not flat: {', '.join(grown)}")
    print(f"\nflat, after {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    # So that `timeout` too leaves no daemon behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    main(**dict(word.split("=") for word in sys.argv[1:]))
