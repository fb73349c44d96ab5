"""`make bench`: prints the tables of docs/speed.md and docs/games/README.md."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from types import SimpleNamespace

from boardd.drivers.families.simulator import next_signal
from boardd.plugins import GAMES
from boardd.protocol.signals import Hit
from tests.bench.bots import find_spreads, levels_of
from tests.bench.display import Display
from tests.bench.pages import crowd, first_load_bytes, socket_display
from tests.bench.playability import duel, estimate_error
from tests.bench.venue import play_a_venue
from tests.rigs.bot_games import share_of_wins
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import BOARDD, NO_FILTERS, ROOT, Daemon
from tests.rigs.play import NAMES, Play
from tests.rigs.serial_board import SerialBoard

BROKERS = {"no delay": "set_tcp_nodelay true", "default": ""}
ENDLESS = {"type": "start", "game": "x01", "players": NAMES[:2], "options": {"start": 1_000_000}}
LONG_GAME = 1100
WINDOW = 100
DUELS = (
    ("x01", {}),
    ("fight", {}),
    ("gg", {}),
    ("gg", {"wall": 101}),
    ("football", {}),
    ("football", {"layout": "hard"}),
    ("popdarts", {}),
    ("popdarts", {"to": 101}),
    ("popdarts", {"format": "board-play"}),
)


def row(*cells):
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|")


def table(*headings):
    print()
    row(*headings)
    row(*["---"] * len(headings))


def word_for(signal):
    return signal.segment if isinstance(signal, Hit) else signal.name


def script_of(game, players, length):
    """Whole games by a middling player, as commands."""
    random, play, commands = Random(1), None, []
    while len(commands) < length:
        if not play or play.phase == "finished":
            start = {"type": "start", "game": game, "players": NAMES[:players]}
            command = {**start, "seed": len(commands)}
            play = play or Play(game)
        else:
            word = word_for(next_signal(play.table.state(), 30, random))
            command = {"type": "next"} if word == "BUTTON" else {"type": "dart", "segment": word}
        play.do(command["type"], **{key: command[key] for key in command.keys() - {"type"}})
        commands.append(command)
    return commands


@contextmanager
def workbench(broker_settings, channels=("state",)):
    """boardd and the relay on one broker, with their data on the checkout's disk, not in RAM."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT)))
        broker = stack.enter_context(Mosquitto(home, f"allow_anonymous true\n{broker_settings}"))
        cable, relay_cable = SerialBoard(home / "a").plug(), SerialBoard(home / "b").plug()
        board = {"driver": "lines", "port": cable.path, **NO_FILTERS}
        daemon = Daemon(home, {"url": broker.url}, {"den": board}).start()
        stack.callback(daemon.kill)
        daemon.logged("den: connected")
        arguments = relay_cable.path, str(broker.port), home / "relay.sqlite3"
        relay = subprocess.Popen([sys.executable, "-m", "tests.bench.relay", *arguments])
        stack.callback(relay.kill)
        display, floor = Display(broker.port, "den", channels), Display(broker.port, "relay")
        yield SimpleNamespace(
            daemon=daemon,
            cable=cable,
            display=display,
            throw=lambda word: display.time(lambda: cable.say(word)),
            throw_at_relay=lambda word: floor.time(lambda: relay_cable.say(word)),
        )


def race(bench, commands):
    """Each dart goes to boardd and then to the relay, so that both meet the same machine."""
    ours, floor = [], []
    for command in commands:
        if command["type"] == "dart":
            ours.append(bench.throw(command["segment"]))
            floor.append(bench.throw_at_relay(command["segment"]))
        else:
            bench.display.command(command)
    return ours, floor


def compare(label, ours, floor):
    ratio = f"{median(ours) / median(floor):.2f}x"
    p99 = [quantiles(times, n=100)[98] for times in (ours, floor)]
    row(label, median(ours), median(floor), ratio, *p99)


