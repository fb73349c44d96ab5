"""A competition as its organizer and its players meet it: over a daemon's HTTP interface."""

import json
import sys
from http.client import HTTPConnection

from tests.rigs.daemon import ROOT
from tests.rigs.site import Site
from tests.rigs.waiting import PATIENCE_SECONDS, until

COMPETITIONS = "/api/competitions"
# One bull wins it.
SHORT_GAME = {"game": "x01", "options": {"start": 50, "out": "straight"}}
FAST_WINS = {"program": (sys.executable, "-m", "tests.faults.fast_wins"), "PYTHONPATH": str(ROOT)}


class Desk(Site):
    """The owner's link at one daemon, with the competition that was made last."""

    id = None

    def get(self, path):
        """A test asks more often than the daemon allows, so it may be told to wait."""
        response = until(lambda: (r := self.ask(path, self.watch)).status != 429 and r)
        return json.loads(response.body)

    def post(self, path, body):
        response = until(lambda: (r := self.ask(path, self.control, body)).status != 429 and r)
        return json.loads(response.body)

    def create(self, players, kind="single-elimination", **more):
        setup = {"name": "Cup", "format": kind, "players": players, "seeding": "listed"}
        reply = self.post(COMPETITIONS, setup | SHORT_GAME | more)
        assert reply["ok"], reply
        self.id = reply["id"]

    def send(self, kind, **fields):
        return self.post(f"{COMPETITIONS}/{self.id}/command", {"type": kind, **fields})

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply["ok"], reply

    def delete(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        headers = {"Authorization": f"Bearer {self.control}"}
        connection.request("DELETE", f"{COMPETITIONS}/{self.id}", headers=headers)
        assert connection.getresponse().status == 200
        connection.close()

    def view(self, condition=lambda view: True):
        return self.until(f"{COMPETITIONS}/{self.id}", lambda v: "state" in v and condition(v))

    def match(self, number, **expected):
        """Wait until a match is as expected."""

        def of(view):
            return next(each for each in view["state"]["matches"] if each["number"] == number)

        return of(self.view(lambda view: expected.items() <= of(view).items()))

    def board(self, name, condition=lambda state: True):
        return self.until(f"/api/boards/{name}/state", condition)

    def called(self, name, match):
        """Wait until a board calls a match, or with None until it calls none."""
        return self.board(name, lambda state: state.get("up_next", {}).get("match") == match)

    def at(self, name, *commands):
        """Each is a command, its type alone, or a bed."""
        for each in commands:
            if isinstance(each, str):
                each = {"type": each} if each.islower() else {"type": "dart", "segment": each}
            reply = self.post(f"/api/boards/{name}/command", each)
            assert reply["ok"], (each, reply)

    def games_of(self, player):
        board = self.get("/api/players")
        return next((each["games"] for each in board if each["name"] == player), 0)

    def until(self, path, condition):
        return until(lambda: condition(seen := self.get(path)) and seen, lambda: self.get(path))
