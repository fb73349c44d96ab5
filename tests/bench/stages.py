"""Where a dart's time goes, in boardd and in the relay."""

import json
import signal
import sys
from itertools import pairwise
from statistics import median

from tests.bench import stamping
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import row, table
from tests.bench.workbench import folder_on_disk, workbench
from tests.rigs.waiting import until

DARTS = 600
STAGES = (
    "Wake, and read the port",
    "Decode, filter, queue and referee",
    "Rules and events",
    "Hand over to the journal's thread, and publish `hit`",
    "Commit; boardd builds the state meanwhile",
    "Publish the state",
    "Broker and subscriber",
)


def stages_of(process, folder, spans):
    """The median microseconds of each stage."""
    process.send_signal(signal.SIGUSR1)
    file = stamping.stamps_file(folder, process.pid)
    until(file.exists, "the stamps")
    stamps, darts = json.loads(file.read_text()), []
    for thrown, shown in spans:
        own = [stamp for stamp in stamps if thrown < stamp[1] < shown]
        read = next(end for name, _, end in own if name == "read")
        commit = next(times for name, *times in own if name == "commit")
        rules = next((times for name, *times in own if name == "rules"), (read, read))
        state = next(began for name, began, _ in own if name == "send" and began > commit[1])
        darts.append([b - a for a, b in pairwise((thrown, read, *rules, *commit, state, shown))])
    return [round(1e6 * median(stage)) for stage in zip(*darts, strict=True)]


def stages():
    darts = [command for command in script_of("x01", 2, 2 * DARTS) if "segment" in command]
    with (
        folder_on_disk() as home,
        workbench(home=home, python=(sys.executable, stamping.__file__, home)) as bench,
    ):
        bench.warm_up().race([ENDLESS, *darts[:DARTS]])
        ours = stages_of(bench.daemon.process, home, bench.display.spans[-DARTS:])
        floor = stages_of(bench.relay, home, bench.floor.spans[-DARTS:])
    table("A dart of X01, µs", "boardd", "Relay")
    for cells in zip((*STAGES, "In all"), (*ours, sum(ours)), (*floor, sum(floor)), strict=True):
        row(*cells)
