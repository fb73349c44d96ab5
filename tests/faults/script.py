"""All the games in turn, and what an undisturbed engine makes of them."""

import json
from contextlib import suppress
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from boardd.engine.session.session import Session
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from boardd.protocol.errors import Refusal
from boardd.protocol.segments import SEGMENTS
from tests.engine.test_every_game import SETUPS
from tests.rigs.play import Play
from tests.rigs.random_play import any_command, legal_command


class Move(NamedTuple):
    command: dict
    on_cable: bool
    seq: int  # of the state that it leads to


def fingerprint(message):
    """Small enough to keep for every message of a long run. An event's time is left out."""
    return hash(json.dumps({**message, "time": None}, sort_keys=True))


class Script:
    """The moves follow from the seed alone, whatever befalls the daemon."""

    def __init__(self, seed, typed_share, setups=SETUPS):
        self.states = {}
        self.events = {}
        self.finished = []
        self.finished_at = {}  # each game's id, by the seq of its last state
        self._random = Random(seed)
        self._typed_share = typed_share
        self._ids = count()
        self._darts = 0
        self._session = Session(GAMES, self._random)
        self._note([])
        self._moves = self._all_games(setups)
        self._ahead = next(self._moves)

    def burst(self, most):
        """Darts for the cable, or one command: only within one route is the order certain."""
        moves = []
        while not moves or (len(moves) < most and moves[0].on_cable and self._ahead.on_cable):
            moves.append(self._ahead)
            self._ahead = next(self._moves)
        return moves

    def _all_games(self, setups):
        for game, options in cycle(setups):
            # The rig fills in the players, and a seed for the game's luck.
            start = Play(game, seed=self._random.random(), **options).session.sheet.start
            self._darts = 0
            yield self._made(start.model_dump(mode="json", exclude_none=True))
            while self._state["phase"] != "finished":
                with suppress(Refusal):
                    yield self._made(self._choose())
            self.finished.append(game)

    def _choose(self):
        state, random = self._state, self._random
        if random.random() < self._typed_share / 4:
            return any_command(state, self._darts, random)
        command = legal_command(state, random)
        if command["type"] == "next" and state["phase"] == "takeout" and random.random() < 0.9:
            # At a real board, the next dart is what changes the turn.
            return {"type": "dart", "segment": random.choice(SEGMENTS)}
        return command

    def _made(self, command):
        is_thrown = command["type"] == "dart" and self._session.phase in ("throwing", "takeout")
        self._note(self._session.apply(build_command(command)).events)
        self._darts += command["type"] == "dart"
        on_cable = is_thrown and self._random.random() >= self._typed_share
        return Move({**command, "id": f"move-{next(self._ids)}"}, on_cable, self._state["seq"])

    def _note(self, events):
        self._state = json.loads(self._session.state().model_dump_json())
        self.states[self._state["seq"]] = fingerprint(self._state)
        if self._state["phase"] == "finished":
            self.finished_at[self._state["seq"]] = self._state["game_id"]
        for event in events:
            self.events[event.seq] = fingerprint(json.loads(event.model_dump_json()))
