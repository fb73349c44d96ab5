"""What a dart costs the card, with its share of presses, pulls, records and second copies."""

import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from boardd.drivers.codes import word_for
from tests.bench import fast_clock
from tests.bench.scripts import script_of
from tests.bench.tables import row, table
from tests.bench.workbench import folder_on_disk, workbench
from tests.faults.two_rooms import VISITS, TwoRooms
from tests.rigs.daemon import process_figure
from tests.rigs.play import NAMES
from tests.rigs.players import KINDS, Evening

COUNTERS = ("wchar", "write_bytes")
GAMES = 8
VISITS_IN_TWO_ROOMS = 80
FILING_SECONDS = 0.5


@contextmanager
def counting(label, daemon):
    """The block appends a number of darts to the list that it is given."""
    before, darts = [process_figure(daemon.process, "io", name) for name in COUNTERS], []
    yield darts
    time.sleep(FILING_SECONDS)
    after = [process_figure(daemon.process, "io", name) for name in COUNTERS]
    row(label, *(f"{(b - a) / sum(darts) / 1000:.1f}" for a, b in zip(before, after, strict=True)))


def typed():
    with workbench() as bench, counting("Typed, with a `next` each turn", bench.daemon) as darts:
        for command in script_of("x01", 2, 50 * GAMES):
            bench.display.command({**command, "id": f"{time.time()}"})
            darts.append(command["type"] == "dart")
            time.sleep(FILING_SECONDS * (bench.display.state["phase"] == "finished"))


def at_a_board():
    kind = replace(KINDS["Casual"], drinks=0, presses_again=0)
    with (
        workbench(python=(sys.executable, fast_clock.__file__), takeout_seconds=5) as bench,
        counting("At a board, casual players", bench.daemon) as darts,
    ):
        for seed in range(GAMES):
            evening = Evening("x01", kind, seed)
            bench.display.command({"type": "start", "game": "x01", "players": NAMES[:2]})
            for seconds, signal in evening.signals:
                time.sleep(seconds / fast_clock.SPEED)
                bench.cable.say(word_for(signal))
            darts.append(evening.truth.session.sheet.match.darts)
            time.sleep(FILING_SECONDS)
            bench.display.drain()


def as_a_guest():
    with folder_on_disk() as home, ExitStack() as cleanup:
        rooms = TwoRooms(home, cleanup, seed=1)
        with counting("A guest's own, in two rooms", rooms.daemons["shed"]) as darts:
            for _ in range(VISITS_IN_TWO_ROOMS):
                room, words = rooms.next_visit(VISITS[:5])
                rooms.perform(room, words)
                darts.append(3 * (room == "shed"))


def writes():
    table("Written for a dart of X01, kB", *(f"`{name}`" for name in COUNTERS))
    typed()
    at_a_board()
    as_a_guest()
