"""How often model players end with the right score, and what the referee adds to a dart's time."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean

from boardd.drivers.codes import word_for
from boardd.plugins import GAMES
from tests.bench import fast_clock
from tests.bench.tables import compare, row, table
from tests.bench.workbench import workbench
from tests.rigs.play import NAMES
from tests.rigs.players import ALTERNATING_KINDS, KINDS, TARGETS, Evening, results

# The referee's figures were chosen on seeds below 1,000.
SEEDS = range(100_000, 100_200)
MAIN_GAMES = ("x01", "cricket", "fight")
OTHER_SEEDS = SEEDS[:50]
TIMED_GAMES = 4


def accuracy():
    others = [game for game in GAMES if game not in MAIN_GAMES]
    with ProcessPoolExecutor() as pool:
        table(f"Right, of {len(SEEDS)} games", "Target", *MAIN_GAMES, "Revisions in a game")
        for kind in KINDS:
            found = list(pool.map(partial(results, kind=kind, seeds=SEEDS), MAIN_GAMES))
            target = f"{TARGETS[kind]:.0%}" if kind in TARGETS else ""
            shares = (f"{each.right:.1%}" for each in found)
            row(kind, target, *shares, f"{mean(each.revisions for each in found):.1f}")
        table(f"Right, of {len(OTHER_SEEDS)} games", *others)
        for kind in TARGETS:
            found = pool.map(partial(results, kind=kind, seeds=OTHER_SEEDS), others)
            row(kind, *(f"{each.right:.0%}" for each in found))
        table(f"Right, of {len(OTHER_SEEDS)} games", "popdarts")
        found = pool.map(partial(results, "popdarts", seeds=OTHER_SEEDS), ALTERNATING_KINDS)
        for kind, each in zip(ALTERNATING_KINDS, found, strict=True):
            row(kind, f"{each.right:.0%}")


def hit_to_state():
    table("With the referee, ms", "p50", "Relay p50", "Ratio", "p99", "Relay p99")
    python = sys.executable, fast_clock.__file__
    with workbench(python=python, channels=("state", "event"), takeout_seconds=5) as bench:
        bench.warm_up(typed=True)
        for game in (*MAIN_GAMES, "gg", "football", "popdarts"):
            times = [pair for seed in range(TIMED_GAMES) for pair in _play(bench, game, seed)]
            compare(f"{game}, casual players", *zip(*times, strict=True))


def _play(bench, game, seed):
    """Yield our time and the relay's for each signal that changes the state, revisions too."""
    evening = Evening(game, replace(KINDS["Casual"], drinks=0, presses_again=0), seed)
    options = {key: value for key, value in evening.start.items() if key == "round_limit"}
    start = {"game": game, "players": NAMES[:2], "seed": seed, "options": options}
    bench.display.command({"type": "start", **start})
    due = time.perf_counter()
    for seconds, signal in evening.signals:
        # An idle machine is slower, so the relay is timed halfway, and each has the same rest.
        gap = max(due + seconds / fast_clock.SPEED - time.perf_counter(), 0.006)
        due = time.perf_counter() + gap
        time.sleep(gap / 2)
        relays = bench.relay_time("S1", pause=0)
        time.sleep(max(0, due - time.perf_counter()))
        if ours := bench.time_if_shown(word_for(signal)):
            yield ours, relays
