"""A daemon, its broker and its board, and a player who gets through the script come what may."""

import json
import socket
import time
from collections import Counter, deque
from itertools import count

from tests.engine.test_every_game import SETUPS
from tests.faults.script import Script
from tests.faults.witness import Witness
from tests.rigs.broker import Mosquitto
from tests.rigs.client import Client
from tests.rigs.daemon import NO_FILTERS, Daemon
from tests.rigs.serial_board import SerialBoard
from tests.rigs.waiting import until

# With no limit to its queues, the broker drops nothing, and so a gap is the daemon's.
BROKER_SETTINGS = "allow_anonymous true\nmax_queued_messages 0\nset_tcp_nodelay true"
WORTH_ANOTHER_TRY = ("busy", "internal")


def code_of(reply):
    return "ok" if reply["ok"] else reply["error"]["code"]


def without_nagle(mqtt):
    """Or each command would wait 40 ms behind the client's acknowledgements."""
    option = socket.IPPROTO_TCP, socket.TCP_NODELAY, 1
    mqtt.on_socket_open = lambda _client, _data, link: link.setsockopt(*option)


class Evening:
    setups = SETUPS
    daemon_class = Daemon
    send_again_seconds = 0.1

    def __init__(self, home, cleanup, seed, typed_share, **launch):
        self.counts = Counter()
        self.script = Script(seed, typed_share, self.setups)
        self.broker = cleanup.enter_context(Mosquitto(home, BROKER_SETTINGS))
        self.cable = SerialBoard(home / "ttyBOARD").plug()
        cleanup.callback(self.cable.unplug)
        client = Client(self.broker.port, prepare=without_nagle)
        cleanup.callback(client.close)
        self.witness = Witness(client, self.script)
        boards = {"den": {"driver": "lines", "port": self.cable.path, **NO_FILTERS}}
        self.daemon = self.daemon_class(home, {"url": self.broker.url}, boards, **launch)
        self.moves = []
        self.recent_commands = deque(maxlen=3)
        self._den = client.board("den")
        self._questions = count()
        self.daemon.start()
        cleanup.callback(self.daemon.kill)
        self.await_daemon()

    def throw(self, most):
        """Set the next moves going, and do not wait for them."""
        self.moves = self.script.burst(most)
        self.witness.thrown_seq = self.moves[-1].seq
        if self.moves[0].on_cable:
            self.counts["darts on the cable"] += len(self.moves)
            self._say(self.moves)
        else:
            command = self.moves[0].command
            self.counts["darts by command" if command["type"] == "dart" else "other commands"] += 1
            self.recent_commands.append(command)
            self._den.publish(json.dumps(command))

    def settle(self):
        """Wait for the moves to count. Commands are sent again, but darts are not."""
        if not self.moves[0].on_cable:
            reply = self._insist(self.moves[0].command)
            assert code_of(reply) in ("ok", "duplicate"), reply
        self.wait(lambda: self.witness.seq == self.moves[-1].seq, f"the state after {self.moves}")

    def restart(self):
        """After a kill. The witness objects if what is thrown again had ever been shown."""
        self.daemon.kill()
        self.daemon.start()
        self.await_daemon()
        absent = [move for move in self.moves if move.seq > self.witness.seq]
        self.counts["kills that caught a move unsaved"] += bool(absent)
        if absent and absent[0].on_cable:
            self.counts["darts never shown, and thrown again"] += len(absent)
            self._say(absent)
        self.settle()
        for command in self.recent_commands:
            self.witness.replies.pop(command["id"], None)
            assert code_of(self._insist(command, is_sent=False)) == "duplicate", command
            self.counts["commands repeated, and refused"] += 1

    def await_daemon(self):
        """A reply comes behind the state and the status, so those are then up to date."""
        self._ask("events", since=self.witness.thrown_seq)
        self.wait(lambda: self.witness.status["connected"], "the board")

    def await_events(self):
        witness = self.witness
        self.wait(lambda: max(witness.last_event, witness.excused_seq) == witness.seq, "events")

    def audit(self):
        """The journal has each event of the replay, and no other."""
        self.await_events()
        seq, more = 0, True
        while more:
            page = self._ask("events", since=seq)
            for event in page["events"]:
                seq += 1
                assert event["seq"] == seq, f"a gap in the journal at {seq}"
                self.witness.check_event(event)
            more = page["more"]
        assert seq == self.witness.seq == self.witness.thrown_seq
        assert "Traceback" not in self.daemon.log, self.daemon.log

    def wait(self, condition, what):
        return until(
            lambda: self.witness.listen(condition),
            lambda: f"{what}; the log ends:\n{self.daemon.log[-2000:]}",
        )

    def _say(self, moves):
        self.cable.say(" ".join(move.command["segment"] for move in moves))

    def _ask(self, kind, **fields):
        question = {"type": kind, "id": f"ask-{next(self._questions)}", **fields}
        return self._insist(question, is_sent=False)

    def _insist(self, command, is_sent=True):
        due = time.monotonic() + (self.send_again_seconds if is_sent else 0)

        def answer():
            nonlocal due
            for reply in self.witness.replies.pop(command["id"], ()):
                if code_of(reply) not in WORTH_ANOTHER_TRY:
                    return reply
            if time.monotonic() >= due:
                due = time.monotonic() + self.send_again_seconds
                self._den.publish(json.dumps(command))
            return None

        return self.wait(answer, f"a reply to {command}")
