"""A listener that holds every message against the script, in the order in which they came."""

import json
from collections import defaultdict

from tests.faults.listener import Listener
from tests.faults.script import fingerprint


class Witness(Listener):
    def __init__(self, client, script):
        self.seq = 0  # of the latest state
        self.status = None
        self.replies = defaultdict(list)
        self.last_event = 0
        self.repeated_events = 0
        self.thrown_seq = 0  # kept by whoever throws
        self.excused_seq = 0  # a broker that dies takes with it what it has not passed on
        self._script = script
        self._times = {}
        self._applied = set()
        super().__init__(client)

    def on_message(self, levels, payload):
        match levels:
            case [_, "den", "state"]:
                self._on_state(json.loads(payload))
            case [_, "den", "event"]:
                self._on_event(json.loads(payload))
            case [_, "den", "reply"]:
                self._on_reply(json.loads(payload))
            case [_, "den", "status"]:
                self.status = json.loads(payload)

    def check_event(self, event):
        seq = event["seq"]
        assert fingerprint(event) == self._script.events.get(seq), f"not in the replay: {event}"
        assert self._times.setdefault(seq, event["time"]) == event["time"], f"changed: {event}"

    def _on_state(self, state):
        seq, shown = state["seq"], max(self.seq, self.last_event)
        assert seq >= shown, f"lost: the game was shown at seq {shown}, and is now at {seq}"
        assert seq <= self.thrown_seq, f"counted twice: seq {seq}, after play to {self.thrown_seq}"
        assert fingerprint(state) == self._script.states.get(seq), f"not in the replay: {state}"
        self.seq = seq

    def _on_event(self, event):
        seq, due = event["seq"], max(self.last_event, self.excused_seq) + 1
        assert seq <= due, f"a gap: event {seq} came before {due}"
        self.repeated_events += seq in self._times
        self.check_event(event)
        self.last_event = max(self.last_event, seq)

    def _on_reply(self, reply):
        name = reply["id"] or ""
        if name.startswith("move") and reply["ok"]:
            assert name not in self._applied, f"counted twice: {name}"
            self._applied.add(name)
        if name.startswith(("move", "ask")):
            self.replies[name].append(reply)