def hit_to_state():
    table("Hit to state, ms", "p50", "Relay p50", "Ratio", "p99", "Relay p99")
    darts = [command for command in script_of("x01", 2, 2000) if command["type"] == "dart"]
    for name, settings in BROKERS.items():
        with workbench(settings) as bench:
            ours, floor = race(bench, [ENDLESS, *darts[:LONG_GAME]])
        compare(f"X01, {name} Mosquitto, darts 1 to {WINDOW}", ours[:WINDOW], floor[:WINDOW])
        compare(f"The same, darts 1,001 to {LONG_GAME:,}", ours[-WINDOW:], floor[-WINDOW:])
    every_game()


def every_game(*games):
    with workbench("") as bench:
        for game in games or GAMES:
            compare(f"{game}, whole games", *race(bench, script_of(game, 2, 400)))
        compare("cricket, eight sides", *race(bench, script_of("cricket", 8, 400)))
    with workbench("", channels=["#"]) as bench:
        compare("x01, subscribed to every topic", *race(bench, script_of("x01", 2, 400)))
    with workbench("", channels=["state", "hit"]) as bench:
        bench.display.command(ENDLESS)
        bench.display.awaited = "/hit"
        compare("Hit to `hit`", *race(bench, [{"type": "dart", "segment": "S1"}] * 300))


def page():
    table("The page, ms", "p50", "Against", "Ratio")
    darts = [command["segment"] for command in script_of("x01", 2, 900) if "segment" in command]
    with workbench("") as bench:
        port = bench.daemon.web_port
        bench.display.command(ENDLESS)
        times = {"socket": [], "mqtt": [], "alone": [], "crowded": []}
        with socket_display(port) as browser:
            for on_socket, on_mqtt in zip(darts[::2], darts[1::2], strict=False):
                times["socket"].append(browser.time(lambda dart=on_socket: bench.cable.say(dart)))
                bench.display.drain()
                browser.drain()
                times["mqtt"].append(bench.throw(on_mqtt))
                browser.drain()
        # In turns, as this machine's speed drifts.
        for batch in range(0, 600, 50):
            times["alone"] += map(bench.throw, darts[batch : batch + 50])
            with crowd(port, 50):
                times["crowded"] += map(bench.throw, darts[batch : batch + 50])
        for label, ours, floor in (
            ("Hit to WebSocket, against hit to MQTT", "socket", "mqtt"),
            ("Hit to MQTT with 50 pages open, against none", "crowded", "alone"),
        ):
            ours, floor = median(times[ours]), median(times[floor])
            row(label, ours, floor, f"{ours / floor:.2f}x")
        print(f"\nFirst load: {first_load_bytes(port) / 1000:.0f} kB, headers included")


def venue():
    table("A dart a second on each board, ms", "Darts, none lost", "p50", "p99", "p99 against one")
    alone = None
    for label, *size in (
        ("One board", 1, 1, 120),
        ("64 boards in one daemon", 1, 64, 30),
        ("8 daemons of 8 boards", 8, 8, 30),
    ):
        times = play_a_venue(*size)
        p99 = quantiles(times, n=100, method="inclusive")[98]
        alone = alone or p99
        row(label, f"{len(times):,}", median(times), p99, f"{p99 / alone:.2f}x")


def process_figure(daemon, file, name):
    text = Path(f"/proc/{daemon.process.pid}/{file}").read_text()
    return int(re.search(rf"^{name}:\s*(\d+)", text, re.MULTILINE)[1])


