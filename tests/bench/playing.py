"""What people do in play, at the usual size and at ten times it."""

import json
import time
from contextlib import ExitStack
from statistics import median

from tests.bench.costs import DART
from tests.bench.display import PAUSE_SECONDS, Display
from tests.bench.history import fill_journal
from tests.bench.interfaces import timed
from tests.bench.owner import Owner
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import side_by_side
from tests.bench.workbench import NO_DELAY, folder_on_disk
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import Daemon
from tests.rigs.play import NAMES
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import PATIENCE_SECONDS, until

HISTORY_DARTS = 20_000
GAME_DARTS = 50
MEDLEY_LEGS = {1: 3, 10: 15}
TRIES = 25
DRILL = {"type": "start", "game": "count-up", "players": NAMES[:1]}


def on_a_socket(owner, board, command):
    """Return the median time from a command on the page's socket to its reply."""
    with owner.open_page_socket(f"/api/boards/{board}/socket") as page:

        def send():
            page.send(json.dumps(command))
            while not (replies := json.loads(page.recv(PATIENCE_SECONDS)).get("replies")):
                pass
            assert replies[0]["ok"], replies

        times = []
        for _ in range(TRIES):
            time.sleep(PAUSE_SECONDS)
            times.append(timed(send))
    return median(times)


def in_a_game(owner, displays, darts):
    for display in displays:
        display.command(ENDLESS)
        for _ in range(darts):
            display.command(DART, pause=0)
    figures = {
        f"Socket: `{command['type']}`": on_a_socket(owner, "den", command)
        for command in (DART, {"type": "undo"}, {"type": "darts"})
    }
    owner.request("/api/setup/links/venue", {"serves_venue": True})
    far = "/api/boards/shed/command"
    until(lambda: owner.ask(far, owner.control, DART).status == 200, "the far board")
    return figures | {
        "Socket: a far board's `dart`": on_a_socket(owner, "shed", DART),
        "HTTP: a far board's `dart`": owner.time_request(far, DART, TRIES),
    }


def in_the_menu(display, cable):
    """The menu takes a signal that comes hard on another for a slip."""

    def press(word):
        time.sleep(2)
        display.drain()
        return display.time(lambda: cable.say(word))

    figures = {"The button to the menu, the first time": press("BUTTON")}
    number = display.state["menu"]["choices"][1]["number"]
    return figures | {"A choice to the menu's next page": press(f"S{number}")}


def starts(owner, display, size):
    games = [("x01", "cricket", "count-up")[leg % 3] for leg in range(MEDLEY_LEGS[size])]
    medley = {"type": "start", "game": "medley", "players": NAMES[:2], "options": {"games": games}}
    figures = {}
    for label, start in (("a medley's start", medley), ("a drill's start", DRILL)):
        display.drain()
        figures[f"MQTT: {label}"] = median(display.command(start) for _ in range(5))
        figures[f"HTTP: {label}"] = owner.time_request("/api/boards/den/command", start)
    return figures


def measures_at(size):
    with ExitStack() as stack:
        home = stack.enter_context(folder_on_disk())
        fill_journal(home, script_of(DRILL["game"], 1, 1000), size * HISTORY_DARTS)
        broker = stack.enter_context(Mosquitto(home, f"allow_anonymous true\n{NO_DELAY}"))
        cable = SerialBoard(home / "cable").plug()
        boards = {f"spare-{n}": {"driver": "manual"} for n in range(1, size)}
        boards["den"] = {"driver": "lines", "port": cable.path, "settle_seconds": 0}
        daemon = Daemon(home, {"url": broker.url}, boards).start()
        stack.callback(daemon.kill)
        far_home = stack.enter_context(folder_on_disk())
        far = Daemon(far_home, {"url": broker.url}, {"shed": {"driver": "manual"}}).start()
        stack.callback(far.kill)
        daemon.logged("den: connected")
        owner, den, shed = Owner(daemon), Display(broker.port, "den"), Display(broker.port, "shed")
        return {
            **in_the_menu(den, cable),
            **in_a_game(owner, (den, shed), size * GAME_DARTS),
            **starts(owner, den, size),
            "HTTP: a player, with their bests": owner.time_request("/api/player?name=Ann"),
            "HTTP: `/metrics`, the first time": owner.time_request("/metrics", tries=1),
            "HTTP: `/metrics`": owner.time_request("/metrics"),
        }


def playing():
    side_by_side(("In play, ms", "Usual", "Ten times"), [measures_at(size) for size in (1, 10)])
