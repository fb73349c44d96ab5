"""A new daemon catches up on a venue's matches, while darts are thrown on its own board."""

import os
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from boardd.journal.database import connect
from boardd.records.archive import compress, decompress
from boardd.records.places import place_of
from boardd.sharing.matches import Checked, take_matches
from tests.bench.scripts import script_of
from tests.bench.tables import row, table
from tests.bench.workbench import NO_DELAY, folder_on_disk, workbench
from tests.rigs.daemon import Daemon, process_figure
from tests.rigs.sharing import LoneJournal, until_in_step

MATCHES = int(os.environ.get("MATCHES", 10_000))
PLAYERS = 300
USUAL_DARTS = 150
SECONDS_BETWEEN_DARTS = 0.1


def fill_journal(home):
    """Play some 40 games of X01 and Cricket, and repeat their records for other players."""
    with closing(LoneJournal(home / "played", "oche-1")) as played:
        for command in (c for game in ("x01", "cricket") for c in script_of(game, 2, 1200)):
            played.do(command.pop("type"), **command)
        rows = played.store.database.execute("SELECT record FROM records WHERE finished")
        records = [decompress(stored) for (stored,) in rows]
    random = Random(1)
    with closing(LoneJournal(home / "data")) as journal:
        ids = [random.randbytes(8).hex() for _ in range(PLAYERS)]
        journal.store.database.executemany(
            "INSERT INTO players (id, key, name) VALUES (?1, lower(?2), ?2)",
            [(each, f"Player {number}") for number, each in enumerate(ids)],
        )
        for count in range(1, MATCHES + 1):
            record = random.choice(records)
            record.id = random.randbytes(16).hex()
            seats, stored = random.sample(ids, 2), compress(record)
            match = Checked.of(place_of(count, seats, stored), seats, stored, record)
            take_matches(journal.store, [match], lambda: False)


def _throw(bench):
    times = bench.throw("S1"), bench.relay_time("S1")
    time.sleep(SECONDS_BETWEEN_DARTS)
    return times


def _matches_of(daemon):
    with connect(daemon.database) as database:
        return database.execute("SELECT count(*) FROM records WHERE place NOT NULL").fetchone()[0]


def _cpu_seconds(process):
    """Include the children that have ended."""
    ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def sharing():
    with ExitStack() as stack:
        home = stack.enter_context(folder_on_disk())
        fill_journal(home)
        bench = stack.enter_context(workbench(NO_DELAY)).warm_up()
        new = bench.daemon
        usual = [_throw(bench) for _ in range(USUAL_DARTS)]
        cpu, written = _cpu_seconds(new.process), process_figure(new.process, "io", "wchar")
        old = Daemon(home, {"url": bench.broker.url}, {"bar": {"driver": "manual"}}).start()
        stack.callback(old.kill)
        old.logged("on the broker")
        began, meanwhile = time.perf_counter(), []
        while _matches_of(new) < MATCHES:
            meanwhile += [_throw(bench) for _ in range(2)]
        seconds = time.perf_counter() - began
        until_in_step([old, new])
        usual += [_throw(bench) for _ in range(USUAL_DARTS)]

        table(f"Catching up on {MATCHES:,} matches", "")
        row("Time, s", seconds)
        row("The new daemon's processor time, s", _cpu_seconds(new.process) - cpu)
        row("What it wrote, MB", (process_figure(new.process, "io", "wchar") - written) // 10**6)
        for label, daemon in (("Its peak memory, MiB", new), ("The other daemon's", old)):
            row(label, process_figure(daemon.process, "status", "VmHWM") // 1024)
    table("Hit to state, ms", "Usual", "Meanwhile", "Ratio")
    for label, column, figure in (
        ("Median", 0, median),
        ("95th percentile", 0, lambda times: quantiles(times, n=20)[-1]),
        ("The relay's median", 1, median),
    ):
        before, during = (figure([each[column] for each in part]) for part in (usual, meanwhile))
        row(label, before, during, f"{during / before:.2f}x")