def commands_and_restarts():
    dart = {"type": "dart", "segment": "S1"}
    columns = []
    with workbench("") as bench:
        display, daemon = bench.display, bench.daemon
        for length in (10, 1000):
            display.command(ENDLESS)
            written = process_figure(daemon, "io", "wchar")
            for _ in range(length):
                bench.throw("S1")
            written = process_figure(daemon, "io", "wchar") - written
            times = {"`dart`": [], "`undo`": [], "`correct` of dart 1": []}
            for n in range(30):
                times["`dart`"].append(display.command({**dart, "id": f"{length}-{n}"}))
                times["`undo`"].append(display.command({"type": "undo"}))
                if n < 5:
                    correction = {**dart, "type": "correct", "dart": 1}
                    times["`correct` of dart 1"].append(display.command(correction))
            column = {f"{name} to state, ms": median(each) for name, each in times.items()}
            column["Memory, MiB"] = process_figure(daemon, "status", "VmRSS") // 1024
            column["Written for a dart, kB"] = round(written / length / 1000)
            daemon.kill()
            column["Start after `kill -9` to state, s"] = display.time(daemon.start) / 1000
            time.sleep(3)  # the events that it was unsure of go out again
            columns.append(column)
    table("Default Mosquitto", "At dart 10", "At dart 1,000")
    for label in columns[0]:
        row(label, *(column[label] for column in columns))


def replay():
    table("`boardd replay --json`, start-up included", "Darts", "Darts a second")
    scripts = {f"{game}, whole games": script_of(game, 2, 30_000) for game in GAMES}
    scripts["cricket, eight sides"] = script_of("cricket", 8, 30_000)
    scripts["x01, one long game"] = [ENDLESS, *[{"type": "dart", "segment": "S5"}] * 100_000]
    for label, commands in scripts.items():
        with tempfile.NamedTemporaryFile("w") as file:
            print(*map(json.dumps, commands), sep="\n", file=file, flush=True)
            began = time.perf_counter()
            output = subprocess.check_output([BOARDD, "replay", file.name, "--json"])
            seconds = time.perf_counter() - began
        assert output.count(b'{"ok":true') == len(commands)
        darts = sum(command["type"] == "dart" for command in commands)
        row(label, f"{darts:,}", f"{round(darts / seconds, -2):,.0f}")


def playability():
    arms = ((12, 18), (25, 35), (45, 60))
    table("Darts in a game; better arm's wins", *(f"{a} against {b} mm" for a, b in arms))
    for game, options in DUELS:
        results = (duel(game, *spreads, games=200, **options) for spreads in arms)
        label = " ".join([game, *(f"{key}={value}" for key, value in options.items())])
        row(f"`{label}`", *(f"{darts:.0f}; {share:.0%}" for darts, share in results))
    spreads = (12, 25, 45)
    table("GG's estimate: mean absolute error, in", *(f"{spread} mm" for spread in spreads))
    errors = {aim: [estimate_error(aim, s, 2000) for s in spreads] for aim in ("DB", "T20", "SO20")}
    for aim, figures in errors.items():
        row(f"Aiming at {aim}", *figures)
    print(f"\nOver all nine: {mean(map(mean, errors.values())):.2f} in")


def bots():
    table("Level that a bot plays at: 80%; whole games", "X01, fat bull", "Split bull", "Cricket")
    for rating in (1, 3, 6, 9, 12, 15, 18):
        levels = [f"{level:.1f}" for level in levels_of(rating, games=500)]
        row(f"Rating {rating}", *map("; ".join, zip(levels[::2], levels[1::2], strict=True)))
    pairs = ((2, 5), (6, 9), (4, 13), (10, 16), (3, 17))
    table("Weaker side's wins, evened", *(f"{a} against {b}" for a, b in pairs))
    for game, options in (
        ("x01", {}),
        ("x01", {"start": 301, "in": "double", "out": "master"}),
        ("x01", {"out": "double", "bull": "split"}),
        ("cricket", {}),
        ("cricket", {"variant": "cut-throat"}),
    ):
        label = " ".join([game, *(f"{key}={value}" for key, value in options.items())])
        row(f"`{label}`", *(f"{share_of_wins(game, pair, 500, **options):.0%}" for pair in pairs))


PARTS = {
    "hits": hit_to_state,
    "page": page,
    "venue": venue,
    "commands": commands_and_restarts,
    "replay": replay,
    "playability": playability,
    "bots": bots,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        (PARTS | {"spreads": find_spreads})[part]()
