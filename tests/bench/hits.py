"""From a board to a subscriber, against the relay."""

from boardd.plugins import GAMES
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import compare, table
from tests.bench.workbench import NO_DELAY, PYTHON, folder_on_disk, workbench
from tests.faults.slow_disk import SlowDisk

BROKERS = {"no delay": NO_DELAY, "default": ""}
LONG_GAME = 1000
WINDOW = 100
SLOWER_MS = 1


def hit_to_state():
    table("Hit to state, ms", "p50", "Relay p50", "Ratio", "p99", "Relay p99")
    darts = [command for command in script_of("x01", 2, 2000) if command["type"] == "dart"]
    for name, settings in BROKERS.items():
        with workbench(settings) as bench:
            times = bench.warm_up().race([ENDLESS, *darts[:LONG_GAME]])
        compare(f"X01, one game of {LONG_GAME:,} darts, {name} Mosquitto", *times)
    every_game()
    slower_disk()
    hit_to_hit(darts)
    late_against_early(darts)


def every_game():
    with workbench() as bench:
        bench.warm_up()
        for game in GAMES:
            compare(f"{game}, whole games", *bench.race(script_of(game, 2, 400)))
        compare("cricket, eight sides", *bench.race(script_of("cricket", 8, 400)))
    with workbench(channels=["#"]) as bench:
        compare("x01, subscribed to every topic", *bench.warm_up().race(script_of("x01", 2, 400)))


def slower_disk():
    with folder_on_disk() as home:
        disk = SlowDisk(home, SLOWER_MS)
        settings = disk.environment | {"LD_PRELOAD": disk.library}
        python = "env", *(f"{key}={value}" for key, value in settings.items()), *PYTHON
        with disk.slow(), workbench(home=home, python=python) as bench:
            bench.warm_up()
            for game in ("x01", "football", "gg", "popdarts"):
                label = f"{game}, each sync {SLOWER_MS} ms longer"
                compare(label, *bench.race(script_of(game, 2, 400)))


def hit_to_hit(darts):
    with workbench(channels=["state", "hit"]) as bench:
        bench.warm_up().display.command(ENDLESS)
        bench.display.awaited = "/hit"
        compare("Hit to `hit`", *bench.race(darts[:400]))


def late_against_early(darts):
    """Two daemons in turns, as this machine's speed drifts. Only one has started afresh."""
    with workbench() as late, workbench() as early:
        for bench in (late, early):
            bench.display.command(ENDLESS)
            for dart in darts[:LONG_GAME]:
                bench.throw(dart["segment"])
        early.display.command(ENDLESS)
        times = [[b.throw(dart["segment"]) for b in (late, early)] for dart in darts[:WINDOW]]
    label = f"Darts from {LONG_GAME + 1:,}, against a game's first {WINDOW}"
    compare(label, *zip(*times, strict=True))
