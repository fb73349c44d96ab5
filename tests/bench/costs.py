"""Commands, restarts, memory, the disk and the idle CPU, early in a game and late."""

import time
from pathlib import Path
from statistics import median

from tests.bench.scripts import ENDLESS
from tests.bench.tables import side_by_side
from tests.bench.workbench import NO_DELAY, workbench
from tests.rigs.daemon import process_figure

DART = {"type": "dart", "segment": "S1"}
IDLE_SECONDS = 30


def mebibytes(process):
    return f"{process_figure(process, 'status', 'VmRSS') / 1024:.1f}"


def cpu_percent(process):
    def used():
        threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads)

    before = used()
    time.sleep(IDLE_SECONDS)
    return f"{100 * (used() - before) / 1e9 / IDLE_SECONDS:.3f}"


def restart(bench):
    bench.daemon.kill()
    bench.display.drain()
    connections = bench.daemon.log.count("den: connected")
    milliseconds = bench.display.time(bench.daemon.start)
    bench.daemon.logged("den: connected", times=connections + 1)
    return milliseconds


def restart_relay(bench):
    bench.kill_relay()
    return bench.floor.time(bench.start_relay)


def costs_at(bench, length):
    display, daemon = bench.display, bench.daemon
    display.command(ENDLESS)
    written = process_figure(daemon.process, "io", "wchar")
    for _ in range(length):
        bench.throw("S1")
    written = process_figure(daemon.process, "io", "wchar") - written
    memory = mebibytes(daemon.process)
    commands = {
        "`dart`": DART,
        "`undo`": {"type": "undo"},
        "`correct` of the 30th dart back": {**DART, "type": "correct", "dart": length - 29},
    }
    times = [list(map(display.command, commands.values())) for _ in range(20)]
    column = {
        f"{name} to state, ms": median(each)
        for name, each in zip(commands, zip(*times, strict=True), strict=True)
    }
    first = {**DART, "type": "correct", "dart": 1}
    column["`correct` of dart 1 to state, ms"] = median(display.command(first) for _ in range(5))
    column["Memory, MiB"] = memory
    column["The relay's memory, MiB"] = mebibytes(bench.relay)
    column["Written for a dart, kB"] = round(written / length / 1000)
    column["Idle CPU, %"] = cpu_percent(daemon.process)
    # A game with no repairs in it, as a restart plays each one again.
    display.command(ENDLESS)
    for _ in range(length):
        bench.throw("S1")
    starts = [(restart(bench), restart_relay(bench)) for _ in range(9)]
    ours, floor = map(median, zip(*starts, strict=True))
    column["Start after `kill -9` to state, ms"] = f"{ours:.0f}"
    column["The relay's start, ms; ratio"] = f"{floor:.0f}; {ours / floor:.2f}x"
    return column


def costs():
    columns = []
    for length in (30, 1000):
        with workbench(NO_DELAY) as bench:
            columns.append(costs_at(bench, length))
    side_by_side(("X01 on a serial board", "At dart 30", "At dart 1,000"), columns)
