"""A competition of the usual size, and the largest that there can be."""

import json
from contextlib import ExitStack
from statistics import median

from tests.bench.display import Display
from tests.bench.owner import Owner
from tests.bench.tables import side_by_side
from tests.bench.workbench import NO_DELAY, folder_on_disk
from tests.rigs.broker import Mosquitto
from tests.rigs.browser import chromium
from tests.rigs.competition import NAMES
from tests.rigs.competitions import COMPETITIONS
from tests.rigs.daemon import Daemon

FORMATS = ("double-elimination", "round-robin")
SIZES = (6, 64)
MOST_RESULTS = 60
# The daemon takes 50 requests a second from one address.
PAUSE_SECONDS = 0.04


def measures_of(kind, entrants, browser):
    with ExitStack() as stack:
        home = stack.enter_context(folder_on_disk())
        broker = stack.enter_context(Mosquitto(home, f"allow_anonymous true\n{NO_DELAY}"))
        daemon = Daemon(home, {"url": broker.url}, {"den": {"driver": "manual"}}).start()
        stack.callback(daemon.kill)
        owner, names = Owner(daemon), NAMES[:entrants]
        setup = {"name": "Cup", "format": kind, "game": "x01", "players": names}
        figures = {"HTTP: making a daemon's first": owner.time_request(COMPETITIONS, setup, 1)}
        (view,) = json.loads(owner.request(COMPETITIONS))["competitions"]
        path, display = (
            f"{COMPETITIONS}/{view['id']}",
            Display(broker.port, f"_competitions/{view['id']}"),
        )
        results = []
        while len(results) < MOST_RESULTS and (match := next_match(owner, path)):
            result = {
                "type": "walkover",
                "match": match["number"],
                "winner": match["sides"][0]["entrant"],
            }
            display.drain()
            results.append(
                display.time(
                    lambda result=result: owner.request(f"{path}/command", result), PAUSE_SECONDS
                )
            )
        return figures | {
            "A result to the published state": median(results),
            "HTTP: its state": owner.time_request(path),
            "HTTP: all its matches": owner.time_request(f"{path}/matches"),
            "HTTP: its CSV": owner.time_request(f"{path}/csv"),
            "The TV's page in Chromium, first load": owner.time_page(
                browser, "view=bracket", "Ann"
            ),
            "`boardd competition show`": owner.time_command("competition", "show"),
            "`boardd competition export`": owner.time_command("competition", "export"),
            "`boardd competition create`": owner.time_command(
                "competition", "create", "Plate", kind, "x01", *names
            ),
        }


def next_match(owner, path):
    matches = json.loads(owner.request(f"{path}/matches"))["matches"]
    return next((match for match in matches if match["status"] in ("ready", "called")), None)


def competitions():
    cases = [(kind, entrants) for kind in FORMATS for entrants in SIZES]
    with chromium() as browser:
        columns = [measures_of(*case, browser) for case in cases]
    side_by_side(("A competition, ms", *(f"{kind}, {n}" for kind, n in cases)), columns)
