"""What a match's record costs: its size, and the time that it adds to the winning dart."""

import json
import time
from statistics import median

from boardd.journal.database import connect
from tests.bench.scripts import script_of
from tests.bench.tables import row, table
from tests.bench.workbench import workbench
from tests.rigs.daemon import boardd

LENGTHS = {"x01": 2000, "cricket": 2500}
# The next game starts only when the last has been filed, as it would with people playing.
BETWEEN_GAMES_SECONDS = 0.15


def times_of(bench, commands):
    """Return the times of the darts that won, and of the other darts."""
    winning, others = [], []
    for command in commands:
        if word := command.get("segment"):
            took = bench.throw(word)
            (winning if bench.display.state["phase"] == "finished" else others).append(took)
        else:
            bench.display.command(command)
        if bench.display.state["phase"] == "finished":
            time.sleep(BETWEEN_GAMES_SECONDS)
    return winning, others


def records():
    table("A record", "Darts", "Published, kB", "On disk, kB", "Winning dart, ms", "Others, ms")
    with workbench() as bench:
        daemon = bench.warm_up().daemon
        for game, length in LENGTHS.items():
            winning, others = times_of(bench, script_of(game, 2, length))
            export = boardd(daemon.home, "export", "--format", "jsonl", "-c", daemon.config).stdout
            sizes = {
                record["id"]: (len(record["darts"]), len(line))
                for line in export.splitlines()
                if (record := json.loads(line))["game"] == game and record["finished"]
            }
            with connect(daemon.database) as database:
                stored = dict(database.execute("SELECT id, length(record) FROM records"))
            darts, published = map(median, zip(*sizes.values(), strict=True))
            on_disk = median(stored[each] for each in sizes)
            kilobytes = published / 1000, on_disk / 1000
            row(game, round(darts), *kilobytes, median(winning), median(others))
