"""Two daemons with their hit filters on, and a match between a person at each and a bot."""

import json
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import count, cycle
from random import Random
from urllib.request import urlopen

from tests.faults import fast_clock
from tests.faults.evening import BROKER_SETTINGS, WORTH_ANOTHER_TRY, code_of, without_nagle
from tests.faults.ledger import BEDS, BOT, PEOPLE, ROOMS, TYPED, TYPED_AT, Ledger
from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import Daemon
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import until

PLAYERS = [
    {"name": "Ann", "board": "den"},
    {"name": "Bo", "board": "shed"},
    {"name": BOT, "bot": 3},
]
GAMES = (("x01", {"start": 201}), ("cricket", {}), ("x01", {"start": 170, "out": "double"}))
MOST_DARTS_A_GAME = 80
SEND_AGAIN_SECONDS = 0.3
# `a`, `b` and `c` are beds, and a number is a pause in seconds.
VISITS = (
    "a 2.3 b 2.3 c 3.5 BUTTON",
    "a 2.3 b 2.3 c",
    "a a 2.3 b b 2.3 c 3.5 c 1 a 1 BUTTON",  # echoes, and darts that score as they are pulled
    "a 2 b 3 a 0.5 BUTTON",  # a dart missed the board, so a pull is first taken for a throw
    "a 2 b 3.4 b 0.8 a 0.6 BUTTON",
    "a 2.3 typed 2.3 c 3.5 BUTTON",
    "a 1 elsewhere 1.3 b 2.3 c 3.5 BUTTON",
)


