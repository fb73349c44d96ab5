"""Checks a two-room match against what was thrown and shown.

A bot's luck and the referee's timing cannot be replayed, so these are rules that hold either way.
"""

import json
from collections import Counter
from random import Random

from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import Refusal
from tests.faults.listener import Listener
from tests.faults.script import fingerprint

# Each source has beds of its own, so that every event can be traced to it.
BEDS = {
    "den": [f"{ring}{number}" for ring in "SDT" for number in range(1, 21, 2)],
    "shed": [f"{ring}{number}" for ring in "SDT" for number in range(2, 21, 2)],
}
TYPED = "SB"
# A typed dart goes to the bot if that is due, so its position tells it from the bot's own.
TYPED_AT = {"x": 7.5, "y": -7.5}
PEOPLE = {"den": "Ann", "shed": "Bo"}
ROOMS = {person: room for room, person in PEOPLE.items()}
BOT = "Bot"
LEAVE_THE_GAME_ALONE = ("ready", "wait", "next_ignored")


class Ledger(Listener):
    def __init__(self, client):
        self.state = None  # the host's
        self.statuses = {}
        self.replies = {}
        self.thrown = Counter()
        self.recorded = Counter()  # by the journals of both rooms
        self.journals = {"den": [], "shed": []}
        self._shown_events = {}
        self._shown_states = {}
        super().__init__(client)

    def on_message(self, levels, payload):
        match levels:
            case [_, "den", "state"]:
                self._on_state(json.loads(payload))
            case [_, "den" | "shed" as room, "event"]:
                self._on_event(room, json.loads(payload))
            case [_, "den" | "shed" as room, "status"]:
                self.statuses[room] = json.loads(payload)
            case [_, _, "reply"]:
                reply = json.loads(payload)
                if str(reply["id"]).startswith("ask"):
                    self.replies[reply["id"]] = reply

    def enter(self, room, events):
        """Take the next events from a room's journal. Each hit has exactly one."""
        for event in events:
            assert event["seq"] == len(self.journals[room]) + 1, f"a gap before {event}"
            self._on_event(room, event)
            self.journals[room].append(event)
            is_typed = TYPED_AT.items() <= event.items()
            is_a_dart = event["type"] == "dart" and (event["player"] != BOT or is_typed)
            is_ignored = event["type"] == "ignored" and "dart" not in event
            if (is_a_dart or is_ignored) and (bed := event["segment"]) != "MISS":
                self.recorded[bed] += 1
                assert self.recorded[bed] <= self.thrown[bed], f"counted twice: {event}"

    def write_off(self, doubtful):
        """A hit that was never shown may go with a daemon that is killed."""
        self.thrown -= (self.thrown - self.recorded) & doubtful

    def check_darts(self, start, darts):
        """An undisturbed engine makes the same game of the darts as they stand."""
        session = Session(GAMES, Random(0))
        session.apply(build_command(start))
        for dart in darts:
            bed, player = dart["segment"], dart["player"]
            due = session.sheet.match.due.player
            assert player == due, f"{due} was due, and not {dart}"
            if bed not in ("MISS", TYPED) and player != BOT:
                assert bed in BEDS[ROOMS[player]], f"strayed: {dart}"
            try:
                session.apply(build_command({"type": "dart", "segment": bed}))
            except Refusal as refusal:
                raise AssertionError(f"{dart} cannot have counted: {refusal}") from None
        expected = [side.score for side in session.state().sides]
        shown = [side["score"] for side in self.state["sides"]]
        assert shown == expected, f"{shown} is shown, but the darts make {expected}: {darts}"

    def audit(self):
        """The journals have all that was shown, and a state changed only with a move."""
        for room, seq in self._shown_events:
            assert seq <= len(self.journals[room]), f"lost: event {seq} of {room}"
        earlier_seq, earlier = 0, None
        for seq, state in sorted(self._shown_states.items()):
            assert seq <= len(self.journals["den"]), f"lost: state {seq}"
            between = self.journals["den"][earlier_seq:seq]
            if earlier and all(event["type"] in LEAVE_THE_GAME_ALONE for event in between):
                assert state == earlier, f"the game changed by itself from {earlier_seq} to {seq}"
            earlier_seq, earlier = seq, state

    def _on_state(self, state):
        seq, shown = state["seq"], self.state["seq"] if self.state else 0
        assert seq >= shown, f"lost: the game was shown at seq {shown}, and is now at {seq}"
        # A board that has just started is not ready, whatever it was before.
        game = fingerprint({**state, "seq": None, "ready": None})
        assert self._shown_states.setdefault(seq, game) == game, f"changed: {state}"
        self.state = state

    def _on_event(self, room, event):
        whole = fingerprint(event), event["time"]
        shown = self._shown_events.setdefault((room, event["seq"]), whole)
        assert shown == whole, f"changed: {event}"