class TwoRooms:
    def __init__(self, home, cleanup, seed):
        self.counts = Counter()
        self.random = Random(f"rooms {seed}")
        self.broker = cleanup.enter_context(Mosquitto(home, BROKER_SETTINGS))
        self._client = Client(self.broker.port, prepare=without_nagle)
        cleanup.callback(self._client.close)
        self.ledger = Ledger(self._client)
        self.cables, self.daemons = {}, {}
        for room in PEOPLE:
            self._set_up(room, home / room, cleanup)
        self._unconfirmed = {room: Counter() for room in PEOPLE}
        self._doubtful = Counter()
        self._ids = count()
        self._games = cycle(GAMES)
        self._start = None
        self.settle()

    def _set_up(self, room, home, cleanup):
        home.mkdir()
        cable = self.cables[room] = SerialBoard(home / "ttyBOARD").plug()
        cleanup.callback(cable.unplug)
        boards = {
            room: {"driver": "lines", "port": cable.path, "bot_seconds": 1 / fast_clock.SPEED}
        }
        program = sys.executable, fast_clock.__file__
        daemon = self.daemons[room] = Daemon(home, {"url": self.broker.url}, boards, program)
        daemon.start()
        cleanup.callback(daemon.kill)

    @property
    def revisions(self):
        return sum(event["type"] == "revise" for event in self.ledger.journals["den"])

    def next_visit(self, visits=VISITS):
        """Wait until a person is told to throw, and return their room and what they will do."""
        while (room := self.wait(self._room_due, "the bot to throw, and `ready`")) not in PEOPLE:
            self._start_a_game()
        beds = dict(zip("abc", self.random.sample(BEDS[room], 3), strict=True))
        return room, [beds.get(word, word) for word in self.random.choice(visits).split()]

    def perform(self, room, words):
        for word in words:
            if word[0].isdigit():
                time.sleep(float(word) / fast_clock.SPEED)
            elif word == "typed":
                self.insist_on_a_dart(room, self.send_a_dart(room))
            elif word == "elsewhere":
                [other] = PEOPLE.keys() - {room}
                self.perform(other, [self.random.choice(BEDS[other])])
            else:
                if word != "BUTTON":
                    self.counts[f"hits in the {room}"] += 1
                    self.ledger.thrown[word] += 1
                    self._unconfirmed[room][word] += 1
                self.cables[room].say(word)

    def send_a_dart(self, room):
        command = self._identified("dart", segment=TYPED, **TYPED_AT)
        self.ledger.thrown[TYPED] += 1
        self.counts["darts by command"] += 1
        self._client.board(room).publish(json.dumps(command))
        return command

    def insist_on_a_dart(self, room, command):
        """If it is refused, as after a win, then it must not count."""
        if code_of(self._insist(room, command, SEND_AGAIN_SECONDS)) not in ("ok", "duplicate"):
            self.ledger.thrown[TYPED] -= 1

    def kill(self, room):
        daemon = self.daemons[room]
        assert daemon.process.poll() is None, f"it died by itself:\n{daemon.log}"
        daemon.kill()
        self.counts["kills"] += 1
        self._doubtful += self._unconfirmed[room]

    def await_kept(self, hits):
        """The guest says, with or without a broker, that so many hits are on its disk."""

        def is_kept():
            url = f"http://127.0.0.1:{self.daemons['shed'].web_port}/api/boards/shed/status"
            with suppress(OSError), urlopen(url) as response:
                status = json.load(response)
                is_awake = status["connected"] and not status.get("settling")
                return is_awake and (
                    not hits or f"for it: {hits}'" in str(status["health"]["venue"])
                )
            return False

        self.wait(is_kept, f"the guest to have {hits} hits on its disk")
        self._unconfirmed["shed"].clear()

    def await_boards(self):
        """A reply comes behind the state and the status, so those are then up to date."""
        for room in PEOPLE:
            self._ask(room, "events", since=2**50)
        statuses = self.ledger.statuses
        self.wait(lambda: all(statuses[room]["connected"] for room in PEOPLE), "the boards")

    def settle(self):
        """Wait until each hit is in a journal, but for those that a kill may have taken."""
        ledger = self.ledger
        self.await_boards()

        def is_all_recorded():
            if self._start:
                # This goes to the host behind whatever the guest has kept.
                self._ask("shed", "darts", since=2**50)
            self._read_journals()
            return not ledger.thrown - ledger.recorded - self._doubtful

        until(is_all_recorded, lambda: f"lost: {ledger.thrown - ledger.recorded}{self._logs()}")
        if self._doubtful:
            self.counts["hits never shown"] += (ledger.thrown - ledger.recorded).total()
        ledger.write_off(self._doubtful)
        self._doubtful = Counter()
        for hits in self._unconfirmed.values():
            hits.clear()

    def check_game(self):
        """The bot may move meanwhile, so the darts are fetched until the state holds still."""
        while True:
            seq, darts, more = self.ledger.state["seq"], [], True
            while more:
                page = self._ask("den", "darts", since=len(darts))
                darts, more = darts + page["darts"], page["more"]
            if self.ledger.state["seq"] == seq:
                return self.ledger.check_darts(self._start, darts)

    def audit(self):
        self.settle()
        self.check_game()
        self._read_journals()
        self.ledger.audit()
        events = self.ledger.journals["den"]
        self.counts["revisions"] = self.revisions
        self.counts["darts by the bot"] = sum(
            event["type"] == "dart" and event["player"] == BOT for event in events
        )
        self.counts["events"] = len(events)
        for daemon in self.daemons.values():
            assert "Traceback" not in daemon.log, daemon.log

    def wait(self, condition, what):
        return until(lambda: self.ledger.listen(condition), lambda: what + self._logs())

    def _logs(self):
        logs = (f"\nthe {room}'s log ends:\n{d.log[-1500:]}" for room, d in self.daemons.items())
        return f"\nthe state is {self.ledger.state}\n{self.ledger.statuses}{''.join(logs)}"

    def _room_due(self):
        state = self.ledger.state
        turn = state["turn"]
        if state["phase"] in ("idle", "finished") or state["round"] * 9 > MOST_DARTS_A_GAME:
            return "none"
        return state["ready"] and ROOMS[(turn["next"] or turn)["player"]]

    def _start_a_game(self):
        """From either room. The match stays with its host."""
        room = "den"
        if self._start:
            self.settle()
            self.check_game()
            self.counts["games finished"] += self.ledger.state["phase"] == "finished"
            room = self.random.choice(list(PEOPLE))
        game, options = next(self._games)
        players = self.random.sample(PLAYERS, len(PLAYERS))
        self._start = {"type": "start", "game": game, "players": players, "options": options}
        earlier = self.ledger.state["game_id"]
        self._ask(room, "start", game=game, players=players, options=options)
        self.wait(lambda: self.ledger.state["game_id"] != earlier, "the new game")
        self.wait(
            lambda: (
                self.ledger.statuses["shed"].get("joined_game_id") == self.ledger.state["game_id"]
            ),
            "the shed to join",
        )

    def _read_journals(self):
        for room, journal in self.ledger.journals.items():
            more = True
            while more:
                page = self._ask(room, "events", since=len(journal))
                self.ledger.enter(room, page["events"])
                more = page["more"]

    def _identified(self, kind, **fields):
        return {"type": kind, "id": f"ask-{next(self._ids)}", **fields}

    def _ask(self, room, kind, **fields):
        reply = self._insist(room, self._identified(kind, **fields), 0)
        assert code_of(reply) in ("ok", "duplicate"), (kind, fields, reply)
        return reply

    def _insist(self, room, command, first_pause):
        """Send a command until it has a definite answer."""
        due = time.monotonic() + first_pause

        def answer():
            nonlocal due
            reply = self.ledger.replies.pop(command["id"], None)
            if reply and code_of(reply) not in (*WORTH_ANOTHER_TRY, "unconfirmed"):
                return reply
            if time.monotonic() >= due:
                due = time.monotonic() + SEND_AGAIN_SECONDS
                self._client.board(room).publish(json.dumps(command))
            return None

        return self.wait(answer, f"a reply to {command}")
